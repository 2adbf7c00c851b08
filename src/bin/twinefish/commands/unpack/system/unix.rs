//! Directories as open handles. Each call takes one name in a directory and follows no link, so
//! neither an archive nor another process can lead it elsewhere.

use std::fs::{File, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use jiff::SignedDuration;
use rustix::fs::{self, AtFlags, FileType, Gid, Mode, OFlags, Timespec, Timestamps, Uid};
use twinefish::archive::Attributes;

use super::Kept;
use crate::sys::{self, Kind, Stat, os_name};

/// Without `NONBLOCK`, a FIFO that has taken a file's place would stop the program.
const READ: OFlags = OFlags::NOFOLLOW.union(OFlags::NONBLOCK).union(OFlags::CLOEXEC);
const PRIVATE: Mode = Mode::RUSR.union(Mode::WUSR);

pub fn can_set_owners() -> bool {
    rustix::process::geteuid().is_root()
}

pub struct Directory {
    handle: File,
    path: PathBuf,
}

impl Directory {
    /// The user named `path`, so links in it are followed.
    pub fn open(path: &Path) -> io::Result<Self> {
        let handle = fs::open(path, OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())?.into();
        Ok(Self { handle, path: path.into() })
    }

    pub fn child(&self, name: &[u8]) -> io::Result<Self> {
        let handle = fs::openat(&self.handle, name, READ | OFlags::DIRECTORY, Mode::empty())?;
        Ok(Self { handle: handle.into(), path: self.path.join(os_name(name)) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn kind_of(&self, name: &[u8]) -> io::Result<Kind> {
        let stat = fs::statat(&self.handle, name, AtFlags::SYMLINK_NOFOLLOW)?;
        Ok(match FileType::from_raw_mode(stat.st_mode) {
            FileType::RegularFile => Kind::Regular,
            FileType::Directory => Kind::Directory,
            FileType::Symlink => Kind::Link,
            FileType::BlockDevice => Kind::BlockDevice,
            _ => Kind::Stream,
        })
    }

    pub fn open_file(&self, name: &[u8]) -> io::Result<File> {
        Ok(fs::openat(&self.handle, name, READ, Mode::empty())?.into())
    }

    pub fn make_directory(&self, name: &[u8], is_private: bool) -> io::Result<()> {
        let mode = if is_private { Mode::RWXU } else { Mode::RWXU | Mode::RWXG | Mode::RWXO };
        Ok(fs::mkdirat(&self.handle, name, mode)?)
    }

    pub fn create(&self, name: &[u8]) -> io::Result<File> {
        let flags = OFlags::RDWR | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
        Ok(fs::openat(&self.handle, name, flags, PRIVATE)?.into())
    }

    pub fn symlink(&self, target: &[u8], name: &[u8]) -> io::Result<()> {
        Ok(fs::symlinkat(target, &self.handle, name)?)
    }

    pub fn hard_link(&self, (from, old): (&Self, &[u8]), name: &[u8]) -> io::Result<()> {
        Ok(fs::linkat(&from.handle, old, &self.handle, name, AtFlags::empty())?)
    }

    pub fn rename(&self, old: &[u8], name: &[u8]) -> io::Result<()> {
        Ok(fs::renameat(&self.handle, old, &self.handle, name)?)
    }

    pub fn remove_file(&self, name: &[u8]) -> io::Result<()> {
        Ok(fs::unlinkat(&self.handle, name, AtFlags::empty())?)
    }

    pub fn sync(&self) -> io::Result<()> {
        match fs::fsync(&self.handle) {
            // This file system cannot sync a directory.
            Err(rustix::io::Errno::INVAL | rustix::io::Errno::NOTSUP) => Ok(()),
            synced => Ok(synced?),
        }
    }

    /// Syncs the file system that it is in, where that can be done.
    pub fn sync_file_system(&self) -> Option<io::Result<()>> {
        sys::sync_file_system(&self.handle)
    }

    pub fn free_space(&self) -> Option<u64> {
        let about = fs::fstatvfs(&self.handle).ok()?;
        // Some file systems have no size.
        (about.f_blocks > 0).then(|| about.f_bavail.saturating_mul(about.f_frsize))
    }

    pub fn stat(&self) -> io::Result<Stat> {
        Stat::of_file(&self.handle)
    }

    /// Unlike `sys::set_mode`, this fails if the directory is not ours to change.
    pub fn set_mode(&self, mode: u32) -> io::Result<()> {
        self.handle.set_permissions(Permissions::from_mode(mode))
    }

    pub fn set_attributes(&self, attributes: &Attributes, sets_owner: bool) -> io::Result<Kept> {
        set_attributes(&self.handle, attributes, sets_owner)
    }

    pub fn set_link_owner(&self, name: &[u8], (user, group): (u32, u32)) -> io::Result<()> {
        // The greatest number means "no change" to the system.
        let user = (user != u32::MAX).then(|| Uid::from_raw(user));
        let group = (group != u32::MAX).then(|| Gid::from_raw(group));
        Ok(fs::chownat(&self.handle, name, user, group, AtFlags::SYMLINK_NOFOLLOW)?)
    }

    pub fn set_link_time(&self, name: &[u8], modified: SignedDuration) -> io::Result<()> {
        Ok(fs::utimensat(&self.handle, name, &timestamps(modified), AtFlags::SYMLINK_NOFOLLOW)?)
    }
}

#[cfg(target_os = "linux")]
impl Directory {
    /// A file that vanishes with the process, however that ends, if it can have one.
    pub fn create_unnamed(&self) -> Option<File> {
        sys::create_unnamed_at(&self.handle, Path::new("."))
    }

    pub fn link_unnamed(&self, file: &File, name: &[u8]) -> io::Result<()> {
        sys::link_unnamed_at(file, &self.handle, Path::new(&os_name(name)))
    }
}

#[cfg(not(target_os = "linux"))]
impl Directory {
    pub fn create_unnamed(&self) -> Option<File> {
        None
    }

    pub fn link_unnamed(&self, _: &File, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

pub fn set_attributes(file: &File, attributes: &Attributes, sets_owner: bool) -> io::Result<Kept> {
    let owner = if sets_owner { sys::set_owner(file, attributes.owner) } else { Ok(()) };
    // The group's rights must not pass to whichever group a new file gets.
    let (narrow, group) = (sys::mode_for_another_group(attributes.mode), attributes.owner.1);
    let has_group = || Stat::of_file(file).is_ok_and(|stat| stat.owner.1 == group);
    let is_safe = narrow == attributes.mode
        || has_group()
        || (fchown(file, None, Some(group)).is_ok() && has_group());
    sys::set_mode(file, if is_safe { attributes.mode } else { narrow })?;
    Ok(Kept {
        owner,
        time: fs::futimens(file, &timestamps(attributes.modified)).map_err(Into::into),
    })
}

fn timestamps(modified: SignedDuration) -> Timestamps {
    // The system counts nanoseconds forwards, before 1970 too.
    const NANOS: i128 = 1_000_000_000;
    let nanos = modified.as_nanos();
    let (tv_sec, tv_nsec) = (nanos.div_euclid(NANOS) as _, nanos.rem_euclid(NANOS) as _);
    Timestamps {
        last_access: Timespec { tv_sec: 0, tv_nsec: fs::UTIME_OMIT },
        last_modification: Timespec { tv_sec, tv_nsec },
    }
}
