//! The designers' shuffle method, for when there are only one or two blocks to work on.
//!
//! One register holds a block's eight S-box inputs and another the eight nibbles that they
//! modify. The two trade roles every round. Only the second is shuffled, to line up with the
//! first as it lies; the round keys are arranged to match, in a pattern that repeats every four
//! rounds. A block takes half a row, so a second one rides along for free.

use super::schedule::RoundKeys;
use super::{BLOCK_LEN, ROUNDS, S};
use crate::cipher::BlockCipher;
use crate::error::Result;
use crate::simd::{Isa, MAX_VECTOR_LEN, Row, Vector};
use crate::wipe::wipe;

struct Shuffles {
    /// The order in which the nibbles lie in each of four rounds.
    order: [Row; 4],
    /// What lines the other register up after each of them.
    half: [Row; 4],
}

/// The paper's Table 13.
static ENCRYPTION: Shuffles = Shuffles {
    order: for_both_blocks([0o01234567, 0o02643157, 0o06534217, 0o05143627]),
    half: for_both_blocks([0o10452376, 0o53716042, 0o67325401, 0o24061735]),
};

/// The same derivation for the inverse permutation.
static DECRYPTION: Shuffles = Shuffles {
    order: for_both_blocks([0o01234567, 0o13025746, 0o32107654, 0o20316475]),
    half: for_both_blocks([0o24061735, 0o67325401, 0o53716042, 0o10452376]),
};

/// Shuffles of both halves of a row, each from its eight indices as octal digits.
const fn for_both_blocks(digits: [u32; 4]) -> [Row; 4] {
    let mut rows = [[0; 16]; 4];
    let mut i = 0;
    while i < 4 * 16 {
        let (row, column) = (i / 16, i % 16);
        let index = (digits[row] >> (3 * (7 - column % 8))) & 7;
        rows[row][column] = index as u8 + (column as u8 & 8);
        i += 1;
    }
    rows
}

pub struct Paper<I, const BLOCKS: usize> {
    isa: I,
    /// The arranged round keys for encryption, then those for decryption.
    keys: [[Row; ROUNDS]; 2],
}

impl<I: Isa, const BLOCKS: usize> Paper<I, BLOCKS> {
    pub fn new(isa: I) -> Self {
        Self { isa, keys: [[[0; 16]; ROUNDS]; 2] }
    }

    #[inline(always)]
    fn arrange(isa: I, key: &[u8; 8], order: &Row) -> Row {
        let key = Self::load(isa, key);
        Self::row(key.zip::<8>(key)[0].shuffle(isa.splat_row(order)))
    }

    #[inline(always)]
    fn load(isa: I, bytes: &[u8]) -> I::Vector {
        let mut row = [0; 16];
        row[..bytes.len()].copy_from_slice(bytes);
        isa.splat_row(&row)
    }

    #[inline(always)]
    fn row(vector: I::Vector) -> Row {
        let mut bytes = [0; MAX_VECTOR_LEN];
        vector.store(&mut bytes);
        bytes.as_chunks().0[0]
    }

    #[inline(always)]
    fn rounds(&self, keys: &[Row; ROUNDS], shuffles: &Shuffles, blocks: &mut [u8]) {
        let isa = self.isa;
        let s = isa.splat_row(&S);
        let [mut a, mut b] = Self::load(isa, blocks).nibbles();
        for (turn, keys) in keys.as_chunks::<4>().0.iter().enumerate() {
            for (i, key) in keys.iter().enumerate() {
                b = b ^ s.shuffle(a ^ isa.splat_row(key));
                if 4 * turn + i < ROUNDS - 1 {
                    (a, b) = (b, a.shuffle(isa.splat_row(&shuffles.half[i])));
                }
            }
        }
        // The nibbles lie in the fourth round's order, whose inverse is the second round's.
        let bytes = I::Vector::from_nibbles([a, b]).shuffle(isa.splat_row(&shuffles.order[1]));
        blocks.copy_from_slice(&Self::row(bytes)[..blocks.len()]);
    }

    fn transform(&self, keys: &[Row; ROUNDS], shuffles: &Shuffles, blocks: &mut [u8]) {
        self.isa.enable(
            #[inline(always)]
            || {
                let mut groups = blocks.chunks_exact_mut(BLOCKS * BLOCK_LEN);
                for group in &mut groups {
                    self.rounds(keys, shuffles, group);
                }
                for block in groups.into_remainder().chunks_exact_mut(BLOCK_LEN) {
                    self.rounds(keys, shuffles, block);
                }
            },
        );
    }
}

impl<I: Isa, const BLOCKS: usize> BlockCipher for Paper<I, BLOCKS> {
    fn block_len(&self) -> usize {
        BLOCK_LEN
    }

    fn set_key(&mut self, key: &[u8]) -> Result<()> {
        let (isa, plain) = (self.isa, RoundKeys::new(key)?);
        let [forwards, backwards] = &mut self.keys;
        isa.enable(
            #[inline(always)]
            || {
                for step in 0..ROUNDS {
                    let (first, last) = (&plain.0[step], &plain.0[ROUNDS - 1 - step]);
                    forwards[step] = Self::arrange(isa, first, &ENCRYPTION.order[step % 4]);
                    backwards[step] = Self::arrange(isa, last, &DECRYPTION.order[step % 4]);
                }
            },
        );
        Ok(())
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        self.transform(&self.keys[0], &ENCRYPTION, blocks);
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        self.transform(&self.keys[1], &DECRYPTION, blocks);
    }
}

impl<I, const BLOCKS: usize> Drop for Paper<I, BLOCKS> {
    fn drop(&mut self) {
        wipe(self.keys.as_flattened_mut());
    }
}
