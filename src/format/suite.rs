//! The ciphers and modes that a file can use.

use std::fmt;
use std::str::FromStr;

use twinefish_ciphers::{BlockCipher, Family, Kernel, Twine, Twofish};

use crate::error::{Error, Result};

/// A block cipher and its key size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cipher {
    /// Twofish with a 128-bit key.
    Twofish128 = 1,
    /// Twofish with a 192-bit key.
    Twofish192 = 2,
    /// Twofish with a 256-bit key.
    #[default]
    Twofish256 = 3,
    /// TWINE with an 80-bit key, which is too short today.
    Twine80 = 4,
    /// TWINE with a 128-bit key.
    Twine128 = 5,
}

/// How a chunk is encrypted. Either way it is authenticated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Counter mode.
    #[default]
    Ctr = 1,
    /// Cipher block chaining, as 64 interleaved chains.
    Cbc = 2,
}

impl Cipher {
    /// Every cipher.
    pub const ALL: &[Self] =
        &[Self::Twofish128, Self::Twofish192, Self::Twofish256, Self::Twine80, Self::Twine128];

    /// Its name on the command line, such as `twofish-256`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Twofish128 => "twofish-128",
            Self::Twofish192 => "twofish-192",
            Self::Twofish256 => "twofish-256",
            Self::Twine80 => "twine-80",
            Self::Twine128 => "twine-128",
        }
    }

    /// The bytes in its key.
    pub const fn key_len(self) -> usize {
        match self {
            Self::Twine80 => 10,
            Self::Twofish128 | Self::Twine128 => 16,
            Self::Twofish192 => 24,
            Self::Twofish256 => 32,
        }
    }

    /// The cipher, whatever its key size.
    pub const fn family(self) -> Family {
        match self {
            Self::Twofish128 | Self::Twofish192 | Self::Twofish256 => Family::Twofish,
            Self::Twine80 | Self::Twine128 => Family::Twine,
        }
    }
}

impl Mode {
    /// Every mode.
    pub const ALL: &[Self] = &[Self::Ctr, Self::Cbc];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ctr => "ctr",
            Self::Cbc => "cbc",
        }
    }
}

impl fmt::Display for Cipher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Cipher {
    type Err = Error;

    /// Reads a [`name`](Self::name) in any letter case. `twofish` and `twine` have their longest keys.
    ///
    /// ```
    /// assert_eq!("TWINE".parse::<twinefish::Cipher>()?.name(), "twine-128");
    /// # Ok::<(), twinefish::Error>(())
    /// ```
    fn from_str(name: &str) -> Result<Self> {
        let aliases = [("twofish", Self::Twofish256), ("twine", Self::Twine128)];
        let names = Self::ALL.iter().map(|&cipher| (cipher.name(), cipher)).chain(aliases);
        named(name, names).ok_or(Error::InvalidArgument(
            "the ciphers are twofish-128, twofish-192, twofish-256, twine-80 and twine-128",
        ))
    }
}

impl FromStr for Mode {
    type Err = Error;

    /// Reads a [`name`](Self::name) in any letter case.
    fn from_str(name: &str) -> Result<Self> {
        named(name, Self::ALL.iter().map(|&mode| (mode.name(), mode)))
            .ok_or(Error::InvalidArgument("the modes are ctr and cbc"))
    }
}

fn named<T>(name: &str, mut choices: impl Iterator<Item = (&'static str, T)>) -> Option<T> {
    choices.find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, choice)| choice)
}

/// A cipher with no key yet. On the heap its key schedule never moves, and so leaves no copies.
pub fn boxed_cipher(family: Family, kernel: Kernel) -> Box<dyn BlockCipher> {
    match family {
        Family::Twofish => Box::new(Twofish::unkeyed(kernel)),
        Family::Twine => Box::new(Twine::unkeyed(kernel)),
    }
}

/// The cipher and mode of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suite {
    pub cipher: Cipher,
    pub mode: Mode,
}

impl Suite {
    pub(super) fn from_ids([cipher, mode]: [u8; 2]) -> Result<Self> {
        let unknown = |what, id| Error::Unsupported { what, id };
        let known_cipher = Cipher::ALL.iter().find(|&&known| known as u8 == cipher);
        let known_mode = Mode::ALL.iter().find(|&&known| known as u8 == mode);
        Ok(Self {
            cipher: *known_cipher.ok_or(unknown("cipher", cipher))?,
            mode: *known_mode.ok_or(unknown("mode", mode))?,
        })
    }

    pub(super) const fn ids(self) -> [u8; 2] {
        [self.cipher as u8, self.mode as u8]
    }

    pub(super) const fn block_len(self) -> usize {
        self.cipher.family().block_len()
    }
}
