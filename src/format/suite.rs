//! The ciphers and modes that a file can use.

use std::fmt;

use crate::cipher::Family;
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

    #[doc(hidden)]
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

/// The cipher and mode of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suite {
    /// The cipher.
    pub cipher: Cipher,
    /// The mode.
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
