//! Memory for data on its way through.

use std::ops::Deref;

use twinefish_ciphers::wipe::wipe;

use crate::error::{Error, Result};

/// Bytes that are wiped on drop. Within its capacity it never moves, and only the part that was
/// used is ever touched, which keeps small files cheap.
pub struct Buffer {
    /// As long as the buffer has ever been.
    touched: Vec<u8>,
    len: usize,
}

impl Buffer {
    pub fn new(capacity: usize) -> Result<Self> {
        let mut touched = Vec::new();
        touched
            .try_reserve_exact(capacity)
            .map_err(|_| Error::OutOfMemory { bytes: capacity as u64 })?;
        Ok(Self { touched, len: 0 })
    }

    /// Lengthens it by `len` stale bytes, for the caller to overwrite.
    pub fn grow(&mut self, len: usize) -> &mut [u8] {
        let start = self.len;
        self.len += len;
        debug_assert!(self.len <= self.touched.capacity(), "moving would leave an unwiped copy");
        self.touched.resize(self.len.max(self.touched.len()), 0);
        &mut self.touched[start..self.len]
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.grow(bytes.len()).copy_from_slice(bytes);
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.touched[..self.len]
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        wipe(&mut self.touched);
    }
}
