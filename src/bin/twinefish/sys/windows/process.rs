//! The process: its limits, and the handles that it was started with.

use std::fs::File;
use std::io::{self, Write};
use std::os::windows::io::AsHandle;

pub fn prepare_process() {}

pub fn inherited(descriptor: u16) -> io::Result<File> {
    match descriptor {
        0 => io::stdin().as_handle().try_clone_to_owned().map(File::from),
        1 => io::stdout().as_handle().try_clone_to_owned().map(File::from),
        _ => Err(io::ErrorKind::Unsupported.into()),
    }
}

pub fn write_to_stderr(text: &[u8]) -> io::Result<()> {
    io::stderr().write_all(text)
}

pub fn max_open_files() -> usize {
    usize::MAX
}
