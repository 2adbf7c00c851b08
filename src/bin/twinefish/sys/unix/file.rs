//! Files.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{
    DirBuilderExt, FileExt, FileTypeExt, MetadataExt, OpenOptionsExt, PermissionsExt,
};
use std::path::Path;
use std::process::ChildStdout;

use nix::unistd::{Group, User};
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::{Access, AtFlags, CWD, OFlags};
use rustix::io::Errno;

use crate::sys::{FileId, Kind, Stat};

impl Stat {
    /// Follows symbolic links.
    pub fn of_path(path: &Path) -> io::Result<Self> {
        fs::metadata(path).map(Self::new)
    }

    /// Does not follow a symbolic link.
    pub fn of_name(path: &Path) -> io::Result<Self> {
        fs::symlink_metadata(path).map(Self::new)
    }

    pub fn of_file(file: &File) -> io::Result<Self> {
        file.metadata().map(Self::new)
    }

    fn new(metadata: Metadata) -> Self {
        let mut id = FileId { device: metadata.dev(), inode: metadata.ino() };
        let kind = match metadata.file_type() {
            kind if kind.is_file() => Kind::Regular,
            kind if kind.is_dir() => Kind::Directory,
            kind if kind.is_symlink() => Kind::Link,
            kind if kind.is_block_device() => {
                // Two nodes can stand for one disk.
                id = FileId { device: metadata.rdev(), inode: 0 };
                Kind::BlockDevice
            }
            _ => Kind::Stream,
        };
        Self {
            id,
            kind,
            len: metadata.len(),
            modified: metadata.modified().ok(),
            changed: (metadata.ctime(), metadata.ctime_nsec()),
            links: metadata.nlink(),
            mode: metadata.mode() & 0o7777,
            owner: (metadata.uid(), metadata.gid()),
        }
    }
}

pub fn os_name(bytes: &[u8]) -> Cow<'_, OsStr> {
    OsStr::from_bytes(bytes).into()
}

/// Opens a regular file, and fails for anything else. It never waits for a FIFO's writer.
pub fn open_regular(path: &Path, follows_link: bool) -> io::Result<File> {
    let flags = if follows_link { 0 } else { libc::O_NOFOLLOW };
    let open = |more| File::options().read(true).custom_flags(flags | more).open(path);
    let file = match open(libc::O_NONBLOCK) {
        // A file server has a lease on it, and will soon give that up.
        Err(error) if error.kind() == ErrorKind::WouldBlock => open(0)?,
        opened => opened?,
    };
    if !file.metadata()?.is_file() {
        return Err(io::Error::other("it is no longer a regular file"));
    }
    rustix::fs::fcntl_setfl(&file, OFlags::empty())?;
    Ok(file)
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

/// Creates a file that only its owner can read.
pub fn create_private(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create_new(true).mode(0o600).open(path)
}

/// Creates a directory with no more permissions than `mode`.
pub fn create_directory(path: &Path, mode: u32) -> io::Result<()> {
    fs::DirBuilder::new().mode(mode).create(path)
}

/// Whether the system's lists have `user` in `group`.
pub fn is_member(user: u32, group: u32) -> bool {
    let Ok(Some(user)) = User::from_uid(user.into()) else { return false };
    let lists_user = |group: Group| group.mem.contains(&user.name);
    user.gid == group.into() || Group::from_gid(group.into()).ok().flatten().is_some_and(lists_user)
}

pub fn check_writable(directory: &Path) -> io::Result<()> {
    match rustix::fs::accessat(CWD, directory, Access::WRITE_OK, AtFlags::EACCESS) {
        // An old kernel or a container cannot answer for the effective user. Writing will tell.
        Err(Errno::NOSYS | Errno::PERM) => Ok(()),
        answer => Ok(answer?),
    }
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

pub fn sync_directory(directory: &Path) -> io::Result<()> {
    match File::open(directory).and_then(|directory| sync_file(&directory)) {
        // This file system cannot sync a directory.
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        // A directory without read permission cannot be opened for `fsync`, so sync everything.
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            rustix::fs::sync();
            Ok(())
        }
        result => result,
    }
}
