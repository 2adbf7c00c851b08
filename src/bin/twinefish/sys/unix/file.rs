//! Files.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, FileTypeExt, PermissionsExt};
use std::path::Path;
use std::process::ChildStdout;

use jiff::SignedDuration;
use nix::unistd::{Group, User};
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::FileType;
use rustix::io::Errno;

use crate::sys::{FileId, FileKind, Special, Stat, time_at};

impl Stat {
    /// Follows symbolic links.
    pub fn of_path(path: &Path) -> io::Result<Self> {
        Ok(Self::new(rustix::fs::stat(path)?))
    }

    /// Does not follow a symbolic link.
    pub fn of_name(path: &Path) -> io::Result<Self> {
        Ok(Self::new(rustix::fs::lstat(path)?))
    }

    pub fn of_file(file: &File) -> io::Result<Self> {
        Ok(Self::new(rustix::fs::fstat(file)?))
    }

    #[allow(clippy::unnecessary_cast, reason = "the fields' types differ by system")]
    pub(super) fn new(stat: rustix::fs::Stat) -> Self {
        let kind = kind_of(FileType::from_raw_mode(stat.st_mode));
        let id = match kind {
            // Two nodes can stand for one disk.
            FileKind::BlockDevice => FileId { device: stat.st_rdev as u64, inode: 0 },
            _ => FileId { device: stat.st_dev as u64, inode: stat.st_ino as u64 },
        };
        let nanos = i128::from(stat.st_mtime) * 1_000_000_000 + i128::from(stat.st_mtime_nsec);
        Self {
            id,
            kind,
            special: special_of(FileType::from_raw_mode(stat.st_mode)),
            len: stat.st_size as u64,
            may_have_holes: (stat.st_blocks as u64).saturating_mul(512) < stat.st_size as u64,
            modified: time_at(SignedDuration::from_nanos_i128(nanos)),
            changed: (stat.st_ctime as i64, stat.st_ctime_nsec as i64),
            links: stat.st_nlink as u64,
            mode: stat.st_mode as u32 & 0o7777,
            owner: (stat.st_uid, stat.st_gid),
        }
    }
}

pub(super) fn kind_of(kind: FileType) -> FileKind {
    match kind {
        FileType::RegularFile => FileKind::Regular,
        FileType::Directory => FileKind::Directory,
        FileType::Symlink => FileKind::Link,
        FileType::BlockDevice => FileKind::BlockDevice,
        _ => FileKind::Stream,
    }
}

fn special_of(kind: FileType) -> Option<Special> {
    match kind {
        FileType::BlockDevice | FileType::CharacterDevice => Some(Special::Device),
        FileType::Fifo => Some(Special::Fifo),
        FileType::Socket => Some(Special::Socket),
        _ => None,
    }
}

pub fn os_name(bytes: &[u8]) -> Cow<'_, OsStr> {
    OsStr::from_bytes(bytes).into()
}

pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.read_at(buffer, offset)
}

/// Whether a character device is a disk, as `/dev/rdisk2` is on macOS.
pub fn is_raw_disk(path: &Path) -> bool {
    let is_named_so = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"rdisk"))
    };
    fs::metadata(path).is_ok_and(|metadata| metadata.file_type().is_char_device())
        && fs::canonicalize(path).is_ok_and(|path| is_named_so(&path))
}

/// An open file can be replaced here.
pub fn make_replaceable(_: &mut File) {}

pub fn file_of(pipe: ChildStdout) -> File {
    OwnedFd::from(pipe).into()
}

/// Keeps the chosen descriptors, apart from the standard three, from any program that this starts.
#[allow(unsafe_code)]
pub fn close_on_exec(is_chosen: impl Fn(&Stat) -> bool) {
    let entries = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let listed = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    // Not every system lists them.
    for descriptor in listed.filter(|&descriptor| descriptor > 255).chain(3..=255) {
        if super::inherited(descriptor)
            .and_then(|file| Stat::of_file(&file))
            .is_ok_and(|stat| is_chosen(&stat))
        {
            // SAFETY: this only sets a flag, and fails for a descriptor that is not open.
            unsafe { libc::fcntl(descriptor.into(), libc::F_SETFD, libc::FD_CLOEXEC) };
        }
    }
}

/// Waits a moment for input. False if reading would still have to wait.
pub fn wait_for_input(file: &File) -> bool {
    const MOMENT: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
    rustix::event::poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&MOMENT)) != Ok(0)
}

/// Waits until a non-blocking output has room.
pub fn wait_for_room(file: &File) {
    // If this fails, the next write says why or comes back here.
    let _ = rustix::event::poll(&mut [PollFd::new(file, PollFlags::OUT)], None);
}

/// Whether the system's lists have `user` in `group`.
pub fn is_member(user: u32, group: u32) -> bool {
    let Ok(Some(user)) = User::from_uid(user.into()) else { return false };
    let lists_user = |group: Group| group.mem.contains(&user.name);
    user.gid == group.into() || Group::from_gid(group.into()).ok().flatten().is_some_and(lists_user)
}

pub fn can_set_owners() -> bool {
    rustix::process::geteuid().is_root()
}

/// Does nothing on a file system that has no permissions, such as FAT.
pub fn set_mode(file: &File, mode: u32) -> io::Result<()> {
    match file.set_permissions(Permissions::from_mode(mode)) {
        Err(error)
            if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::Unsupported) =>
        {
            Ok(())
        }
        result => result,
    }
}

pub fn set_owner(file: &File, (user, group): (u32, u32)) -> io::Result<()> {
    std::os::unix::fs::fchown(file, Some(user), Some(group))
}

/// Closes `file` and checks the result: network file systems report failed writes only here.
pub fn close(file: File) -> io::Result<()> {
    Ok(nix::unistd::close(file)?)
}

/// On macOS `sync_all` also asks the drive to empty its cache, which a network share cannot do.
pub fn sync_file(file: &File) -> io::Result<()> {
    const CANNOT: [Errno; 4] = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL];
    let cannot = |error| Errno::from_io_error(error).is_some_and(|errno| CANNOT.contains(&errno));
    match file.sync_all() {
        Err(ref error) if cfg!(target_vendor = "apple") && cannot(error) => {
            Ok(rustix::fs::fsync(file)?)
        }
        result => result,
    }
}
