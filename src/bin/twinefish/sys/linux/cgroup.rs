//! Control groups.

use std::fs;
use std::path::Path;

/// The memory and swap that this process's control groups allow. Beyond that an allocation
/// succeeds, and touching it gets the process killed.
pub fn memory_limit() -> Option<u64> {
    let memberships = fs::read_to_string("/proc/self/cgroup").ok()?;
    let swap = fs::read_to_string("/proc/meminfo").ok().and_then(|text| free_swap(&text));
    limit_of_groups(&memberships, Path::new("/sys/fs/cgroup"), swap.unwrap_or(0))
}

fn free_swap(meminfo: &str) -> Option<u64> {
    let line = meminfo.lines().find_map(|line| line.strip_prefix("SwapFree:"))?;
    line.split_whitespace().next()?.parse::<u64>().ok()?.checked_mul(1024)
}

fn limit_of_groups(memberships: &str, root: &Path, free_swap: u64) -> Option<u64> {
    let limit_of = |membership: &str| {
        let (controllers, group) = membership.split_once(':')?.1.split_once(':')?;
        // A group is bound by the limits of all that enclose it.
        let lowest = |hierarchy: &str, file: &str| {
            let path = |group| root.join(hierarchy).join(group).join(file);
            let read = |group| fs::read_to_string(path(group)).ok()?.trim().parse::<u64>().ok();
            Path::new(group.trim_start_matches('/')).ancestors().filter_map(read).min()
        };
        // Version 2 limits swap by itself, and version 1 memory and swap together.
        match controllers {
            "" => {
                let swap = lowest("", "memory.swap.max").unwrap_or(u64::MAX).min(free_swap);
                Some(lowest("", "memory.max")?.saturating_add(swap))
            }
            "memory" => {
                let both = lowest("memory", "memory.memsw.limit_in_bytes").unwrap_or(u64::MAX);
                Some(lowest("memory", "memory.limit_in_bytes")?.saturating_add(free_swap).min(both))
            }
            _ => None,
        }
    };
    memberships.lines().filter_map(limit_of).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_of_any_enclosing_group_counts_with_the_swap_that_it_allows() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("memory.max", "9000\n"),
            ("a/memory.max", "5000\n"),
            ("a/memory.swap.max", "200\n"),
            ("memory/old/memory.memsw.limit_in_bytes", "3100\n"),
            ("a/b/memory.max", "max\n"),
            ("memory/old/memory.limit_in_bytes", "3000\n"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        let limit = |memberships| limit_of_groups(memberships, root.path(), 0);
        assert_eq!(limit("0::/a/b\n"), Some(5000));
        assert_eq!(limit("0::/outside/the/container\n"), Some(9000));
        assert_eq!(limit("4:memory:/old\n0::/\n"), Some(3000));
        assert_eq!(limit("3:cpu:/a\n"), None);

        let swap = free_swap("SwapTotal:  4 kB\nSwapFree:   1 kB\n").unwrap();
        let with_swap = ["0::/a/b", "0::/", "4:memory:/old"]
            .map(|memberships| limit_of_groups(memberships, root.path(), swap));
        assert_eq!(with_swap, [5200, 9000 + 1024, 3100].map(Some));
    }
}
