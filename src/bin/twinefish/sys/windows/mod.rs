//! Windows. It is tested under Wine, and has never been run on Windows itself.

mod directory;
mod file;
mod process;
pub(super) mod signals;
mod terminal;

pub use directory::*;
pub use file::*;
pub use process::*;
pub use terminal::{Terminal, is_screen_in_use};

/// The result of a call that returns zero on failure.
fn check(result: windows_sys::core::BOOL) -> std::io::Result<()> {
    if result == 0 { Err(std::io::Error::last_os_error()) } else { Ok(()) }
}
