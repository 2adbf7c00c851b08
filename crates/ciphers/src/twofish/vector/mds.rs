//! The MDS matrix on byte planes, in as few instructions as each instruction set allows.
//!
//! Times x², the matrix's entries 01, 5B and EF are x², x² + 1 and x² + x + 1. So the S-boxes
//! divide their outputs by x², which costs them nothing, and only doublings are left.

use crate::simd::{Isa, Vector};
use crate::twofish::constants::MDS_MODULUS;

/// 1/x² in the MDS field.
pub const OVER_X_SQUARED: u8 = 0x5A;

/// The input for which [`by_doublings`] gives zero. Added to any input, it cancels the constants
/// that the doublings bring in.
const OFFSETS: [u8; 4] = [0xA3, 0x46, 0xA3, 0xE5];

/// Readies planes that have been divided by x² for [`mds`].
#[inline(always)]
pub fn offset<V: Vector>(mut y: [V; 4]) -> [V; 4] {
    if by_products(y).is_none() {
        for (y, offset) in y.iter_mut().zip(OFFSETS) {
            *y = *y ^ y.isa().splat(offset);
        }
    }
    y
}

/// The matrix times planes that have been through [`offset`].
#[inline(always)]
pub fn mds<V: Vector>(y: [V; 4]) -> [V; 4] {
    match by_products(y) {
        Some(z) => z,
        None => by_doublings(y),
    }
}

/// Each row is a common term, one input, and x times one or two others. No product waits for another.
#[inline(always)]
fn by_products<V: Vector>([y0, y1, y2, y3]: [V; 4]) -> Option<[V; 4]> {
    const X: u8 = 0b10;
    const X_SQUARED_PLUS_1: u8 = 0b101;
    let (inner, outer) = (y1 ^ y2, y0 ^ y3);
    let common = (inner ^ outer).product::<X_SQUARED_PLUS_1, MDS_MODULUS>()?;
    Some([
        common ^ (y0 ^ y1.product::<X, MDS_MODULUS>()?),
        common ^ (y3 ^ inner.product::<X, MDS_MODULUS>()?),
        common ^ (y2 ^ outer.product::<X, MDS_MODULUS>()?),
        common ^ (y1 ^ (y0 ^ y2).product::<X, MDS_MODULUS>()?),
    ])
}

/// The last row, then each row from the one below. Neighbouring rows differ by one doubling, and
/// the last row reuses a difference, so there are four doublings and thirteen XORs in all.
#[inline(always)]
fn by_doublings<V: Vector>([y0, y1, y2, y3]: [V; 4]) -> [V; 4] {
    let (inner, outer, upper) = (y1 ^ y2, y0 ^ y3, y2 ^ y3);
    let z1_plus_z2 = (inner ^ outer).double::<MDS_MODULUS>() ^ upper;
    let z3 = (z1_plus_z2 ^ outer).double::<MDS_MODULUS>() ^ (y0 ^ upper);
    let z2 = z3 ^ (upper.double::<MDS_MODULUS>() ^ inner);
    let z1 = z2 ^ z1_plus_z2;
    let z0 = z1 ^ (y2.double::<MDS_MODULUS>() ^ outer);
    [z0, z1, z2, z3]
}
