//! What a command reads: from its FILE arguments, by way of a listing, to an open [`Reader`].

mod in_use;
mod listed;
pub mod listing;
mod place;
mod producer;
mod reader;

pub use in_use::SecretsInUse;
pub use listed::{Input, REST, total_len};
pub use place::{Place, SUFFIX, has_suffix, looks_encrypted, names_descriptor, places};
pub use producer::Producer;
pub use reader::{Reader, Uncounted};
