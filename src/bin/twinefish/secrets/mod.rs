//! From flags and prompts to the library's `Secrets`.
//!
//! A [`Keyring`] is what opens files, and an [`Audience`] is whom they are written for.

mod allowed;
mod argon2id;
mod askpass;
mod audience;
mod bounded;
pub mod carry;
mod holder;
mod key_file;
mod keyring;
mod new_secrets;
mod origin;
mod plugin_host;
pub mod prompt;
mod protected;
pub mod public_keys;
mod reader;
mod signature_rule;
mod signer;
mod unlocker;

pub use allowed::AllowedList;
pub use argon2id::{prepare, trying};
pub use audience::{Audience, MIXED_KINDS};
pub use holder::Holder;
pub use key_file::{parse_identities, parse_key};
pub use keyring::{Keyring, Named, Provenance, path_in_variable};
pub use new_secrets::NewSecrets;
pub use origin::Origin;
pub use protected::{Holds, KeyFile};
pub use reader::SecretReader;
pub use signature_rule::SignatureRule;
pub use unlocker::Unlocker;
