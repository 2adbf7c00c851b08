//! Where input comes from.

use std::io::{self, Read};

/// Bytes that can be read at any offset, by several threads at once.
pub trait ReadAt: Sync {
    /// Like [`Read::read`], from `offset`.
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize>;

    /// How many bytes there are.
    fn size(&self) -> io::Result<u64>;
}

impl ReadAt for Vec<u8> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.get(offset..));
        rest.unwrap_or_default().read(buffer)
    }

    fn size(&self) -> io::Result<u64> {
        Ok(self.len() as u64)
    }
}

/// An input.
pub enum Source<'a> {
    /// Read in order, by one thread at a time. While it waits, it may return
    /// [`Interrupted`](io::ErrorKind::Interrupted) to let the pipeline stop after a failure.
    Stream(Box<dyn Read + Send + 'a>),
    /// Read from this offset on, by all threads at once.
    At(&'a dyn ReadAt, u64),
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => stream.read(buffer),
            Self::At(file, offset) => {
                file.read_at(buffer, *offset).inspect(|&len| *offset += len as u64)
            }
        }
    }
}
