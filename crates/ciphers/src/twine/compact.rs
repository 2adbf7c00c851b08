//! TWINE for a microcontroller: one block at a time, in little code and memory.

use super::{BLOCK_LEN, CON, PI, ROUNDS, S, TAPS_80, TAPS_128, schedule};
use crate::wipe::wipe;
use crate::{BlockCipher, KeyLengthError};

/// TWINE on one block at a time, with 144 bytes for a key. Its `default()` has no key yet.
///
/// It indexes a 16-byte table with secrets, which takes constant time on a CPU without a cache.
#[derive(Clone)]
pub struct Compact {
    /// Two nibbles to a byte.
    round_keys: [[u8; 4]; ROUNDS],
}

fn s(x: u8) -> u8 {
    S[usize::from(x & 0xF)]
}

fn unpack(bytes: &[u8], nibbles: &mut [u8]) {
    for (pair, byte) in nibbles.as_chunks_mut().0.iter_mut().zip(bytes) {
        *pair = [byte >> 4, byte & 0xF];
    }
}

impl Compact {
    fn transform(&self, blocks: &mut [u8], decrypt: bool) {
        for block in blocks.as_chunks_mut::<BLOCK_LEN>().0 {
            let mut x = [0; 16];
            unpack(block, &mut x);
            for step in 0..ROUNDS {
                if step > 0 {
                    let before = x;
                    for (i, &moved) in PI.iter().enumerate() {
                        let (from, to) = if decrypt { (moved, i) } else { (i, moved) };
                        x[to % 16] = before[from % 16];
                    }
                }
                let key = &self.round_keys[if decrypt { ROUNDS - 1 - step } else { step }];
                for ([a, b, c, d], key) in x.as_chunks_mut().0.iter_mut().zip(key) {
                    *b ^= s(*a ^ (key >> 4));
                    *d ^= s(*c ^ key);
                }
            }
            for (byte, [high, low]) in block.iter_mut().zip(x.as_chunks().0) {
                *byte = (high << 4) | low;
            }
        }
    }
}

impl BlockCipher for Compact {
    fn block_len(&self) -> usize {
        BLOCK_LEN
    }

    fn set_key(&mut self, key: &[u8]) -> Result<(), KeyLengthError> {
        schedule::check_len(key)?;
        let long = key.len() == 16;
        let (taps, len) = if long { (&TAPS_128, 32) } else { (&TAPS_80, 20) };
        let mut wk = [0; 32];
        unpack(key, &mut wk);
        for (round, round_key) in self.round_keys.iter_mut().enumerate() {
            for (byte, [high, low]) in round_key.iter_mut().zip(taps.as_chunks().0) {
                *byte = (wk[high % 32] << 4) | wk[low % 32];
            }
            let Some(con) = CON.get(round) else { break };
            wk[4] ^= s(wk[16]);
            if long {
                wk[23] ^= s(wk[30]);
            }
            wk[7] ^= con >> 3;
            wk[19] ^= con & 7;
            let moved_to_the_end = [wk[1] ^ s(wk[0]), wk[2], wk[3], wk[0]];
            wk.copy_within(4.., 0);
            wk[len - 4..len].copy_from_slice(&moved_to_the_end);
        }
        wipe(&mut wk);
        Ok(())
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        self.transform(blocks, false);
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        self.transform(blocks, true);
    }
}

impl Default for Compact {
    fn default() -> Self {
        Self { round_keys: [[0; 4]; ROUNDS] }
    }
}

impl Drop for Compact {
    fn drop(&mut self) {
        wipe(&mut self.round_keys);
    }
}
