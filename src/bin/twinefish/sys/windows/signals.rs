//! Ctrl-C, Ctrl-Break and the closing of the console, which stand in for signals.
#![allow(unsafe_code)]

use std::process::{Child, Command};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::core::BOOL;

/// Here a signal is the exit status to end with. This one is what a Unix shell would give.
pub const BROKEN_PIPE: i32 = 141;

static HAS_ARRIVED: AtomicBool = AtomicBool::new(false);
static ON_SIGNAL: OnceLock<fn()> = OnceLock::new();

/// From now on Ctrl-C is noted, and another thread calls `on_signal`.
pub fn watch(on_signal: fn()) {
    ON_SIGNAL.get_or_init(|| on_signal);
    // SAFETY: the handler has the type that is asked for, and lasts as long as the process.
    unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) };
}

/// Windows starts a thread for each call.
extern "system" fn handle(_event: u32) -> BOOL {
    HAS_ARRIVED.store(true, Ordering::SeqCst);
    ON_SIGNAL.get().inspect(|on_signal| on_signal());
    // The signal is being held. If the console is closing, to return would end the process.
    loop {
        std::thread::park();
    }
}

pub fn arrived() -> Option<i32> {
    HAS_ARRIVED.load(Ordering::SeqCst).then_some(STATUS_CONTROL_C_EXIT)
}

pub fn may_be_typed(_: i32) -> bool {
    true
}

pub fn die_of(signal: i32) -> ! {
    std::process::exit(signal)
}

/// The console's events reach every program on it, and there is no other way to ask.
pub fn ask_to_end(_: &mut Child) {}

pub fn kill_with_this_thread(_: &mut Command) {}
