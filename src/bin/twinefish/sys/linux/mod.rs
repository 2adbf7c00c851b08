//! What only Linux has.

mod acl;
mod cgroup;
mod file;
mod lock;
mod openers;

pub use acl::Acl;
pub use cgroup::memory_limit;
pub use file::*;
pub use lock::try_lock;
pub use openers::{ancestor_has_open, is_open_for_writing};
