//! Reading and writing a stream alike, whether or not its last user set it to block.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};

use crate::sys;

/// Waits where the stream would say `WouldBlock`, and then returns `Interrupted`, so that its
/// caller tries again. A read waits only a moment, which lets the caller notice that it should stop.
pub struct Blocking<'a>(pub &'a File);

impl Read for Blocking<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !sys::wait_for_input(self.0) {
            return Err(ErrorKind::Interrupted.into());
        }
        let result = self.0.read(buffer);
        sys::honour_signals();
        match result {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                Err(ErrorKind::Interrupted.into())
            }
            result => result,
        }
    }
}

impl Write for Blocking<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.write(bytes) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                sys::wait_for_room(self.0);
                Err(ErrorKind::Interrupted.into())
            }
            result => result,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
