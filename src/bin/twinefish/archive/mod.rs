//! A folder as one `.tar.zst`, in frames with an index. `docs/archives.md` has the layout.

mod errors;
pub mod format;
mod packer;
pub mod read;
pub mod workers;

pub use packer::Packer;

/// What messages call the member at `path`.
pub fn name_of(path: &[u8]) -> String {
    crate::report::ui::escape(crate::sys::os_name(path))
}
