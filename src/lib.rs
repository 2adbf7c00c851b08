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
//! | Read a range, rekey or salvage | [`Encrypted`], then [`Unlocked`] |
//! | Say who may open a file | [`Secrets`], with a [`Passphrase`], [`Key`]s or your own [`Recipient`] |
//! | Use age and SSH keys, and sign | the module `public_keys`, with the cargo feature of that name |
//! | Read other programs' data | [`raw`] |
//! | Run a bare block cipher | [`Twofish`] and [`Twine`], or [`ciphers`] for more |
//!
//! All of these work in constant memory, and use all cores for a long stream. With
//! `default-features = false` the crate builds without the command line's dependencies. It has had
//! no outside audit.
//!
//! Unoptimised, the ciphers are hundreds of times slower, take most of a MiB of stack, and may
//! leave keys deeper in it than they wipe. So optimise them in debug builds too:
//!
//! ```toml
//! [profile.dev.package.twinefish-ciphers]
//! opt-level = 2
//! ```

// Imports run one way, down this list.
pub mod raw;

mod stream;

mod access;

mod options;

mod format;

mod block_ciphers;
mod error;
mod secret;
pub mod text;
mod threads;

#[cfg(feature = "public-keys")]
pub use access::public_keys;
pub use access::{Identity, Key, Passphrase, Recipient, Secrets};
pub use block_ciphers::{Twine, Twofish};
pub use error::{Damage, Error, Foreign, KeyError, Result, SecretError};
pub use format::{Cipher, Cost, FileKey, Header, Mode, Slot, SlotKind};
pub use options::Options;
pub use stream::{
    Decryptor, Encrypted, Encryptor, Losses, Offset, Range, ReadAt, Report, Sink, Source, Summary,
    Unlocked, decrypt, encrypt, encrypt_from, inspect, looks_encrypted, verify,
};
pub use twinefish_ciphers::{self as ciphers, Kernel};
