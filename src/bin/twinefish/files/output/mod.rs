//! What a command writes, handled so that nothing is lost.
//!
//! A command first [`plan`]s a [`Target`], before it asks for anything. A [`Writer`] then fills a
//! [`Pending`] file, which [`commit`] makes safe and names before anything is destroyed.

mod attributes;
pub mod claims;
pub mod commit;
mod guard;
mod mirror;
mod names;
mod pending;
pub mod plan;
mod read_back;
pub mod shared_stream;
mod terminal_filter;
pub mod update;
mod writer;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub use attributes::keep_access;
pub use guard::Guard;
pub use mirror::Mirror;
pub use names::HardLinks;
pub use pending::Pending;
pub use read_back::ReadBack;
pub use terminal_filter::Content;
pub use writer::{Writer, print};

use crate::report::{Failure, ui};

/// Where an output goes.
#[derive(Clone)]
pub enum Target {
    /// A file that the caller has opened, such as stdout. `insisted` is `-o -`, which lets a
    /// terminal have anything.
    Descriptor { number: u16, insisted: bool },
    /// A device or a FIFO: written as it is, and never renamed, removed or chmodded.
    Direct(PathBuf),
    /// A regular file, with symbolic links resolved.
    File { path: PathBuf, overwrite: Overwrite, guard: Guard },
}

impl Target {
    pub const STDOUT: Self = Self::Descriptor { number: 1, insisted: false };

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::Descriptor { number: 1, .. } => "stdout".into(),
            Self::Descriptor { number, .. } => format!("descriptor {number}"),
            Self::Direct(path) | Self::File { path, .. } => ui::escape(path),
        }
    }
}

/// Whether an output may take the place of an existing file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// The command has no `--force`.
    Never,
    Unforced,
    Forced,
}

impl Overwrite {
    pub fn by_flag(force: bool) -> Self {
        if force { Self::Forced } else { Self::Unforced }
    }

    pub fn refusal(self) -> Failure {
        Failure::refusal("already exists").hint(match self {
            Self::Never => "this command never overwrites, so name another file",
            _ => "--force replaces it, and -o names another output",
        })
    }
}

/// `Path::file_name` overlooks a final `/` or `/.`, and the system does not.
fn file_name(path: &Path) -> Result<&OsStr, Failure> {
    let is_last =
        |name: &&OsStr| path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes());
    path.file_name().filter(is_last).ok_or_else(|| Failure::refusal("is not a name for a file"))
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
