//! What an error means for the user: its exit status, and the next step.

use std::io;

use itertools::Itertools;
use twinefish::archive::ArchiveError;
use twinefish::{Damage, Error, Foreign};

/// An exit status other than success, from the least telling to the most. Over several files the
/// greatest wins, so that a stray file never hides damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Usage,
    Unreadable,
    WrongSecret,
    Failed,
    /// Not signed by anyone who is trusted.
    Untrusted,
    Damaged,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Failed => 1,
            Self::Usage => 2,
            Self::WrongSecret => 3,
            Self::Damaged => 4,
            Self::Unreadable => 5,
            Self::Untrusted => 6,
        }
    }
}

/// An error that carries its own status and hint.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Failure {
    status: Status,
    cause: String,
    hint: Option<String>,
}

impl Failure {
    pub fn new(status: Status, cause: impl ToString) -> Self {
        Self { status, cause: cause.to_string(), hint: None }
    }

    /// Wrong usage.
    pub fn usage(cause: impl ToString) -> Self {
        Self::new(Status::Usage, cause)
    }

    /// Something that cannot be done, or not safely.
    pub fn refusal(cause: impl ToString) -> Self {
        Self::new(Status::Failed, cause)
    }

    pub fn hint(self, hint: impl ToString) -> Self {
        Self { hint: Some(hint.to_string()), ..self }
    }

    /// Any error, with its context, as one line.
    pub fn of(error: &anyhow::Error) -> Self {
        let ours = match error.downcast_ref() {
            Some(Error::Custom(passed_through)) => passed_through.downcast_ref::<Self>(),
            _ => error.downcast_ref(),
        };
        let (status, hint) = match (ours, error.downcast_ref()) {
            (Some(failure), _) => (failure.status, failure.hint.clone()),
            (_, Some(error)) => (status_of(error), hint_for(error).map(String::from)),
            _ => error.downcast_ref().map_or((Status::Failed, None), |error| {
                (archive_status(error), archive_hint(error).map(String::from))
            }),
        };
        // The library's messages include those of their sources.
        let mut causes = error
            .chain()
            .take_while_inclusive(|cause| !cause.is::<Error>() && !cause.is::<ArchiveError>());
        Self { status, cause: causes.join(": "), hint }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn next_step(&self) -> Option<&str> {
        self.hint.as_deref()
    }
}

pub fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let Some(Error::Write(error)) = error.downcast_ref() else { return false };
    error.kind() == io::ErrorKind::BrokenPipe
}

fn status_of(error: &Error) -> Status {
    match error {
        Error::InvalidArgument(_) | Error::KeyLength { .. } => Status::Usage,
        Error::WrongSecret => Status::WrongSecret,
        Error::Untrusted { .. } => Status::Untrusted,
        Error::Damaged(_) => Status::Damaged,
        Error::NotTwinefish(_)
        | Error::SecondArmor
        | Error::Unsupported { .. }
        | Error::TooCostly(_) => Status::Unreadable,
        _ => Status::Failed,
    }
}

fn hint_for(error: &Error) -> Option<&'static str> {
    Some(match error {
        Error::OutOfMemory { .. } => {
            "free some memory; a passphrase needs as much as the file's --kdf-memory setting"
        }
        Error::Damaged(Damage::Chunk { index: 0, is_last: true, .. }) => return None,
        Error::Damaged(Damage::Chunk { .. } | Damage::AlteredHeader) => {
            "`twinefish decrypt --salvage` recovers every intact chunk; for an archive, use \
             `unpack --salvage`"
        }
        Error::Damaged(Damage::TrailingBytes { .. }) => {
            "`twinefish decrypt --salvage` ignores the extra bytes and recovers all of the \
             plaintext"
        }
        Error::Damaged(Damage::Raw(_)) => "check the key, the IV, --mode and --padding",
        Error::SecondArmor => "put each armored block in a file of its own",
        Error::TooCostly(_) => "if you trust the file, --no-kdf-limit lifts the limit",
        Error::NotTwinefish(foreign) => match foreign {
            Foreign::Age => "try `age --decrypt`",
            Foreign::OpenPgp => "try `gpg --decrypt`",
            Foreign::OpenSsl => "try `openssl enc -d`",
            Foreign::Scrypt => "try `scrypt dec`",
            Foreign::Mcrypt => "try `mcrypt -d`",
            Foreign::Mangled => "copy the original again in binary mode, or send it with --armor",
            Foreign::BareBase64 => "restore the BEGIN and END lines, or decode it with `base64 -d`",
            Foreign::Unknown => {
                "it may not be encrypted. If it is armored text, its BEGIN line must be within the \
                 first MiB"
            }
            _ => return None,
        },
        _ => return None,
    })
}

fn archive_status(error: &ArchiveError) -> Status {
    match error {
        ArchiveError::Decryption(error) => status_of(error),
        ArchiveError::Changed | ArchiveError::Malformed(_) | ArchiveError::TooLarge(_) => {
            Status::Damaged
        }
        ArchiveError::NotAnArchive | ArchiveError::Renames | ArchiveError::WindowTooLarge => {
            Status::Unreadable
        }
        ArchiveError::OutOfMemory => Status::Failed,
    }
}

fn archive_hint(error: &ArchiveError) -> Option<&'static str> {
    Some(match error {
        ArchiveError::Decryption(error) => match error {
            Error::Damaged(Damage::Chunk { index: 0, is_last: true, .. }) => return None,
            Error::Damaged(
                Damage::Chunk { .. }
                | Damage::CutShort(_)
                | Damage::AlteredHeader
                | Damage::TrailingBytes { .. },
            ) => "--salvage recovers every intact member",
            _ => return hint_for(error),
        },
        ArchiveError::NotAnArchive => "use `twinefish decrypt` to get the data as it is",
        ArchiveError::Renames => "extract it with GNU tar: twinefish decrypt -c FILE | tar -x -G",
        ArchiveError::WindowTooLarge => {
            "if you trust the archive, run: twinefish decrypt -c FILE | zstd -d --long=31 | tar x"
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::Status;

    #[test]
    fn damage_outranks_every_other_status() {
        let mut all = [
            Status::Failed,
            Status::Usage,
            Status::Untrusted,
            Status::WrongSecret,
            Status::Damaged,
            Status::Unreadable,
        ];
        all.sort();
        assert_eq!(all.map(Status::code), [2, 5, 3, 1, 6, 4]);
    }
}
