//! TWINE on plain integers, in constant time: a word holds the same bit of 64 blocks, and the
//! S-box is a circuit.

use super::schedule::RoundKeys;
use super::wiring::{self, PERIOD};
use super::{BLOCK_LEN, ROUNDS};
use crate::KeyLengthError;
use crate::bits::{masks, transpose};
use crate::unrolled;
use crate::wipe::{scrubbed_on_microcontroller, wipe};
use crate::{BlockCipher, in_batches};

const BATCH_LEN: usize = 64 * BLOCK_LEN;

/// A nibble of each block, lowest bit first.
type Slices = [u64; 4];

#[derive(Clone)]
pub struct Bitsliced {
    /// Each round-key bit as 0 or −1, which widens to a mask.
    key_bits: [[i8; 4]; 8 * ROUNDS],
}

/// The S-box's algebraic normal form, factored.
#[inline(always)]
fn s([a, b, c, d]: Slices) -> Slices {
    let (b_cd, abc, a_c) = (b ^ (c & d), a & b & c, a ^ c);
    [
        b_cd ^ (a & (b_cd ^ c ^ d)),
        b ^ c ^ (d & (a ^ (b | c))),
        !((a | c) ^ abc ^ (d & !(a_c ^ b))),
        !(abc ^ (a_c & (!b | d))),
    ]
}

impl Bitsliced {
    /// One round. `phase` is its number modulo [`PERIOD`], which must be a constant.
    #[inline(always)]
    fn round(&self, round: usize, phase: usize, x: &mut [Slices; 16]) {
        unrolled!(j in [7, 6, 5, 4, 3, 2, 1, 0] {
            let (source, target) = wiring::step(phase, j);
            let (source, key) = (x[source], self.key_bits[8 * round + j]);
            let keyed = |bit: usize| source[bit] ^ i64::from(key[bit]).cast_unsigned();
            let [a, b, c, d] = s([keyed(0), keyed(1), keyed(2), keyed(3)]);
            x[target] = [x[target][0] ^ a, x[target][1] ^ b, x[target][2] ^ c, x[target][3] ^ d];
        });
    }

    #[inline(always)]
    fn rounds<const DECRYPT: bool>(&self, input: [Slices; 16]) -> [Slices; 16] {
        let mut x = if DECRYPT { wiring::from_ciphertext(input) } else { input };
        let round = |done| if DECRYPT { ROUNDS - 1 - done } else { done };
        'rounds: for done in (0..).step_by(PERIOD) {
            unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] {
                if i == ROUNDS % PERIOD && done + i >= ROUNDS {
                    break 'rounds;
                }
                self.round(round(done + i), round(i) % PERIOD, &mut x)
            });
        }
        if DECRYPT { x } else { wiring::to_ciphertext(x) }
    }

    fn transform<const DECRYPT: bool>(&self, blocks: &mut [u8]) {
        scrubbed_on_microcontroller(|| {
            in_batches::<u64, 64>(blocks, 0, |batches| self.transform_batches::<DECRYPT>(batches));
        });
    }

    fn transform_batches<const DECRYPT: bool>(&self, batches: &mut [u8]) {
        for batch in batches.as_chunks_mut::<BATCH_LEN>().0 {
            let blocks = batch.as_chunks_mut::<BLOCK_LEN>().0;
            let mut words = core::array::from_fn(|i| [u64::from_be_bytes(blocks[i])]);
            transpose::<_, 1, 64>(&mut words);
            // A block is big-endian, so its first nibble is in the last four words.
            let nibbles = words.as_flattened_mut().as_chunks_mut::<4>().0;
            let mut x = self.rounds::<DECRYPT>(core::array::from_fn(|i| nibbles[15 - i]));
            x.reverse();
            nibbles.copy_from_slice(&x);
            transpose(&mut words);
            for (block, [word]) in blocks.iter_mut().zip(words) {
                *block = word.to_be_bytes();
            }
        }
    }
}

impl BlockCipher for Bitsliced {
    fn block_len(&self) -> usize {
        BLOCK_LEN
    }

    fn batch_len(&self) -> usize {
        BATCH_LEN
    }

    fn set_key(&mut self, key: &[u8]) -> Result<(), KeyLengthError> {
        let keys = RoundKeys::new(key)?;
        for (bits, &nibble) in self.key_bits.iter_mut().zip(keys.0.as_flattened()) {
            *bits = masks(nibble);
        }
        Ok(())
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        self.transform::<false>(blocks);
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        self.transform::<true>(blocks);
    }
}

impl Default for Bitsliced {
    fn default() -> Self {
        Self { key_bits: [[0; 4]; 8 * ROUNDS] }
    }
}

impl Drop for Bitsliced {
    fn drop(&mut self) {
        wipe(self.key_bits.as_flattened_mut());
    }
}
