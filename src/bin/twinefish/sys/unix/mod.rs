//! Linux, macOS and other Unix systems.

mod descriptor;
mod directory;
mod extras;
mod file;
mod offspring;
mod process;
pub(super) mod signals;
mod terminal;
mod turn;

pub use descriptor::*;
pub use directory::*;
pub use extras::*;
pub use file::*;
pub use offspring::Offspring;
pub use process::*;
pub use terminal::{Terminal, is_screen_in_use, max_line_len};
