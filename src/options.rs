//! The choices that a caller has.

use std::num::NonZeroUsize;

use twinefish_ciphers::Kernel;

#[cfg(feature = "public-keys")]
use crate::format::signer_key::SignerKey;
use crate::format::{Cipher, Cost, Mode, Suite};
use crate::threads;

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
    /// Whether to refuse a cost that fails [`Cost::check_limit`]. On by default: a hostile file
    /// could otherwise exhaust its reader.
    pub kdf_limit: bool,
    /// The bytes of memory that Argon2id may have, where the system would grant more and then kill
    /// the process, as a container does. More is [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub kdf_memory_available: Option<u64>,
    /// Whether other bytes may follow a file, as on a disk that it does not fill. Off by default:
    /// they are [`Damage::TrailingBytes`](crate::Damage::TrailingBytes).
    pub ignore_trailing_bytes: bool,
    /// If set, reading a file that none of these has signed is
    /// [`Error::Untrusted`](crate::Error::Untrusted). A signature is checked in any case.
    #[cfg(feature = "public-keys")]
    pub trusted_signers: Option<Vec<SignerKey>>,
    /// The kernel: the best that this CPU has by default.
    pub kernel: Kernel,
    /// The most threads to use: the cores available by default, and never more than that for one file.
    pub threads: NonZeroUsize,
}

impl Options {
    /// [`threads`](Self::threads), or as many as fit under a limit on address space, the calling
    /// one included. For a caller that starts threads itself, to work on many files.
    pub fn affordable_threads(&self) -> NonZeroUsize {
        NonZeroUsize::MIN.saturating_add(threads::affordable(self.threads.get() - 1))
    }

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
            kdf_memory_available: None,
            ignore_trailing_bytes: false,
            #[cfg(feature = "public-keys")]
            trusted_signers: None,
            kernel: Kernel::default(),
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
        }
    }
}
