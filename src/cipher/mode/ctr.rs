//! Counter mode. The counter is the whole block, big-endian, and wraps.

use crate::cipher::{BlockCipher, MAX_BLOCK_LEN};
use crate::simd::Aligned;
use crate::wipe::wipe;

/// Counters are made in runs that differ only in their last byte.
const RUN_BLOCKS: usize = 256;
const WINDOW_LEN: usize = RUN_BLOCKS * MAX_BLOCK_LEN;

static LAST_BYTES_OF_8: Aligned<[u8; WINDOW_LEN]> = last_bytes(8);
static LAST_BYTES_OF_16: Aligned<[u8; WINDOW_LEN]> = last_bytes(16);

/// The counters 0 to 255, as blocks.
const fn last_bytes(block_len: usize) -> Aligned<[u8; WINDOW_LEN]> {
    let mut blocks = [0; WINDOW_LEN];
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

/// XORs the keystream that starts at `counter` into `data`, which both encrypts and decrypts.
///
/// Timing depends on the counter's last byte and on no other. In files that byte is zero.
pub fn apply(cipher: &dyn BlockCipher, counter: u128, data: &mut [u8]) {
    let block_len = cipher.block_len();
    let last_bytes = if block_len == 8 { &LAST_BYTES_OF_8 } else { &LAST_BYTES_OF_16 };
    let mut skipped = usize::from(counter as u8) * block_len;
    let mut run = counter & !0xFF;
    let mut rest = data;
    with_window(rest.len(), |window| {
        while !rest.is_empty() {
            let len = rest.len().min(RUN_BLOCKS * block_len - skipped);
            let keystream = &mut window[..len.next_multiple_of(block_len)];
            let last_bytes = &last_bytes.0[skipped..][..keystream.len()];
            cipher.xor_pattern(keystream, last_bytes, &repeated(run, block_len));
            cipher.encrypt(keystream);
            let (now, later) = std::mem::take(&mut rest).split_at_mut(len);
            cipher.xor(now, &keystream[..len]);
            (rest, run, skipped) = (later, run.wrapping_add(RUN_BLOCKS as u128), 0);
        }
    });
}

/// The counter's block, twice if it is short.
fn repeated(counter: u128, block_len: usize) -> [u8; 16] {
    let low = u128::from(counter as u64);
    if block_len == 8 { (low << 64) | low } else { counter }.to_be_bytes()
}

/// Lends `work` stack space for a run of keystream, or for `len` bytes, and wipes it afterwards.
#[inline(always)]
fn with_window(len: usize, work: impl FnOnce(&mut [u8])) {
    /// Short messages would spend longer clearing a whole window than encrypting.
    const SHORT_LEN: usize = 256;

    #[inline(always)]
    fn lend<const N: usize>(work: impl FnOnce(&mut [u8])) {
        let mut window = Aligned([0; N]);
        work(&mut window.0);
        wipe(&mut window.0);
    }
    if len <= SHORT_LEN { lend::<SHORT_LEN>(work) } else { lend::<WINDOW_LEN>(work) }
}
