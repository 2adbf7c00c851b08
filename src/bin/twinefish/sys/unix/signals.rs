//! Cleaning up before dying of a signal.
//!
//! Signals keep their default action until there is something to clean up: a prompt or a
//! temporary name. From then on a thread waits for them.

use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Once, mpsc};
use std::{mem, ptr, thread};

use libc::{SIGCONT, SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use super::terminal;
use crate::sys::TemporaryName;

/// The fatal signal that has arrived, or 0.
static ARRIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn watch_signals() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        // The thread installs the handlers, so without it the signals still end the process.
        let (installed, wait) = mpsc::channel::<()>();
        let _ = thread::Builder::new().spawn(move || {
            // `nohup` and a shell's `&` ignore signals on purpose.
            let fatal: Vec<_> = [SIGINT, SIGTERM, SIGHUP, SIGQUIT]
                .into_iter()
                .filter(|&s| !is_ignored(s))
                .collect();
            let Ok(mut signals) = Signals::new(fatal.iter().chain(&[SIGCONT])) else { return };
            for signal in fatal {
                let _ = signal_hook::flag::register_usize(
                    signal,
                    Arc::clone(&ARRIVED),
                    signal as usize,
                );
            }
            drop(installed);
            for signal in &mut signals {
                if signal == SIGCONT { terminal::hide_again() } else { die_of(signal) }
            }
        });
        let _ = wait.recv();
    });
}

/// Dies now if a signal has arrived. Ctrl-C also ends a pipeline's producer, and that end of
/// input must not be taken for the real one while the watching thread wakes up.
pub fn honour_signals() {
    match ARRIVED.load(Ordering::SeqCst) {
        0 => {}
        signal => die_of(signal as c_int),
    }
}

pub fn die_of_broken_pipe() {
    die_of(SIGPIPE)
}

fn die_of(signal: c_int) -> ! {
    let _no_more_names = TemporaryName::remove_all();
    terminal::restore();
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal)
}

#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
