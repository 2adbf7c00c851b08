//! Following the programs that a child leaves running.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;

use rustix::io::{FdFlags, fcntl_setfd};

use super::wait_for_input;

/// A pipe that every descendant inherits, so that it ends only when they all have.
pub struct Offspring(File);

impl Offspring {
    /// Follows the child that `start` starts. No other thread may start one meanwhile.
    pub fn of<R>(start: impl FnOnce() -> io::Result<R>) -> io::Result<(R, Self)> {
        let (reader, writer) = io::pipe()?;
        fcntl_setfd(&writer, FdFlags::empty())?;
        Ok((start()?, Self(OwnedFd::from(reader).into())))
    }

    /// Waits a moment for the last of them to end, and tells whether it has.
    pub fn has_ended(&self) -> bool {
        wait_for_input(&self.0)
    }
}
