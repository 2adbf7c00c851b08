//! The encrypted input, which may have to be read more than once.

use std::io::{self, Read, Seek, SeekFrom};

use crate::stream::{ReadAt, Source};

/// Each copy has a position of its own, so one reading does not disturb another.
#[derive(Clone, Copy)]
pub struct Ciphertext<'a> {
    bytes: &'a dyn ReadAt,
    position: u64,
    pub(super) can_seek: bool,
}

impl<'a> Ciphertext<'a> {
    /// The part of `file` from `start` on.
    pub fn in_file(file: &'a dyn ReadAt, start: u64) -> Self {
        Self { bytes: file, position: start, can_seek: true }
    }

    /// A pipe whose start has been kept. It is only ever read in order from there.
    pub fn in_pipe(pipe: &'a dyn ReadAt) -> Self {
        Self { bytes: pipe, position: 0, can_seek: false }
    }

    pub fn source(self) -> Source<'a> {
        if self.can_seek { Source::At(self.bytes, self.position) } else { Source::stream(self) }
    }
}

impl Read for Ciphertext<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read_at(buffer, self.position).inspect(|&len| self.position += len as u64)
    }
}

impl Seek for Ciphertext<'_> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            _ if !self.can_seek => return Err(io::ErrorKind::NotSeekable.into()),
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(distance) => self.position.checked_add_signed(distance),
            SeekFrom::End(distance) => self.bytes.size()?.checked_add_signed(distance),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
