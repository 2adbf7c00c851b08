//! Unnamed files, file systems, the page cache and pipes.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::num::NonZeroU64;
use std::os::fd::AsRawFd;

use rustix::fs::{Advice, AtFlags, CWD, Mode, OFlags, RenameFlags};
use rustix::io::Errno;

use crate::sys::Directory;

impl Directory {
    /// A file that vanishes with the process, however that ends, if it can have one.
    pub fn create_unnamed(&self) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        rustix::fs::openat(self, ".", flags, Mode::RUSR | Mode::WUSR).ok().map(File::from)
    }

    /// Gives an unnamed file a name, unless that is taken.
    pub fn link_unnamed(&self, file: &File, name: &OsStr) -> io::Result<()> {
        match rustix::fs::linkat(file, "", self, name, AtFlags::EMPTY_PATH) {
            // Before Linux 6.10 that takes privileges.
            Err(Errno::NOENT | Errno::PERM) => {
                let in_proc = format!("/proc/self/fd/{}", file.as_raw_fd());
                Ok(rustix::fs::linkat(CWD, in_proc, self, name, AtFlags::SYMLINK_FOLLOW)?)
            }
            linked => Ok(linked?),
        }
    }

    /// Makes two names trade their files, atomically. Not every file system can.
    pub fn exchange(&self, one: &OsStr, other: &OsStr) -> io::Result<()> {
        Ok(rustix::fs::renameat_with(self, one, self, other, RenameFlags::EXCHANGE)?)
    }
}

/// ext4, XFS, Btrfs, F2FS and tmpfs.
const LOCAL: [u32; 5] = [0xEF53, 0x5846_5342, 0x9123_683E, 0xF2F5_2010, 0x0102_1994];

fn is_on(file_systems: &[u32], file: &File) -> bool {
    rustix::fs::fstatfs(file).is_ok_and(|found| file_systems.contains(&(found.f_type as u32)))
}

/// Whether `file` is known to have the same `FileId` under all its names.
pub fn has_unique_id(file: &File) -> bool {
    const OVERLAY_AND_ZFS: [u32; 2] = [0x794C_7630, 0x2FC1_2FC1];
    is_on(&LOCAL, file) || is_on(&OVERLAY_AND_ZFS, file)
}

/// Whether `file` may get another `FileId` by being renamed or opened again, as through FUSE, a
/// network or a container's layers.
pub fn may_change_id(file: &File) -> bool {
    !is_on(&LOCAL, file)
}

/// Syncs the whole file system that holds `file`, where that is as good as syncing each file in
/// it. Network and FUSE file systems may not pass it on, and before Linux 5.8 it hid write errors.
pub fn sync_file_system(file: &File) -> Option<io::Result<()>> {
    (is_on(&LOCAL, file) && kernel_version()? >= (5, 8)).then(|| Ok(rustix::fs::syncfs(file)?))
}

fn kernel_version() -> Option<(u32, u32)> {
    let names = rustix::system::uname();
    let mut numbers = names.release().to_str().ok()?.split(|c: char| !c.is_ascii_digit());
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

/// Asks that the next read of a synced file come from the disk.
pub fn forget_cached(file: &File) {
    let _ = rustix::fs::fadvise(file, 0, None, Advice::DontNeed);
}

/// Drops what has been read of a file from the cache.
pub fn forget_cached_before(file: &File, offset: NonZeroU64) {
    let _ = rustix::fs::fadvise(file, 0, Some(offset), Advice::DontNeed);
}

/// Starts to read the first mebibyte of a file from the disk, and does not wait for it.
pub fn read_ahead(file: &File) {
    let _ = rustix::fs::fadvise(file, 0, NonZeroU64::new(1 << 20), Advice::WillNeed);
}

/// Lets a pipe hold several jobs, so that its two ends take turns less often.
pub fn enlarge_pipe(file: &File) {
    const LEN: usize = 1 << 20;
    if rustix::pipe::fcntl_getpipe_size(file).is_ok_and(|len| len < LEN) {
        let _ = rustix::pipe::fcntl_setpipe_size(file, LEN);
    }
}
