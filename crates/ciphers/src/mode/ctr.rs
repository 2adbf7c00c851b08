//! Counter mode. The counter is the whole block, big-endian, and wraps.

use super::xor;
use crate::wipe::wipe;
use crate::{BlockCipher, MAX_BLOCK_LEN};

/// Counters are made in runs that differ only in their last byte.
pub(crate) const RUN_BLOCKS: usize = 256;

/// The value of a counter block.
pub fn counter(block: &[u8]) -> u128 {
    block.iter().fold(0, |value, &byte| (value << 8) | u128::from(byte))
}

/// Writes `input` XORed with the keystream from `counter` on to `output`, which is as long. This
/// both encrypts and decrypts.
///
/// Timing depends on the counter's last two bytes and on no other. In files they are zero.
///
/// # Panics
///
/// If `input` and `output` differ in length.
pub fn apply(cipher: &dyn BlockCipher, counter: u128, input: &[u8], output: &mut [u8]) {
    assert_eq!(input.len(), output.len());
    cipher.apply_ctr(counter, input, output);
}

/// [`apply`] for any cipher.
#[inline(always)]
pub(crate) fn apply_by_blocks(
    cipher: &(impl BlockCipher + ?Sized),
    mut counter: u128,
    input: &[u8],
    output: &mut [u8],
) {
    let block_len = cipher.block_len();
    let (whole, partial) = output.split_at_mut(input.len() - input.len() % block_len);
    let mut done = 0;
    // A run at a time, so that it stays in the first-level cache through all three passes.
    while done < whole.len() {
        let blocks =
            (RUN_BLOCKS - usize::from(counter as u8)).min((whole.len() - done) / block_len);
        let run = done..done + blocks * block_len;
        write_keystream(cipher, counter, &mut whole[run.clone()]);
        xor(&mut whole[run.clone()], &input[run.clone()]);
        (done, counter) = (run.end, counter.wrapping_add(blocks as u128));
    }
    if !partial.is_empty() {
        let mut keystream = [0; MAX_BLOCK_LEN];
        write_keystream(cipher, counter, &mut keystream[..block_len]);
        partial.copy_from_slice(&input[done..]);
        xor(partial, &keystream);
        wipe(&mut keystream);
    }
}

/// Fills `blocks`, whose counters are all in one run.
#[inline(always)]
fn write_keystream(cipher: &(impl BlockCipher + ?Sized), first_counter: u128, blocks: &mut [u8]) {
    let block_len = cipher.block_len();
    let first = &first_counter.to_be_bytes()[MAX_BLOCK_LEN - block_len..];
    for (i, block) in blocks.chunks_exact_mut(block_len).enumerate() {
        block.copy_from_slice(first);
        block[block_len - 1] = (first_counter as u8).wrapping_add(i as u8);
    }
    cipher.encrypt(blocks);
}
