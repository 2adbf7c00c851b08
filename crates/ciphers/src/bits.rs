//! What the bitsliced forms of both ciphers share.

use core::array::from_fn;
use core::ops::{BitAnd, BitXor, Shl, Shr};

use crate::unrolled;

/// An integer that is a row of a matrix of bits.
pub trait Row:
    Copy
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    fn from_low_bits(bits: u64) -> Self;
}

impl Row for u32 {
    fn from_low_bits(bits: u64) -> Self {
        bits as Self
    }
}

impl Row for u64 {
    fn from_low_bits(bits: u64) -> Self {
        bits
    }
}

/// Transposes `N` square matrices of bits that lie side by side, by swapping ever smaller
/// off-diagonal squares.
pub fn transpose<T: Row, const N: usize, const BITS: usize>(rows: &mut [[T; N]; BITS]) {
    const { assert!(BITS == 8 * size_of::<T>()) };
    unrolled!(size in [32, 16, 8, 4, 2, 1] {
        // A size of `BITS` or more has no band.
        let low_columns = T::from_low_bits(u64::MAX / ((1 << size) + 1));
        for band in rows.chunks_exact_mut(2 * size) {
            let (upper, lower) = band.split_at_mut(size);
            for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
                let difference = ((*upper >> size) ^ *lower) & low_columns;
                (*upper, *lower) = (*upper ^ (difference << size), *lower ^ difference);
            }
        }
    });
}

/// The lowest `BITS` bits of `byte`, each as 0 or −1, which widens to a mask.
#[inline(always)]
pub fn masks<const BITS: usize>(byte: u8) -> [i8; BITS] {
    from_fn(|bit| (byte << (7 - bit)).cast_signed() >> 7)
}
