//! Making an archive: the [`walk`] finds the members, and the [`Packer`] makes frames of them.

mod packer;
pub mod walk;

pub use packer::Packer;
