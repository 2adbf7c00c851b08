//! Threads that cannot bring the process down.

use std::sync::{Mutex, MutexGuard, PoisonError};

use memmap2::MmapOptions;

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
    let mut threads = wanted.min(MAX_THREADS);
    while threads > 0 && !has_room_for(threads) {
        threads /= 2;
    }
    threads
}
