//! Room for a frame.

use std::io::{self, Read};

use memmap2::MmapMut;

/// Its pages cost nothing until they are used, and lacking them is an error, where a `Vec` would
/// abort.
pub struct FrameBuffer {
    pub room: MmapMut,
    pub len: usize,
}

impl FrameBuffer {
    pub fn new(capacity: usize) -> io::Result<Self> {
        let room = MmapMut::map_anon(capacity).map_err(|_| io::ErrorKind::OutOfMemory)?;
        Ok(Self { room, len: 0 })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.room[..self.len]
    }

    pub fn spare(&mut self) -> &mut [u8] {
        &mut self.room[self.len..]
    }

    /// Reads until `input` ends or there is no room. After an error it has what came before that.
    pub fn fill_from(&mut self, mut input: impl Read) -> io::Result<()> {
        while !self.spare().is_empty() {
            match input.read(self.spare())? {
                0 => break,
                len => self.len += len,
            }
        }
        Ok(())
    }

    /// Expands a frame in one step, which needs no other memory, whatever the frame claims.
    pub fn expand(&mut self, stored: &[u8]) -> io::Result<()> {
        let mut zstd = zstd::bulk::Decompressor::new()?;
        self.len = zstd.decompress_to_buffer(stored, &mut self.room[..])?;
        Ok(())
    }
}
