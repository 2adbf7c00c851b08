//! Asking on the console, and always leaving it as it was.
#![allow(unsafe_code)]

use std::fs::File;
use std::os::windows::io::AsRawHandle;
use std::{io, ptr};

use windows_sys::Win32::System::Console::{
    CONSOLE_MODE, ENABLE_ECHO_INPUT, ENABLE_LINE_INPUT, ENABLE_PROCESSED_INPUT,
    ENABLE_VIRTUAL_TERMINAL_INPUT, FlushConsoleInputBuffer, GetConsoleMode, ReadConsoleW,
    SetConsoleMode, WriteConsoleW,
};
use zeroize::Zeroizing;

use super::{check, signals};
use crate::sys::ending::{Cleanup, honour_signals};

/// In UTF-16 code units, line end included.
const MAX_LINE_LEN: usize = 4096;

pub struct Terminal {
    screen: File,
    keyboard: File,
    echoes: bool,
    is_at_end: bool,
    _restoring: Cleanup,
}

impl Terminal {
    pub fn open(echoes: bool) -> io::Result<Self> {
        let open = |name| File::options().read(true).write(true).open(name);
        let (screen, keyboard) = (open("CONOUT$")?, open("CONIN$")?);
        let mut found = 0;
        // SAFETY: the handle is open, and the mode has somewhere to go.
        check(unsafe { GetConsoleMode(keyboard.as_raw_handle(), &mut found) })?;
        let whole_lines = ENABLE_LINE_INPUT | ENABLE_PROCESSED_INPUT;
        let asking = found & !(ENABLE_ECHO_INPUT | ENABLE_VIRTUAL_TERMINAL_INPUT) | whole_lines;
        let console = keyboard.try_clone()?;
        let ((), _restoring) = Cleanup::after(|| {
            set_mode(&console, if echoes { asking | ENABLE_ECHO_INPUT } else { asking })?;
            Ok(((), move || restore(&console, found)))
        })?;
        Ok(Self { screen, keyboard, echoes, is_at_end: false, _restoring })
    }

    /// Reads one line as UTF-8, without its line end.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Zeroizing<Vec<u8>>> {
        self.write(prompt)?;
        let mut units = Zeroizing::new(vec![0; MAX_LINE_LEN]);
        let mut len = 0;
        while !units[..len].ends_with(&[b'\n'.into()]) {
            if len == MAX_LINE_LEN {
                return Err(io::Error::other("the line is longer than a terminal takes"));
            }
            // Ctrl-C ends a read with nothing, and its handler follows.
            len += self.read(&mut units[len..])?;
            honour_signals();
        }
        if !self.echoes {
            self.write("\r\n")?;
        }
        // With room for the longest, it is never moved, and so leaves no copy.
        let mut line = Zeroizing::new(String::with_capacity(3 * len));
        for character in char::decode_utf16(units[..len].iter().copied()) {
            line.push(character.map_err(|_| io::Error::other("it is not valid UTF-16"))?);
        }
        let line = line.trim_end_matches(['\r', '\n']);
        self.is_at_end = line == "\x1A";
        Ok(Zeroizing::new(if self.is_at_end { "" } else { line }.into()))
    }

    /// Whether the last answer was Ctrl-Z alone.
    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    fn read(&self, units: &mut [u16]) -> io::Result<usize> {
        let (console, room, mut len) = (self.keyboard.as_raw_handle(), units.len() as u32, 0);
        let start = units.as_mut_ptr().cast();
        // SAFETY: the handle is open, and `room` units may be written at `start`.
        check(unsafe { ReadConsoleW(console, start, room, &mut len, ptr::null()) })?;
        Ok(len as usize)
    }

    fn write(&self, text: &str) -> io::Result<()> {
        let units: Vec<u16> = text.encode_utf16().collect();
        let (console, len) = (self.screen.as_raw_handle(), units.len() as u32);
        // SAFETY: the handle is open, and `len` units may be read.
        check(unsafe { WriteConsoleW(console, units.as_ptr(), len, &mut 0, ptr::null()) })
    }
}

fn set_mode(console: &File, mode: CONSOLE_MODE) -> io::Result<()> {
    // SAFETY: the handle is open.
    check(unsafe { SetConsoleMode(console.as_raw_handle(), mode) })
}

fn restore(console: &File, found: CONSOLE_MODE) {
    if signals::arrived().is_some() {
        // SAFETY: the handle is open.
        unsafe { FlushConsoleInputBuffer(console.as_raw_handle()) };
    }
    let _ = set_mode(console, found);
}

pub fn is_screen_in_use() -> bool {
    false
}
