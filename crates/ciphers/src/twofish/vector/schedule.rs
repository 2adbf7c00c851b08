//! The key schedule of the vector kernels, in constant time.
//!
//! An S-box is the 256 bytes sent down one lane of h, and the subkeys are the bytes 0 to 39 sent
//! down all four, so both are made a register at a time.

use super::mds::{OVER_X_SQUARED, mds, offset};
use super::words::{Words, finish_g, to_planes};
use crate::simd::{Aligned, ByteTable, Isa, MAX_VECTOR_LEN, Row, Table, Vector};
use crate::twofish::SUBKEY_PAIRS;
use crate::twofish::constants::{MDS_MODULUS, Q, Q_BEFORE, Q_LAST, T, mix, multiply};
use crate::twofish::key::{KeyLists, List};
use crate::twofish::rounds::Schedule;
use crate::wipe::wipe;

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
pub struct VectorSchedule<I: Isa> {
    pub isa: I,
    /// Their outputs are ready for [`mds`].
    pub s_boxes: [Table<I::Vector>; 4],
    /// The first subkey of every pair, then the second, with room for a last whole vector.
    subkeys: [Aligned<[u8; 2 * MAX_VECTOR_LEN]>; 2],
}

/// A q followed by a multiplication, as one table and as the nibble tables that define it.
///
/// A mix takes `a` and `b` to `a ^ b` and `ror(b ^ spread(a))`. That rotation is left to the table
/// that comes next.
struct Permutation {
    whole: ByteTable,
    /// `spread` itself.
    spread: Row,
    t0: Row,
    spread_t0: Row,
    t1: Row,
    /// What the nibbles add to the result through t2 and t3.
    output: [Row; 2],
}

impl Permutation {
    const fn new(which: usize, factor: u8) -> Self {
        const fn spread(a: u8) -> u8 {
            let rotated = mix(a, 0).1;
            ((rotated << 1) | (rotated >> 3)) & 0xF
        }
        let [t0, t1, t2, t3] = &T[which];
        let row = [0; 16];
        let mut q = Self {
            whole: Aligned([0; 256]),
            spread: row,
            t0: *t0,
            spread_t0: row,
            t1: row,
            output: [row; 2],
        };
        let mut x = 0;
        while x < 256 {
            q.whole.0[x] = multiply(Q[which][x], factor, MDS_MODULUS);
            x += 1;
        }
        let mut n = 0;
        while n < 16 {
            let rotated = mix(0, n as u8).1 as usize;
            (q.spread[n], q.spread_t0[n], q.t1[n]) = (spread(n as u8), spread(t0[n]), t1[rotated]);
            q.output[0][n] = multiply(t2[n], factor, MDS_MODULUS);
            q.output[1][n] = multiply(t3[rotated] << 4, factor, MDS_MODULUS);
            n += 1;
        }
        q
    }

    /// Six shuffles by nibbles, against sixteen for a look-up by rows.
    #[inline(always)]
    fn apply<V: Vector>(&self, x: V) -> V {
        #[inline(always)]
        fn at<V: Vector>(table: &Row, nibbles: V) -> V {
            nibbles.isa().splat_row(table).shuffle(nibbles)
        }
        if V::HAS_WIDE_LOOK_UP {
            return x.look_up_row([&self.whole])[0];
        }
        let [a, b] = x.nibbles();
        let (a, b) = (a ^ b, at(&self.t1, b ^ at(&self.spread, a)));
        let (a, b) = (at(&self.t0, a) ^ b, b ^ at(&self.spread_t0, a));
        at(&self.output[0], a) ^ at(&self.output[1], b)
    }
}

/// Which q starts lane `j`.
fn first_q(list: &List, j: usize) -> usize {
    Q_BEFORE[usize::from(list.len) - 1][j]
}

/// The four lanes of h after their first q's, ready for [`mds`].
#[inline(always)]
fn rest_of_lanes<V: Vector>(mut y: [V; 4], list: &List) -> [V; 4] {
    if list.len == 4 {
        y = step(y, list, 3);
    }
    if list.len >= 3 {
        y = step(y, list, 2);
    }
    offset(step(step(y, list, 1), list, 0))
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
    // The four planes are equal, so each q is needed once.
    let [inputs, ..] = I::Vector::to_planes(words);
    let after_q = [PLAIN_Q[0].apply(inputs), PLAIN_Q[1].apply(inputs)];
    let mut y = [inputs; 4];
    for (j, y) in y.iter_mut().enumerate() {
        *y = after_q[first_q(list, j)];
    }
    I::Vector::from_planes(mds(rest_of_lanes(y, list)))
}

impl<I: Isa> VectorSchedule<I> {
    pub fn new(isa: I) -> Self {
        Self { isa, s_boxes: [(); 4].map(|()| Table::blank(isa)), subkeys: [Aligned([0; _]); 2] }
    }

    #[inline(always)]
    pub fn expand(&mut self, key: &KeyLists) {
        let (isa, len) = (self.isa, I::Vector::LEN);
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
                *y = isa.load(&PLAIN_Q[first_q(&key.s, j)].whole.0[at..]);
            }
            for (entries, s_box) in rest_of_lanes(y, &key.s).iter().zip(&mut self.s_boxes) {
                entries.store(&mut s_box.plain.0[at..]);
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

impl<V: Vector> Schedule<Words<V>> for VectorSchedule<V::Isa> {
    #[inline(always)]
    fn g_pair(&self, a: Words<V>, b: Words<V>) -> [Words<V>; 2] {
        let ([p0, p1, p2, p3], [s0, s1, s2, s3]) = (to_planes(a, b), &self.s_boxes);
        finish_g([
            V::look_up_pair(&p0, s0),
            V::look_up_pair(&p1, s1),
            V::look_up_pair(&p2, s2),
            V::look_up_pair(&p3, s3),
        ])
    }

    #[inline(always)]
    fn subkeys(&self, i: usize) -> [Words<V>; 2] {
        let [first, second] = self.subkey_pair(i);
        [Words([self.isa.splat_word(first); 4]), Words([self.isa.splat_word(second); 4])]
    }
}

impl<I: Isa> Drop for VectorSchedule<I> {
    fn drop(&mut self) {
        for half in &mut self.subkeys {
            wipe(&mut half.0);
        }
    }
}
