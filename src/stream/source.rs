//! Where input comes from, and where output goes.

use std::fmt;
use std::io::{self, Read, Write};

/// Where output goes. Threads take turns with it.
pub type Sink<'a> = &'a mut (dyn Write + Send);

/// Bytes that can be read at any offset, by several threads at once.
pub trait ReadAt: Sync {
    /// Like [`Read::read`], from `offset`.
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize>;

    /// How many bytes there are.
    fn size(&self) -> io::Result<u64>;
}

impl ReadAt for &[u8] {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.get(offset..));
        rest.unwrap_or_default().read(buffer)
    }

    fn size(&self) -> io::Result<u64> {
        Ok(self.len() as u64)
    }
}

impl ReadAt for Vec<u8> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        self.as_slice().read_at(buffer, offset)
    }

    fn size(&self) -> io::Result<u64> {
        self.as_slice().size()
    }
}

/// Both methods may move the file's position.
#[cfg(any(unix, windows))]
impl ReadAt for std::fs::File {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        #[cfg(unix)]
        return std::os::unix::fs::FileExt::read_at(self, buffer, offset);
        #[cfg(windows)]
        return std::os::windows::fs::FileExt::seek_read(self, buffer, offset);
    }

    /// By seeking, as a block device's metadata has no size.
    fn size(&self) -> io::Result<u64> {
        io::Seek::seek(&mut { self }, io::SeekFrom::End(0))
    }
}

/// An input.
#[non_exhaustive]
pub enum Source<'a> {
    /// Read in order, by the calling thread. While it waits, it may return
    /// [`Interrupted`](io::ErrorKind::Interrupted), so that a failure elsewhere can end the work.
    Stream(Box<dyn Read + 'a>),
    /// Read from this offset on, by all threads at once, which is faster.
    At(&'a dyn ReadAt, u64),
}

impl<'a> Source<'a> {
    /// Any reader, as a [`Stream`](Self::Stream).
    pub fn stream(reader: impl Read + 'a) -> Self {
        Self::Stream(Box::new(reader))
    }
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

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").finish_non_exhaustive()
    }
}
