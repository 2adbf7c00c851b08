//! The designers' shuffle method, for when there are only one or two blocks to work on.
//!
//! One register holds a block's eight S-box inputs and another the eight nibbles that they
//! modify. The two trade roles every round. Only the second is shuffled, to line up with the
//! first as it lies; the round keys are arranged to match, in a pattern that repeats every four
//! rounds. A block takes half a row, so a second one rides along for free.
//!
//! One thing differs from the paper. Each round waits for the one before, so the key is XORed in
//! a round early, as a [delta](RoundKey::delta). That leaves two instructions to wait for, not
//! three.

use core::hint::black_box;

use super::vector_schedule::{self, RoundKey, RoundKeyStore};
use super::wiring::every_round;
use super::{BLOCK_LEN, LAST_ROUND, ROUNDS, S};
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

impl Shuffles {
    /// The step whose target lies in `column` before it is lined up, after `done` rounds.
    const fn target_in(&self, done: usize, column: usize) -> u8 {
        self.order[done % 4][self.half[(done + 3) % 4][column] as usize]
    }
}

/// Arranges a round's delta like its targets: for encryption in the first half of a row, and for
/// decryption in the second. The round's number modulo four chooses the row.
static BOTH_ORDERS: [Row; 4] = {
    let mut rows = [[0; 16]; 4];
    let mut i = 0;
    while i < 4 * 8 {
        let (round, column) = (i / 8, i % 8);
        rows[round][column] = ENCRYPTION.target_in(round, column);
        rows[round][8 + column] = DECRYPTION.target_in(LAST_ROUND - round, column);
        i += 1;
    }
    rows
};

/// A key, as this method needs it.
#[derive(Clone)]
pub struct PaperKeys {
    /// The first round key and the last.
    ends: [Row; 2],
    /// Each round's delta, in [`BOTH_ORDERS`].
    deltas: [Row; ROUNDS],
}

/// `blocks` at the start of a row.
#[inline(always)]
fn load<I: Isa>(isa: I, blocks: &[u8]) -> I::Vector {
    let mut row = [0; 16];
    row[..blocks.len()].copy_from_slice(blocks);
    isa.splat_row(&row)
}

#[inline(always)]
fn store<V: Vector>(nibbles: [V; 2], blocks: &mut [u8]) {
    blocks.copy_from_slice(&first_row(V::from_nibbles(nibbles))[..blocks.len()]);
}

#[inline(always)]
fn first_row(vector: impl Vector) -> Row {
    let mut bytes = [0; MAX_VECTOR_LEN];
    vector.store(&mut bytes);
    bytes.as_chunks().0[0]
}

impl<V: Vector> RoundKeyStore<V> for PaperKeys {
    #[inline(always)]
    fn store(&mut self, round: usize, key: RoundKey<V>) {
        let order = key.delta.isa().splat_row(&BOTH_ORDERS[round % 4]);
        self.deltas[round] = first_row(key.delta.shuffle(order));
        if round == 0 || round == LAST_ROUND {
            self.ends[usize::from(round != 0)] = first_row(key.nibbles);
        }
    }
}

impl PaperKeys {
    /// All the rounds, on the even and the odd nibbles of `BLOCKS` blocks. The even ones come and
    /// go XORed with the key of the nearest round.
    #[inline(always)]
    fn rounds<V: Vector, const BLOCKS: usize, const DECRYPT: bool>(
        &self,
        [mut a, mut b]: [V; 2],
    ) -> [V; 2] {
        let isa = a.isa();
        let shuffles = if DECRYPT { &DECRYPTION } else { &ENCRYPTION };
        // The nibbles end in the fourth round's order, whose inverse is the second round's.
        let (s, back) = (isa.splat_row(&S), isa.splat_row(&shuffles.order[1]));
        every_round!(done {
            let deltas = &self.deltas[if DECRYPT { LAST_ROUND - done } else { done }];
            let delta = load(isa, &deltas[if DECRYPT { 8..16 } else { 0..8 }]);
            let delta = if BLOCKS == 2 { delta.zip::<8>(delta)[0] } else { delta };
            let half = isa.splat_row(&shuffles.half[(done + 3) % 4]);
            // The first round's targets come lined up.
            b = if done == 0 { b ^ delta.shuffle(half) } else { (b ^ delta).shuffle(half) };
            (a, b) = (b ^ s.shuffle(a), a);
        });
        // The last round does not swap the halves.
        [b.shuffle(back), a.shuffle(back)]
    }

    #[inline(always)]
    fn transform_group<I: Isa, const BLOCKS: usize, const DECRYPT: bool>(
        &self,
        isa: I,
        group: &mut [u8],
    ) {
        let [first, last] = if DECRYPT { [1, 0] } else { [0, 1] };
        let [even, odd] = load(isa, group).nibbles();
        let even = even ^ isa.splat_row(&self.ends[first]);
        let [even, odd] = self.rounds::<_, BLOCKS, DECRYPT>([even, odd]);
        store([even ^ isa.splat_row(&self.ends[last]), odd], group);
    }

    /// Encrypts or decrypts `blocks`, `BLOCKS` at a time.
    pub fn transform<I: Isa, const BLOCKS: usize, const DECRYPT: bool>(
        &self,
        isa: I,
        blocks: &mut [u8],
    ) {
        isa.enable(
            #[inline(always)]
            || {
                let mut groups = blocks.chunks_exact_mut(BLOCKS * BLOCK_LEN);
                for group in &mut groups {
                    // In sight of the keys, the compiler would copy them all to the stack first.
                    black_box(self).transform_group::<I, BLOCKS, DECRYPT>(isa, group);
                }
                if let Some(block) = groups.into_remainder().first_chunk_mut::<BLOCK_LEN>() {
                    self.transform_group::<I, 1, DECRYPT>(isa, block);
                }
            },
        );
    }

    /// Textbook CBC. The chain stays in registers, as nibbles.
    pub fn encrypt_cbc<I: Isa>(&self, isa: I, iv: &[u8; BLOCK_LEN], data: &mut [u8]) {
        isa.enable(
            #[inline(always)]
            || {
                let (first, last) = (isa.splat_row(&self.ends[0]), isa.splat_row(&self.ends[1]));
                let [mut a, mut b] = load(isa, iv).nibbles();
                a = a ^ last;
                for block in data.as_chunks_mut::<BLOCK_LEN>().0 {
                    let [even, odd] = load(isa, block).nibbles();
                    // These XORs need not wait for the block before.
                    let even = (even ^ first ^ last).pinned();
                    [a, b] = black_box(self).rounds::<_, 1, false>([a ^ even, b ^ odd]);
                    store([a ^ last, b], block);
                }
            },
        );
    }
}

impl Default for PaperKeys {
    fn default() -> Self {
        Self { ends: [[0; 16]; 2], deltas: [[0; 16]; ROUNDS] }
    }
}

impl Drop for PaperKeys {
    fn drop(&mut self) {
        wipe(&mut self.ends);
        wipe(&mut self.deltas);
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

struct Arrange<'a>(&'a mut PaperKeys, &'a [u8]);

impl PerIsa for Arrange<'_> {
    type Output = Result<(), KeyLengthError>;

    fn portable(self) -> Self::Output {
        unreachable!("`unkeyed` refuses the portable kernel");
    }

    fn vector<I: Isa>(self, isa: I) -> Self::Output {
        vector_schedule::expand(isa.narrow(), self.1, self.0)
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
        self.kernel.dispatch(Arrange(&mut self.keys, key))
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
