//! Asking on the controlling terminal with its echo off, and always turning that back on.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use nix::sys::termios::{LocalFlags, SetArg, Termios, tcgetattr, tcsetattr};
use twinefish::internal::lock;
use zeroize::Zeroizing;

use super::signals;

/// Linux silently drops what is typed beyond this, newline included.
const MAX_LINE_LEN: usize = 4096;

/// Marks a process as a guardian. Its value is the hidden terminal's local modes.
const GUARDIAN: &str = "TWINEFISH_INTERNAL_ECHO_GUARDIAN";

/// The terminal while its echo is off, and its modes before.
static HIDDEN: Mutex<Option<(File, Termios)>> = Mutex::new(None);

/// The controlling terminal, with its echo off until this is dropped.
pub struct Terminal {
    tty: File,
    guardian: Option<Child>,
}

fn without_echo(mut modes: Termios) -> Termios {
    modes.local_flags.remove(LocalFlags::ECHO | LocalFlags::ECHONL);
    modes.local_flags.insert(LocalFlags::ICANON);
    modes
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let tty = File::options().read(true).write(true).open("/dev/tty")?;
        let before = tcgetattr(&tty)?;
        let hidden = without_echo(before.clone());
        signals::watch_signals();
        let terminal = Self { guardian: start_guardian(&tty, &hidden).ok(), tty };
        let mut state = lock(&HIDDEN);
        *state = Some((terminal.tty.try_clone()?, before));
        let result = tcsetattr(&terminal.tty, SetArg::TCSANOW, &hidden);
        drop(state);
        result?;
        Ok(terminal)
    }

    /// Reads one line as raw bytes. It is empty only at the end of input.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Zeroizing<Vec<u8>>> {
        self.tty.write_all(prompt.as_bytes())?;
        let mut line = Zeroizing::new(vec![0; MAX_LINE_LEN]);
        let mut len = 0;
        while len < MAX_LINE_LEN && !line[..len].ends_with(b"\n") {
            match self.tty.read(&mut line[len..]) {
                Ok(0) => break,
                Ok(more) => len += more,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        signals::honour_signals();
        self.tty.write_all(b"\n")?;
        if len == MAX_LINE_LEN {
            return Err(io::Error::other("the line is longer than a terminal takes"));
        }
        line.truncate(len);
        Ok(line)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
        if let Some(guardian) = &mut self.guardian {
            let _ = guardian.kill();
            let _ = guardian.wait();
        }
    }
}

pub(super) fn restore() {
    if let Some((tty, before)) = lock(&HIDDEN).take() {
        let _ = tcsetattr(tty, SetArg::TCSANOW, &before);
    }
}

/// After Ctrl-Z and `fg`, the shell has turned the echo back on.
pub(super) fn hide_again() {
    if let Some((tty, before)) = &*lock(&HIDDEN) {
        let _ = tcsetattr(tty, SetArg::TCSANOW, &without_echo(before.clone()));
    }
}

/// SIGKILL allows no cleanup. So a second process, which knows no secret, waits on a pipe that
/// closes when this one dies.
fn start_guardian(tty: &File, hidden: &Termios) -> io::Result<Child> {
    Command::new(std::env::current_exe()?)
        .env_clear()
        .env(GUARDIAN, hidden.local_flags.bits().to_string())
        .stdin(Stdio::piped())
        .stdout(tty.try_clone()?)
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()
}

/// In a guardian, does its job and exits.
pub(super) fn serve_if_guardian() {
    let is_guardian = std::env::args_os().len() == 1;
    let Some(hidden) = std::env::var(GUARDIAN).ok().filter(|_| is_guardian) else { return };
    // It is in the background, where changing the terminal would stop it.
    signals::ignore(libc::SIGTTOU);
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
