//! The answers of systems that lack what Linux has.

use std::fs::File;
use std::io;
use std::path::Path;

pub fn create_unnamed(_: &Path) -> Option<File> {
    None
}

pub fn link_unnamed(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn sync_file_system(_: &File) -> Option<io::Result<()>> {
    None
}

pub fn forget_cached(_: &File) {}

pub fn enlarge_pipe(_: &File) {}

pub fn memory_limit() -> Option<u64> {
    None
}
