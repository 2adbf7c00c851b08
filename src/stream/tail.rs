//! The last bytes of a stream, kept in a ring.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

use super::pipeline::Buffer;
use super::{Body, ReadAt};
use crate::error::{Error, Result};
use crate::threads::lock;

const READ_LEN: usize = 256 * 1024;

/// Stands for the whole stream, though only its last `capacity` bytes can be read.
pub struct Tail<S> {
    ring: Mutex<S>,
    capacity: u64,
    size: u64,
}

impl<S: Read + Write + Seek> Tail<S> {
    /// Reads the rest of `stream`, keeping the tail in `ring`.
    pub fn read(stream: &mut Body<impl Read>, capacity: u64, mut ring: S) -> Result<Self> {
        let mut buffer = Buffer::new(READ_LEN)?;
        let buffer = buffer.grow(READ_LEN);
        let mut size = 0;
        loop {
            let at = size % capacity;
            let room = (capacity - at).min(buffer.len() as u64) as usize;
            let len = stream.read_retrying(&mut buffer[..room])?;
            if len == 0 {
                return Ok(Self { ring: Mutex::new(ring), capacity, size });
            }
            ring.seek(SeekFrom::Start(at))
                .and_then(|_| ring.write_all(&buffer[..len]))
                .map_err(Error::System)?;
            size += len as u64;
        }
    }
}

impl<S: Read + Seek + Send> ReadAt for Tail<S> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let mut ring = lock(&self.ring);
        ring.seek(SeekFrom::Start(offset % self.capacity))?;
        ring.by_ref().take(self.size.saturating_sub(offset)).read(buffer)
    }

    fn size(&self) -> io::Result<u64> {
        Ok(self.size)
    }
}
