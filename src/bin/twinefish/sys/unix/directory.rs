//! Directories as open handles. A call takes one name in the directory, so no renaming of the
//! folders above can lead it elsewhere. It follows no link unless it says so.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use rustix::fs::{self, Access, AtFlags, Gid, Mode, OFlags, Timespec, Timestamps, Uid};
use rustix::io::Errno;

use super::file::{kind_of, sync_file};
use crate::sys::{FileKind, Stat};

/// Opens a directory that may be entered and not listed, such as a drop box.
#[cfg(target_os = "linux")]
const TO_ENTER_ONLY: OFlags = OFlags::PATH;
#[cfg(target_vendor = "apple")]
const TO_ENTER_ONLY: OFlags = OFlags::from_bits_retain(libc::O_SEARCH as _);
#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
const TO_ENTER_ONLY: OFlags = OFlags::empty();

/// The current directory needs no descriptor.
pub struct Directory(Option<OwnedFd>);

impl AsFd for Directory {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_ref().map_or(fs::CWD, OwnedFd::as_fd)
    }
}

impl Directory {
    const CURRENT: Self = Self(None);

    /// Follows the links in `path`. An empty one is the current directory.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path.as_os_str().is_empty() {
            return Ok(Self::CURRENT);
        }
        Self::CURRENT.open_directory(path.as_os_str(), OFlags::empty())
    }

    pub fn child(&self, name: &OsStr) -> io::Result<Self> {
        self.open_directory(name, OFlags::NOFOLLOW)
    }

    fn open_directory(&self, name: &OsStr, flags: OFlags) -> io::Result<Self> {
        let open = |access| self.open_with(name, flags | OFlags::DIRECTORY | access);
        let file = match open(OFlags::RDONLY) {
            Err(error) if error.kind() == ErrorKind::PermissionDenied => open(TO_ENTER_ONLY),
            opened => opened,
        };
        Ok(Self(Some(file?.into())))
    }

    fn open_with(&self, name: &OsStr, flags: OFlags) -> io::Result<File> {
        Ok(fs::openat(self, name, flags | OFlags::CLOEXEC, Mode::RUSR | Mode::WUSR)?.into())
    }

    /// The directory itself, to read or set its attributes.
    pub fn as_file(&self) -> io::Result<File> {
        self.open_with(".".as_ref(), OFlags::RDONLY)
    }

    pub fn stat(&self) -> io::Result<Stat> {
        Ok(Stat::new(self.0.as_ref().map_or_else(|| fs::stat("."), fs::fstat)?))
    }

    pub fn stat_of(&self, name: &OsStr) -> io::Result<Stat> {
        Ok(Stat::new(fs::statat(self, name, AtFlags::SYMLINK_NOFOLLOW)?))
    }

    /// What it holds, in no order.
    pub fn list(&self) -> io::Result<Vec<(OsString, FileKind)>> {
        let mut names = Vec::new();
        for entry in fs::Dir::new(self.as_file()?)? {
            let entry = entry?;
            let name = OsStr::from_bytes(entry.file_name().to_bytes());
            let kind = match entry.file_type() {
                _ if name == "." || name == ".." => continue,
                // Whoever opens it will learn what is wrong.
                fs::FileType::Unknown => {
                    self.stat_of(name).map_or(FileKind::Regular, |stat| stat.kind)
                }
                kind => kind_of(kind),
            };
            names.push((name.into(), kind));
        }
        Ok(names)
    }

    /// Opens a regular file, and fails for anything else. It never waits for a FIFO's writer.
    pub fn open_regular(&self, name: &OsStr, follows_link: bool) -> io::Result<(File, Stat)> {
        let flags = if follows_link { OFlags::RDONLY } else { OFlags::NOFOLLOW };
        let file = match self.open_with(name, flags | OFlags::NONBLOCK) {
            // A file server has a lease on it, and will soon give that up.
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.open_with(name, flags)?,
            opened => opened?,
        };
        let stat = Stat::of_file(&file)?;
        if stat.kind != FileKind::Regular {
            return Err(io::Error::other("it is no longer a regular file"));
        }
        fs::fcntl_setfl(&file, OFlags::empty())?;
        Ok((file, stat))
    }

    pub fn open_to_sync(&self, name: &OsStr) -> io::Result<File> {
        Ok(self.open_regular(name, false)?.0)
    }

    pub fn read_link(&self, name: &OsStr) -> io::Result<OsString> {
        Ok(OsString::from_vec(fs::readlinkat(self, name, [])?.into_bytes()))
    }

    /// Creates a file that only its owner can read.
    pub fn create(&self, name: &OsStr) -> io::Result<File> {
        self.open_with(name, OFlags::RDWR | OFlags::CREATE | OFlags::EXCL)
    }

    /// Creates a directory with no more permissions than `mode`.
    pub fn make_directory(&self, name: &OsStr, mode: u32) -> io::Result<()> {
        Ok(fs::mkdirat(self, name, Mode::from_raw_mode(mode as _))?)
    }

    pub fn symlink(&self, target: &OsStr, name: &OsStr) -> io::Result<()> {
        Ok(fs::symlinkat(target, self, name)?)
    }

    pub fn hard_link(&self, (from, old): (&Self, &OsStr), name: &OsStr) -> io::Result<()> {
        Ok(fs::linkat(from, old, self, name, AtFlags::empty())?)
    }

    /// Replaces whatever has the `new` name.
    pub fn rename(&self, old: &OsStr, new: &OsStr) -> io::Result<()> {
        Ok(fs::renameat(self, old, self, new)?)
    }

    /// Fails if the `new` name is taken, and on a file system that cannot promise that.
    pub fn rename_exclusively(&self, old: &OsStr, new: &OsStr) -> io::Result<()> {
        #[cfg(any(target_os = "linux", target_vendor = "apple"))]
        if fs::renameat_with(self, old, self, new, fs::RenameFlags::NOREPLACE).is_ok() {
            return Ok(());
        }
        self.hard_link((self, old), new).map(|()| drop(self.remove_file(old)))
    }

    pub fn remove_file(&self, name: &OsStr) -> io::Result<()> {
        Ok(fs::unlinkat(self, name, AtFlags::empty())?)
    }

    /// Fails unless it is empty.
    pub fn remove_directory(&self, name: &OsStr) -> io::Result<()> {
        Ok(fs::unlinkat(self, name, AtFlags::REMOVEDIR)?)
    }

    pub fn set_link_owner(&self, name: &OsStr, (user, group): (u32, u32)) -> io::Result<()> {
        // The greatest number means "no change" to the system.
        let user = (user != u32::MAX).then(|| Uid::from_raw(user));
        let group = (group != u32::MAX).then(|| Gid::from_raw(group));
        Ok(fs::chownat(self, name, user, group, AtFlags::SYMLINK_NOFOLLOW)?)
    }

    pub fn set_link_time(&self, name: &OsStr, modified: SystemTime) -> io::Result<()> {
        let last_modification = match modified.duration_since(UNIX_EPOCH) {
            Ok(after) => Timespec::try_from(after),
            Err(before) => Timespec::try_from(before.duration()).map(|time| -time),
        };
        let times = Timestamps {
            last_access: Timespec { tv_sec: 0, tv_nsec: fs::UTIME_OMIT },
            last_modification: last_modification.map_err(io::Error::other)?,
        };
        Ok(fs::utimensat(self, name, &times, AtFlags::SYMLINK_NOFOLLOW)?)
    }

    pub fn sync(&self) -> io::Result<()> {
        match self.as_file().and_then(|directory| sync_file(&directory)) {
            // This file system cannot sync a directory.
            Err(error)
                if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) =>
            {
                Ok(())
            }
            // A directory without read permission cannot be opened for `fsync`, so sync everything.
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                fs::sync();
                Ok(())
            }
            result => result,
        }
    }

    pub fn check_writable(&self) -> io::Result<()> {
        match fs::accessat(self, ".", Access::WRITE_OK, AtFlags::EACCESS) {
            // An old kernel or a container cannot answer for the effective user. Writing will tell.
            Err(Errno::NOSYS | Errno::PERM) => Ok(()),
            answer => Ok(answer?),
        }
    }

    /// How many more bytes its file system has room for. Some have no size.
    pub fn free_space(&self) -> Option<u64> {
        let about = self.0.as_ref().map_or_else(|| fs::statvfs("."), fs::fstatvfs).ok()?;
        (about.f_blocks > 0).then(|| about.f_bavail.saturating_mul(about.f_frsize))
    }
}

/// [`Directory::open_regular`], for a whole path.
pub fn open_regular(path: &Path, follows_link: bool) -> io::Result<File> {
    Ok(Directory::CURRENT.open_regular(path.as_os_str(), follows_link)?.0)
}

/// [`Directory::create`], for a whole path.
pub fn create_private(path: &Path) -> io::Result<File> {
    Directory::CURRENT.create(path.as_os_str())
}
