//! One block, and the subkeys: the eight lanes of two `h`s side by side.
//!
//! A 32-bit integer holds a nibble of all eight lanes, with a byte for each of the nibble's bits.
//! Its four rotations by whole bytes then bring every input bit of a nibble table to the place of
//! every output bit. So the table is one polynomial in those rotations. Each place has
//! coefficients of its own, which lets some lanes pass q0 while the others pass q1.

use crate::twofish::constants::{MDS_MODULUS, Q_BEFORE, Q_LAST, T};
use crate::twofish::field::over_x;
use crate::twofish::key::{KeyLists, List};
use crate::twofish::lanes::{Subkeys, subkey_pair_from};
use crate::twofish::rounds::Schedule;
use crate::twofish::scalar::Words;
use crate::wipe::wipe;

/// The low nibbles and the high nibbles of two words. Bit `i` of lane `j` of word `w` is bit
/// `8i + 4w + j`.
type Nibbles = [u32; 2];

/// A coefficient for each product of rotations. Bit `r` of its index stands for rotation `r`.
type Polynomial = [u32; 16];

/// The tables t0 to t3 of the q's before each key word, and then of the last q's.
static STEPS: [[Polynomial; 4]; 5] = {
    let [first, second, third, fourth] = Q_BEFORE;
    [tables(first), tables(second), tables(third), tables(fourth), tables(Q_LAST)]
};

/// The algebraic normal forms of the nibble tables, where lane `j` passes q number `qs[j]`.
const fn tables(qs: [usize; 4]) -> [Polynomial; 4] {
    let mut tables = [[0; 16]; 4];
    let mut i = 0;
    while i < 4 * 32 * 16 {
        let (table, place, rotations) = (i / (32 * 16), i / 16 % 32, i % 16);
        let (bit, lane) = (place / 8, place % 4);
        let input = ((rotations * 0x11) >> (4 - bit)) & 0xF;
        let output = (T[qs[lane]][table][input] as u32 >> bit) & 1;
        // A value counts towards the coefficient of every product that includes its inputs.
        let mut product = rotations;
        while product < 16 {
            tables[table][product] ^= output << place;
            product = (product + 1) | rotations;
        }
        i += 1;
    }
    tables
}

/// A nibble table. No permutation of four bits has a term of degree four, so the last
/// coefficient is zero.
#[inline(always)]
fn evaluate(c: &Polynomial, x0: u32) -> u32 {
    let [x1, x2, x3] = [x0.rotate_right(8), x0.rotate_right(16), x0.rotate_right(24)];
    let linear = |i: usize| c[i] ^ (c[i + 1] & x0);
    let quadratic = |i: usize| linear(i) ^ (linear(i + 2) & x1);
    let last = linear(12) ^ (c[14] & x1);
    (quadratic(0) ^ (quadratic(4) & x2)) ^ ((quadratic(8) & x3) ^ (last & (x2 & x3)))
}

/// Each lane's q.
#[inline(always)]
fn q([t0, t1, t2, t3]: &[Polynomial; 4], [low, high]: Nibbles) -> Nibbles {
    let mix = |a: u32, b: u32| (a ^ b, a ^ b.rotate_right(8) ^ (a << 24));
    let (a, b) = mix(high, low);
    let (a, b) = mix(evaluate(t0, a), evaluate(t1, b));
    [evaluate(t2, a), evaluate(t3, b)]
}

/// Turns two words into [`Nibbles`].
#[inline(always)]
fn to_nibbles(words: [u32; 2]) -> Nibbles {
    swap_nibbles(words).map(swap_bits_with_bytes)
}

#[inline(always)]
fn from_nibbles(nibbles: Nibbles) -> [u32; 2] {
    swap_nibbles(nibbles.map(swap_bits_with_bytes))
}

/// Trades the high nibbles of the first word for the low nibbles of the second.
#[inline(always)]
fn swap_nibbles([first, second]: [u32; 2]) -> [u32; 2] {
    let difference = ((first >> 4) ^ second) & 0x0F0F_0F0F;
    [first ^ (difference << 4), second ^ difference]
}

/// Transposes the 4 × 4 bits of the low nibbles, and those of the high ones.
#[inline(always)]
fn swap_bits_with_bytes(word: u32) -> u32 {
    let swap = |word: u32, distance: u32, mask: u32| {
        let difference = ((word >> distance) ^ word) & mask;
        word ^ difference ^ (difference << distance)
    };
    swap(swap(word, 7, 0x00AA_00AA), 14, 0x0000_CCCC)
}

/// The MDS matrix, by the same sums as [`circuits::mds`](super::circuits::mds), on all rows at once.
#[inline(always)]
fn mds(y: u32) -> u32 {
    let halves = y ^ y.rotate_left(16);
    let sum = halves ^ halves.rotate_left(8);
    let [y0, y1, y2, y3] = y.to_le_bytes();
    let under_01 = u32::from_le_bytes([y0, y3, y2, y1]);
    let under_ef = u32::from_le_bytes([y1, y1 ^ y2, y0 ^ y3, y0 ^ y2]);
    sum ^ over_x::<MDS_MODULUS>(under_ef ^ over_x::<MDS_MODULUS>(sum ^ under_01))
}

/// The second arguments of two `h`s.
#[derive(Clone, Default)]
struct Lists {
    words: [Nibbles; 4],
    len: usize,
}

impl Lists {
    fn set(&mut self, first: &List, second: &List) {
        for (i, nibbles) in self.words.iter_mut().enumerate() {
            *nibbles = to_nibbles([first.words[i], second.words[i]].map(u32::from_le_bytes));
        }
        self.len = first.as_slice().len();
    }

    /// `h` of each word, with its own list.
    fn h_pair(&self, words: [u32; 2]) -> [u32; 2] {
        let mut x = to_nibbles(words);
        for (tables, word) in STEPS.iter().zip(&self.words).take(self.len).rev() {
            let [low, high] = q(tables, x);
            x = [low ^ word[0], high ^ word[1]];
        }
        let [first, second] = from_nibbles(q(&STEPS[4], x));
        [mds(first), mds(second)]
    }
}

impl Drop for Lists {
    fn drop(&mut self) {
        wipe(&mut self.words);
    }
}

#[derive(Clone, Default)]
pub struct SingleSchedule {
    s: Lists,
    pub subkeys: Subkeys,
}

impl SingleSchedule {
    pub fn expand(&mut self, key: &KeyLists) {
        let mut lists = Lists::default();
        lists.set(&key.even, &key.odd);
        for (i, pair) in (0..).zip(&mut self.subkeys.0) {
            let [a, b] = lists.h_pair([[2 * i; 4], [2 * i + 1; 4]].map(u32::from_le_bytes));
            *pair = subkey_pair_from(a, b);
        }
        self.s.set(&key.s, &key.s);
    }
}

impl Schedule<Words<1>> for SingleSchedule {
    #[inline(always)]
    fn g_pair(&self, Words([a]): Words<1>, Words([b]): Words<1>) -> [Words<1>; 2] {
        self.s.h_pair([a, b.rotate_left(8)]).map(|g| Words([g]))
    }

    #[inline(always)]
    fn subkeys(&self, i: usize) -> [Words<1>; 2] {
        self.subkeys.0[i].map(|subkey| Words([subkey]))
    }
}
