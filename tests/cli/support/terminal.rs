//! A real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};

use nix::sys::termios::{LocalFlags, SetArg, Termios, tcgetattr, tcsetattr};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use super::{Sandbox, wait_until};

/// A command that has the terminal as its controlling one, and as stdin, stdout and stderr.
pub struct Session {
    pub child: Child,
    keyboard: File,
    terminal: File,
    screen: Vec<u8>,
    /// How much of the screen `expect` has passed.
    seen: usize,
}

impl Session {
    pub fn start(mut command: Command) -> Self {
        let master =
            openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        unlockpt(&master).unwrap();
        rustix::io::ioctl_fionbio(&master, true).unwrap();
        tcsetwinsize(&master, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let name = ptsname(&master, Vec::new()).unwrap();
        let terminal = File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap());
        let copy = || terminal.try_clone().unwrap();
        command.stdin(copy()).stdout(copy()).stderr(copy()).env("TERM", "xterm");
        // SAFETY: one system call, which is safe between fork and exec.
        unsafe { command.pre_exec(|| Ok(rustix::process::ioctl_tiocsctty(std::io::stdin())?)) };
        Self {
            child: command.spawn().unwrap(),
            keyboard: master.into(),
            terminal,
            screen: Vec::new(),
            seen: 0,
        }
    }

    /// An interactive shell with job control, at its prompt, which is `ready>`.
    pub fn shell(sandbox: &Sandbox, shell: &str) -> Self {
        let mut session = Self::start(sandbox.script(&format!("PS1='ready>' exec {shell}")));
        session.expect("ready>");
        session
    }

    /// All that the terminal has shown.
    pub fn screen(&mut self) -> String {
        // It fails once there is no more for now.
        let _ = self.keyboard.read_to_end(&mut self.screen);
        String::from_utf8_lossy(&self.screen).into()
    }

    /// Waits for `text` after what was last waited for.
    pub fn expect(&mut self, text: &str) -> &mut Self {
        wait_until(&format!("the terminal shows {text:?}"), || {
            let has_exited = self.child.try_wait().unwrap().is_some();
            let screen = self.screen();
            let found = screen[self.seen..].find(text).inspect(|at| self.seen += at + text.len());
            assert!(found.is_some() || !has_exited, "no {text:?} in {screen:?}");
            found.is_some()
        });
        self
    }

    pub fn type_in(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        self.keyboard.write_all(keys.as_ref()).unwrap();
        self
    }

    pub fn answer(&mut self, prompt: &str, line: &str) -> &mut Self {
        self.expect(prompt).type_in(format!("{line}\n"))
    }

    pub fn wait(&mut self) -> ExitStatus {
        wait_until("the command ends", || {
            self.screen();
            self.child.try_wait().unwrap().is_some()
        });
        self.child.wait().unwrap()
    }

    /// Checks that it ends with `status`, having shown `message`, and with the echo on.
    #[track_caller]
    pub fn ends(&mut self, status: i32, message: &str) -> String {
        let (actual, screen) = (self.wait(), self.screen());
        assert!(actual.code() == Some(status) && screen.contains(message), "{actual}: {screen:?}");
        assert!(self.echoes());
        screen
    }

    /// As a shell does when its job is stopped.
    pub fn turn_echo_on(&self) {
        self.change_modes(|modes| modes.local_flags.insert(LocalFlags::ECHO));
    }

    pub fn change_modes(&self, change: impl FnOnce(&mut Termios)) {
        let mut modes = self.modes();
        change(&mut modes);
        tcsetattr(&self.terminal, SetArg::TCSANOW, &modes).unwrap();
    }

    pub fn modes(&self) -> Termios {
        tcgetattr(&self.terminal).unwrap()
    }

    pub fn echoes(&self) -> bool {
        self.modes().local_flags.contains(LocalFlags::ECHO)
    }

    /// How many typed bytes a shell would get now.
    pub fn unread_len(&self) -> u64 {
        self.change_modes(|modes| modes.local_flags.remove(LocalFlags::ICANON));
        rustix::io::ioctl_fionread(&self.terminal).unwrap()
    }
}
