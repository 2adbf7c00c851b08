//! Authenticated file encryption with Twofish and TWINE: all that the `twinefish` program does to
//! a file's bytes.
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
//! | To | Use |
//! | --- | --- |
//! | Send a whole reader to a writer | [`encrypt`], [`decrypt`], [`verify`], [`inspect`] |
//! | Write a file bit by bit; read or seek in one | [`Encryptor`], [`Decryptor`] |
//! | Read a range | [`Encrypted`], then [`Unlocked`] |
//! | Get what is intact of a damaged file | [`Encrypted::salvage`], or [`Salvager`] to read it |
//! | Write a file anew, for the same people or for others | [`Unlocked::renew`], [`Unlocked::rekey`] |
//! | Make a header first, or keep the file key to read back | [`NewFile`] |
//! | Say who may open a file | [`Secrets`], with a [`Passphrase`], [`Key`]s or your own [`Recipient`] |
//! | Use age and SSH keys, and sign | the module `public_keys`, with the cargo feature of that name |
//! | Read other programs' data | [`raw`] |
//! | Run a bare block cipher | [`ciphers`] |
//!
//! All of these work in constant memory, and use all cores for a long stream. With
//! `default-features = false` the crate builds without the command line's dependencies. It has had
//! no outside audit.
//!
//! Unoptimised, the ciphers are hundreds of times slower, take most of a MiB of stack, and may
//! leave keys deeper in it than they wipe. Argon2id takes many seconds for a passphrase. So optimise
//! the dependencies in debug builds too, and give your tests a low [`Cost`]:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = 2
//! ```

// Imports run one way, down this list.
#[cfg(feature = "archive")]
#[doc(hidden)]
pub mod archive;
pub mod raw;

mod stream;

mod access;

mod options;

mod format;

mod error;
mod pool;
mod secret;
pub mod text;
mod threads;

#[cfg(feature = "public-keys")]
pub use access::public_keys;
pub use access::{Holder, Identity, Key, Opener, Passphrase, Recipient, Secrets};
pub use error::{Damage, Error, Foreign, KeyError, Result, SecretError};
pub use format::{Cipher, Cost, FileKey, Header, Mode, Slot, SlotKind};
pub use options::Options;
pub use stream::{
    Decryptor, Encrypted, Encryptor, Losses, NewFile, Offset, Range, ReadAt, Report, Salvager,
    Sink, Source, Summary, Unlocked, decrypt, encrypt, encrypt_from, inspect, looks_encrypted,
    verify,
};
pub use twinefish_ciphers::{self as ciphers, Kernel};

/// Compiles and runs the README's example with the doctests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
