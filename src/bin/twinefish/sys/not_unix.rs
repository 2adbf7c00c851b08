//! Plain answers for what only Unix needs care over.

use std::fs::File;
use std::io;
use std::os::windows::io::OwnedHandle;
use std::path::Path;
use std::process::ChildStdout;

use super::Stat;

pub fn open_regular(path: &Path, _follows_link: bool) -> io::Result<File> {
    File::open(path)
}

pub fn sync_file(file: &File) -> io::Result<()> {
    file.sync_all()
}

pub fn is_raw_disk(_: &Path) -> bool {
    false
}

/// Closes it, as some file systems replace no file that is open. It reads as empty afterwards.
pub fn make_replaceable(file: &mut File) {
    if let Ok(nothing) = File::open("NUL") {
        *file = nothing;
    }
}

pub fn file_of(pipe: ChildStdout) -> File {
    OwnedHandle::from(pipe).into()
}

pub fn close_on_exec(_: impl Fn(&Stat) -> bool) {}
