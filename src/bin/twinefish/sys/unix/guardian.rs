//! Turning the echo back on after SIGKILL, which allows no cleanup.
//!
//! A second process, which knows no secret, waits on a pipe that closes when the first one dies.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{SigSet, Signal};
use nix::sys::termios::{LocalFlags, SetArg, Termios, tcgetattr, tcsetattr};

/// Marks a process as a guardian. Its value is the hidden terminal's local modes.
const GUARDIAN: &str = "TWINEFISH_INTERNAL_ECHO_GUARDIAN";

/// Dismissed on drop.
pub struct Guardian(Child);

impl Guardian {
    pub fn start(tty: &File, hidden: &Termios) -> io::Result<Self> {
        Command::new(std::env::current_exe()?)
            .env_clear()
            .env(GUARDIAN, hidden.local_flags.bits().to_string())
            .stdin(Stdio::piped())
            .stdout(tty.try_clone()?)
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .map(Self)
    }
}

impl Drop for Guardian {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// In a guardian, does its job and exits.
pub fn serve_if_guardian() {
    let is_guardian = std::env::args_os().len() == 1;
    let Some(hidden) = std::env::var(GUARDIAN).ok().filter(|_| is_guardian) else { return };
    // It is in the background, where changing the terminal would stop it.
    let _ = SigSet::from(Signal::SIGTTOU).thread_block();
    let _ = io::stdin().read(&mut [0]);
    // If a shell has set its own modes already, they stay.
    if let Ok(mut modes) = tcgetattr(io::stdout())
        && modes.local_flags.bits().to_string() == hidden
    {
        modes.local_flags.insert(LocalFlags::ECHO);
        let _ = tcsetattr(io::stdout(), SetArg::TCSANOW, &modes);
    }
    std::process::exit(0);
}
