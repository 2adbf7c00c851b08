//! What a command writes, handled so that nothing is lost.
//!
//! A command first [`plan`]s a [`Target`], before it asks for anything. A [`Writer`] then fills a
//! [`Staged`] file, which [`commit`] makes safe and names before anything is destroyed.

pub mod attributes;
pub mod claims;
pub mod commit;
mod early_sync;
mod guard;
pub mod mirror;
mod names;
pub mod plan;
mod read_back;
mod remains;
pub mod shared_stream;
mod staged;
mod stand_in;
mod target;
mod terminal_filter;
mod writer;

pub use guard::Guard;
pub use read_back::ReadBack;
pub use remains::Remains;
pub use staged::Staged;
pub use stand_in::{CHANGED, InputAction, Receipt, Written, replace};
pub use target::{FileTarget, Overwrite, Target};
pub use terminal_filter::Content;
pub use writer::{Writer, print};
