//! Many blocks at once, bitsliced: an integer holds the same bit of every block of a batch.
//!
//! Everything is then gates. The S-boxes are [`circuits`](super::circuits), additions ripple their
//! carries, and a rotation only moves integers.
//!
//! `N` batches lie side by side, and each stage is a loop over their columns. The stages are
//! functions of their own, so that the compiler sees short loops that it can turn into vector code.

use core::array::from_fn;

use super::circuits::{Byte, add, mds, q, xor};
use super::{BATCH_BLOCKS, BATCH_LEN, Slice};
use crate::bits::{masks, transpose};
use crate::twofish::constants::{Q, Q_BEFORE, Q_LAST};
use crate::twofish::key::List;
use crate::twofish::lanes::Subkeys;
use crate::twofish::rounds::{INPUT_PAIR, OUTPUT_PAIR, round_pair};
use crate::twofish::{BLOCK_LEN, ROUNDS, SUBKEY_PAIRS};
use crate::unrolled;
use crate::wipe::wipe;

const SLICE_LEN: usize = size_of::<Slice>();

/// A word of each block of `N` batches, as `[bit][batch]`, lowest bit first.
type Word<const N: usize> = [[Slice; N]; 32];

/// The two words that a round reads, or the two that it changes.
type Half<const N: usize> = [Word<N>; 2];

/// The words of a round's two `g`s, as `[bit][word][batch]`. They pass the same gates, so each word
/// of each batch is just another column.
type Pair<const N: usize> = [[[Slice; N]; 2]; 32];

/// A byte of a [`Pair`].
type Lane<const N: usize> = [[[Slice; N]; 2]; 8];

/// A key with each of its bits as a mask.
#[derive(Clone, Default)]
pub struct BatchSchedule {
    /// The bytes of S, as `[word][lane]`. Each includes the q(0) that its circuit leaves out.
    s: [[Byte; 4]; 4],
    s_len: usize,
    subkeys: [[[i8; 32]; 2]; SUBKEY_PAIRS],
}

/// Widens a mask.
#[inline(always)]
fn spread(mask: i8) -> Slice {
    mask as Slice
}

impl BatchSchedule {
    pub fn expand(&mut self, s: &List, subkeys: &Subkeys) {
        for ((sliced, word), qs) in self.s.iter_mut().zip(&s.words).zip(Q_BEFORE) {
            *sliced = from_fn(|lane| masks(word[lane] ^ Q[qs[lane]][0]).map(spread));
        }
        self.s_len = s.as_slice().len();
        let all_masks = self.subkeys.as_flattened_mut();
        for (subkey_masks, subkey) in all_masks.iter_mut().zip(subkeys.0.as_flattened()) {
            subkey_masks.copy_from_slice(subkey.to_le_bytes().map(masks::<8>).as_flattened());
        }
    }

    /// `g(a)` and `g(rol(b, 8))`.
    #[inline(always)]
    fn g_pair<const N: usize>(&self, [a, b]: &Half<N>, g: &mut Pair<N>) {
        for (bit, words) in g.iter_mut().enumerate() {
            *words = [a[bit], b[(bit + 24) % 32]];
        }
        for (qs, key) in Q_BEFORE.iter().zip(&self.s).take(self.s_len).rev() {
            step(qs, key, g);
        }
        step(&Q_LAST, &LAST_OFFSETS, g);
        multiply_by_mds(g);
    }

    /// The `number`th round to be run, which changes the `other` half. It works in `g`.
    #[inline(never)]
    fn round<const N: usize, const DECRYPT: bool>(
        &self,
        number: usize,
        half: &Half<N>,
        other: &mut Half<N>,
        g: &mut Pair<N>,
    ) {
        self.g_pair(half, g);
        feistel::<N, DECRYPT>(g, &self.subkeys[round_pair::<DECRYPT>(number)], other);
    }

    /// XORs in the subkeys of `pair` and of the next.
    fn whiten<const N: usize>(&self, state: &mut [Half<N>; 2], pair: usize) {
        let masks = self.subkeys[pair..][..2].as_flattened().as_flattened();
        for (bit, &mask) in state.as_flattened_mut().as_flattened_mut().iter_mut().zip(masks) {
            *bit = bit.map(|slice| slice ^ spread(mask));
        }
    }

    /// Transforms `N` batches at a time.
    #[inline(never)]
    pub fn transform<const N: usize, const DECRYPT: bool>(&self, batches: &mut [u8]) {
        let (mut state, mut g) = ([[[[0; N]; 32]; 2]; 2], [[[0; N]; 2]; 32]);
        for group in batches.chunks_exact_mut(N * BATCH_LEN) {
            load(group, state.as_flattened_mut().as_flattened_mut());
            self.whiten(&mut state, if DECRYPT { OUTPUT_PAIR } else { INPUT_PAIR });
            let [first, second] = &mut state;
            for turn in 0..ROUNDS / 2 {
                self.round::<N, DECRYPT>(2 * turn, first, second, &mut g);
                self.round::<N, DECRYPT>(2 * turn + 1, second, first, &mut g);
            }
            core::mem::swap(first, second);
            self.whiten(&mut state, if DECRYPT { INPUT_PAIR } else { OUTPUT_PAIR });
            store(state.as_flattened_mut().as_flattened_mut(), group);
        }
    }
}

impl Drop for BatchSchedule {
    fn drop(&mut self) {
        wipe(&mut self.s);
        wipe(&mut self.subkeys);
    }
}

/// The q(0) that the circuit of each lane's last q leaves out.
static LAST_OFFSETS: [Byte; 4] = {
    let (mut offsets, mut i) = ([[0; 8]; 4], 0);
    while i < 4 * 8 {
        let (lane, bit) = (i / 8, i % 8);
        offsets[lane][bit] = (((Q[Q_LAST[lane]][0] >> bit) & 1) as Slice).wrapping_neg();
        i += 1;
    }
    offsets
};

#[inline(always)]
fn read<const N: usize>(lane: &Lane<N>, column: usize) -> Byte {
    unrolled!(bit in [0, 1, 2, 3, 4, 5, 6, 7] { lane[bit].as_flattened()[column] })
}

#[inline(always)]
fn write<const N: usize>(lane: &mut Lane<N>, column: usize, byte: Byte) {
    unrolled!(bit in [0, 1, 2, 3, 4, 5, 6, 7] { lane[bit].as_flattened_mut()[column] = byte[bit] });
}

/// One step down every lane: a q, then a key byte.
#[inline(never)]
fn step<const N: usize>(qs: &[usize; 4], key: &[Byte; 4], g: &mut Pair<N>) {
    #[inline(always)]
    fn in_lane<const N: usize>(which: usize, key: &Byte, lane: &mut Lane<N>) {
        for column in 0..2 * N {
            write(lane, column, xor(q(which, read(lane, column)), *key));
        }
    }
    for ((lane, which), key) in g.as_chunks_mut().0.iter_mut().zip(qs).zip(key) {
        match which {
            0 => in_lane(0, key, lane),
            _ => in_lane(1, key, lane),
        }
    }
}

#[inline(never)]
fn multiply_by_mds<const N: usize>(g: &mut Pair<N>) {
    let lanes = g.as_chunks_mut().0;
    for column in 0..2 * N {
        let z = mds(unrolled!(lane in [0, 1, 2, 3] { read(&lanes[lane], column) }));
        unrolled!(lane in [0, 1, 2, 3] { write(&mut lanes[lane], column, z[lane]) });
    }
}

/// The rest of a round, as in `rounds::feistel`. The four additions go up the bits together.
#[inline(always)]
fn feistel<const N: usize, const DECRYPT: bool>(
    g: &Pair<N>,
    [k0, k1]: &[[i8; 32]; 2],
    [c, d]: &mut Half<N>,
) {
    rol_1(if DECRYPT { c } else { d });
    let mut carries = [[0; N]; 4];
    for (bit, [t0, t1]) in g.iter().enumerate() {
        for batch in 0..N {
            let sum = add(t0[batch], t1[batch], &mut carries[0][batch]);
            let keyed = add(t1[batch], spread(k1[bit]), &mut carries[1][batch]);
            c[bit][batch] ^= add(sum, spread(k0[bit]), &mut carries[2][batch]);
            d[bit][batch] ^= add(sum, keyed, &mut carries[3][batch]);
        }
    }
    ror_1(if DECRYPT { d } else { c });
}

#[inline(always)]
fn rol_1<const N: usize>(word: &mut Word<N>) {
    let highest = word[31];
    word.copy_within(..31, 1);
    word[0] = highest;
}

#[inline(always)]
fn ror_1<const N: usize>(word: &mut Word<N>) {
    let lowest = word[0];
    word.copy_within(1.., 0);
    word[31] = lowest;
}

/// Slices the blocks of `group`, which go to the `N` batches in turn.
#[inline(never)]
fn load<const N: usize>(group: &[u8], bits: &mut [[Slice; N]]) {
    let blocks = group.as_chunks::<BLOCK_LEN>().0;
    for (i, square) in bits.as_chunks_mut::<BATCH_BLOCKS>().0.iter_mut().enumerate() {
        for (row, blocks) in square.iter_mut().zip(blocks.as_chunks::<N>().0) {
            *row = blocks.map(|block| Slice::from_le_bytes(block.as_chunks::<SLICE_LEN>().0[i]));
        }
        transpose(square);
    }
}

/// Undoes [`load`].
#[inline(never)]
fn store<const N: usize>(bits: &mut [[Slice; N]], group: &mut [u8]) {
    let blocks = group.as_chunks_mut::<BLOCK_LEN>().0;
    for (i, square) in bits.as_chunks_mut::<BATCH_BLOCKS>().0.iter_mut().enumerate() {
        transpose(square);
        for (block, slice) in blocks.iter_mut().zip(square.as_flattened()) {
            block.as_chunks_mut::<SLICE_LEN>().0[i] = slice.to_le_bytes();
        }
    }
}
