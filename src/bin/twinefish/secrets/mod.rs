//! From flags and prompts to the library's `Secrets`.

mod argon2id;
pub mod carry;
mod chosen;
mod new_secrets;
mod origin;
pub mod prompt;
pub mod public_keys;
mod read_back;
mod reader;
mod recipients;
mod signer;
mod unlocker;

pub use argon2id::{prepare, with_argon2id};
pub use chosen::{ChosenSecrets, Named};
pub use new_secrets::NewSecrets;
pub use origin::Origin;
pub use read_back::ReadBack;
pub use reader::SecretReader;
pub use unlocker::Unlocker;
