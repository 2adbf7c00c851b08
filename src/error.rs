//! One variant for each failure that a caller can act on.

use std::io;
use std::ops::Range;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an operation failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input could not be read.
    #[error("cannot read: {0}")]
    Read(io::Error),

    /// The output could not be written.
    #[error("cannot write: {0}")]
    Write(io::Error),

    /// The operating system refused something else, such as random bytes.
    #[error("the system refused a request: {0}")]
    System(io::Error),

    /// Memory could not be had.
    #[error("not enough memory: {} MiB needed", bytes.div_ceil(1 << 20))]
    OutOfMemory {
        /// How much was needed.
        bytes: u64,
    },

    /// A block cipher was given a key of a length that it does not have.
    #[error("the key has {given} bytes, and this cipher takes {allowed}")]
    KeyLength {
        /// The key's length.
        given: usize,
        /// The cipher's key lengths, in words.
        allowed: &'static str,
    },

    /// The arguments contradict the format, as a file with no secret would.
    #[error("{0}")]
    InvalidArgument(&'static str),

    /// None of the secrets opens the file.
    #[error("wrong passphrase or key")]
    WrongSecret,

    /// The input is damaged, altered or cut short.
    #[error(transparent)]
    Damaged(#[from] Damage),

    /// The input is not a twinefish file.
    #[error("not a twinefish file{}", .0.remark())]
    NotTwinefish(Foreign),

    /// The input holds a second armored file, which decrypting only the first would hide.
    #[error("holds more than one armored file")]
    SecondArmor,

    /// The file uses something that this release does not know.
    #[error("needs a newer twinefish: unknown {what} {id}")]
    Unsupported {
        /// The header field.
        what: &'static str,
        /// Its value.
        id: u8,
    },

    /// An Argon2id cost is above [`Options::kdf_limit`](crate::Options::kdf_limit).
    #[error("the passphrase costs more than the limit: {0}")]
    TooCostly(&'static str),
}

/// What is wrong with a damaged input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The header fails its checksum or is malformed.
    #[error("damaged header: {0}")]
    Header(&'static str),

    /// The header is well-formed, and is not the one that was written.
    #[error("altered header: its MAC does not hold")]
    AlteredHeader,

    /// A chunk fails its tag or its padding. A cut inside the last chunk looks the same.
    #[error(
        "chunk {index} is {} (bytes {} to {})",
        if *.is_last { "damaged or cut short" } else { "damaged" }, .bytes.start, .bytes.end - 1
    )]
    Chunk {
        /// Counted from 0. Its plaintext starts at 65,536 times this.
        index: u64,
        /// Where it lies in the file, without armor.
        bytes: Range<u64>,
        /// Whether the input ends with it.
        is_last: bool,
    },

    /// The input ends too soon.
    #[error("cut short: {0}")]
    CutShort(&'static str),

    /// The armor is not valid.
    #[error("damaged armor on line {line}: {cause}")]
    Armor {
        /// Counted from 1.
        line: u64,
        /// What is wrong there.
        cause: &'static str,
    },

    /// Data without a header does not end as its mode and padding require.
    #[error("{0}")]
    Raw(&'static str),
}

/// What an input that is not a twinefish file looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Foreign {
    /// It has no bytes.
    Empty,
    /// A file of age or rage.
    Age,
    /// An OpenPGP message, as gpg writes.
    OpenPgp,
    /// A file of `openssl enc`.
    OpenSsl,
    /// A file of the scrypt utility.
    Scrypt,
    /// A file of mcrypt.
    Mcrypt,
    /// A twinefish file that was transferred or saved as text.
    Mangled,
    /// A twinefish file in Base64, without armor's markers.
    BareBase64,
    /// Anything else.
    Unknown,
}

impl Foreign {
    fn remark(self) -> &'static str {
        match self {
            Self::Empty => ": it is empty",
            Self::Age => ": it looks like an age file",
            Self::OpenPgp => ": it looks like an OpenPGP (gpg) message",
            Self::OpenSsl => ": it looks like an `openssl enc` file",
            Self::Scrypt => ": it looks like an scrypt file",
            Self::Mcrypt => ": it looks like an mcrypt file",
            Self::Mangled => ": it looks like one mangled by a text-mode transfer",
            Self::BareBase64 => ": it looks like one in Base64, with no BEGIN marker",
            Self::Unknown => "",
        }
    }
}

impl Error {
    /// Wraps this error so that it can pass through a reader.
    pub(crate) fn into_io(self) -> io::Error {
        io::Error::new(io::ErrorKind::InvalidData, self)
    }

    /// A reader's failure, or the error that [`into_io`](Self::into_io) put in it.
    pub(crate) fn from_reader(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Read)
    }
}

impl From<getrandom::Error> for Error {
    fn from(error: getrandom::Error) -> Self {
        Self::System(error.into())
    }
}
