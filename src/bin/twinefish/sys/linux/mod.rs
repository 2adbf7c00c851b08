//! What only Linux has.

mod acl;
mod cgroup;
mod file;
mod lock;

pub use acl::Acl;
pub use cgroup::memory_limit;
pub use file::*;
pub use lock::try_lock;
