//! The key schedule of the vector kernels, in constant time.
//!
//! An S-box is the 256 bytes sent down one lane of h, and the subkeys are the bytes 0 to 39 sent
//! down all four, so both are made a register at a time.
//!
//! Every lane ends with a division by x², which makes the MDS matrix cheap: see [`mds`].

use super::SUBKEY_PAIRS;
use super::constants::{MDS_MODULUS, Q, Q_BEFORE, Q_LAST, T, mix, multiply};
use super::key::{KeyLists, List};
use crate::simd::{Aligned, ByteTable, Isa, MAX_VECTOR_LEN, Row, Vector};
use crate::wipe::wipe;

/// 1/x² in the MDS field.
const OVER_X_SQUARED: u8 = 0x5A;

static PLAIN_Q: [Permutation; 2] = [Permutation::new(0, 1), Permutation::new(1, 1)];
static SCALED_Q: [Permutation; 2] =
    [Permutation::new(0, OVER_X_SQUARED), Permutation::new(1, OVER_X_SQUARED)];

/// Word `i` is four bytes of `2i`.
static EVEN_INPUTS: ByteTable = {
    let mut bytes = [0; 256];
    let mut at = 0;
    while at < bytes.len() {
        bytes[at] = (at / 4 * 2) as u8;
        at += 1;
    }
    Aligned(bytes)
};

#[derive(Clone)]
pub struct VectorSchedule {
    /// Each divided by x², and prepared for [`Vector::look_up`].
    pub s_boxes: [ByteTable; 4],
    /// The first subkey of every pair, then the second, with room for a last whole vector.
    subkeys: [Aligned<[u8; 2 * MAX_VECTOR_LEN]>; 2],
}

/// The MDS matrix on byte planes that have been divided by x².
///
/// Times x², its entries 01, 5B and EF are x², x² + 1 and x² + x + 1. Each row is then a common
/// term, one input, and x times one or two others: five small multiplications in all.
#[inline(always)]
pub fn mds<V: Vector>([y0, y1, y2, y3]: [V; 4]) -> [V; 4] {
    const X: u8 = 0b10;
    const X_SQUARED_PLUS_1: u8 = 0b101;
    let (inner, outer) = (y1 ^ y2, y0 ^ y3);
    let common = (inner ^ outer).times::<X_SQUARED_PLUS_1, MDS_MODULUS>();
    [
        common ^ (y0 ^ y1.times::<X, MDS_MODULUS>()),
        common ^ (y3 ^ inner.times::<X, MDS_MODULUS>()),
        common ^ (y2 ^ outer.times::<X, MDS_MODULUS>()),
        common ^ (y1 ^ (y0 ^ y2).times::<X, MDS_MODULUS>()),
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

/// The q that starts lane `j`.
fn first_q(list: &List, j: usize) -> &'static Permutation {
    &PLAIN_Q[Q_BEFORE[usize::from(list.len) - 1][j]]
}

/// The four lanes of h after their first q's, divided by x².
#[inline(always)]
fn rest_of_lanes<V: Vector>(mut y: [V; 4], list: &List) -> [V; 4] {
    if list.len == 4 {
        y = step(y, list, 3);
    }
    if list.len >= 3 {
        y = step(y, list, 2);
    }
    step(step(y, list, 1), list, 0)
}

/// One step down every lane: a byte of key word `i`, then the next q.
#[inline(always)]
fn step<V: Vector>([a, b, c, d]: [V; 4], list: &List, i: usize) -> [V; 4] {
    #[inline(always)]
    fn lane<V: Vector>(y: V, list: &List, i: usize, j: usize) -> V {
        let q = if i == 0 { &SCALED_Q[Q_LAST[j]] } else { &PLAIN_Q[Q_BEFORE[i - 1][j]] };
        q.apply(y ^ y.isa().splat(list.words[i][j]))
    }
    [lane(a, list, i, 0), lane(b, list, i, 1), lane(c, list, i, 2), lane(d, list, i, 3)]
}

/// h of the subkey inputs `first`, `first + 2` and so on, each repeated in a word's four bytes.
#[inline(always)]
fn h_of_inputs<I: Isa>(isa: I, first: usize, list: &List) -> [I::Vector; 4] {
    let mut words = isa.load_array(&EVEN_INPUTS.0);
    for word in &mut words {
        *word = word.add_bytes(isa.splat(first as u8));
    }
    let mut y = I::Vector::to_planes(words);
    for (j, y) in y.iter_mut().enumerate() {
        *y = first_q(list, j).apply(*y);
    }
    I::Vector::from_planes(mds(rest_of_lanes(y, list)))
}

impl VectorSchedule {
    #[inline(always)]
    pub fn expand<I: Isa>(&mut self, isa: I, key: &KeyLists) {
        let len = I::Vector::LEN;
        for pair in (0..SUBKEY_PAIRS).step_by(len) {
            let from_even = h_of_inputs(isa, 2 * pair, &key.even);
            let from_odd = h_of_inputs(isa, 2 * pair + 1, &key.odd);
            for (i, (a, b)) in from_even.into_iter().zip(from_odd).enumerate() {
                let at = 4 * pair + i * len;
                if at < 4 * SUBKEY_PAIRS {
                    let b = b.rotate_words_left(8);
                    let first = a.add_words(b);
                    first.store(&mut self.subkeys[0].0[at..]);
                    first.add_words(b).rotate_words_left(9).store(&mut self.subkeys[1].0[at..]);
                }
            }
        }

        for at in (0..256).step_by(len) {
            let mut y = [isa.splat(0); 4];
            for (j, y) in y.iter_mut().enumerate() {
                *y = isa.load(&first_q(&key.s, j).whole.0[at..]);
            }
            for (entries, s_box) in rest_of_lanes(y, &key.s).iter().zip(&mut self.s_boxes) {
                entries.store(&mut s_box.0[at..]);
            }
        }
        for s_box in &mut self.s_boxes {
            I::Vector::prepare(s_box);
        }
    }

    /// `K[2i]` and `K[2i + 1]`.
    #[inline(always)]
    pub fn subkey_pair(&self, i: usize) -> [u32; 2] {
        let word = |half: usize| u32::from_le_bytes(self.subkeys[half].0.as_chunks().0[i]);
        [word(0), word(1)]
    }
}

impl Default for VectorSchedule {
    fn default() -> Self {
        Self { s_boxes: [Aligned([0; 256]); 4], subkeys: [Aligned([0; _]); 2] }
    }
}

impl Drop for VectorSchedule {
    fn drop(&mut self) {
        for s_box in &mut self.s_boxes {
            wipe(&mut s_box.0);
        }
        for half in &mut self.subkeys {
            wipe(&mut half.0);
        }
    }
}
