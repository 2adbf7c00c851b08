//! Waiting until the terminal is ours to ask on, and giving it back for Ctrl-Z.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_short};
use std::fs::File;
use std::os::fd::{AsFd, AsRawFd};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, mem, thread};

use libc::fcntl;
use nix::errno::Errno;
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, raise, sigaction};
use nix::sys::termios::tcdrain;
use nix::unistd::{Pid, getpgid, getpgrp, tcgetpgrp};

use super::signals::has_default_action;

/// How often a wait for the terminal looks again. macOS cannot `poll` one.
pub const MOMENT: Duration = Duration::from_millis(10);

static STOP_WANTED: AtomicBool = AtomicBool::new(false);
static CONTINUED: AtomicBool = AtomicBool::new(false);

/// While this lives, no other run asks on the terminal, and Ctrl-Z is only noted.
pub struct Turn {
    /// Closing it gives up the lock.
    _locked: File,
    caught: Vec<Signal>,
}

impl Turn {
    pub fn take(tty: &File) -> io::Result<Self> {
        let locked = tty.try_clone()?;
        wait_for_foreground(tty)?;
        while is_taken_by_another_run(&locked) {
            thread::sleep(MOMENT);
            wait_for_foreground(tty)?;
        }
        let mut caught = vec![Signal::SIGTSTP, Signal::SIGCONT];
        caught.retain(|&signal| has_default_action(signal as c_int));
        CONTINUED.store(false, Ordering::SeqCst);
        set_handler(&caught, SigHandler::Handler(note));
        Ok(Self { _locked: locked, caught })
    }

    /// Whether Ctrl-Z was pressed, or the job has been stopped in some other way and continued.
    pub fn is_interrupted(&self) -> bool {
        STOP_WANTED.load(Ordering::SeqCst) || CONTINUED.load(Ordering::SeqCst)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        set_handler(&self.caught, SigHandler::SigDfl);
    }
}

/// Stops the job until `fg`, if Ctrl-Z was pressed during a turn that has ended.
pub fn stop_if_wanted() {
    if STOP_WANTED.swap(false, Ordering::SeqCst) {
        let _ = raise(Signal::SIGTSTP);
    }
}

/// Whether another job has the terminal.
pub fn is_in_background(tty: impl AsFd) -> bool {
    tcgetpgrp(tty).is_ok_and(|foreground| foreground != getpgrp())
}

/// Until then the terminal has the modes of the shell's line editor, not those to go back to.
fn wait_for_foreground(tty: &File) -> io::Result<()> {
    // In the background this stops the job, as changing the modes would.
    while tcdrain(tty) == Err(Errno::EINTR) {}
    if is_in_background(tty) {
        return Err(io::Error::other("the job is in the background"));
    }
    Ok(())
}

/// Takes the lock if it is free. `/dev/tty` is one file for all terminals, and each has one job in
/// the foreground, so a job locks the byte that has its number. Where locks fail, nobody waits.
fn is_taken_by_another_run(tty: &File) -> bool {
    let job = getpgrp();
    // SAFETY: all zeros is a valid `flock`, and it counts from the start of the file.
    let mut lock: libc::flock = unsafe { mem::zeroed() };
    (lock.l_type, lock.l_start, lock.l_len) = (libc::F_WRLCK as _, job.as_raw().into(), 1);
    // SAFETY: both commands take a pointer to a `flock`, and keep it no longer than the call.
    let mut control =
        |command| Errno::result(unsafe { fcntl(tty.as_raw_fd(), command, &mut lock) });
    let is_taken = matches!(control(libc::F_SETLK), Err(Errno::EAGAIN | Errno::EACCES));
    if !is_taken || control(libc::F_GETLK).is_err() {
        return false;
    }
    // Any user can lock any byte, so a holder outside this job does not count.
    let is_stranger =
        |holder| holder <= 0 || getpgid(Some(Pid::from_raw(holder))).is_ok_and(|its| its != job);
    let has_just_let_go = lock.l_type == libc::F_UNLCK as c_short;
    has_just_let_go || !is_stranger(lock.l_pid)
}

extern "C" fn note(signal: c_int) {
    let flag = if signal == libc::SIGTSTP { &STOP_WANTED } else { &CONTINUED };
    flag.store(true, Ordering::SeqCst);
}

fn set_handler(signals: &[Signal], handler: SigHandler) {
    let action = SigAction::new(handler, SaFlags::SA_RESTART, SigSet::empty());
    for &signal in signals {
        // SAFETY: the only handler is `note`, which does nothing but store to an atomic.
        let _ = unsafe { sigaction(signal, &action) };
    }
}
