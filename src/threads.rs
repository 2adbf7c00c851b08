//! Threads that cannot bring the process down.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, iter, panic, thread};

use memmap2::MmapOptions;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::wipe::scrubbed;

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
    MmapOptions::new().len(len).no_reserve_swap().map_anon().is_ok()
}

/// How many of `wanted` more threads to start. Under `ulimit -v`, starting threads until one fails
/// would leave nothing for the others to allocate.
pub fn affordable_threads(wanted: usize) -> usize {
    halving(wanted.min(MAX_THREADS)).find(|&threads| has_room_for(threads)).unwrap_or(0)
}

/// `count`, half of it, and so on down to 1.
fn halving(count: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(count), |count| Some(count / 2)).take_while(|&count| count != 0)
}

/// Runs `work` in a rayon pool of its own, of `threads` threads or as many as can be had.
///
/// The caller runs nothing else meanwhile, so it may hold a lock.
pub fn in_pool<R: Send>(threads: usize, work: impl FnMut() -> R + Send) -> io::Result<R> {
    let run = || build_pool_and_run(threads, work);
    if !is_in_shared_pool() {
        return run();
    }
    // A rayon worker that waits for another pool takes on more of its own pool's jobs.
    thread::scope(|scope| {
        let waiter = thread::Builder::new().spawn_scoped(scope, run)?;
        waiter.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

thread_local! {
    /// Set once this thread has become a pool for want of any other. That cannot be undone.
    static IS_OWN_POOL: Cell<bool> = const { Cell::new(false) };
}

fn is_in_shared_pool() -> bool {
    rayon::current_thread_index().is_some() && !IS_OWN_POOL.get()
}

fn build_pool_and_run<R: Send>(
    threads: usize,
    mut work: impl FnMut() -> R + Send,
) -> io::Result<R> {
    for threads in halving(affordable_threads(threads)) {
        let run_thread = |thread: ThreadBuilder| scrubbed(|| thread.run());
        let builder = ThreadPoolBuilder::new().num_threads(threads);
        if let Ok(result) = builder.build_scoped(run_thread, |pool| pool.install(&mut work)) {
            return Ok(result);
        }
    }
    if !IS_OWN_POOL.get() {
        let pool = ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
        std::mem::forget(pool.map_err(io::Error::other)?);
        IS_OWN_POOL.set(true);
    }
    Ok(scrubbed(work))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pool_has_the_threads_that_it_is_given_or_else_is_the_caller() {
        let (caller, describe) =
            (thread::current().id(), || (rayon::current_num_threads(), thread::current().id()));
        for threads in [1, 3, 0, 0, 2] {
            let (size, runner) = in_pool(threads, describe).unwrap();
            assert_eq!((size, runner == caller), (threads.max(1), threads == 0));
        }
    }

    #[test]
    fn fewer_threads_are_tried_down_to_one() {
        assert_eq!(halving(13).collect::<Vec<_>>(), [13, 6, 3, 1]);
        assert_eq!([0, 2].map(affordable_threads), [0, 2]);
    }
}
