//! All that differs by operating system. Each system's module offers the same functions.

mod blocking;
mod child;
mod ending;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod not_linux;
#[cfg(not(unix))]
mod not_unix;
mod temporary;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::fs::{File, FileTimes};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{io, iter};

use jiff::SignedDuration;

pub use blocking::Blocking;
pub use child::{DependentChild, shared_stdin, withhold_file, withhold_variable};
pub use ending::{SignalHold, die_of_broken_pipe, honour_signals, uninterrupted};
#[cfg(target_os = "linux")]
pub use linux::*;
#[cfg(not(target_os = "linux"))]
pub use not_linux::*;
#[cfg(not(unix))]
pub use not_unix::*;
pub use temporary::{TemporaryName, unused_name};
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// What makes a file the same one under any name: its device and inode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId {
    pub device: u64,
    pub inode: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Regular,
    Directory,
    Link,
    BlockDevice,
    /// A pipe, a socket, a terminal or another character device.
    Stream,
}

/// A file that holds no data of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Special {
    Device,
    Fifo,
    Socket,
}

/// What the system says of a file.
#[derive(Clone, Copy, Debug)]
pub struct Stat {
    pub id: FileId,
    pub kind: FileKind,
    pub special: Option<Special>,
    pub len: u64,
    /// Whether it takes less room than its length.
    pub may_have_holes: bool,
    pub modified: Option<SystemTime>,
    /// When the file or its metadata last changed, in seconds and nanoseconds since 1970.
    pub changed: (i64, i64),
    pub links: u64,
    /// The Unix permission bits.
    pub mode: u32,
    /// The Unix user and group.
    pub owner: (u32, u32),
}

impl Stat {
    pub fn looks_unwritten_since(&self, before: &Self) -> bool {
        (self.len, self.modified) == (before.len, before.modified)
    }

    /// Whether it holds data that writing would destroy.
    pub fn is_storage(&self) -> bool {
        matches!(self.kind, FileKind::Regular | FileKind::BlockDevice)
    }
}

/// Whose open file a path such as `/dev/fd/3` stands for.
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has such paths"))]
pub enum Descriptor {
    Own(u16),
    OfAnotherProcess,
}

/// `path`, and each path that it leads to by symbolic links, as far as Linux would follow them.
pub fn chain_of_links(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.with_file_name(link.read_link().ok()?));
    iter::successors(Some(path.into()), follow).take(MAX_LINKS + 1)
}

/// Some FUSE file systems ignore a modification time that comes without an access time.
pub fn set_modified(file: &File, time: SystemTime) -> io::Result<()> {
    file.set_times(FileTimes::new().set_accessed(SystemTime::now()).set_modified(time))
}

/// `None` if this system has no such time.
pub fn time_at(since_1970: SignedDuration) -> Option<SystemTime> {
    match since_1970.is_negative() {
        true => UNIX_EPOCH.checked_sub(since_1970.unsigned_abs()),
        false => UNIX_EPOCH.checked_add(since_1970.unsigned_abs()),
    }
}

/// `mode` for a file that has another group than it was meant for. People may have moved between
/// the group and the others, so those get only the rights that both had.
pub fn mode_for_another_group(mode: u32) -> u32 {
    let common = mode & (mode >> 3) & 0o7;
    (mode & !0o077) | (common << 3) | common
}
