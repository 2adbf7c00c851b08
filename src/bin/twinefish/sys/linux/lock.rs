//! A lock on a file that only runs of this program contend for.
//!
//! `flock` would deadlock under `flock FILE twinefish ...`, and a write lock needs a file that is
//! open for writing. So each run takes a read lock on one byte, and then looks
//! whether it is the only one there. Of two that come at once, at least one sees the other.

use std::fs::{File, TryLockError};
use std::os::fd::AsRawFd;

use libc::{F_OFD_GETLK, F_OFD_SETLK, F_RDLCK, F_UNLCK, F_WRLCK, c_int};

/// The last byte that 32-bit offsets reach, so that all builds agree on it.
const BYTE: i32 = i32::MAX - 1;

/// False if another run has the lock, and true also where there are no locks. Closing `file`
/// releases it.
pub fn try_lock(file: &File) -> bool {
    request(file, F_OFD_SETLK, F_RDLCK);
    let is_ours = |lock: libc::flock| {
        c_int::from(lock.l_type) == F_RDLCK && (lock.l_start, lock.l_len) == (BYTE.into(), 1)
    };
    let is_contended = match request(file, F_OFD_GETLK, F_WRLCK) {
        Some(lock) if is_ours(lock) => true,
        // Only the oldest lock is shown, so another program's on the whole file hides ours from
        // all who come after it. Those settle it among themselves.
        Some(lock) if c_int::from(lock.l_type) != F_UNLCK => {
            matches!(file.try_lock(), Err(TryLockError::WouldBlock))
        }
        _ => false,
    };
    if is_contended {
        request(file, F_OFD_SETLK, F_UNLCK);
    }
    !is_contended
}

#[allow(unsafe_code)]
fn request(file: &File, command: c_int, kind: c_int) -> Option<libc::flock> {
    // SAFETY: all zeros is a valid `flock`.
    let mut lock: libc::flock = unsafe { std::mem::zeroed() };
    (lock.l_type, lock.l_start, lock.l_len) = (kind as _, BYTE.into(), 1);
    // SAFETY: the descriptor is open, and these commands take a pointer to one `flock`.
    (unsafe { libc::fcntl(file.as_raw_fd(), command, &mut lock) } == 0).then_some(lock)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_programs_read_lock_does_not_let_two_have_it() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let [other, first, second, third] = [(); 4].map(|()| File::open(&file).unwrap());
        rustix::fs::fcntl_lock(&other, rustix::fs::FlockOperation::LockShared).unwrap();
        assert!(try_lock(&first) && !try_lock(&second));
        drop(other);
        assert!(!try_lock(&third));
    }

    #[test]
    fn one_has_it_at_a_time_whatever_flock_says() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().lock().unwrap();
        let [first, second, third] = [(); 3].map(|()| File::open(&file).unwrap());
        assert!(try_lock(&first) && !try_lock(&second));
        drop(first);
        // A process that another test is starting has a copy of every descriptor for a moment.
        let after_a_moment = |_| {
            std::thread::sleep(std::time::Duration::from_millis(5));
            try_lock(&third)
        };
        assert!((0..1000).any(after_a_moment) && !try_lock(&second));
    }
}
