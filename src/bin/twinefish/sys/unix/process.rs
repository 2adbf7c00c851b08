//! The process: its limits, and the descriptors that it was started with.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::os::fd::FromRawFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::event::{PollFd, PollFlags};
use rustix::process::{Resource, Rlimit};

use crate::sys::ending;

static CLOSED_AT_START: [AtomicBool; 2] = [const { AtomicBool::new(false) }; 2];

/// Rust opens `/dev/null` in place of a closed stdin or stdout before `main`, which would turn a
/// mistake into an empty input or a lost output. The loader calls this before that.
#[used]
// SAFETY: the section holds pointers to C functions, and this one needs nothing from the runtime.
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static NOTE_CLOSED_DESCRIPTORS: extern "C" fn() = {
    extern "C" fn note() {
        for (descriptor, closed) in (0..).zip(&CLOSED_AT_START) {
            // SAFETY: this only asks about a descriptor, and any number may be asked about.
            closed
                .store(unsafe { libc::fcntl(descriptor, libc::F_GETFD) } == -1, Ordering::Relaxed);
        }
    }
    note
};

/// Turns core dumps off and a write past `ulimit -f` into an error, and sets signals up.
pub fn prepare_process() {
    // Unlike ignoring or blocking the signal, catching it is not passed on to a child.
    let _ = signal_hook::flag::register(libc::SIGXFSZ, Arc::default());
    // A parent that ignores this passes that on, and children would leave no status.
    super::signals::reset(libc::SIGCHLD);
    // Process 1, as in a container, is sent only the signals that it catches.
    if std::process::id() == 1 {
        ending::watch_signals();
    }
    let _ =
        rustix::process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    // A dump that goes to a program ignores that limit.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable);
}

/// A copy of a descriptor that the process was started with.
pub fn inherited(descriptor: u16) -> io::Result<File> {
    if CLOSED_AT_START
        .get(usize::from(descriptor))
        .is_some_and(|closed| closed.load(Ordering::Relaxed))
    {
        return Err(io::Error::other("it is closed"));
    }
    // SAFETY: this only copies a descriptor, and fails for one that is not open.
    match unsafe { libc::fcntl(descriptor.into(), libc::F_DUPFD_CLOEXEC, 3) } {
        -1 => Err(io::Error::last_os_error()),
        // SAFETY: the copy is open, and nothing else knows of it.
        copy => Ok(unsafe { File::from_raw_fd(copy) }),
    }
}

/// Writes all of `text`, even if stderr's last user set it not to block.
pub fn write_to_stderr(mut text: &[u8]) -> io::Result<()> {
    let mut stderr = io::stderr().lock();
    while !text.is_empty() {
        match stderr.write(text) {
            Ok(0) => return Err(ErrorKind::WriteZero.into()),
            Ok(len) => text = &text[len..],
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
            {
                let _ = rustix::event::poll(&mut [PollFd::new(&stderr, PollFlags::OUT)], None);
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

pub fn max_open_files() -> usize {
    let limit = rustix::process::getrlimit(Resource::Nofile).current;
    limit.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX)
}
