//! What can go wrong in reading an archive.

use std::io::{self, ErrorKind};

use zstd::zstd_safe::zstd_sys::ZSTD_ErrorCode::ZSTD_error_frameParameter_windowTooLarge;

use crate::error::Error;

pub type Result<T, E = ArchiveError> = std::result::Result<T, E>;

/// Like [`Error`], it converts to an [`io::Error`] and back without loss, as readers need.
#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    /// The encrypted file did not give its plaintext.
    #[error(transparent)]
    Decryption(#[from] Error),

    /// A second reading met another header than the first.
    #[error("it changed while it was being read")]
    Changed,

    #[error("the decrypted data is neither a .tar nor a .tar.zst archive")]
    NotAnArchive,

    /// The plaintext is authentic, and does not keep to its format.
    #[error("damaged archive: {0}")]
    Malformed(String),

    /// A member's headers exceed a stated limit.
    #[error("{0}")]
    TooLarge(String),

    /// Extracting it as it stands would leave files under their old names.
    #[error("it is an incremental tar archive that renames folders, which twinefish cannot do")]
    Renames,

    #[error("decompressing it needs more than the limit of 128 MiB of memory")]
    WindowTooLarge,

    #[error("not enough memory")]
    OutOfMemory,
}

impl ArchiveError {
    /// Whether the fault lies in a part of the archive, so that other parts may still be read.
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Decryption(Error::Damaged(_)) | Self::Malformed(_))
    }

    /// Names the member at `path` as the place of a fault in the format.
    pub(super) fn about(self, path: &[u8]) -> Self {
        match self {
            Self::Malformed(cause) => Self::Malformed(format!("{}: {cause}", printable(path))),
            Self::TooLarge(cause) => Self::TooLarge(format!("{}: {cause}", printable(path))),
            other => other,
        }
    }
}

pub fn malformed(cause: impl ToString) -> ArchiveError {
    ArchiveError::Malformed(cause.to_string())
}

/// A member's path for a message, with nothing in it that a terminal would obey.
pub fn printable(path: &[u8]) -> String {
    String::from_utf8_lossy(path).escape_debug().to_string()
}

impl From<ArchiveError> for io::Error {
    fn from(error: ArchiveError) -> Self {
        Self::other(error)
    }
}

impl From<io::Error> for ArchiveError {
    /// The error that was converted to this one. Any other comes from zstd or from an allocation.
    fn from(error: io::Error) -> Self {
        let error = match error.downcast().map_err(io::Error::downcast::<Error>) {
            Ok(ours) => return ours,
            Err(Ok(decryption)) => return decryption.into(),
            Err(Err(other)) => other,
        };
        match (error.kind(), error.downcast::<zstd::Error>()) {
            (ErrorKind::OutOfMemory, _) => Self::OutOfMemory,
            (ErrorKind::UnexpectedEof, _) => malformed("it ends inside a zstd frame"),
            (_, Ok(zstd)) if zstd.is(ZSTD_error_frameParameter_windowTooLarge) => {
                Self::WindowTooLarge
            }
            (_, Ok(zstd)) => malformed(format_args!("zstd: {zstd}")),
            (_, Err(other)) => malformed(other),
        }
    }
}
