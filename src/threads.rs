//! Threads that cannot bring the process down.

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{hint, iter, thread};

/// Address space for the small allocations that abort the process when they fail.
const HEADROOM: usize = 4 << 20;

/// A thread's stack and buffers, and the 64 MiB arena that glibc reserves for it.
const SPACE_PER_THREAD: usize = 72 << 20;

/// Beyond this, more threads only cost memory.
const MAX_THREADS: usize = 256;

/// Locks `mutex` even after another thread panicked. That panic is raised where it is joined.
pub fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether there is address space for `threads` more threads, and headroom after them.
pub fn has_room_for(threads: usize) -> bool {
    let len = threads.saturating_mul(SPACE_PER_THREAD).saturating_add(HEADROOM);
    let mut room = Vec::<u8>::new();
    let is_reserved = room.try_reserve_exact(len).is_ok();
    // The compiler may leave out an allocation that nothing looks at.
    hint::black_box(&room);
    is_reserved
}

/// How many of `wanted` more threads to start. Under `ulimit -v`, starting threads until one fails
/// would leave nothing for the others to allocate.
pub fn affordable(wanted: usize) -> usize {
    halving(wanted.min(MAX_THREADS)).find(|&threads| has_room_for(threads)).unwrap_or(0)
}

/// `threads`, or the number of cores if that is less. More would only take turns, and push each
/// other's data out of the caches.
pub fn within_cores(threads: NonZeroUsize) -> usize {
    thread::available_parallelism().map_or(threads, |cores| cores.min(threads)).get()
}

/// `count`, half of it, and so on down to 1.
fn halving(count: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(count), |count| Some(count / 2)).take_while(|&count| count != 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fewer_threads_are_tried_down_to_one() {
        assert_eq!(halving(13).collect::<Vec<_>>(), [13, 6, 3, 1]);
        assert_eq!([0, 2].map(affordable), [0, 2]);
    }

    #[test]
    fn no_more_threads_work_than_there_are_cores() {
        let cores = thread::available_parallelism().unwrap().get();
        assert_eq!([NonZeroUsize::MIN, NonZeroUsize::MAX].map(within_cores), [1, cores]);
    }
}
