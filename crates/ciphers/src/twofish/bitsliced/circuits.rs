//! Twofish's parts as logic gates: an adder, the MDS matrix, and the permutations q0 and q1.
//!
//! The circuit for a q computes q(x) ⊕ q(0). That takes zero to zero, so it needs no lone NOT, and
//! the key that follows can absorb q(0) for free. In the same way, the circuit for a nibble table
//! t computes t(x ⊕ c) ⊕ t(c), where c is what reaches that table in q(0).
//!
//! Those eight have 13 or 14 gates each. They come from a search by simulated annealing, for few
//! gates, little depth, and few AND-NOTs, which some CPUs lack. They are not known to be the smallest.

use super::Slice;
use crate::twofish::constants::MDS_MODULUS;
use crate::unrolled;

/// Four bits of each block, lowest first.
type Nibble = [Slice; 4];

/// Eight bits of each block, lowest first.
pub type Byte = [Slice; 8];

#[inline(always)]
pub fn xor(a: Byte, b: Byte) -> Byte {
    unrolled!(bit in [0, 1, 2, 3, 4, 5, 6, 7] { a[bit] ^ b[bit] })
}

/// One bit of a sum.
#[inline(always)]
pub fn add(a: Slice, b: Slice, carry: &mut Slice) -> Slice {
    let sum = a ^ b ^ *carry;
    *carry = (a & b) | ((a ^ b) & *carry);
    sum
}

/// `y` divided by x in the MDS field, which takes three gates.
#[inline(always)]
fn over_x(y: Byte) -> Byte {
    unrolled!(bit in [1, 2, 3, 4, 5, 6, 7, 8] {
        let reduction = if (MDS_MODULUS >> bit) & 1 == 1 { y[0] } else { 0 };
        y.get(bit).unwrap_or(&0) ^ reduction
    })
}

/// The MDS matrix. Its entries 5B and EF are 1 + 1/x² and 1 + 1/x + 1/x², so each row is 5B times
/// the sum of all inputs, less 1/x² times one of them, plus 1/x times one or two.
#[inline(always)]
pub fn mds([y0, y1, y2, y3]: [Byte; 4]) -> [Byte; 4] {
    let (inner, outer) = (xor(y1, y2), xor(y0, y3));
    let sum = xor(inner, outer);
    let common = xor(sum, over_x(over_x(sum)));
    let terms = [(y0, y1), (y3, inner), (y2, outer), (y1, xor(y0, y2))];
    unrolled!(row in [0, 1, 2, 3] {
        let (under_01, under_ef) = terms[row];
        xor(common, over_x(xor(under_ef, over_x(under_01))))
    })
}

/// q0 or q1 of `x`, XORed with that q of zero.
#[inline(always)]
pub fn q(which: usize, [x0, x1, x2, x3, x4, x5, x6, x7]: Byte) -> Byte {
    let (a, b) = mix([x4, x5, x6, x7], [x0, x1, x2, x3]);
    let ([y0, y1, y2, y3], [y4, y5, y6, y7]) = if which == 0 {
        let (a, b) = mix(q0_t0(a), q0_t1(b));
        (q0_t2(a), q0_t3(b))
    } else {
        let (a, b) = mix(q1_t0(a), q1_t1(b));
        (q1_t2(a), q1_t3(b))
    };
    [y0, y1, y2, y3, y4, y5, y6, y7]
}

/// The linear step before each pair of nibble tables.
#[inline(always)]
fn mix([a0, a1, a2, a3]: Nibble, [b0, b1, b2, b3]: Nibble) -> (Nibble, Nibble) {
    ([a0 ^ b0, a1 ^ b1, a2 ^ b2, a3 ^ b3], [a0 ^ b1, a1 ^ b2, a2 ^ b3, a3 ^ (a0 ^ b0)])
}

#[inline(always)]
fn q0_t0([x0, x1, x2, x3]: Nibble) -> Nibble {
    let a = x3 & x1;
    let b = a | x0;
    let c = x2 ^ b;
    let d = x1 ^ x0;
    let e = c ^ d;
    let f = (c ^ x3) | x1;
    let g = f & b;
    let h = e & g;
    let i = e ^ a;
    [h ^ d, g ^ (i | c), i, h ^ f]
}

#[inline(always)]
fn q0_t1([x0, x1, x2, x3]: Nibble) -> Nibble {
    let a = x0 | x2;
    let b = x1 ^ x2;
    let c = x1 ^ x0;
    let d = (x3 & a) ^ (b & !c);
    let e = d ^ x1;
    let f = x0 & !b;
    let g = f | d;
    [e ^ x3, g, (g | c) ^ f, (g & !e) ^ a]
}

#[inline(always)]
fn q0_t2([x0, x1, x2, x3]: Nibble) -> Nibble {
    let a = x3 | x1;
    let b = a ^ x2;
    let c = x3 ^ x1;
    let d = a ^ x0;
    let e = (b & c) ^ d;
    let f = e ^ x1;
    let g = e & x3;
    [f ^ g, (e & b) ^ c, g ^ b, x2 ^ (f | d)]
}

#[inline(always)]
fn q0_t3([x0, x1, x2, x3]: Nibble) -> Nibble {
    let a = x3 ^ x2;
    let b = (x0 & !a) ^ x1;
    let c = (b & x3) ^ x0;
    let d = x2 ^ b;
    let e = a ^ (b | x2);
    let f = (e & c) ^ d;
    [(c & d) ^ b, f ^ c, e, f]
}

#[inline(always)]
fn q1_t0([x0, x1, x2, x3]: Nibble) -> Nibble {
    let a = (x2 & !x3) | x0;
    let b = x2 ^ a;
    let c = x3 & x1;
    let d = a ^ x1;
    let e = c | (d ^ x3);
    let f = b ^ e;
    let g = f & d;
    [f, c | b, (g & e) ^ x1, (c | g) ^ x0]
}

#[inline(always)]
fn q1_t1([x0, x1, x2, x3]: Nibble) -> Nibble {
    let a = x2 ^ x0;
    let b = x3 ^ x1;
    let c = (b & a) ^ x1;
    let d = x0 & !c;
    let e = (x3 & (a ^ x1)) ^ d;
    let f = (e | x2) ^ b;
    [f, (f | d) ^ x2, f ^ c, e]
}

#[inline(always)]
fn q1_t2([x0, x1, x2, x3]: Nibble) -> Nibble {
    let a = (x3 & x1) ^ x0;
    let b = a ^ x1;
    let c = (x2 & x1) ^ x3;
    let d = c & !a;
    let e = d ^ x2;
    let f = e ^ (a & b) ^ c;
    [a ^ (b | e), f, e, b ^ (f | d)]
}

#[inline(always)]
fn q1_t3([x0, x1, x2, x3]: Nibble) -> Nibble {
    let a = x3 ^ x2;
    let b = x0 ^ x2;
    let c = b & x3;
    let d = c ^ x1;
    let e = x3 ^ (a | d);
    let f = (e | x0) ^ d;
    let g = c | f;
    let h = g & x3;
    [e, g ^ b ^ (h | a), h ^ x2, f]
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use super::*;
    use crate::twofish::constants::Q;

    #[test]
    fn the_circuits_give_the_tables_for_every_byte() {
        let sliced = |x: u8| from_fn(|bit| Slice::from((x >> bit) & 1).wrapping_neg());
        for (which, table) in Q.iter().enumerate() {
            for (x, y) in (0..=255).zip(table) {
                assert_eq!(q(which, sliced(x)), sliced(y ^ table[0]), "q{which} of {x}");
            }
        }
    }
}
