//! The 36 rounds, once, for any way to hold the same nibble of many blocks.
//!
//! The nibbles never move. Each round looks up where the permutation would have put them, which
//! the compiler does ahead of time.

use super::{PI, ROUNDS};

/// The array of a block's values for each constant. An array whose indices are all constants
/// from the start can live in registers; one that a loop has walked stays in memory.
macro_rules! unrolled {
    ($name:ident in [$($value:literal),+] $body:block) => {
        [$({
            let $name: usize = $value;
            $body
        }),+]
    };
}
pub(super) use unrolled;

/// Eight permutations bring every nibble home.
const PERIOD: usize = 8;

/// After `n` permutations, position `i` holds the nibble that started at `ORIGIN[n][i]`.
const ORIGIN: [[usize; 16]; PERIOD] = {
    let mut origin = [[0; 16]; PERIOD];
    let mut nibble = 0;
    while nibble < 16 {
        let (mut position, mut n) = (nibble, 0);
        while n < PERIOD {
            origin[n][position] = nibble;
            (position, n) = (PI[position], n + 1);
        }
        nibble += 1;
    }
    origin
};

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

/// Decryption permutes backwards.
const fn origin<const DECRYPT: bool>(permutations: usize) -> &'static [usize; 16] {
    let n = permutations % PERIOD;
    &ORIGIN[if DECRYPT { (PERIOD - n) % PERIOD } else { n }]
}

#[inline(always)]
fn round<K: Schedule, const DECRYPT: bool>(
    key: &K,
    turn: usize,
    phase: usize,
    x: &mut [K::Nibbles; 16],
) {
    let step = PERIOD * turn + phase;
    let round = if DECRYPT { ROUNDS - 1 - step } else { step };
    let origin = origin::<DECRYPT>(phase);
    // Any order is right. With sixteen registers, this one measured best in both directions.
    unrolled!(j in [7, 6, 5, 4, 3, 2, 1, 0] {
        let (source, target) = (origin[2 * j], origin[2 * j + 1]);
        x[target] = key.feistel(round, j, x[source], x[target]);
    });
}

#[inline(always)]
pub fn transform<K: Schedule, const DECRYPT: bool>(
    key: &K,
    mut x: [K::Nibbles; 16],
) -> [K::Nibbles; 16] {
    for turn in 0..ROUNDS / PERIOD {
        unrolled!(phase in [0, 1, 2, 3, 4, 5, 6, 7] {
            round::<K, DECRYPT>(key, turn, phase, &mut x)
        });
    }
    unrolled!(phase in [0, 1, 2, 3] { round::<K, DECRYPT>(key, ROUNDS / PERIOD, phase, &mut x) });
    // The last round has no permutation.
    let origin = origin::<DECRYPT>(ROUNDS - 1);
    unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] { x[origin[i]] })
}
