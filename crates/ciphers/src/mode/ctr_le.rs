//! Counter mode with the least significant byte first. The counter is the whole block, and wraps.

use super::keystream::{RUN_LEN, apply_partial, whole_len, with_constant};
use super::xor;
use crate::BlockCipher;

/// The value of a counter block.
pub fn counter(block: &[u8]) -> u128 {
    block.iter().rfold(0, |value, &byte| (value << 8) | u128::from(byte))
}

/// Writes `input` XORed with the keystream from `counter` on to `output`, which is as long. This
/// both encrypts and decrypts. Timing does not depend on the counter.
///
/// # Panics
///
/// If `input` and `output` differ in length.
pub fn apply(cipher: &dyn BlockCipher, mut counter: u128, input: &[u8], output: &mut [u8]) {
    assert_eq!(input.len(), output.len());
    let block_len = cipher.block_len();
    let len = whole_len(cipher, input);
    let (whole, partial) = output.split_at_mut(len);
    let run_len = RUN_LEN - RUN_LEN % block_len;
    for (run, input) in whole.chunks_mut(run_len).zip(input.chunks(run_len)) {
        with_constant(
            block_len,
            #[inline(always)]
            |block_len| {
                for block in run.chunks_exact_mut(block_len) {
                    block.copy_from_slice(&counter.to_le_bytes()[..block_len]);
                    counter = counter.wrapping_add(1);
                }
            },
        );
        cipher.encrypt(run);
        xor(run, input);
    }
    apply_partial(cipher, &counter.to_le_bytes()[..block_len], &input[len..], partial);
}
