//! Linux, macOS and other Unix systems.

mod file;
mod guardian;
mod process;
mod signals;
mod terminal;

pub use file::*;
pub use process::*;
pub use signals::{die_of_broken_pipe, honour_signals, watch_signals};
pub use terminal::Terminal;
