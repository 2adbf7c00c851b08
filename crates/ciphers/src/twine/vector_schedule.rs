//! The key schedule in one vector register.
//!
//! The key state is five or eight words of four nibbles, which move down one place each round. Only
//! four places are ever read or changed, and those fit in a row. A word that leaves them comes back
//! unchanged, so it is taken from an earlier round's row. A round is then four shuffles.

use core::hint::black_box;

use super::{CON, LAST_ROUND, PI, ROUNDS, S, TAPS_80, TAPS_128, schedule};
use crate::KeyLengthError;
use crate::simd::{Aligned, Isa, NOTHING, Row, Vector};
use crate::unrolled;

/// One round's key. Byte `j` of each half of each row is for step `j`.
#[derive(Clone, Copy)]
pub struct RoundKey<V> {
    pub nibbles: V,
    /// The key nibbles that the step's target meets as a source, in the round before and in the
    /// round after, XORed together. XORing this into the target takes one off and puts the other
    /// on.
    pub delta: V,
}

/// Something that stores round keys in a form of its own.
pub trait RoundKeyStore<V> {
    /// Takes the key of `round`.
    fn store(&mut self, round: usize, key: RoundKey<V>);
}

/// The shuffles for one key length.
#[repr(align(16))]
struct Plan {
    /// The next row is the XOR of these three: from this row, from its S-boxes, and from the row
    /// of `delay` rounds ago.
    moved: Row,
    substituted: Row,
    returning: Row,
    /// The round key, from this row.
    taps: Row,
    /// The two parts of a delta, from the rows of the rounds before and after.
    taps_before: Row,
    taps_after: Row,
    delay: usize,
    /// The places of the words in the row.
    places: [usize; 4],
}

const PLAN_80: Plan = Plan::new(20, [0, 3, 4, 1], 1, &TAPS_80, &[(1, 0), (4, 16)]);
const PLAN_128: Plan = Plan::new(32, [0, 3, 4, 7], 2, &TAPS_128, &[(1, 0), (4, 16), (23, 30)]);

/// The round constants, where nibbles 7 and 19 lie once they have moved: the same in both plans.
static CON_ROWS: Aligned<[Row; ROUNDS]> = {
    let mut rows = [[0; 16]; ROUNDS];
    let mut round = 0;
    while round < CON.len() {
        rows[round][PLAN_80.column(7 - 4) as usize] = CON[round] >> 3;
        rows[round][PLAN_80.column(19 - 4) as usize] = CON[round] & 7;
        round += 1;
    }
    Aligned(rows)
};

impl Plan {
    /// For a state of `len` nibbles, where each pair in `s_boxes` means `W[a] ^= S[W[b]]`.
    const fn new(
        len: usize,
        places: [usize; 4],
        delay: usize,
        taps: &[usize; 8],
        s_boxes: &[(usize, usize)],
    ) -> Self {
        let none = [NOTHING; 16];
        let mut plan = Self {
            moved: none,
            substituted: none,
            returning: none,
            taps: none,
            taps_before: none,
            taps_after: none,
            delay,
            places,
        };
        let mut i = 0;
        while i < 16 {
            // The first word goes to the end, rotated by a nibble.
            let nibble = 4 * places[i / 4] + i % 4;
            let from = if nibble + 4 < len { nibble + 4 } else { (nibble + 1) % 4 };
            plan.moved[i] = plan.column(from);
            if plan.moved[i] == NOTHING {
                plan.returning[i] = plan.column(from + 4 * delay);
            }
            let mut s_box = 0;
            while s_box < s_boxes.len() {
                if s_boxes[s_box].0 == from {
                    plan.substituted[i] = plan.column(s_boxes[s_box].1);
                }
                s_box += 1;
            }

            let (half, j) = (i & 8, i % 8);
            plan.taps[i] = plan.column(taps[j]);
            plan.taps_before[half + PI[2 * j] / 2] = plan.taps[i];
            plan.taps_after[i] = plan.column(taps[PI[2 * j + 1] / 2]);
            i += 1;
        }
        plan
    }

    /// Where a nibble of the state is in the row.
    const fn column(&self, nibble: usize) -> u8 {
        let mut word = 0;
        while word < 4 {
            if self.places[word] == nibble / 4 {
                return (4 * word + nibble % 4) as u8;
            }
            word += 1;
        }
        NOTHING
    }

    /// The row of `ago` rounds before the first, as far as its words have yet to return.
    #[inline(always)]
    fn load<I: Isa>(&self, isa: I, key: &[u8], ago: usize) -> I::Vector {
        let mut bytes = [0; 16];
        for (word, place) in bytes.as_chunks_mut::<2>().0.iter_mut().zip(self.places) {
            *word = key.as_chunks().0[place.saturating_sub(ago)];
        }
        let [high, low] = isa.splat_row(&bytes).nibbles();
        high.zip::<1>(low)[0]
    }

    #[inline(always)]
    fn expand<I: Isa>(&self, isa: I, key: &[u8], keys: &mut impl RoundKeyStore<I::Vector>) {
        // Shown constant shuffles, the compiler splits some into two or three instructions.
        let plan = black_box(self);
        let (moved, returning) = (isa.splat_row(&plan.moved), isa.splat_row(&plan.returning));
        let (substituted, taps) = (isa.splat_row(&plan.substituted), isa.splat_row(&plan.taps));
        let taps_before = isa.splat_row(&plan.taps_before);
        let taps_after = isa.splat_row(&plan.taps_after);
        // This round's row, and those of the two rounds before.
        let mut rows = [self.load(isa, key, 0), self.load(isa, key, 1), self.load(isa, key, 2)];
        for turn in 0..ROUNDS / 4 {
            unrolled!(i in [0, 1, 2, 3] {
                let round = 4 * turn + i;
                let con = isa.splat_row(&CON_ROWS.0[round]);
                let linear = con ^ rows[self.delay].shuffle(returning) ^ rows[0].shuffle(moved);
                // The S-boxes take longest, so they are XORed in last.
                let s_boxes = isa.splat_row(&S).shuffle(rows[0]);
                let next = linear.pinned() ^ s_boxes.shuffle(substituted);
                let delta = match round {
                    0 => next.shuffle(taps_after),
                    LAST_ROUND => rows[1].shuffle(taps_before),
                    _ => rows[1].shuffle(taps_before) ^ next.shuffle(taps_after),
                };
                keys.store(round, RoundKey { nibbles: rows[0].shuffle(taps), delta });
                rows = [next, rows[0], rows[1]];
            });
        }
    }
}

/// Hands each round's key to `keys`, in order.
pub fn expand<I: Isa>(
    isa: I,
    key: &[u8],
    keys: &mut impl RoundKeyStore<I::Vector>,
) -> Result<(), KeyLengthError> {
    schedule::check_len(key)?;
    isa.enable(
        #[inline(always)]
        move || match key.len() {
            16 => PLAN_128.expand(isa, key, keys),
            _ => PLAN_80.expand(isa, key, keys),
        },
    );
    Ok(())
}
