//! The rounds on a batch: as many blocks as a register has bytes, with a register for each nibble.
//!
//! A Feistel step is one shuffle and one XOR, because the key is folded into the S-boxes. Only odd
//! rounds need S-boxes of their own. Theirs also XOR into each even nibble the key that it will
//! meet next, so even rounds use the plain S-box, and half the loads are saved.

use super::vector_schedule::{RoundKey, RoundKeyStore};
use super::wiring::{self, PERIOD, every_nibble};
use super::{LAST_ROUND, ROUNDS, S};
use crate::simd::{Isa, Row, Vector};
use crate::unrolled;
use crate::wipe::wipe_with;

const IDENTITY: Row = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Rounds come in pairs: one with the plain S-box, and one with keyed ones.
const PAIRS: usize = ROUNDS / 2;

/// A key, as a batch needs it. One row of each vector would be smaller, but spreading it as it is
/// loaded takes a turn on AMD's shuffle units.
#[derive(Clone)]
pub struct BatchKeys<V: Vector> {
    /// The first round's key, which no earlier round can add.
    first: [V; 8],
    plain: V,
    /// `S[x ^ RK[round][j]] ^ delta[round][j]` at `[round / 2][j][x]`, for odd rounds.
    keyed: [[V; 8]; PAIRS],
}

impl<V: Vector> BatchKeys<V> {
    pub fn new(isa: V::Isa) -> Self {
        let zeros = [isa.splat(0); 8];
        Self { first: zeros, plain: isa.splat_row(&S), keyed: [zeros; PAIRS] }
    }

    /// XORs the first round's key into the even nibbles.
    #[inline(always)]
    pub fn whiten(&self, x: [V; 16]) -> [V; 16] {
        every_nibble!(i { if i.is_multiple_of(2) { x[i] ^ self.first[i / 2] } else { x[i] } })
    }

    /// The table for step `j` of `round`.
    #[inline(always)]
    pub fn s_box(&self, round: usize, j: usize) -> V {
        read(if round.is_multiple_of(2) { &self.plain } else { &self.keyed[round / 2][j] })
    }

    /// All the rounds but the first `SKIP`, which is even. `memory` is room to work in.
    ///
    /// The loop is one [`PERIOD`] long. Unrolled in full it is no faster, and it overflows the
    /// cache of decoded instructions when another thread shares the core.
    #[inline(always)]
    pub fn rounds<const DECRYPT: bool, const SKIP: usize>(
        &self,
        x: [V; 16],
        memory: &mut [V; 16],
    ) -> [V; 16] {
        let round = |done| if DECRYPT { LAST_ROUND - done } else { done };
        let mut state = State::<V, DECRYPT> { x, parked: [false; 16], memory };
        // Enter the loop with the same nibbles parked as when it comes round again.
        unrolled!(n in [0, 1, 2] { state.park(round(SKIP + PERIOD - 1) % PERIOD, n) });
        let mut pairs_done = SKIP / 2;
        'rounds: loop {
            unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] {
                let pair = pairs_done + i / 2;
                if i == (ROUNDS - SKIP) % PERIOD && pair >= PAIRS {
                    break 'rounds;
                }
                let keyed = &self.keyed[if DECRYPT { PAIRS - 1 - pair } else { pair }];
                state.round(&self.plain, keyed, round(SKIP + i) % PERIOD);
            });
            pairs_done += PERIOD / 2;
        }
        every_nibble!(i { state.take(i) })
    }
}

impl<V: Vector> RoundKeyStore<V> for BatchKeys<V> {
    #[inline(always)]
    fn store(&mut self, round: usize, key: RoundKey<V>) {
        let isa = self.plain.isa();
        if round == 0 {
            self.first = spread(key.nibbles);
        } else if round % 2 == 1 {
            let (nibbles, deltas) = (spread(key.nibbles), spread(key.delta));
            self.keyed[round / 2] = unrolled!(j in [0, 1, 2, 3, 4, 5, 6, 7] {
                self.plain.shuffle(isa.splat_row(&IDENTITY) ^ nibbles[j]) ^ deltas[j]
            });
        }
    }
}

impl<V: Vector> Drop for BatchKeys<V> {
    fn drop(&mut self) {
        let zero = self.plain.isa().splat(0);
        wipe_with(&mut self.first, zero);
        wipe_with(self.keyed.as_flattened_mut(), zero);
    }
}

/// A vector full of each of the first eight bytes of a row.
#[inline(always)]
fn spread<V: Vector>(bytes: V) -> [V; 8] {
    unrolled!(j in [0, 1, 2, 3, 4, 5, 6, 7] { bytes.shuffle(bytes.isa().splat(j as u8)) })
}

/// Loads a table. Where registers are short, it must not be loaded early or kept.
#[inline(always)]
fn read<V: Vector>(table: &V) -> V {
    if V::REGISTERS > 16 { *table } else { V::read_now(table) }
}

/// A step's result. Where registers are short, the steps must stay in the order that is written.
#[inline(always)]
pub fn in_order<V: Vector>(result: V) -> V {
    if V::REGISTERS > 16 { result } else { result.pinned() }
}

/// The sixteen nibbles. With only sixteen registers, a few are parked in memory to leave room for
/// the tables. Left to choose, the compiler spills more, and makes the next round wait for them.
///
/// A round parks its first sources. Their next use is late in the round after, as targets, by an
/// XOR that can read memory.
struct State<'a, V, const DECRYPT: bool> {
    x: [V; 16],
    /// Known at compile time.
    parked: [bool; 16],
    memory: &'a mut [V; 16],
}

impl<V: Vector, const DECRYPT: bool> State<'_, V, DECRYPT> {
    /// The order of a round's steps. Any is right. In these, the sources of the first three are
    /// targets late in the next round, and no nibble goes from memory straight back there.
    const ORDER: [usize; 8] =
        if DECRYPT { [3, 1, 7, 0, 2, 6, 5, 4] } else { [0, 3, 4, 5, 7, 6, 2, 1] };

    /// One round. `phase` is its number modulo [`PERIOD`], which must be a constant.
    #[inline(always)]
    fn round(&mut self, plain: &V, keyed: &[V; 8], phase: usize) {
        let plain = if phase.is_multiple_of(2) { Some(read(plain)) } else { None };
        unrolled!(n in [0, 1, 2, 3, 4, 5, 6, 7] {
            let j = Self::ORDER[n];
            let (source, target) = wiring::step(phase, j);
            let s_box = if let Some(plain) = plain { plain } else { read(&keyed[j]) };
            self.x[target] = in_order(s_box.shuffle(self.x[source]) ^ self.take(target));
            self.park(phase, n);
        });
    }

    /// Parks the source of a round's `n`th step, if it is one of the first two, or three before a
    /// round that holds the plain S-box. One fewer would fit, but the compiler cannot find how.
    #[inline(always)]
    fn park(&mut self, phase: usize, n: usize) {
        if V::REGISTERS <= 16 && n < 2 + phase % 2 {
            let (source, _) = wiring::step(phase, Self::ORDER[n]);
            self.x[source].write_now(&mut self.memory[source]);
            self.parked[source] = true;
        }
    }

    #[inline(always)]
    fn take(&mut self, nibble: usize) -> V {
        let parked = core::mem::take(&mut self.parked[nibble]);
        if parked { V::read_now(&self.memory[nibble]) } else { self.x[nibble] }
    }
}
