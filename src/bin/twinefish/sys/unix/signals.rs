//! Catching the signals that end a process, dying of them, and sending them to a child.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::fs::File;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, mpsc};
use std::{mem, ptr};

use nix::unistd::{getpgrp, tcgetpgrp};
use rustix::process::{Pid, Signal};
use signal_hook::iterator::Signals;
use signal_hook::{flag, low_level};

use crate::sync::side_thread;

pub const BROKEN_PIPE: c_int = libc::SIGPIPE;

/// The last fatal signal to arrive, or 0. The handler itself sets it.
static ARRIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// All that end a process by default and can be caught, but for those that mean it has crashed.
/// SIGPIPE and SIGXFSZ are errors of the write that caused them.
fn fatal() -> impl Iterator<Item = c_int> {
    use libc::*;
    let asked = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGABRT, SIGUSR1, SIGUSR2];
    let all = asked.into_iter().chain([SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU]);
    #[cfg(target_os = "linux")]
    let all = all.chain([SIGIO, SIGPWR, SIGSTKFLT]).chain(SIGRTMIN()..=SIGRTMAX());
    all
}

/// From now on a fatal signal is noted, and another thread calls `on_signal`.
pub fn watch(on_signal: fn()) {
    // The thread installs the handlers, so without it the signals still end the process.
    let (installed, wait) = mpsc::channel::<()>();
    let watch = move || {
        let Ok(mut signals) = Signals::new([0; 0]) else { return };
        // `nohup` and a shell's `&` ignore signals on purpose.
        for signal in fatal().filter(|&signal| has_default_action(signal)) {
            let _ = flag::register_usize(signal, Arc::clone(&ARRIVED), signal as usize);
            let _ = signals.add_signal(signal);
        }
        drop(installed);
        signals.forever().for_each(|_| on_signal());
    };
    let _ = side_thread().and_then(|thread| thread.spawn(watch));
    let _ = wait.recv();
}

pub fn arrived() -> Option<c_int> {
    Some(ARRIVED.load(Ordering::SeqCst) as c_int).filter(|&signal| signal != 0)
}

pub fn may_be_typed(signal: c_int) -> bool {
    let is_in_foreground = |tty: File| tcgetpgrp(tty) == Ok(getpgrp());
    matches!(signal, libc::SIGINT | libc::SIGQUIT)
        && File::open("/dev/tty").is_ok_and(is_in_foreground)
}

pub fn reset(signal: c_int) {
    // SAFETY: the default action runs no code of ours.
    unsafe { libc::signal(signal, libc::SIG_DFL) };
}

pub fn die_of(signal: c_int) -> ! {
    // Process 1 cannot die of its own signal, and under qemu would wait for that for ever.
    if std::process::id() != 1 {
        reset(signal);
        let _ = low_level::raise(signal);
    }
    // The status that a shell would give.
    low_level::exit(128 + signal)
}

pub fn has_default_action(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_DFL
    }
}

pub fn ask_to_end(child: &mut Child) {
    let _ = rustix::process::kill_process(Pid::from_child(child), Signal::TERM);
}

#[cfg(target_os = "linux")]
pub fn kill_with_this_thread(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    let parent = rustix::process::getpid();
    let arrange = move || {
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        // The parent may have died before that took effect.
        let is_orphan = rustix::process::getppid() != Some(parent);
        if is_orphan { Err(rustix::io::Errno::SRCH.into()) } else { Ok(()) }
    };
    // SAFETY: it makes two system calls and allocates nothing, which is safe between fork and exec.
    unsafe { command.pre_exec(arrange) };
}

#[cfg(not(target_os = "linux"))]
pub fn kill_with_this_thread(_: &mut Command) {}
