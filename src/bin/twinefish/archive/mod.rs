//! A folder as one `.tar.zst`, in frames with an index. `docs/archives.md` has the layout.

// Imports run one way, down this list.
mod pack;
mod unpack;

pub mod extract;
pub mod list;
pub mod selection;

pub mod read;
pub mod write;

mod system;
mod workers;

mod errors;
mod format;

use crate::args::pack::Archive;
use crate::tally::Tally;

pub fn run(command: Archive, tally: &Tally) -> anyhow::Result<()> {
    match command {
        Archive::Pack(args) => pack::run(&args, tally),
        Archive::Unpack(args) => unpack::run(&args, tally),
    }
}

/// What messages call the member at `path`.
fn name_of(path: &[u8]) -> String {
    crate::ui::escape(system::os_name(path))
}
