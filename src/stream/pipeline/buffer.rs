//! Memory for data on its way through.

use std::ops::{Deref, Range};

use twinefish_ciphers::wipe::wipe;

use crate::error::{Error, Result};

/// Where a buffer starts. A large allocation starts 16 bytes into a page, and Zen 3 copies a
/// file's pages to such an address four times as slowly as to any cache line.
const CACHE_LINE_LEN: usize = 64;

/// Bytes that are wiped on drop. Within its capacity it never moves, and only the part that was
/// used is ever touched, which keeps small files cheap.
pub struct Buffer {
    /// As long as the buffer has ever been.
    touched: Vec<u8>,
    /// The part of `touched` that is in use.
    used: Range<usize>,
}

impl Buffer {
    pub fn new(capacity: usize) -> Result<Self> {
        let mut touched = Vec::<u8>::new();
        touched
            .try_reserve_exact(capacity + CACHE_LINE_LEN)
            .map_err(|_| Error::OutOfMemory { bytes: capacity as u64 })?;
        let start = touched.as_ptr().addr().wrapping_neg() % CACHE_LINE_LEN;
        touched.resize(start, 0);
        Ok(Self { touched, used: start..start })
    }

    /// Lengthens it by `len` stale bytes, for the caller to overwrite.
    pub fn grow(&mut self, len: usize) -> &mut [u8] {
        let added = self.used.end..self.used.end + len;
        debug_assert!(added.end <= self.touched.capacity(), "moving would leave an unwiped copy");
        self.used.end = added.end;
        self.touched.resize(added.end.max(self.touched.len()), 0);
        &mut self.touched[added]
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.grow(bytes.len()).copy_from_slice(bytes);
    }

    pub fn truncate(&mut self, len: usize) {
        self.used.end = self.used.start + len.min(self.used.len());
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.touched[self.used.clone()]
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        wipe(&mut self.touched);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_starts_on_a_cache_line_and_stays_there() {
        for capacity in [0, 1, 100, 1 << 18] {
            let mut buffer = Buffer::new(capacity).unwrap();
            let start = buffer.as_ptr();
            buffer.push(&vec![7; capacity]);
            assert_eq!((buffer.as_ptr(), start.addr() % CACHE_LINE_LEN), (start, 0));
            buffer.truncate(1);
            assert_eq!(&buffer[..], &[7][..capacity.min(1)]);
        }
    }
}
