//! Which nibble feeds which, for kernels that hold the same nibble of many blocks together.
//!
//! Their nibbles never move. Each keeps the number of its place in the plaintext, and a round looks
//! up where the permutation would have put it, which the compiler does ahead of time.

use super::{PI, ROUNDS};

/// [`unrolled`](crate::unrolled) for the 36 rounds.
macro_rules! every_round {
    ($name:ident $body:block) => {
        $crate::unrolled!($name in [
            0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17,
            18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35
        ] $body)
    };
}
pub(super) use every_round;

/// [`unrolled`](crate::unrolled) for the 16 nibbles.
macro_rules! every_nibble {
    ($name:ident $body:block) => {
        $crate::unrolled!($name in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] $body)
    };
}
pub(super) use every_nibble;

/// Eight permutations bring every nibble home.
pub const PERIOD: usize = 8;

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

/// The source and the target in step `j` of `round`: `target ^= S[source ^ RK[round][j]]`.
///
/// Even nibbles are the sources in even rounds, and odd ones in odd rounds. A step undoes itself,
/// so decryption is the same rounds in reverse.
#[inline(always)]
pub const fn step(round: usize, j: usize) -> (usize, usize) {
    let origin = &ORIGIN[round % PERIOD];
    (origin[2 * j], origin[2 * j + 1])
}

/// The last round has no permutation.
const PERMUTATIONS: usize = (ROUNDS - 1) % PERIOD;

/// Puts the nibbles in the ciphertext's order.
#[inline(always)]
pub fn to_ciphertext<T: Copy>(x: [T; 16]) -> [T; 16] {
    every_nibble!(i { x[ORIGIN[PERMUTATIONS][i]] })
}

/// The inverse of [`to_ciphertext`].
#[inline(always)]
pub fn from_ciphertext<T: Copy>(x: [T; 16]) -> [T; 16] {
    every_nibble!(i { x[ORIGIN[PERIOD - PERMUTATIONS][i]] })
}
