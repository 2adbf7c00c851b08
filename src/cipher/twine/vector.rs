//! TWINE in vector registers, on as many blocks as a register has bytes.
//!
//! Each of the sixteen nibble positions gets a register, and each round-key nibble its own copy
//! of the S-box. A Feistel step is then one shuffle and one XOR.

use super::rounds::{self, Schedule};
use super::schedule::RoundKeys;
use super::{BLOCK_LEN, ROUNDS, S};
use crate::cipher::{BlockCipher, in_batches, vector_xor, vector_xor_pattern};
use crate::error::Result;
use crate::simd::{Aligned, Isa, Row, Vector};
use crate::wipe::wipe;

const IDENTITY: Row = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Row `i` is all `i`: as shuffle indices, it spreads byte `i` over a row.
static SPREAD: Aligned<[Row; 16]> = {
    let mut rows = [[0; 16]; 16];
    let mut i = 0;
    while i < 16 {
        rows[i] = [i as u8; 16];
        i += 1;
    }
    Aligned(rows)
};

pub struct Wide<I> {
    isa: I,
    /// `S[x ^ RK[round][j]]` at `[8 * round + j][x]`.
    s_boxes: Aligned<[Row; 8 * ROUNDS]>,
}

impl<I: Isa> Schedule for Wide<I> {
    type Nibbles = I::Vector;

    #[inline(always)]
    fn feistel(&self, round: usize, j: usize, source: I::Vector, target: I::Vector) -> I::Vector {
        target ^ self.isa.splat_row(&self.s_boxes.0[8 * round + j]).shuffle(source)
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
        Self { isa, s_boxes: Aligned([[0; 16]; 8 * ROUNDS]) }
    }

    #[inline(always)]
    fn fold_into_s_boxes(&mut self, keys: &RoundKeys) {
        let (isa, len) = (self.isa, I::Vector::LEN);
        let sixteen_nibbles = keys.0.as_flattened().as_chunks::<16>().0;
        let sixteen_s_boxes = self.s_boxes.0.as_flattened_mut().as_chunks_mut::<256>().0;
        for (nibbles, s_boxes) in sixteen_nibbles.iter().zip(sixteen_s_boxes) {
            let nibbles = isa.splat_row(nibbles);
            for at in (0..256).step_by(len) {
                let key = nibbles.shuffle(isa.load(&SPREAD.0.as_flattened()[at..]));
                isa.splat_row(&S).shuffle(key ^ isa.splat_row(&IDENTITY)).store(&mut s_boxes[at..]);
            }
        }
    }

    #[inline(always)]
    fn transform_batch<const DECRYPT: bool>(&self, batch: &mut [u8]) {
        let mut bytes = riffle(riffle(riffle(riffle(self.isa.load_array(batch)))));
        let mut x = [bytes[0]; 16];
        for (i, byte) in bytes.iter().enumerate() {
            [x[2 * i], x[2 * i + 1]] = byte.nibbles();
        }
        rounds::transform::<Self, DECRYPT>(self, &mut x);
        for (i, byte) in bytes.iter_mut().enumerate() {
            *byte = I::Vector::from_nibbles([x[2 * i], x[2 * i + 1]]);
        }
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

    fn set_key(&mut self, key: &[u8]) -> Result<()> {
        let keys = RoundKeys::new(key)?;
        self.isa.enable(
            #[inline(always)]
            || self.fold_into_s_boxes(&keys),
        );
        Ok(())
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        in_batches(blocks, Self::BATCH_LEN, |batches| self.transform::<false>(batches));
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        in_batches(blocks, Self::BATCH_LEN, |batches| self.transform::<true>(batches));
    }

    fn xor(&self, target: &mut [u8], mask: &[u8]) {
        vector_xor(self.isa, target, mask);
    }

    fn xor_pattern(&self, target: &mut [u8], source: &[u8], pattern: &[u8; 16]) {
        vector_xor_pattern(self.isa, target, source, pattern);
    }
}

impl<I> Drop for Wide<I> {
    fn drop(&mut self) {
        wipe(self.s_boxes.0.as_flattened_mut());
    }
}
