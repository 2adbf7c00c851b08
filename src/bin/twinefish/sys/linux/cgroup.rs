//! Control groups.

use std::fs;
use std::path::Path;

/// The memory and swap that this process's control groups have left to give. Beyond that an
/// allocation succeeds, and touching it gets the process killed.
pub fn memory_limit() -> Option<u64> {
    let memberships = fs::read_to_string("/proc/self/cgroup").ok()?;
    let swap = fs::read_to_string("/proc/meminfo").ok().and_then(|text| free_swap(&text));
    room_in_groups(&memberships, Path::new("/sys/fs/cgroup"), swap.unwrap_or(0))
}

fn free_swap(meminfo: &str) -> Option<u64> {
    field(meminfo, "SwapFree:")?.checked_mul(1024)
}

/// The number after `name`, in a file that has a name and a number on each line.
fn field(text: &str, name: &str) -> Option<u64> {
    let mut words = text.split_whitespace().skip_while(|&word| word != name);
    words.nth(1)?.parse().ok()
}

/// The files in which a group keeps account of one resource.
struct Account {
    limit: &'static str,
    used: &'static str,
    /// The fields of `memory.stat` for those uses that the kernel ends before it kills anything.
    caches: &'static [&'static str],
}

const MEMORY: Account = Account {
    limit: "memory.max",
    used: "memory.current",
    caches: &["active_file", "inactive_file", "slab_reclaimable"],
};
const SWAP: Account =
    Account { limit: "memory.swap.max", used: "memory.swap.current", caches: &[] };
const V1_MEMORY: Account = Account {
    limit: "memory.limit_in_bytes",
    used: "memory.usage_in_bytes",
    caches: &["total_active_file", "total_inactive_file"],
};
const V1_MEMORY_AND_SWAP: Account = Account {
    limit: "memory.memsw.limit_in_bytes",
    used: "memory.memsw.usage_in_bytes",
    ..V1_MEMORY
};

impl Account {
    /// `None` if `group` has no limit.
    fn room_in(&self, group: &Path) -> Option<u64> {
        let read = |file| fs::read_to_string(group.join(file)).unwrap_or_default();
        let number = |file| read(file).trim().parse::<u64>().ok();
        let (limit, stat) = (number(self.limit)?, read("memory.stat"));
        let cached = self.caches.iter().filter_map(|name| field(&stat, name)).sum();
        Some(limit.saturating_sub(number(self.used).unwrap_or(0).saturating_sub(cached)))
    }
}

fn room_in_groups(memberships: &str, root: &Path, free_swap: u64) -> Option<u64> {
    let room_of = |membership: &str| {
        let (controllers, group) = membership.split_once(':')?.1.split_once(':')?;
        // A group is bound by the limits of all that enclose it.
        let least = |account: Account| {
            let groups = Path::new(group.trim_start_matches('/')).ancestors();
            groups.filter_map(|group| account.room_in(&root.join(controllers).join(group))).min()
        };
        // Version 2 limits swap by itself, and version 1 memory and swap together.
        match controllers {
            "" => {
                Some(least(MEMORY)?.saturating_add(least(SWAP).unwrap_or(u64::MAX).min(free_swap)))
            }
            "memory" => {
                let both = least(V1_MEMORY_AND_SWAP).unwrap_or(u64::MAX);
                Some(least(V1_MEMORY)?.saturating_add(free_swap).min(both))
            }
            _ => None,
        }
    };
    memberships.lines().filter_map(room_of).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn groups(files: &[(&str, &str)]) -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        for (file, content) in files {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        root
    }

    #[test]
    fn the_lowest_limit_of_any_enclosing_group_counts_with_the_swap_that_it_allows() {
        let root = groups(&[
            ("memory.max", "9000\n"),
            ("a/memory.max", "5000\n"),
            ("a/memory.swap.max", "200\n"),
            ("memory/old/memory.memsw.limit_in_bytes", "3100\n"),
            ("a/b/memory.max", "max\n"),
            ("memory/old/memory.limit_in_bytes", "3000\n"),
        ]);
        let limit = |memberships| room_in_groups(memberships, root.path(), 0);
        assert_eq!(limit("0::/a/b\n"), Some(5000));
        assert_eq!(limit("0::/outside/the/container\n"), Some(9000));
        assert_eq!(limit("4:memory:/old\n0::/\n"), Some(3000));
        assert_eq!(limit("3:cpu:/a\n"), None);

        let swap = free_swap("SwapTotal:  4 kB\nSwapFree:   1 kB\n").unwrap();
        let with_swap = ["0::/a/b", "0::/", "4:memory:/old"]
            .map(|memberships| room_in_groups(memberships, root.path(), swap));
        assert_eq!(with_swap, [5200, 9000 + 1024, 3100].map(Some));
    }

    #[test]
    fn what_the_group_uses_already_is_taken_off_but_for_its_caches() {
        let root = groups(&[
            ("pod/memory.max", "9000\n"),
            ("pod/memory.current", "8500\n"),
            (
                "pod/memory.stat",
                "file 999\ninactive_file 300\nactive_file 200\nslab_reclaimable 10\n",
            ),
            ("pod/memory.swap.max", "100\n"),
            ("pod/memory.swap.current", "60\n"),
            ("pod/us/memory.max", "5000\n"),
            ("pod/us/memory.current", "100\n"),
            ("full/memory.max", "5000\n"),
            ("full/memory.current", "5001\n"),
            ("full/memory.swap.max", "0\n"),
            ("memory/old/memory.limit_in_bytes", "3000\n"),
            ("memory/old/memory.usage_in_bytes", "2500\n"),
            ("memory/old/memory.memsw.limit_in_bytes", "4000\n"),
            ("memory/old/memory.memsw.usage_in_bytes", "3400\n"),
            ("memory/old/memory.stat", "inactive_file 1\ntotal_inactive_file 700\n"),
        ]);
        let room = ["0::/pod/us", "0::/full", "4:memory:/old"]
            .map(|memberships| room_in_groups(memberships, root.path(), 1024));
        assert_eq!(room, [500 + 510 + 40, 0, 600 + 700].map(Some));
    }
}
