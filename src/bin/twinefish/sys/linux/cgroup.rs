//! Control groups.

use std::fs;
use std::path::Path;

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
