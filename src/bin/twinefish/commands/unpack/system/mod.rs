//! All that differs by operating system. Both modules offer the same items.

#[cfg(not(unix))]
mod portable;
#[cfg(unix)]
mod unix;

use std::io;

#[cfg(not(unix))]
pub use portable::*;
#[cfg(unix)]
pub use unix::*;

/// Whether a file has those attributes that it can do without. Its mode is not one of them.
pub struct Kept {
    pub owner: io::Result<()>,
    pub time: io::Result<()>,
}
