//! What only Linux has.

mod cgroup;
mod file;

pub use cgroup::memory_limit;
pub use file::*;
