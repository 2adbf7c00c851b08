//! TWINE for a microcontroller: one block at a time, in little code and memory.
//!
//! The permutation is its own mirror image: if it takes byte `j`'s nibble to byte `k`, it takes
//! byte `7 - j`'s to byte `7 - k`. So nibbles `j` and `7 - j` can share a byte through all the
//! rounds, and the permutation moves whole bytes.

use super::{BLOCK_LEN, CON, ROUNDS, S, TAPS_80, TAPS_128, schedule};
use crate::wipe::wipe;
use crate::{BlockCipher, KeyLengthError};

/// TWINE on one block at a time, with 144 bytes for a key. Its `default()` has no key yet.
///
/// It indexes a 16-byte table with secrets, which takes constant time on a CPU without a cache.
#[derive(Clone)]
pub struct Compact {
    /// Byte `j` holds nibbles `j` and `7 - j`.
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

fn swap(pair: u8) -> u8 {
    pair.rotate_left(4)
}

/// Turns bytes `j` and `7 - j` into a pair of S-box inputs and the pair that they change, or back.
fn transpose(block: &mut [u8; BLOCK_LEN]) {
    for j in 0..4 {
        let (x, y) = (block[j], block[7 - j]);
        (block[j], block[7 - j]) = ((x & 0xF0) | (y >> 4), (x << 4) | (y & 0xF));
    }
}

impl Compact {
    #[inline(never)]
    fn transform(&self, blocks: &mut [u8], decrypt: bool) {
        let s_pair = |pair: u8| (s(pair >> 4) << 4) | s(pair);
        for block in blocks.as_chunks_mut().0 {
            transpose(block);
            let [mut a0, mut a1, mut a2, mut a3, mut b3, mut b2, mut b1, mut b0] = *block;
            for step in 0..ROUNDS {
                let key = &self.round_keys[if decrypt { ROUNDS - 1 - step } else { step }];
                b0 ^= s_pair(a0 ^ key[0]);
                b1 ^= s_pair(a1 ^ key[1]);
                b2 ^= s_pair(a2 ^ key[2]);
                b3 ^= s_pair(a3 ^ key[3]);
                if step == ROUNDS - 1 {
                    break;
                }
                (a0, a1, a2, a3, b0, b1, b2, b3) = if decrypt {
                    (b2, b0, b3, b1, a0, a2, swap(a1), swap(a3))
                } else {
                    (b0, swap(b2), b1, swap(b3), a1, a3, a0, a2)
                };
            }
            *block = [a0, a1, a2, a3, b3, b2, b1, b0];
            transpose(block);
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
        // The paper's name for the key state.
        let mut wk = [0; 32];
        unpack(key, &mut wk);
        for (round, round_key) in self.round_keys.iter_mut().enumerate() {
            for (j, pair) in round_key.iter_mut().enumerate() {
                *pair = (wk[taps[j] % 32] << 4) | wk[taps[7 - j] % 32];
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
