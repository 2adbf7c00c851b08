//! Linux, macOS and other Unix systems.

mod file;
mod process;
pub(super) mod signals;
mod terminal;
mod turn;

pub use file::*;
pub use process::*;
pub use terminal::{Terminal, is_screen_in_use};
