//! The key schedule of the vector kernels, in constant time.
//!
//! An S-box is the 256 bytes sent down one lane of h, and the subkeys are the bytes 0 to 39 sent
//! down all four, so both are made a register at a time.
//!
//! Every lane ends with a division by x², which makes the MDS matrix cheap: see [`mds`].

use super::SUBKEY_PAIRS;
use super::constants::{MDS_MODULUS, Q, Q_BEFORE, Q_LAST, T, mix, multiply};
use super::key::{KeyLists, List, subkey_pair};
use super::keying::Subkeys;
use crate::simd::{Aligned, ByteTable, Isa, MAX_VECTOR_LEN, Row, Vector};
use crate::wipe::wipe;

/// 1/x² in the MDS field.
const OVER_X_SQUARED: u8 = 0x5A;

static PLAIN_Q: [Permutation; 2] = [Permutation::new(0, 1), Permutation::new(1, 1)];
static SCALED_Q: [Permutation; 2] =
    [Permutation::new(0, OVER_X_SQUARED), Permutation::new(1, OVER_X_SQUARED)];

pub struct VectorSchedule {
    /// Each divided by x², and prepared for [`Vector::look_up`].
    pub s_boxes: [ByteTable; 4],
    pub subkeys: Subkeys,
}

/// The MDS matrix on byte planes that have been divided by x².
///
/// Times x², its entries 01, 5B and EF are x², x² + 1 and x² + x + 1. The terms in x² are then the
/// same for every row, and five multiplications by x are all that is left.
#[inline(always)]
pub fn mds<V: Vector>([y0, y1, y2, y3]: [V; 4]) -> [V; 4] {
    let (inner, outer) = (y1 ^ y2, y0 ^ y3);
    let x_inner = inner.times_x::<MDS_MODULUS>();
    let x_outer = outer.times_x::<MDS_MODULUS>();
    let common = inner ^ outer ^ (x_inner ^ x_outer).times_x::<MDS_MODULUS>();
    [
        common ^ (y0 ^ y1.times_x::<MDS_MODULUS>()),
        common ^ (y3 ^ x_inner),
        common ^ (y2 ^ x_outer),
        common ^ (y1 ^ (y0 ^ y2).times_x::<MDS_MODULUS>()),
    ]
}

/// A q followed by a multiplication, as one table and as the nibble tables that define it.
struct Permutation {
    whole: ByteTable,
    /// What the high and the low nibble add to the second output of the first mix.
    first_mix: [Row; 2],
    /// For each output of the second mix, what the nibbles add to it through t0 and t1.
    second_mix: [[Row; 2]; 2],
    /// What the nibbles add to the result through t2 and t3.
    output: [Row; 2],
}

impl Permutation {
    const fn new(which: usize, factor: u8) -> Self {
        let [t0, t1, t2, t3] = &T[which];
        let rows = [[0; 16]; 2];
        let mut q =
            Self { whole: Aligned([0; 256]), first_mix: rows, second_mix: [rows; 2], output: rows };
        let mut x = 0;
        while x < 256 {
            q.whole.0[x] = multiply(Q[which][x], factor, MDS_MODULUS);
            x += 1;
        }
        let mut n = 0;
        while n < 16 {
            q.first_mix[0][n] = mix(n as u8, 0).1;
            q.first_mix[1][n] = mix(0, n as u8).1;
            (q.second_mix[0][0][n], q.second_mix[1][0][n]) = mix(t0[n], 0);
            (q.second_mix[0][1][n], q.second_mix[1][1][n]) = mix(0, t1[n]);
            q.output[0][n] = multiply(t2[n], factor, MDS_MODULUS);
            q.output[1][n] = multiply(t3[n] << 4, factor, MDS_MODULUS);
            n += 1;
        }
        q
    }

    /// Eight shuffles by nibbles, against sixteen for a look-up by rows.
    #[inline(always)]
    fn apply<V: Vector>(&self, x: V) -> V {
        #[inline(always)]
        fn sum<V: Vector>([for_a, for_b]: &[Row; 2], a: V, b: V) -> V {
            a.isa().splat_row(for_a).shuffle(a) ^ a.isa().splat_row(for_b).shuffle(b)
        }
        if V::HAS_WIDE_LOOK_UP {
            return x.look_up(&self.whole);
        }
        let [a, b] = x.nibbles();
        let (a, b) = (a ^ b, sum(&self.first_mix, a, b));
        let (a, b) = (sum(&self.second_mix[0], a, b), sum(&self.second_mix[1], a, b));
        sum(&self.output, a, b)
    }
}

/// Fills `out` with lane `j` of h over the bytes 0, 1, 2 and so on, divided by x². Even bytes
/// meet the first list and odd bytes the second.
#[inline(always)]
fn lane<I: Isa>(isa: I, j: usize, [even, odd]: [&List; 2], out: &mut [u8]) {
    let len = usize::from(even.len);
    out.copy_from_slice(&Q[Q_BEFORE[len - 1][j]][..out.len()]);
    for i in (0..len).rev() {
        let (even, odd) = (even.words[i][j], odd.words[i][j]);
        let key = isa.splat_word(u32::from_le_bytes([even, odd, even, odd]));
        let q = if i == 0 { &SCALED_Q[Q_LAST[j]] } else { &PLAIN_Q[Q_BEFORE[i - 1][j]] };
        for bytes in out.chunks_exact_mut(I::Vector::LEN) {
            q.apply(isa.load(bytes) ^ key).store(bytes);
        }
    }
}

impl VectorSchedule {
    #[inline(always)]
    pub fn expand<I: Isa>(&mut self, isa: I, key: &KeyLists) {
        let used = (2 * SUBKEY_PAIRS).next_multiple_of(I::Vector::LEN);
        let mut planes = Aligned([[0; MAX_VECTOR_LEN]; 4]);
        for (j, plane) in planes.0.iter_mut().enumerate() {
            lane(isa, j, [&key.even, &key.odd], &mut plane[..used]);
        }
        for at in (0..used).step_by(I::Vector::LEN) {
            let mut y = [isa.splat(0); 4];
            for (y, plane) in y.iter_mut().zip(&planes.0) {
                *y = isa.load(&plane[at..]);
            }
            for (z, plane) in mds(y).iter().zip(&mut planes.0) {
                z.store(&mut plane[at..]);
            }
        }

        for (j, s_box) in self.s_boxes.iter_mut().enumerate() {
            lane(isa, j, [&key.s; 2], &mut s_box.0);
            I::Vector::prepare(s_box);
        }

        let [p0, p1, p2, p3] = &planes.0;
        let h = |n: usize| u32::from_le_bytes([p0[n], p1[n], p2[n], p3[n]]);
        for (i, pair) in self.subkeys.0.iter_mut().enumerate() {
            *pair = subkey_pair(h(2 * i), h(2 * i + 1));
        }
        wipe(planes.0.as_flattened_mut());
    }
}

impl Default for VectorSchedule {
    fn default() -> Self {
        Self { s_boxes: [Aligned([0; 256]); 4], subkeys: Subkeys::default() }
    }
}

impl Drop for VectorSchedule {
    fn drop(&mut self) {
        for s_box in &mut self.s_boxes {
            wipe(&mut s_box.0);
        }
    }
}
