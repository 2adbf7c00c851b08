//! Sharing threads among files: small ones side by side, and large ones in turn on all threads.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

use twinefish::Options;
use twinefish::ciphers::wipe::scrubbed;

use crate::files::input::Input;
use crate::sync::lock;
use crate::sys::{self, FileKind};

/// Below this, a file is done before a second thread could help with it.
const SMALL_LEN: u64 = 1 << 20;

/// The most files that wait for one sync.
const MAX_GROUP: usize = 256;

const MAX_THREADS: usize = 64;

pub fn is_small(input: &Input) -> bool {
    input.stat.kind == FileKind::Regular && input.stat.len < SMALL_LEN
}

/// Calls `work` on all `items`: the small ones in groups on one thread each, and then the others
/// one by one with all threads.
pub fn in_groups<T: Sync>(
    items: &[T],
    is_small: impl Fn(&T) -> bool,
    options: &Options,
    work: impl Fn(&[&T], &Options) + Sync,
) {
    let (small, large): (Vec<_>, Vec<_>) =
        items.iter().partition(|item| items.len() > 1 && is_small(item));
    let (threads, group_len) =
        share_out(small.len(), options.affordable_threads().get(), sys::max_open_files());
    let groups = Mutex::new(small.chunks(group_len));
    let mut one_thread = options.clone();
    one_thread.threads = NonZeroUsize::MIN;
    let take_groups = || {
        let next = || lock(&groups).next();
        scrubbed(|| std::iter::from_fn(next).for_each(|group| work(group, &one_thread)));
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // One that cannot start leaves its share to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, take_groups);
        }
        take_groups();
    });
    for item in large {
        work(&[item], options);
    }
}

/// How many threads take `files`, and how many each takes at a time.
fn share_out(files: usize, max_threads: usize, max_open_files: usize) -> (usize, usize) {
    /// So that the threads finish at about the same time.
    const GROUPS_PER_THREAD: usize = 4;

    // Each file of a group holds two descriptors until the group is synced, and a few more pass.
    let room = (max_open_files / 8).max(1);
    let threads = max_threads.min(files).min(room).clamp(1, MAX_THREADS);
    (threads, (files / (GROUPS_PER_THREAD * threads)).min(room / threads).clamp(1, MAX_GROUP))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::time::{Duration, Instant};

    use super::*;

    #[test]
    fn the_share_depends_on_the_files_the_threads_and_the_descriptors() {
        for (files, max_threads, descriptors, expected) in [
            (0, 8, 1024, (1, 1)),
            (3, 8, 1024, (3, 1)),
            (240, 3, 1024, (3, 20)),
            (10_000, 3, 1024, (3, 42)),
            (10_000, 16, 32, (4, 1)),
            (10_000, 16, 7, (1, 1)),
            (1_000_000, 500, usize::MAX, (64, 256)),
        ] {
            assert_eq!(share_out(files, max_threads, descriptors), expected, "{files} files");
        }
    }

    #[test]
    fn a_regular_file_below_a_mebibyte_is_small() {
        for (kind, len, expected) in [
            (FileKind::Regular, (1 << 20) - 1, true),
            (FileKind::Regular, 1 << 20, false),
            (FileKind::Stream, 0, false),
        ] {
            assert_eq!(is_small(&Input::pretend(kind, len)), expected, "{kind:?} of {len} bytes");
        }
    }

    /// Each item with the threads that it was given, in the order of the calls.
    fn calls(items: &[u32]) -> Vec<(u32, usize)> {
        let (mut options, calls) = (Options::default(), Mutex::new(Vec::new()));
        options.threads = NonZeroUsize::new(2).unwrap();
        in_groups(
            items,
            |&item| item < 10,
            &options,
            |group, options| {
                lock(&calls).extend(group.iter().map(|&&item| (item, options.threads.get())));
            },
        );
        calls.into_inner().unwrap()
    }

    #[test]
    fn large_items_come_last_and_get_all_threads_as_does_a_lone_small_one() {
        assert_eq!(calls(&[20, 1, 10]), [(1, 1), (20, 2), (10, 2)]);
        assert_eq!(calls(&[20, 1]), [(1, 1), (20, 2)]);
        assert_eq!(calls(&[1]), [(1, 2)]);
    }

    #[test]
    fn small_items_run_side_by_side_on_no_more_threads_than_allowed() {
        let (mut options, runners) = (Options::default(), Mutex::new(HashSet::new()));
        options.threads = NonZeroUsize::new(3).unwrap();
        let start = Instant::now();
        in_groups(
            &[(); 12],
            |()| true,
            &options,
            |_, _| {
                lock(&runners).insert(thread::current().id());
                while lock(&runners).len() < 3 && start.elapsed() < Duration::from_secs(60) {
                    thread::yield_now();
                }
                // A thread too many has time to show itself.
                thread::sleep(Duration::from_millis(10));
            },
        );
        assert_eq!(lock(&runners).len(), 3);
    }
}
