//! A pipe whose start can be read again.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

use tempfile::SpooledTempFile;
use twinefish::ReadAt;

use crate::files::input::Reader;
use crate::sync::lock;

/// More than this waits in a temporary file, still encrypted.
const MAX_LEN_IN_MEMORY: usize = 4 << 20;

pub struct Spool<'a> {
    pipe: &'a Reader,
    max_len: u64,
    kept: Mutex<PipeCopy>,
}

/// A copy of the start of the pipe.
struct PipeCopy {
    copy: SpooledTempFile,
    len: u64,
    /// How much has been taken from the pipe.
    taken_len: u64,
}

impl<'a> Spool<'a> {
    /// Keeps about the first `max_len` bytes.
    pub fn new(pipe: &'a Reader, max_len: u64) -> Self {
        let copy = tempfile::spooled_tempfile(MAX_LEN_IN_MEMORY);
        Self { pipe, max_len, kept: Mutex::new(PipeCopy { copy, len: 0, taken_len: 0 }) }
    }
}

impl ReadAt for Spool<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let PipeCopy { copy, len: kept_len, taken_len } = &mut *lock(&self.kept);
        if offset < *kept_len {
            copy.seek(SeekFrom::Start(offset))?;
            return copy.take(*kept_len - offset).read(buffer);
        }
        if offset != *taken_len {
            return Err(io::Error::other(
                "the archive must be read twice; save it to a file first",
            ));
        }
        let len = { self.pipe }.read(buffer)?;
        let mut keep =
            || copy.seek(SeekFrom::Start(offset)).and_then(|_| copy.write_all(&buffer[..len]));
        // Most copies are never needed, so a full disk is no error yet.
        if offset == *kept_len && offset < self.max_len && keep().is_ok() {
            *kept_len += len as u64;
        }
        *taken_len += len as u64;
        Ok(len)
    }

    fn size(&self) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}
