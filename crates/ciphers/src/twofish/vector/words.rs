//! A batch of blocks in vector registers, and the parts of `g` that work on it.
//!
//! A batch has as many blocks as a register has bytes. Each of its four words fills four
//! registers, so additions and rotations are plain lane operations. For `g`, a word's registers are
//! sorted into byte planes. Every byte of a plane then wants the same S-box.

use core::ops::{Add, BitXor};

use super::mds::mds;
use crate::simd::{Isa, Vector};
use crate::twofish::rounds::Word;

/// One register of words.
#[derive(Clone, Copy)]
pub struct Lanes<V>(pub V);

impl<V: Vector> Add for Lanes<V> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.add_words(other.0))
    }
}

impl<V: Vector> BitXor for Lanes<V> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl<V: Vector> Word for Lanes<V> {
    #[inline(always)]
    fn rol(self, bits: u32) -> Self {
        Self(self.0.rotate_words_left(bits))
    }
}

/// The same word of every block in a batch.
#[derive(Clone, Copy)]
pub struct Words<V>(pub [V; 4]);

impl<V: Vector> Add for Words<V> {
    type Output = Self;

    #[inline(always)]
    fn add(self, Self([e, f, g, h]): Self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a.add_words(e), b.add_words(f), c.add_words(g), d.add_words(h)])
    }
}

impl<V: Vector> BitXor for Words<V> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, Self([e, f, g, h]): Self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a ^ e, b ^ f, c ^ g, d ^ h])
    }
}

impl<V: Vector> Word for Words<V> {
    #[inline(always)]
    fn rol(mut self, bits: u32) -> Self {
        for vector in &mut self.0 {
            *vector = vector.rotate_words_left(bits);
        }
        self
    }
}

/// The four words of the batch that `bytes` starts with.
#[inline(always)]
pub fn load<I: Isa>(isa: I, bytes: &[u8]) -> [Words<I::Vector>; 4] {
    let mut state = [Words([isa.splat(0); 4]); 4];
    for i in 0..4 {
        let words = I::Vector::transpose_words(isa.load_array(&bytes[4 * i * I::Vector::LEN..]));
        for (state, word) in state.iter_mut().zip(words) {
            state.0[i] = word;
        }
    }
    state
}

/// Which block of a batch [`load`] puts in each 32-bit `lane` of a word's four vectors.
pub const fn block_in_lane<V: Vector>(lane: usize) -> usize {
    let rows = V::LEN / 16;
    let (vector, row, column) = (lane / (4 * rows), lane / 4 % rows, lane % 4);
    (4 * vector + column) * rows + row
}

/// The inverse of [`load`].
#[inline(always)]
pub fn store<V: Vector>([a, b, c, d]: [Words<V>; 4], bytes: &mut [u8]) {
    for i in 0..4 {
        let blocks = V::transpose_words([a.0[i], b.0[i], c.0[i], d.0[i]]);
        V::store_array(blocks, &mut bytes[4 * i * V::LEN..]);
    }
}

/// [`store`], XORing the blocks with `input` on the way.
#[inline(always)]
pub fn store_xor<V: Vector>([a, b, c, d]: [Words<V>; 4], input: &[u8], output: &mut [u8]) {
    for i in 0..4 {
        let blocks = Words(V::transpose_words([a.0[i], b.0[i], c.0[i], d.0[i]]));
        let input = Words(a.0[0].isa().load_array(&input[4 * i * V::LEN..]));
        V::store_array((blocks ^ input).0, &mut output[4 * i * V::LEN..]);
    }
}

/// For each S-box, its plane of a round's first `g` and its plane of the second.
pub type Planes<V> = [[V; 2]; 4];

/// The planes of `a` and of `rol(b, 8)`.
#[inline(always)]
pub fn to_planes<V: Vector>(a: Words<V>, b: Words<V>) -> Planes<V> {
    let [a0, a1, a2, a3] = V::to_planes(a.0);
    // Rotating by a byte only renames the planes.
    let [b1, b2, b3, b0] = V::to_planes(b.0);
    [[a0, b0], [a1, b1], [a2, b2], [a3, b3]]
}

/// Both `g`s, from their S-boxes' outputs.
#[inline(always)]
pub fn finish_g<V: Vector>([[a0, b0], [a1, b1], [a2, b2], [a3, b3]]: Planes<V>) -> [Words<V>; 2] {
    [Words(V::from_planes(mds([a0, a1, a2, a3]))), Words(V::from_planes(mds([b0, b1, b2, b3])))]
}
