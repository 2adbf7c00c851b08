//! Plain answers for what only Unix needs care over.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::os::windows::io::OwnedHandle;
use std::path::Path;
use std::process::ChildStdout;

use super::{Descriptor, Stat};

pub fn os_name(bytes: &[u8]) -> Cow<'_, OsStr> {
    OsString::from(String::from_utf8_lossy(bytes).into_owned()).into()
}

pub fn sync_file(file: &File) -> io::Result<()> {
    file.sync_all()
}

pub fn data_ranges(_: &File, len: u64) -> impl Iterator<Item = std::ops::Range<u64>> {
    std::iter::once(0..len)
}

pub fn extended_attribute_names(_: &File) -> Vec<u8> {
    Vec::new()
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

pub fn is_member(_user: u32, _group: u32) -> bool {
    true
}

pub fn descriptor_at(_: &Path) -> Option<Descriptor> {
    None
}

pub fn appends(_: &File) -> bool {
    false
}

pub fn writes_over_old_bytes(_: &File) -> bool {
    false
}

pub fn shares_stderr(_: &File) -> bool {
    false
}

pub fn max_line_len(_: &File) -> Option<usize> {
    None
}

/// The programs that a child leaves running are not followed.
pub struct Offspring;

impl Offspring {
    pub fn of<R>(start: impl FnOnce() -> io::Result<R>) -> io::Result<(R, Self)> {
        Ok((start()?, Self))
    }

    pub fn has_ended(&self) -> bool {
        true
    }
}
