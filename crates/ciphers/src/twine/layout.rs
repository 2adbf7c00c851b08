//! Between blocks as they lie in memory and a register for each of their nibbles.

use super::wiring::every_nibble;
use crate::simd::{MAX_VECTOR_LEN, Vector};
use crate::unrolled;

/// A perfect shuffle of the 128 bytes in each row of eight registers, which rotates the seven
/// bits of a byte's position left. Four take (block, byte) to (byte, block), and three more back.
#[inline(always)]
fn riffle<V: Vector>(v: [V; 8]) -> [V; 8] {
    let ([a, b], [c, d]) = (v[0].zip::<1>(v[4]), v[1].zip::<1>(v[5]));
    let ([e, f], [g, h]) = (v[2].zip::<1>(v[6]), v[3].zip::<1>(v[7]));
    [a, b, c, d, e, f, g, h]
}

/// From a batch as it lies in memory to a register for each nibble.
#[inline(always)]
pub fn to_nibbles<V: Vector>(blocks: [V; 8]) -> [V; 16] {
    let bytes = riffle(riffle(riffle(riffle(blocks))));
    every_nibble!(i { bytes[i / 2].nibbles()[i % 2] })
}

/// The inverse of [`to_nibbles`].
#[inline(always)]
pub fn to_blocks<V: Vector>(x: [V; 16]) -> [V; 8] {
    let bytes =
        unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] { V::from_nibbles([x[2 * i], x[2 * i + 1]]) });
    riffle(riffle(riffle(bytes)))
}

/// Which block of the batch [`to_nibbles`] puts in each byte of a register of `len` bytes.
pub const fn block_numbers(len: usize) -> [u8; MAX_VECTOR_LEN] {
    let mut numbers = [0; _];
    let mut byte = 0;
    while byte < len {
        // A row gets the two blocks in the same row of each of the eight vectors.
        let (row, vector, block) = (byte / 16, byte % 16 / 2, byte % 2);
        numbers[byte] = (vector * len / 8 + 2 * row + block) as u8;
        byte += 1;
    }
    numbers
}
