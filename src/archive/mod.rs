//! A folder as one `.tar.zst`, in frames with an index. `docs/archives.md` has the layout.
//!
//! This is what the program's `pack` and `unpack` need. It is no part of the public API.

// Imports run one way, down this list.
mod packer;
mod read;

mod frame_buffer;

pub mod format;

mod error;

pub use crate::pool::OrderedPool;
pub use error::ArchiveError;
pub use format::member::*;
pub use format::tar::{Extents, storable_extents, without_holes};
pub use packer::Packer;
pub use read::{Archive, Ciphertext, Filter, Members, Plaintext};
