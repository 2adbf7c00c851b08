//! One variant for each failure that a caller can act on.

use std::io;
use std::ops::Range;

use twinefish_ciphers::KeyLengthError;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an operation failed.
///
/// It converts to an [`io::Error`] and back without loss, as [`Read`](io::Read) and
/// [`Write`](io::Write) need. The message includes that of its `source`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input could not be read.
    #[error("cannot read: {0}")]
    Read(#[source] io::Error),

    /// The output could not be written.
    #[error("cannot write: {0}")]
    Write(#[source] io::Error),

    /// The operating system refused something else, such as random bytes.
    #[error("the system refused a request: {0}")]
    System(#[source] io::Error),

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

    /// Some text is not a usable passphrase or key.
    #[error("not a usable secret: {0}")]
    Secret(#[from] SecretError),

    /// Some text is not a usable public or private key.
    #[error(transparent)]
    Key(#[from] KeyError),

    /// A plugin, a signer or an encrypted private key did not do its part. The text may be a
    /// plugin's own, so escape it for a terminal.
    #[error("{0}")]
    KeyFailed(String),

    /// The failure of a caller's own [`Recipient`](crate::Recipient), identity or signer, for that
    /// caller to downcast.
    #[error(transparent)]
    Custom(Box<dyn std::error::Error + Send + Sync>),

    /// The file is intact, and no trusted key has signed it.
    #[error("{}", match signer {
        Some(signer) => format!("signed by {signer}, which is not trusted"),
        None => "not signed".into(),
    })]
    Untrusted {
        /// The fingerprint of the key that has.
        signer: Option<String>,
    },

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

    /// The file has recipients or a signature, and this crate was built without them.
    #[error("needs the cargo feature `public-keys`, as the file has recipients or a signature")]
    NeedsPublicKeys,

    /// Writing the file anew would end someone's access, or its signature.
    #[error("cannot keep the access of slot {}: {cause}", slot + 1)]
    CannotCarry {
        /// The slot's place in the header, counted from 0.
        slot: usize,
        /// Why not.
        cause: &'static str,
    },

    /// The cost of a passphrase is above [`Options::kdf_limit`](crate::Options::kdf_limit).
    #[error("deriving the key from the passphrase would exceed a safety limit: {0}")]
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
    #[error("altered header: it fails authentication")]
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

    /// A [`Salvager`](crate::Salvager) has passed over this range of the plaintext.
    #[error("{}", match end {
        Some(end) => format!("lost bytes {start} to {}", end - 1),
        None => format!("lost everything from byte {start} to the end"),
    })]
    Lost {
        /// Its first byte.
        start: u64,
        /// Where reading goes on, or `None` if the end of the file is lost.
        end: Option<u64>,
    },

    /// The input ends too soon.
    #[error("cut short: {0}")]
    CutShort(&'static str),

    /// The file is intact, and other bytes follow it. Salvage gives all its plaintext.
    #[error(
        "{}{len} {} an intact file",
        if *.is_exact { "" } else { "at least " },
        if *.len == 1 { "extra byte follows" } else { "extra bytes follow" }
    )]
    TrailingBytes {
        /// How many.
        len: u64,
        /// False for a stream that was not read to its end, as it may have none.
        is_exact: bool,
    },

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

/// Why some bytes are not a usable passphrase or key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SecretError {
    /// There is nothing but white space, or comments in a key file.
    #[error("it is empty")]
    Empty,
    /// There are two or more lines of text.
    #[error("it has more than one line of text")]
    SeveralLines,
    /// There is a NUL.
    #[error("it has a NUL byte, so it may be binary data, or UTF-16 without a byte order mark")]
    Nul,
    /// There is no UTF-16 byte order mark, and the text is not UTF-8.
    #[error("it is not valid UTF-8")]
    InvalidUtf8,
    /// There is a UTF-16 byte order mark, and the text is not UTF-16.
    #[error("it is not valid UTF-16")]
    InvalidUtf16,
    /// There are more than 64 KiB.
    #[error("it is larger than 64 KiB")]
    TooLong,
    /// The text is not a key.
    #[error("it is neither 64 hex digits nor Base64 for 32 bytes")]
    NotAKey,
}

/// Why some text is not a usable public or private key. It never repeats the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct KeyError {
    line: Option<usize>,
    cause: String,
    is_only_unusable: bool,
}

impl KeyError {
    /// Its line in a file, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Whether it is a good key, but of no use for this, as an ECDSA key is for receiving.
    pub fn is_only_unusable(&self) -> bool {
        self.is_only_unusable
    }

    pub(crate) fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string(), is_only_unusable: false }
    }

    #[cfg(feature = "public-keys")]
    pub(crate) fn unusable(cause: impl ToString) -> Self {
        Self { is_only_unusable: true, ..Self::new(cause) }
    }

    #[cfg(feature = "public-keys")]
    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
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
            Self::Mangled => ": it looks like one that was mangled by a text-mode transfer",
            Self::BareBase64 => ": it looks like one in Base64, with no BEGIN marker",
            Self::Unknown => "",
        }
    }
}

impl Error {
    pub(crate) fn key_failed(cause: impl ToString) -> Self {
        Self::KeyFailed(cause.to_string())
    }

    /// Whether a read gave up early, and can be tried again.
    pub(crate) fn is_interruption(&self) -> bool {
        matches!(self, Self::Read(error) if error.kind() == io::ErrorKind::Interrupted)
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        let kind = match &error {
            Error::Read(cause) | Error::Write(cause) | Error::System(cause) => cause.kind(),
            Error::OutOfMemory { .. } => io::ErrorKind::OutOfMemory,
            Error::KeyLength { .. }
            | Error::InvalidArgument(_)
            | Error::Secret(_)
            | Error::Key(_) => io::ErrorKind::InvalidInput,
            Error::KeyFailed(_) | Error::Custom(_) => io::ErrorKind::Other,
            Error::WrongSecret | Error::Untrusted { .. } => io::ErrorKind::PermissionDenied,
            Error::Unsupported { .. } => io::ErrorKind::Unsupported,
            _ => io::ErrorKind::InvalidData,
        };
        Self::new(kind, error)
    }
}

impl From<SecretError> for io::Error {
    fn from(error: SecretError) -> Self {
        Error::from(error).into()
    }
}

impl From<io::Error> for Error {
    /// The error that was converted to this one, or else [`Error::System`].
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::System)
    }
}

impl From<KeyLengthError> for Error {
    fn from(error: KeyLengthError) -> Self {
        Self::KeyLength { given: error.given, allowed: error.allowed }
    }
}
