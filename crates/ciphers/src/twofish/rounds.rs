//! The sixteen rounds, once, for any way to compute `g` and any number of blocks side by side.

use core::ops::{Add, BitXor};

use super::ROUNDS;

/// The same 32-bit word of one or more blocks. Addition wraps.
pub trait Word: Copy + Add<Output = Self> + BitXor<Output = Self> {
    fn rol(self, bits: u32) -> Self;

    #[inline(always)]
    fn ror(self, bits: u32) -> Self {
        self.rol(32 - bits)
    }
}

/// What the rounds need of a key.
pub trait Schedule<W: Word> {
    /// `g(a)` and `g(rol(b, 8))`.
    fn g_pair(&self, a: W, b: W) -> [W; 2];

    /// The subkeys `K[2i]` and `K[2i + 1]`.
    fn subkeys(&self, i: usize) -> [W; 2];
}

/// The subkey pairs where the input whitening, the output whitening and the rounds start.
pub const INPUT_PAIR: usize = 0;
pub const OUTPUT_PAIR: usize = 2;
pub const ROUND_PAIR: usize = 4;

#[inline(always)]
fn f<W: Word>(key: &impl Schedule<W>, a: W, b: W, round: usize) -> [W; 2] {
    let [t0, t1] = key.g_pair(a, b);
    let [k0, k1] = key.subkeys(ROUND_PAIR + round);
    let sum = t0 + t1;
    [sum + k0, sum + (t1 + k1)]
}

#[inline(always)]
fn whiten<W: Word>(key: &impl Schedule<W>, [a, b, c, d]: [W; 4], pair: usize) -> [W; 4] {
    let ([k0, k1], [k2, k3]) = (key.subkeys(pair), key.subkeys(pair + 1));
    [a ^ k0, b ^ k1, c ^ k2, d ^ k3]
}

/// Two rounds a turn, so that the halves trade roles without moving.
#[inline(always)]
pub fn encrypt<W: Word>(key: &impl Schedule<W>, block: [W; 4]) -> [W; 4] {
    let [mut a, mut b, mut c, mut d] = whiten(key, block, INPUT_PAIR);
    for turn in 0..ROUNDS / 2 {
        let [f0, f1] = f(key, a, b, 2 * turn);
        (c, d) = ((c ^ f0).ror(1), d.rol(1) ^ f1);
        let [f0, f1] = f(key, c, d, 2 * turn + 1);
        (a, b) = ((a ^ f0).ror(1), b.rol(1) ^ f1);
    }
    whiten(key, [c, d, a, b], OUTPUT_PAIR)
}

#[inline(always)]
pub fn decrypt<W: Word>(key: &impl Schedule<W>, block: [W; 4]) -> [W; 4] {
    let [mut a, mut b, mut c, mut d] = whiten(key, block, OUTPUT_PAIR);
    for turn in (0..ROUNDS / 2).rev() {
        let [f0, f1] = f(key, a, b, 2 * turn + 1);
        (c, d) = (c.rol(1) ^ f0, (d ^ f1).ror(1));
        let [f0, f1] = f(key, c, d, 2 * turn);
        (a, b) = (a.rol(1) ^ f0, (b ^ f1).ror(1));
    }
    whiten(key, [c, d, a, b], INPUT_PAIR)
}
