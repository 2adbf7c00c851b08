//! Which files other processes have open.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::iter;
use std::os::fd::AsRawFd;

use libc::{F_RDLCK, F_SETLEASE, F_UNLCK, c_int};

use super::has_unique_id;

/// The `libc` crate does not have it for every target.
const F_SETSIG: c_int = 10;

/// Whether some process is known to have `file` open or mapped for writing.
///
/// Linux grants a read lease only if none has. Only the owner and root may ask, and a network
/// file system refuses for reasons of its own.
#[allow(unsafe_code)]
pub fn is_open_for_writing(file: &File) -> bool {
    // SAFETY: the descriptor is open, and these commands take a plain number.
    let control = |command, value: c_int| unsafe { libc::fcntl(file.as_raw_fd(), command, value) };
    // A writer that comes during the lease sends its holder a signal. This one is ignored.
    if control(F_SETSIG, libc::SIGURG) != 0 {
        return false;
    }
    if control(F_SETLEASE, F_RDLCK) == 0 {
        control(F_SETLEASE, F_UNLCK);
        return false;
    }
    io::Error::last_os_error().kind() == ErrorKind::WouldBlock && has_unique_id(file)
}

/// Whether the program that started this one, perhaps by way of shells, has a file of this name
/// open. `None` if that cannot be seen.
pub fn ancestor_has_open(name: &str) -> Option<bool> {
    const GENERATIONS: usize = 4;
    let parent_of = |process: &String| {
        let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        Some(status.lines().find_map(|line| line.strip_prefix("PPid:"))?.trim().to_owned())
    };
    let has_open = |process: String| {
        let mut open = fs::read_dir(format!("/proc/{process}/fd")).ok()?.flatten();
        Some(open.any(|link| fs::read_link(link.path()).is_ok_and(|file| file.ends_with(name))))
    };
    let ancestors = iter::successors(Some("self".to_owned()), parent_of).skip(1);
    ancestors.take(GENERATIONS).map_while(has_open).max()
}
