//! Asking on the controlling terminal, and always leaving it as it was.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::thread;

use nix::sys::termios::{
    FlushArg, InputFlags, LocalFlags, OutputFlags, SetArg, Termios, tcflush, tcgetattr, tcsetattr,
};
use zeroize::Zeroizing;

use super::signals;
use super::turn::{self, MOMENT, Turn, is_in_background};
use crate::sys::ending::{Cleanup, honour_signals};

/// Linux silently drops what is typed beyond this, newline included.
const MAX_LINE_LEN: usize = 4096;

/// The controlling terminal. From the first question until it is dropped, it is ours alone.
pub struct Terminal {
    screen: File,
    /// Never blocks, so that Ctrl-Z is noticed whichever thread the signal goes to.
    keyboard: File,
    echoes: bool,
    is_at_end: bool,
    /// The modes to leave it in.
    found: Option<Termios>,
    /// The modes are put back first, and then the turn ends.
    held: Option<(Cleanup, Turn)>,
}

impl Terminal {
    pub fn open(echoes: bool) -> io::Result<Self> {
        let screen = File::options().write(true).open("/dev/tty")?;
        let keyboard =
            File::options().read(true).custom_flags(libc::O_NONBLOCK).open("/dev/tty")?;
        Ok(Self { screen, keyboard, echoes, is_at_end: false, found: None, held: None })
    }

    /// Reads one line as raw bytes, without its line end.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Zeroizing<Vec<u8>>> {
        let mut line = Zeroizing::new(vec![0; MAX_LINE_LEN]);
        let len = loop {
            if self.held.is_none() {
                self.take()?;
            }
            self.screen.write_all(prompt.as_bytes())?;
            match self.read_line(&mut line)? {
                Some(len) => break len,
                None => self.give_back(),
            }
            self.screen.write_all(b"\r")?;
        };
        honour_signals();
        line.truncate(len);
        let has_ended = line.pop_if(|last| *last == b'\n').is_some();
        self.is_at_end = !has_ended;
        if !(self.echoes && has_ended) {
            self.screen.write_all(b"\n")?;
        }
        if len == MAX_LINE_LEN {
            return Err(io::Error::other("the line is longer than a terminal takes"));
        }
        Ok(line)
    }

    /// Whether the last answer was ended by Ctrl-D.
    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    /// Returns the length, or `None` if the question has to be asked again.
    fn read_line(&mut self, line: &mut [u8]) -> io::Result<Option<usize>> {
        let mut len = 0;
        while len < line.len() && !line[..len].ends_with(b"\n") {
            match self.keyboard.read(&mut line[len..]) {
                Ok(0) => break,
                Ok(more) => len += more,
                Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
                Err(_) if self.was_disturbed()? => return Ok(None),
                Err(_) => thread::sleep(MOMENT),
            }
        }
        Ok(Some(len))
    }

    fn was_disturbed(&mut self) -> io::Result<bool> {
        let modes = tcgetattr(&self.screen)?;
        if !self.echoes && modes.local_flags.contains(LocalFlags::ECHO) {
            // A neighbour such as sudo has had its answer, and put back the modes to end with.
            self.found = Some(modes);
            return Ok(true);
        }
        Ok(self.held.as_ref().is_some_and(|(_, turn)| turn.is_interrupted()))
    }

    fn take(&mut self) -> io::Result<()> {
        let turn = Turn::take(&self.screen)?;
        let found = self.found.get_or_insert(tcgetattr(&self.screen)?).clone();
        let tty = self.screen.try_clone()?;
        let ((), restoring) = Cleanup::after(|| {
            tcsetattr(&tty, SetArg::TCSANOW, &for_asking(found.clone(), self.echoes))?;
            Ok(((), move || restore(&tty, &found)))
        })?;
        self.held = Some((restoring, turn));
        Ok(())
    }

    fn give_back(&mut self) {
        self.held = None;
        turn::stop_if_wanted();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.give_back();
    }
}

/// Whatever another program left, Enter ends a line, its bytes arrive whole, and Ctrl-C works.
fn for_asking(mut modes: Termios, echoes: bool) -> Termios {
    modes.input_flags.remove(InputFlags::IGNCR | InputFlags::INLCR | InputFlags::ISTRIP);
    modes.input_flags.insert(InputFlags::ICRNL);
    // Backspace must erase all of a character, and a passphrase is UTF-8.
    #[cfg(any(target_os = "linux", target_vendor = "apple"))]
    modes.input_flags.insert(InputFlags::IUTF8);
    modes.output_flags.insert(OutputFlags::OPOST | OutputFlags::ONLCR);
    modes.local_flags.remove(LocalFlags::ECHONL | LocalFlags::NOFLSH);
    modes.local_flags.insert(LocalFlags::ICANON | LocalFlags::ISIG | LocalFlags::IEXTEN);
    modes.local_flags.set(LocalFlags::ECHO, echoes);
    modes
}

fn restore(tty: &File, found: &Termios) {
    // A shell that has taken the terminal has set modes of its own.
    if is_in_background(tty) {
        return;
    }
    if signals::arrived().is_some() {
        // Half a passphrase must not be left for the shell to show, run and remember.
        let _ = tcflush(tty, FlushArg::TCIFLUSH);
    }
    let _ = tcsetattr(tty, SetArg::TCSANOW, found);
}

/// Whether drawing on stderr would disturb another job, or a program that is asking for a password
/// or has the whole screen.
pub fn is_screen_in_use() -> bool {
    let is_hidden = |modes: Termios| !modes.local_flags.contains(LocalFlags::ECHO);
    is_in_background(io::stderr()) || tcgetattr(io::stderr()).is_ok_and(is_hidden)
}

/// If `file` is a terminal that edits lines: the length, without the line end, at which it cuts one.
pub fn max_line_len(file: &File) -> Option<usize> {
    let modes = tcgetattr(file).ok()?;
    modes.local_flags.contains(LocalFlags::ICANON).then_some(MAX_LINE_LEN - 1)
}
