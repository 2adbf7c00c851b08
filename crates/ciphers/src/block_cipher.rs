//! What every implementation of either cipher can do.

use core::fmt;

use crate::mode::{cbc, ctr};
use crate::simd::{Aligned, Plain, bytes_mut};
use crate::wipe::wipe;
use crate::{twine, twofish};

/// The longer of the two block lengths.
pub const MAX_BLOCK_LEN: usize = twofish::BLOCK_LEN;

/// One implementation of one cipher, with room for a key schedule that it wipes on drop.
///
/// Keys are set in place, because a schedule that never moves leaves no copies. Until the first
/// one is set, the output is meaningless and hides nothing.
///
/// These methods may leave spilled registers on the stack. Wrap a whole job in
/// [`scrubbed`](crate::wipe::scrubbed) to erase them. RustCrypto's traits do so by themselves.
pub trait BlockCipher: Send + Sync {
    /// The bytes in a block: at most [`MAX_BLOCK_LEN`].
    fn block_len(&self) -> usize;

    /// The bytes that it works on at once. Multiples of this run at full speed.
    fn batch_len(&self) -> usize {
        self.block_len()
    }

    /// Replaces the key.
    ///
    /// # Errors
    ///
    /// If the cipher has no key of that length. The old key then stays.
    fn set_key(&mut self, key: &[u8]) -> Result<(), KeyLengthError>;

    /// Encrypts whole blocks in place, each on its own.
    fn encrypt(&self, blocks: &mut [u8]);

    /// Decrypts whole blocks in place, each on its own.
    fn decrypt(&self, blocks: &mut [u8]);

    /// The bytes that one key occupies.
    fn state_len(&self) -> usize {
        size_of_val(self)
    }

    /// What [`ctr::apply`] runs. A kernel that knows a shortcut overrides it.
    fn apply_ctr(&self, counter: u128, input: &[u8], output: &mut [u8]) {
        ctr::apply_by_blocks(self, counter, input, output);
    }

    /// What [`cbc::encrypt`] runs. A kernel that knows a shortcut overrides it.
    fn encrypt_cbc(&self, ivs: &[u8], data: &mut [u8]) {
        cbc::encrypt_by_blocks(self, ivs, data);
    }

    /// What [`cbc::decrypt`] runs. A kernel that knows a shortcut overrides it.
    fn decrypt_cbc(&self, ivs: &[u8], ciphertext: &[u8], plaintext: &mut [u8]) {
        cbc::decrypt_by_blocks(self, ivs, ciphertext, plaintext);
    }
}

/// A cipher was given a key of a length that it does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyLengthError {
    /// The key's length.
    pub given: usize,
    /// The cipher's key lengths, in words.
    pub allowed: &'static str,
}

impl fmt::Display for KeyLengthError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the key has {} bytes, and this cipher takes {}", self.given, self.allowed)
    }
}

impl core::error::Error for KeyLengthError {}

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
}

/// Calls `transform` on whole batches of `blocks`, where a batch is as long as `N` values like
/// `zero`. A short last one is padded, so that it runs through the same constant-time code.
#[inline(always)]
pub(crate) fn in_batches<T: Plain, const N: usize>(
    blocks: &mut [u8],
    zero: T,
    transform: impl Fn(&mut [u8]),
) {
    let (whole, tail) = blocks.split_at_mut(blocks.len() - blocks.len() % size_of::<[T; N]>());
    if !whole.is_empty() {
        transform(whole);
    }
    if !tail.is_empty() {
        let mut padded = Aligned([zero; N]);
        let padded = bytes_mut(&mut padded.0);
        padded[..tail.len()].copy_from_slice(tail);
        transform(padded);
        tail.copy_from_slice(&padded[..tail.len()]);
        wipe(padded);
    }
}
