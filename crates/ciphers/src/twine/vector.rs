//! TWINE in vector registers, on as many blocks as a register has bytes.
//!
//! Each of the sixteen nibble positions gets a register, and each round-key nibble its own copy
//! of the S-box. A Feistel step is then one shuffle and one XOR.

use super::paper::PaperKeys;
use super::rounds::{self, Schedule, unrolled};
use super::schedule::RoundKeys;
use super::{BLOCK_LEN, ROUNDS, S};
use crate::KeyLengthError;
use crate::mode::modes_at_vector_width;
use crate::simd::{Isa, Row, Vector};
use crate::wipe::wipe_with;
use crate::{BlockCipher, in_batches};

const IDENTITY: Row = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

#[derive(Clone)]
pub struct Wide<I: Isa> {
    isa: I,
    /// `S[x ^ RK[round][j]]` at `[8 * round + j][x]`, in every row. One row each would be smaller,
    /// but spreading it as it is loaded takes a turn on AMD's shuffle units.
    s_boxes: [I::Vector; 8 * ROUNDS],
    /// For a block that comes alone.
    single: PaperKeys,
}

impl<I: Isa> Schedule for Wide<I> {
    type Nibbles = I::Vector;

    #[inline(always)]
    fn feistel(&self, round: usize, j: usize, source: I::Vector, target: I::Vector) -> I::Vector {
        target ^ self.s_boxes[8 * round + j].shuffle(source)
    }
}

/// A perfect shuffle of the 128 bytes in each row of eight registers, which rotates the seven
/// bits of a byte's position left. Four take (block, byte) to (byte, block), and three more back.
#[inline(always)]
fn riffle<V: Vector>(v: [V; 8]) -> [V; 8] {
    let ([a, b], [c, d]) = (v[0].zip::<1>(v[4]), v[1].zip::<1>(v[5]));
    let ([e, f], [g, h]) = (v[2].zip::<1>(v[6]), v[3].zip::<1>(v[7]));
    [a, b, c, d, e, f, g, h]
}

impl<I: Isa> Wide<I> {
    const BATCH_LEN: usize = BLOCK_LEN * I::Vector::LEN;

    pub fn new(isa: I) -> Self {
        Self { isa, s_boxes: [isa.splat(0); 8 * ROUNDS], single: PaperKeys::default() }
    }

    #[inline(always)]
    fn fold_into_s_boxes(&mut self, keys: &RoundKeys) {
        let isa = self.isa;
        for (s_box, &nibble) in self.s_boxes.iter_mut().zip(keys.0.as_flattened()) {
            *s_box = isa.splat_row(&S).shuffle(isa.splat_row(&IDENTITY) ^ isa.splat(nibble));
        }
    }

    #[inline(always)]
    fn transform_batch<const DECRYPT: bool>(&self, batch: &mut [u8]) {
        let bytes = riffle(riffle(riffle(riffle(self.isa.load_array(batch)))));
        let x = unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
            bytes[i / 2].nibbles()[i % 2]
        });
        let x = rounds::transform::<Self, DECRYPT>(self, x);
        let bytes = unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] {
            I::Vector::from_nibbles([x[2 * i], x[2 * i + 1]])
        });
        I::Vector::store_array(riffle(riffle(riffle(bytes))), batch);
    }

    fn transform<const DECRYPT: bool>(&self, batches: &mut [u8]) {
        self.isa.enable(
            #[inline(always)]
            || {
                for batch in batches.chunks_exact_mut(Self::BATCH_LEN) {
                    self.transform_batch::<DECRYPT>(batch);
                }
            },
        );
    }
}

impl<I: Isa> BlockCipher for Wide<I> {
    fn block_len(&self) -> usize {
        BLOCK_LEN
    }

    fn batch_len(&self) -> usize {
        Self::BATCH_LEN
    }

    fn set_key(&mut self, key: &[u8]) -> Result<(), KeyLengthError> {
        let keys = RoundKeys::new(key)?;
        self.isa.enable(
            #[inline(always)]
            || self.fold_into_s_boxes(&keys),
        );
        self.single.arrange_all(self.isa.narrow(), &keys);
        Ok(())
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        if blocks.len() == BLOCK_LEN {
            return self.single.transform::<_, 1, false>(self.isa.narrow(), blocks);
        }
        in_batches::<_, BLOCK_LEN>(blocks, self.isa.splat(0), |batches| {
            self.transform::<false>(batches)
        });
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        if blocks.len() == BLOCK_LEN {
            return self.single.transform::<_, 1, true>(self.isa.narrow(), blocks);
        }
        in_batches::<_, BLOCK_LEN>(blocks, self.isa.splat(0), |batches| {
            self.transform::<true>(batches)
        });
    }

    modes_at_vector_width!(apply_ctr, encrypt_cbc, decrypt_cbc);
}

impl<I: Isa> Drop for Wide<I> {
    fn drop(&mut self) {
        wipe_with(&mut self.s_boxes, self.isa.splat(0));
    }
}
