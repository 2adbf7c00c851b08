//! Counter mode. The counter is the whole block, big-endian, and wraps.

use zeroize::Zeroizing;

use crate::cipher::{BlockCipher, MAX_BLOCK_LEN};
use crate::simd::Aligned;

/// Counters are made in runs that differ only in their last byte.
const RUN_BLOCKS: usize = 256;
const MAX_RUN_LEN: usize = RUN_BLOCKS * MAX_BLOCK_LEN;

static LAST_BYTES_OF_8: Aligned<[u8; MAX_RUN_LEN]> = last_bytes(8);
static LAST_BYTES_OF_16: Aligned<[u8; MAX_RUN_LEN]> = last_bytes(16);

/// The counters 0 to 255, as blocks.
const fn last_bytes(block_len: usize) -> Aligned<[u8; MAX_RUN_LEN]> {
    let mut blocks = [0; MAX_RUN_LEN];
    let mut i = 0;
    while i < RUN_BLOCKS {
        blocks[(i + 1) * block_len - 1] = i as u8;
        i += 1;
    }
    Aligned(blocks)
}

/// The value of a counter block.
pub fn counter(block: &[u8]) -> u128 {
    block.iter().fold(0, |value, &byte| (value << 8) | u128::from(byte))
}

/// Writes `input` XORed with the keystream from `counter` on to `output`, which is as long. This
/// both encrypts and decrypts.
///
/// Timing depends on the counter's last byte and on no other. In files that byte is zero.
pub fn apply(cipher: &dyn BlockCipher, mut counter: u128, input: &[u8], output: &mut [u8]) {
    let block_len = cipher.block_len();
    let (whole, partial) = output.split_at_mut(input.len() - input.len() % block_len);
    let mut done = 0;
    // A run at a time, so that it stays in the first-level cache through all three passes.
    while done < whole.len() {
        let blocks =
            (RUN_BLOCKS - usize::from(counter as u8)).min((whole.len() - done) / block_len);
        let run = done..done + blocks * block_len;
        write_keystream(cipher, counter, &mut whole[run.clone()]);
        cipher.xor(&mut whole[run.clone()], &input[run.clone()]);
        (done, counter) = (run.end, counter.wrapping_add(blocks as u128));
    }
    if !partial.is_empty() {
        let mut keystream = Zeroizing::new([0; MAX_BLOCK_LEN]);
        write_keystream(cipher, counter, &mut keystream[..block_len]);
        partial.copy_from_slice(&input[done..]);
        cipher.xor(partial, &keystream[..partial.len()]);
    }
}

/// Fills `blocks`, whose counters are all in one run.
fn write_keystream(cipher: &dyn BlockCipher, first_counter: u128, blocks: &mut [u8]) {
    let block_len = cipher.block_len();
    let last_bytes = if block_len == 8 { &LAST_BYTES_OF_8 } else { &LAST_BYTES_OF_16 };
    let last_bytes = &last_bytes.0[usize::from(first_counter as u8) * block_len..][..blocks.len()];
    cipher.xor_pattern(blocks, last_bytes, &repeated(first_counter & !0xFF, block_len));
    cipher.encrypt(blocks);
}

/// The counter's block, twice if it is short.
fn repeated(counter: u128, block_len: usize) -> [u8; 16] {
    let low = u128::from(counter as u64);
    if block_len == 8 { (low << 64) | low } else { counter }.to_be_bytes()
}
