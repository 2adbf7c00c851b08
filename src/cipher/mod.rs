//! The two block ciphers and their modes.

mod api;
pub mod mode;
#[cfg(test)]
mod testing;
pub mod twine;
pub mod twofish;
mod xor;

pub use api::{Twine, Twofish};

use crate::error::Result;
use crate::simd::{Aligned, Kernel, MAX_VECTOR_LEN};
use crate::wipe::wipe;
use xor::{xor, xor_pattern};

/// The longer of the two block lengths.
pub const MAX_BLOCK_LEN: usize = twofish::BLOCK_LEN;

/// One implementation of one cipher, with room for a key schedule that it wipes on drop.
///
/// Keys are set in place because every chunk has a new one, and a schedule that never moves
/// leaves no copies.
pub trait BlockCipher: Send + Sync {
    /// The bytes in a block.
    fn block_len(&self) -> usize;

    /// Replaces the key.
    fn set_key(&mut self, key: &[u8]) -> Result<()>;

    /// Encrypts whole blocks in place, each on its own.
    fn encrypt(&self, blocks: &mut [u8]);

    /// Decrypts whole blocks in place, each on its own.
    fn decrypt(&self, blocks: &mut [u8]);

    /// The bytes that one key occupies.
    fn state_len(&self) -> usize {
        size_of_val(self)
    }

    /// XORs `mask` into `target`, which is as long. Kernels lend their vectors to the modes here.
    fn xor(&self, target: &mut [u8], mask: &[u8]) {
        xor(target, mask);
    }

    /// Sets `target` to `source`, which is as long, XORed with a repeating `pattern`.
    fn xor_pattern(&self, target: &mut [u8], source: &[u8], pattern: &[u8; 16]) {
        xor_pattern(target, source, pattern);
    }
}

/// A cipher, whatever its key length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Blocks of 16 bytes; keys of 16, 24 or 32.
    Twofish,
    /// Blocks of 8 bytes; keys of 10 or 16.
    Twine,
}

impl Family {
    /// The bytes in a block.
    pub const fn block_len(self) -> usize {
        match self {
            Self::Twofish => twofish::BLOCK_LEN,
            Self::Twine => twine::BLOCK_LEN,
        }
    }

    /// The implementation for many blocks at once, with no key yet.
    pub fn on(self, kernel: Kernel) -> Box<dyn BlockCipher> {
        match self {
            Self::Twofish => twofish::on(kernel),
            Self::Twine => twine::on(kernel),
        }
    }

    /// The implementation for one block after another, with no key yet.
    pub fn serial_on(self, kernel: Kernel) -> Box<dyn BlockCipher> {
        match self {
            Self::Twofish => twofish::on(kernel),
            Self::Twine => twine::paper_method::<1>(kernel).unwrap_or_else(|| twine::on(kernel)),
        }
    }
}

/// Calls `transform` on whole batches of `blocks`. A short last one is padded with zeros, so that
/// it runs through the same constant-time code as the others.
#[inline(always)]
fn in_batches(blocks: &mut [u8], batch_len: usize, transform: impl Fn(&mut [u8])) {
    let (whole, tail) = blocks.split_at_mut(blocks.len() - blocks.len() % batch_len);
    if !whole.is_empty() {
        transform(whole);
    }
    if !tail.is_empty() {
        let mut padded = Aligned([0; MAX_BLOCK_LEN * MAX_VECTOR_LEN]);
        let padded = &mut padded.0[..batch_len];
        padded[..tail.len()].copy_from_slice(tail);
        transform(padded);
        tail.copy_from_slice(&padded[..tail.len()]);
        wipe(padded);
    }
}
