//! The MDS matrix on byte planes, in as few instructions as each instruction set allows.
//!
//! Times x², the matrix's entries 01, 5B and EF are x², x² + 1 and x² + x + 1. So the S-boxes
//! divide their outputs by x², which costs them nothing, and only doublings are left.

use crate::simd::{Isa, NOTHING, Row, Vector};
use crate::twofish::constants::{MDS, MDS_MODULUS, multiply};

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

/// For each S-box, the shuffles that copy its two outputs to the rows of the matrix whose entry has
/// a given power of x. Eight bytes serve each power: x², then x, then 1.
const TERMS: [[Row; 2]; 4] = {
    let mut terms = [[[NOTHING; 16]; 2]; 4];
    let mut i = 0;
    while i < 3 * 4 * 4 {
        let (power, column, row) = (i / 16, i / 4 % 4, i % 4);
        if (multiply(MDS[row][column], 0b100, MDS_MODULUS) >> power) & 1 == 1 {
            let (bytes, at) = (terms[column].as_flattened_mut(), 8 * (2 - power) + row);
            // The second `g` takes its word rotated by a byte.
            (bytes[at], bytes[at + 4]) = (column as u8, 4 + (column as u8 + 3) % 4);
        }
        i += 1;
    }
    terms
};

/// Both `g`s of one block, in the first two words of each row, from what each S-box makes of the
/// bytes of two words there. The outputs have been through [`offset`].
#[inline(always)]
pub fn mds_in_row<V: Vector>(y: [V; 4]) -> V {
    let zero = y[0].isa().splat(0);
    // What zeros give cancels the offsets and the doublings' constants. It is known in advance.
    by_horner(y, by_horner(offset([zero; 4]), zero).pinned())
}

/// The matrix's terms in x², x and 1, and `constant`. All four rows go at once, so there are only
/// two doublings to wait for.
#[inline(always)]
fn by_horner<V: Vector>(y: [V; 4], constant: V) -> V {
    let isa = constant.isa();
    let (mut high_terms, mut times_1) = (isa.splat(0), constant);
    for (y, [high, low]) in y.iter().zip(&TERMS) {
        high_terms = high_terms ^ y.shuffle(isa.splat_row(high));
        times_1 = times_1 ^ y.shuffle(isa.splat_row(low));
    }
    let [_, times_x] = high_terms.zip::<8>(high_terms);
    (high_terms.double::<MDS_MODULUS>() ^ times_x).double::<MDS_MODULUS>() ^ times_1
}
