//! Authenticated file encryption with Twofish and TWINE, and the two block ciphers themselves.
//!
//! ```
//! use twinefish::{Options, Passphrase, Secrets};
//!
//! let secrets = Secrets::from(Passphrase::new("correct horse battery staple")?);
//! let options = Options::default();
//!
//! let mut file = Vec::new();
//! twinefish::encrypt(&secrets, &options, &b"attack at dawn"[..], &mut file)?;
//!
//! let mut plaintext = Vec::new();
//! twinefish::decrypt(&secrets, &options, &file[..], &mut plaintext)?;
//! assert_eq!(plaintext, b"attack at dawn");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`encrypt`], [`decrypt`] and [`inspect`] work on the `twinefish` program's files, over any
//!   reader and writer, on all cores and in constant memory.
//! - [`Secrets`] holds a [`Passphrase`], any number of [`Key`]s, or both.
//! - [`Twofish`] and [`Twine`] are the bare block ciphers, on the best [`Kernel`] for the CPU.
//!
//! With `default-features = false` the crate builds without the command line's dependencies.
//! It has had no outside audit.
//!
//! Unoptimised, the ciphers are hundreds of times slower, take most of a MiB of stack, and may
//! leave keys deeper in it than they wipe. So optimise them in debug builds too:
//!
//! ```toml
//! [profile.dev.package.twinefish]
//! opt-level = 2
//! ```

// Imports run one way, down this list. The last four are under all the others.
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;

mod stream;

mod format;

mod cipher;

mod simd;

mod error;
mod secret;
mod threads;
mod wipe;

pub use cipher::{Twine, Twofish};
pub use error::{Damage, Error, Foreign, Result};
pub use format::cost::Cost;
pub use format::options::Options;
pub use format::secrets::Secrets;
pub use format::suite::{Cipher, Mode};
pub use secret::{Key, Passphrase, SecretError};
pub use simd::Kernel;
pub use stream::{SlotKind, Summary, decrypt, encrypt, inspect};

/// What the program, its fuzzers and its measuring tools need beyond the public API.
///
/// Like every item that is hidden from the documentation, it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cipher::mode::{cbc, ctr, padding};
    pub use crate::cipher::{BlockCipher, Family};
    pub use crate::format::FileKey;
    pub use crate::format::armor::{ArmorReader, BEGIN as ARMOR_BEGIN};
    pub use crate::format::chunk::Chunks;
    pub use crate::format::header::{Header, MAGIC};
    pub use crate::format::secrets::KdfHook;
    pub use crate::format::suite::Suite;
    pub use crate::secret::{MAX_SECRET_LEN, decode_long_text, decode_text, hex_digits};
    pub use crate::stream::{
        Armor, Losses, Offset, Opened, Range, ReadAt, Sink, Source, encrypt_source, raw,
    };
    pub use crate::threads::{affordable_threads, lock};
    pub use crate::wipe::{scrubbed, wipe};
}
