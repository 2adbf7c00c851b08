//! What can go wrong with an archive. The tar crate reads through [`io::Read`], so these have to
//! travel as [`io::Error`]s until [`explain`] has them.

use std::io;

use twinefish::{Damage, Error};
use zstd::zstd_safe::zstd_sys::ZSTD_ErrorCode;
use zstd::zstd_safe::{ErrorCode, get_error_name, is_error_kind};

use crate::report::{Failure, Status};

pub fn out_of_memory<T>(_cause: T) -> io::Error {
    io::Error::other(Failure::refusal("not enough memory"))
}

pub fn cut_short() -> io::Error {
    io::Error::other("it ends inside a member")
}

pub fn from_zstd(code: ErrorCode) -> io::Error {
    if is_error_kind(code, ZSTD_ErrorCode::ZSTD_error_memory_allocation) {
        out_of_memory(code)
    } else if is_error_kind(code, ZSTD_ErrorCode::ZSTD_error_frameParameter_windowTooLarge) {
        let hint = "if you trust it: twinefish decrypt -c FILE | zstd -d --long=31 | tar x";
        let cause = "its compression needs more than 128 MiB of memory";
        io::Error::other(Failure::new(Status::Unreadable, cause).hint(hint))
    } else {
        io::Error::other(format!("zstd: {}", get_error_name(code)))
    }
}

/// Gives an error its status. One that has none came from parsing, and means damage.
pub fn explain(error: io::Error) -> anyhow::Error {
    match error.downcast::<Error>().map_err(io::Error::downcast::<Failure>) {
        Ok(error) => pointing_to_salvage(error.into()),
        Err(Ok(failure)) => failure.into(),
        Err(Err(cause)) => {
            Failure::new(Status::Damaged, format_args!("damaged archive: {cause}")).into()
        }
    }
}

/// Where `decrypt` would suggest its own `--salvage`, suggests that of `unpack`.
pub fn pointing_to_salvage(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(Error::Damaged(Damage::Chunk { index: 0, is_last: true, .. })) => error,
        Some(Error::Damaged(
            Damage::Chunk { .. }
            | Damage::CutShort(_)
            | Damage::AlteredHeader
            | Damage::TrailingBytes { .. },
        )) => Failure::of(&error).hint("--salvage recovers every intact member").into(),
        _ => error,
    }
}
