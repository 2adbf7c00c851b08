//! Mirrors: another tree that holds an output for each input. `docs/mirrors.md` has the rules.

mod record;
mod strays;
mod tree;
mod version;

pub use record::{Entry, Label, Memo, Records, Side};
pub use strays::Stray;
pub use tree::Mirror;
pub use version::{has_own_time, have_same_time, header_digest, wait_for_clock};
