//! The designers' shuffle method, for when there are only one or two blocks to work on.
//!
//! One register holds a block's eight S-box inputs and another the eight nibbles that they
//! modify. The two trade roles every round. Only the second is shuffled, to line up with the
//! first as it lies; the round keys are arranged to match, in a pattern that repeats every four
//! rounds. A block takes half a row, so a second one rides along for free.

use super::schedule::RoundKeys;
use super::{BLOCK_LEN, ROUNDS, S};
use crate::BlockCipher;
use crate::KeyLengthError;
use crate::simd::{Isa, Kernel, MAX_VECTOR_LEN, PerIsa, Row, Vector};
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

/// The arranged round keys for encryption, then those for decryption.
#[derive(Clone)]
pub struct PaperKeys([[Row; ROUNDS]; 2]);

impl PaperKeys {
    #[inline(always)]
    fn arrange<I: Isa>(isa: I, key: &[u8; 8], order: &Row) -> Row {
        let key = Self::load(isa, key);
        Self::row(key.zip::<8>(key)[0].shuffle(isa.splat_row(order)))
    }

    #[inline(always)]
    fn load<I: Isa>(isa: I, bytes: &[u8]) -> I::Vector {
        let mut row = [0; 16];
        row[..bytes.len()].copy_from_slice(bytes);
        isa.splat_row(&row)
    }

    #[inline(always)]
    fn row(vector: impl Vector) -> Row {
        let mut bytes = [0; MAX_VECTOR_LEN];
        vector.store(&mut bytes);
        bytes.as_chunks().0[0]
    }

    #[inline(always)]
    fn rounds<I: Isa>(isa: I, keys: &[Row; ROUNDS], shuffles: &Shuffles, blocks: &mut [u8]) {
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

    pub fn transform<I: Isa, const BLOCKS: usize, const DECRYPT: bool>(
        &self,
        isa: I,
        blocks: &mut [u8],
    ) {
        let (keys, shuffles) =
            (&self.0[usize::from(DECRYPT)], if DECRYPT { &DECRYPTION } else { &ENCRYPTION });
        isa.enable(
            #[inline(always)]
            || {
                let mut groups = blocks.chunks_exact_mut(BLOCKS * BLOCK_LEN);
                for group in &mut groups {
                    Self::rounds(isa, keys, shuffles, group);
                }
                for block in groups.into_remainder().chunks_exact_mut(BLOCK_LEN) {
                    Self::rounds(isa, keys, shuffles, block);
                }
            },
        );
    }

    pub fn arrange_all<I: Isa>(&mut self, isa: I, plain: &RoundKeys) {
        let [forwards, backwards] = &mut self.0;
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
    }
}

impl Default for PaperKeys {
    fn default() -> Self {
        Self([[[0; 16]; ROUNDS]; 2])
    }
}

impl Drop for PaperKeys {
    fn drop(&mut self) {
        wipe(self.0.as_flattened_mut());
    }
}

/// The designers' shuffle method, on one or two `BLOCKS` at a time, in constant time.
#[derive(Clone)]
pub struct Paper<const BLOCKS: usize> {
    /// Never the portable one.
    kernel: Kernel,
    keys: PaperKeys,
}

impl<const BLOCKS: usize> Paper<BLOCKS> {
    /// The method with no key yet, if `kernel` has a byte shuffle: all but the portable one do.
    pub fn unkeyed(kernel: Kernel) -> Option<Self> {
        const { assert!(BLOCKS == 1 || BLOCKS == 2, "a register holds one block or two") };
        (kernel != Kernel::PORTABLE).then(|| Self { kernel, keys: PaperKeys::default() })
    }
}

struct Arrange<'a>(&'a mut PaperKeys, &'a RoundKeys);

impl PerIsa for Arrange<'_> {
    type Output = ();

    fn portable(self) {
        unreachable!("`unkeyed` refuses the portable kernel");
    }

    fn vector<I: Isa>(self, isa: I) {
        self.0.arrange_all(isa.narrow(), self.1);
    }
}

struct Transform<'a, const BLOCKS: usize, const DECRYPT: bool>(&'a PaperKeys, &'a mut [u8]);

impl<const BLOCKS: usize, const DECRYPT: bool> PerIsa for Transform<'_, BLOCKS, DECRYPT> {
    type Output = ();

    fn portable(self) {
        unreachable!("`unkeyed` refuses the portable kernel");
    }

    fn vector<I: Isa>(self, isa: I) {
        self.0.transform::<_, BLOCKS, DECRYPT>(isa.narrow(), self.1);
    }
}

impl<const BLOCKS: usize> BlockCipher for Paper<BLOCKS> {
    fn block_len(&self) -> usize {
        BLOCK_LEN
    }

    fn batch_len(&self) -> usize {
        BLOCKS * BLOCK_LEN
    }

    fn set_key(&mut self, key: &[u8]) -> Result<(), KeyLengthError> {
        self.kernel.dispatch(Arrange(&mut self.keys, &RoundKeys::new(key)?));
        Ok(())
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        self.kernel.dispatch(Transform::<BLOCKS, false>(&self.keys, blocks));
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        self.kernel.dispatch(Transform::<BLOCKS, true>(&self.keys, blocks));
    }

    fn state_len(&self) -> usize {
        size_of::<PaperKeys>()
    }
}
