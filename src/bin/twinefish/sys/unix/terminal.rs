//! Asking on the controlling terminal with its echo off, and always turning that back on.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::Mutex;

use nix::sys::termios::{LocalFlags, SetArg, Termios, tcgetattr, tcsetattr};
use zeroize::Zeroizing;

use super::guardian::Guardian;
use super::signals;
use crate::sync::lock;

/// Linux silently drops what is typed beyond this, newline included.
const MAX_LINE_LEN: usize = 4096;

/// The terminal while its echo is off, and its modes before.
static HIDDEN: Mutex<Option<(File, Termios)>> = Mutex::new(None);

/// The controlling terminal, with its echo off until this is dropped.
pub struct Terminal {
    tty: File,
    _guardian: Option<Guardian>,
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
        let terminal = Self { _guardian: Guardian::start(&tty, &hidden).ok(), tty };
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
