//! Locks that outlast a panic, and threads that cannot bring the process down.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use memmap2::MmapMut;

/// Locks `mutex` even after another thread panicked. That panic is raised where it is joined.
pub fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a thread that mostly waits. Under `ulimit -v`, one that gets its stack and nothing more would
/// abort the process, so this fails unless there is address space to spare.
pub fn side_thread() -> io::Result<thread::Builder> {
    const STACK_AND_HEADROOM: usize = 4 << 20;
    MmapMut::map_anon(STACK_AND_HEADROOM).map(|_| thread::Builder::new())
}
