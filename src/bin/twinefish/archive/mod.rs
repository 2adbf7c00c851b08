//! A folder as one `.tar.zst`, in frames with an index. `docs/archives.md` has the layout.

// Imports run one way, down this list.
pub mod extract;
pub mod list;
pub mod selection;

pub mod read;
pub mod write;

mod system;
mod workers;

mod errors;
mod format;

/// What messages call the member at `path`.
fn name_of(path: &[u8]) -> String {
    crate::ui::escape(crate::sys::os_name(path))
}
