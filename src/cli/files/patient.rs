//! Reading and writing a stream alike, whether or not its last user set it to block.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};

use crate::cli::sys;

/// Where it has waited and has nothing to show, it returns `Interrupted`, so its caller tries
/// again. A read never waits long.
pub struct Patient<'a>(pub &'a File);

impl Read for Patient<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !sys::wait_for_input(self.0) {
            return Err(ErrorKind::Interrupted.into());
        }
        let result = self.0.read(buffer);
        sys::honour_signals();
        result.map_err(|error| interrupted_if_blocked(error, || {}))
    }
}

impl Write for Patient<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let file = self.0;
        self.0
            .write(bytes)
            .map_err(|error| interrupted_if_blocked(error, || sys::wait_for_room(file)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn interrupted_if_blocked(error: io::Error, wait: impl FnOnce()) -> io::Error {
    if error.kind() != ErrorKind::WouldBlock {
        return error;
    }
    wait();
    ErrorKind::Interrupted.into()
}
