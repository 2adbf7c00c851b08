//! The choices that a caller has.

use std::num::NonZeroUsize;

use super::cost::Cost;
use super::suite::{Cipher, Mode, Suite};
use crate::simd::Kernel;

/// How to encrypt or decrypt. Start from the default and set the fields that differ.
///
/// Decrypting takes the first four from the file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The cipher: Twofish-256 by default.
    pub cipher: Cipher,
    /// The mode: CTR by default.
    pub mode: Mode,
    /// The cost of a passphrase slot.
    pub cost: Cost,
    /// Whether to write text in place of binary.
    pub armor: bool,
    /// Whether to refuse a cost above 2 GiB of memory, 16 GiB of memory times passes, or 4,096
    /// passes times lanes. On by default: a hostile file could otherwise exhaust its reader.
    pub kdf_limit: bool,
    /// The kernel: the best that this CPU has by default.
    pub kernel: Kernel,
    /// The most threads to use: the cores available by default.
    pub threads: NonZeroUsize,
}

impl Options {
    pub(crate) fn suite(&self) -> Suite {
        Suite { cipher: self.cipher, mode: self.mode }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            cipher: Cipher::default(),
            mode: Mode::default(),
            cost: Cost::default(),
            armor: false,
            kdf_limit: true,
            kernel: Kernel::default(),
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
        }
    }
}
