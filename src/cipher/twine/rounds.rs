//! The 36 rounds, once, for any way to hold the same nibble of many blocks.
//!
//! With each nibble position in a variable of its own, the permutation is only a renaming.

use super::{PI, ROUNDS};

/// What the rounds need of a key.
pub trait Schedule {
    type Nibbles: Copy;

    /// `target ^ S[source ^ RK[round][j]]`.
    fn feistel(
        &self,
        round: usize,
        j: usize,
        source: Self::Nibbles,
        target: Self::Nibbles,
    ) -> Self::Nibbles;
}

#[inline(always)]
fn round<K: Schedule, const DECRYPT: bool>(key: &K, step: usize, x: &mut [K::Nibbles; 16]) {
    let round = if DECRYPT { ROUNDS - 1 - step } else { step };
    for j in 0..8 {
        x[2 * j + 1] = key.feistel(round, j, x[2 * j], x[2 * j + 1]);
    }
    permute(x, DECRYPT);
}

#[inline(always)]
fn permute<N: Copy>(x: &mut [N; 16], backwards: bool) {
    let before = *x;
    for (from, &to) in PI.iter().enumerate() {
        if backwards {
            x[from] = before[to];
        } else {
            x[to] = before[from];
        }
    }
}

#[inline(always)]
pub fn transform<K: Schedule, const DECRYPT: bool>(key: &K, x: &mut [K::Nibbles; 16]) {
    // Renaming is free only in straight-line code: each turn of a loop has to move registers.
    macro_rules! rounds {
        ($first:expr; $($step:literal)+) => { $(round::<K, DECRYPT>(key, $first + $step, x);)+ };
    }
    rounds!(0; 0 1 2 3);
    // Eight permutations bring every nibble home, so this loop moves nothing either.
    for turn in 0..ROUNDS / 8 {
        rounds!(4 + 8 * turn; 0 1 2 3 4 5 6 7);
    }
    // The last round has no permutation.
    permute(x, !DECRYPT);
}
