//! Whole files over readers and writers, on all cores and in constant memory.

mod decrypt;
mod encrypt;
mod inspect;
mod open;
mod payload;
mod pipeline;
mod range;
pub mod raw;
mod rekey;
mod salvage;
mod sectors;
mod source;
mod tail;
#[cfg(test)]
mod tests;

pub use decrypt::decrypt;
pub use encrypt::{encrypt, encrypt_source};
pub use inspect::{SlotKind, Summary, inspect};
pub use open::{Armor, Opened};
pub use range::{Offset, Range};
pub use salvage::Losses;
pub use source::{ReadAt, Source};

/// Where output goes. Threads take turns with it.
pub type Sink<'a> = &'a mut (dyn std::io::Write + Send);
