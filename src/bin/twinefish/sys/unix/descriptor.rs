//! The open files that the process was started with, and the paths that stand for them.

use std::fs::{self, File};
use std::io::Seek;
use std::os::unix::fs::FileTypeExt;
use std::path::Path;

use rustix::fs::OFlags;

use super::inherited;
use crate::sys::{Descriptor, Stat, chain_of_links};

/// The descriptor that `path` stands for, in any spelling and through any links.
pub fn descriptor_at(path: &Path) -> Option<Descriptor> {
    let own = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"].map(fs::canonicalize);
    chain_of_links(&Path::new(".").join(path)).find_map(|step| {
        let directory = step.parent()?.canonicalize().ok()?;
        if own.iter().flatten().any(|own| *own == directory) {
            return step.file_name()?.to_str()?.parse().ok().map(Descriptor::Own);
        }
        let lists_descriptors = directory.starts_with("/proc") && directory.ends_with("fd");
        lists_descriptors.then_some(Descriptor::OfAnotherProcess)
    })
}

/// Whether messages would land among the bytes of `file`. A terminal or `/dev/null` keeps nothing.
pub fn shares_stderr(file: &File) -> bool {
    let id = |file: &File| Stat::of_file(file).ok().map(|stat| stat.id);
    let is_device = file.metadata().is_ok_and(|about| about.file_type().is_char_device());
    !is_device && inherited(2).is_ok_and(|stderr| id(&stderr) == id(file))
}

/// Whether it was opened as by `>>`.
pub fn appends(file: &File) -> bool {
    rustix::fs::fcntl_getfl(file).is_ok_and(|flags| flags.contains(OFlags::APPEND))
}

/// Whether it is a regular file that is open for writing before its end.
pub fn writes_over_old_bytes(mut file: &File) -> bool {
    let about = file.metadata();
    let flags = rustix::fs::fcntl_getfl(file).unwrap_or(OFlags::APPEND);
    let is_before_the_end = |about: fs::Metadata| {
        about.is_file() && file.stream_position().is_ok_and(|position| position < about.len())
    };
    flags.intersects(OFlags::WRONLY | OFlags::RDWR)
        && !flags.contains(OFlags::APPEND)
        && about.is_ok_and(is_before_the_end)
}
