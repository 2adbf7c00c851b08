//! Finding, reading and writing files, so that nothing is lost. `docs/files.md` has the rules.

pub mod batch;
mod exclude;
mod folder;
pub mod input;
pub mod output;
mod walk;

pub use exclude::Excluded;
pub use folder::{Folder, Location};
pub use walk::{IF_EMPTY, Walk, may_be_unmounted};
