//! What the modes that XOR their data with a keystream have in common.

use super::xor;
use crate::wipe::wipe;
use crate::{BlockCipher, MAX_BLOCK_LEN, twine, twofish};

/// How much keystream is made at a time: whole batches of any kernel, within the first-level
/// cache. A microcontroller has neither, and little stack.
pub const RUN_LEN: usize = if cfg!(target_os = "none") { MAX_BLOCK_LEN } else { 4096 };

/// Panics unless `iv` is one block, and `output` as long as `input`.
#[track_caller]
pub fn check_lengths(cipher: &dyn BlockCipher, iv: &[u8], input: &[u8], output: &[u8]) {
    assert_eq!(iv.len(), cipher.block_len());
    assert_eq!(input.len(), output.len());
}

/// How many bytes of `data` are in whole blocks.
pub fn whole_len(cipher: &dyn BlockCipher, data: &[u8]) -> usize {
    data.len() - data.len() % cipher.block_len()
}

/// Ends a message: `output` becomes `input`, less than a block, XORed with `block` encrypted.
pub fn apply_partial(cipher: &dyn BlockCipher, block: &[u8], input: &[u8], output: &mut [u8]) {
    if input.is_empty() {
        return;
    }
    let keystream = &mut [0; MAX_BLOCK_LEN][..block.len()];
    keystream.copy_from_slice(block);
    cipher.encrypt(keystream);
    output.copy_from_slice(input);
    xor(output, keystream);
    wipe(keystream);
}

/// Calls `work` with `block_len` as a constant, so that copying a block is one move and not a
/// call to `memcpy`.
#[inline(always)]
pub fn with_constant(block_len: usize, mut work: impl FnMut(usize)) {
    match block_len {
        twofish::BLOCK_LEN => work(twofish::BLOCK_LEN),
        twine::BLOCK_LEN => work(twine::BLOCK_LEN),
        other => work(other),
    }
}

#[cfg(test)]
mod tests;
