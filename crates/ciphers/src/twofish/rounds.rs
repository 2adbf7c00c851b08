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
const ROUND_PAIR: usize = 4;

/// The subkey pair of the `step`th round to be run. Decryption takes them backwards.
pub const fn round_pair<const DECRYPT: bool>(step: usize) -> usize {
    ROUND_PAIR + if DECRYPT { ROUNDS - 1 - step } else { step }
}

/// The rest of a round, once its two `g`s are known: what becomes of the other half.
#[inline(always)]
pub fn feistel<W: Word, const DECRYPT: bool>(
    [t0, t1]: [W; 2],
    [k0, k1]: [W; 2],
    [c, d]: [W; 2],
) -> [W; 2] {
    let sum = t0 + t1;
    let (f0, f1) = (sum + k0, sum + (t1 + k1));
    if DECRYPT { [c.rol(1) ^ f0, (d ^ f1).ror(1)] } else { [(c ^ f0).ror(1), d.rol(1) ^ f1] }
}

/// What the `step`th round makes of the `other` half.
#[inline(always)]
pub fn round<W: Word, const DECRYPT: bool>(
    key: &impl Schedule<W>,
    step: usize,
    [a, b]: [W; 2],
    other: [W; 2],
) -> [W; 2] {
    feistel::<W, DECRYPT>(key.g_pair(a, b), key.subkeys(round_pair::<DECRYPT>(step)), other)
}

#[inline(always)]
fn whiten<W: Word>(key: &impl Schedule<W>, [a, b, c, d]: [W; 4], pair: usize) -> [W; 4] {
    let ([k0, k1], [k2, k3]) = (key.subkeys(pair), key.subkeys(pair + 1));
    [a ^ k0, b ^ k1, c ^ k2, d ^ k3]
}

/// The whitening before the rounds.
#[inline(always)]
pub fn enter<W: Word, const DECRYPT: bool>(key: &impl Schedule<W>, block: [W; 4]) -> [W; 4] {
    whiten(key, block, if DECRYPT { OUTPUT_PAIR } else { INPUT_PAIR })
}

/// The rounds from `first_turn` on. A turn is two, so that the halves trade roles without moving.
#[inline(always)]
pub fn turns<W: Word, const DECRYPT: bool>(
    key: &impl Schedule<W>,
    [mut a, mut b, mut c, mut d]: [W; 4],
    first_turn: usize,
) -> [W; 4] {
    for turn in first_turn..ROUNDS / 2 {
        [c, d] = round::<W, DECRYPT>(key, 2 * turn, [a, b], [c, d]);
        [a, b] = round::<W, DECRYPT>(key, 2 * turn + 1, [c, d], [a, b]);
    }
    [a, b, c, d]
}

/// The exchange of the halves and the whitening after the rounds.
#[inline(always)]
pub fn leave<W: Word, const DECRYPT: bool>(key: &impl Schedule<W>, [a, b, c, d]: [W; 4]) -> [W; 4] {
    whiten(key, [c, d, a, b], if DECRYPT { INPUT_PAIR } else { OUTPUT_PAIR })
}

/// The whole cipher.
#[inline(always)]
pub fn transform<W: Word, const DECRYPT: bool>(key: &impl Schedule<W>, block: [W; 4]) -> [W; 4] {
    leave::<W, DECRYPT>(key, turns::<W, DECRYPT>(key, enter::<W, DECRYPT>(key, block), 0))
}
