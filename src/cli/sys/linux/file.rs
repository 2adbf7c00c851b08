//! What only Linux has: unnamed files, pipe sizes, and control groups.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::path::Path;

use rustix::fs::{Advice, AtFlags, CWD, Mode, OFlags};
use rustix::io::Errno;

/// A file in `directory` that vanishes with the process, however that ends, if it can have one.
pub fn create_unnamed(directory: &Path) -> Option<File> {
    let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
    rustix::fs::open(directory, flags, Mode::RUSR | Mode::WUSR).ok().map(File::from)
}

/// Gives an unnamed file a name, unless that is taken.
pub fn link_unnamed(file: &File, path: &Path) -> io::Result<()> {
    match rustix::fs::linkat(file, "", CWD, path, AtFlags::EMPTY_PATH) {
        // Before Linux 6.10 that takes privileges.
        Err(Errno::NOENT | Errno::PERM) => {
            let in_proc = format!("/proc/self/fd/{}", file.as_raw_fd());
            Ok(rustix::fs::linkat(CWD, in_proc, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
        }
        linked => Ok(linked?),
    }
}

/// Syncs the whole file system that holds `file`, where that is as good as syncing each file in
/// it. Network and FUSE file systems may not pass it on.
pub fn sync_file_system(file: &File) -> Option<io::Result<()>> {
    // ext4, XFS, Btrfs, F2FS and tmpfs.
    const LOCAL: [u32; 5] = [0xEF53, 0x5846_5342, 0x9123_683E, 0xF2F5_2010, 0x0102_1994];
    let kind = rustix::fs::fstatfs(file).ok()?.f_type as u32;
    LOCAL.contains(&kind).then(|| Ok(rustix::fs::syncfs(file)?))
}

/// Asks that the next read of a synced file come from the disk.
pub fn forget_cached(file: &File) {
    let _ = rustix::fs::fadvise(file, 0, None, Advice::DontNeed);
}

/// Lets a pipe hold several jobs, so that its two ends take turns less often.
pub fn enlarge_pipe(file: &File) {
    const LEN: usize = 1 << 20;
    if rustix::pipe::fcntl_getpipe_size(file).is_ok_and(|len| len < LEN) {
        let _ = rustix::pipe::fcntl_setpipe_size(file, LEN);
    }
}

/// The memory limit of this process's control groups. Beyond it an allocation succeeds, and
/// touching it gets the process killed.
pub fn memory_limit() -> Option<u64> {
    limit_of_groups(&fs::read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup"))
}

fn limit_of_groups(memberships: &str, root: &Path) -> Option<u64> {
    let limit_of = |membership: &str| {
        let (controllers, group) = membership.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => (root.into(), "memory.max"),
            "memory" => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let read =
            |group| fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(read).min()
    };
    memberships.lines().filter_map(limit_of).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_of_any_enclosing_group_counts() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("memory.max", "9000\n"),
            ("a/memory.max", "5000\n"),
            ("a/b/memory.max", "max\n"),
            ("memory/old/memory.limit_in_bytes", "3000\n"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        let limit = |memberships| limit_of_groups(memberships, root.path());
        assert_eq!(limit("0::/a/b\n"), Some(5000));
        assert_eq!(limit("0::/outside/the/container\n"), Some(9000));
        assert_eq!(limit("4:memory:/old\n0::/\n"), Some(3000));
        assert_eq!(limit("3:cpu:/a\n"), None);
    }
}
