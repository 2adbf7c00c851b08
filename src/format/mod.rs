//! The file format, version 1, as `docs/format.md` defines it: bytes in, bytes out.

pub mod armor;
pub mod chunk;
mod cost;
mod file_key;
pub mod header;
pub mod layout;
#[cfg(feature = "public-keys")]
pub mod signer_key;
pub mod slot;
mod suite;

pub use cost::Cost;
pub use file_key::FileKey;
pub use header::Header;
pub use slot::{Slot, SlotKind};
pub use suite::{Cipher, Mode, Suite, boxed_cipher};
