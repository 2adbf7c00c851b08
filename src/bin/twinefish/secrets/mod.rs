//! From flags and prompts to the library's `Secrets`.

mod argon2id;
pub mod carry;
mod chosen;
mod holder;
mod new_secrets;
mod origin;
pub mod prompt;
pub mod public_keys;
mod reader;
mod signature_rule;
mod signer;
mod unlocker;

pub use argon2id::{prepare, trying};
pub use chosen::{ChosenSecrets, MIXED_KINDS, Named};
pub use holder::Holder;
pub use new_secrets::NewSecrets;
pub use origin::Origin;
pub use reader::SecretReader;
pub use signature_rule::SignatureRule;
pub use unlocker::Unlocker;
