//! Recipients and signatures, with the keys of age and SSH. It needs the cargo feature
//! `public-keys`.
//!
//! A [`PublicKey`] is a [`Recipient`](crate::Recipient), and a [`PrivateKey`] an
//! [`Identity`](crate::Identity):
//!
//! ```
//! use twinefish::public_keys::{PrivateKey, PublicKey};
//! use twinefish::{Encrypted, Options, Secrets, Source};
//!
//! let private = PrivateKey::generate_post_quantum();
//! let published = format!("{} alice", private.public_key().unwrap());
//!
//! let (mut sender, options, mut file) = (Secrets::default(), Options::default(), Vec::new());
//! sender.add_recipient(published.parse::<PublicKey>()?);
//! twinefish::encrypt(&sender, &options, &b"hello"[..], &mut file)?;
//!
//! let mut alice = Secrets::default();
//! alice.add_identity(private);
//! let unlocked = Encrypted::new(Source::At(&file, 0))?.unlock(&alice, &options)?;
//! assert_eq!(unlocked.recipients()[0].as_ref().unwrap().comment(), "alice");
//! unlocked.verify()?;
//! # Ok::<(), twinefish::Error>(())
//! ```
//!
//! Anyone who has a public key can write a file that opens. To know who did, sign with
//! [`Secrets::set_signer`](crate::Secrets::set_signer), and read with
//! [`Options::trusted_signers`](crate::Options::trusted_signers).

mod age;
mod key_line;
mod lists;
pub(crate) mod notes;
mod pem;
mod plugin;
mod private_key;
mod prompter;
mod public_key;
pub(crate) mod recipient_slot;
pub(crate) mod signature;
mod signer;
mod ssh_private_key;
mod wrapped_key;

pub use crate::format::signer_key::SignerKey;
pub use lists::{KeyList, MAX_LIST_LEN};
pub use private_key::PrivateKey;
pub use prompter::Prompter;
pub use public_key::PublicKey;
pub use recipient_slot::stanza_type;
pub use signer::{NAMESPACE, Signer};
pub use wrapped_key::WrappedKey;
