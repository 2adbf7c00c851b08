//! The encrypted input, which may have to be read more than once.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

use tempfile::SpooledTempFile;
use twinefish::{ReadAt, Source};

use crate::files::input::Reader;
use crate::sync::lock;

/// More of a pipe than this waits in a temporary file, still encrypted.
const MAX_SPOOL_IN_MEMORY: usize = 4 << 20;

pub enum Ciphertext<'a> {
    /// A file, and where in it to start.
    Seekable(&'a dyn ReadAt, u64),
    Piped(&'a Reader, Mutex<Spool>),
}

/// A copy of the start of a pipe.
pub struct Spool {
    copy: SpooledTempFile,
    len: u64,
    max_len: u64,
    /// How much has been taken from the pipe.
    taken_len: u64,
}

impl<'a> Ciphertext<'a> {
    /// Of a pipe, about the first `max_spool_len` bytes can be read again.
    pub fn new(input: &'a Reader, max_spool_len: u64) -> Self {
        if let Source::At(file, start) = input.source() {
            return Self::Seekable(file, start);
        }
        let copy = tempfile::spooled_tempfile(MAX_SPOOL_IN_MEMORY);
        Self::Piped(input, Mutex::new(Spool { copy, len: 0, max_len: max_spool_len, taken_len: 0 }))
    }

    pub fn is_seekable(&self) -> bool {
        matches!(self, Self::Seekable(..))
    }

    pub fn reader(&self) -> Cursor<'_> {
        Cursor { ciphertext: self, position: 0 }
    }

    pub fn source(&self) -> Source<'_> {
        match *self {
            Self::Seekable(file, start) => Source::At(file, start),
            Self::Piped(..) => Source::stream(self.reader()),
        }
    }
}

impl Spool {
    fn read_at(&mut self, mut pipe: &Reader, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        if offset < self.len {
            self.copy.seek(SeekFrom::Start(offset))?;
            return (&mut self.copy).take(self.len - offset).read(buffer);
        }
        if offset != self.taken_len {
            let cause = "this needs a second look at the pipe, and its copy in TMPDIR is too short";
            return Err(io::Error::other(cause));
        }
        let len = pipe.read(buffer)?;
        // Most copies are never needed, so a full disk is no error yet.
        if offset == self.len && self.len < self.max_len && self.keep(&buffer[..len]).is_ok() {
            self.len += len as u64;
        }
        self.taken_len += len as u64;
        Ok(len)
    }

    fn keep(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.copy.seek(SeekFrom::Start(self.len))?;
        self.copy.write_all(bytes)
    }
}

/// Has a position of its own, so one reading does not disturb another.
pub struct Cursor<'a> {
    ciphertext: &'a Ciphertext<'a>,
    position: u64,
}

impl Read for Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = match self.ciphertext {
            Ciphertext::Seekable(file, start) => file.read_at(buffer, start + self.position),
            Ciphertext::Piped(pipe, spool) => lock(spool).read_at(pipe, buffer, self.position),
        };
        len.inspect(|&len| self.position += len as u64)
    }
}

impl Seek for Cursor<'_> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let Ciphertext::Seekable(file, start) = self.ciphertext else {
            return Err(io::ErrorKind::NotSeekable.into());
        };
        let position = match target {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(distance) => self.position.checked_add_signed(distance),
            SeekFrom::End(distance) => {
                file.size()?.saturating_sub(*start).checked_add_signed(distance)
            }
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
