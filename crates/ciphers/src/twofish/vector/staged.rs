//! The rounds on several batches, a stage at a time.
//!
//! A round of one batch is a long chain of steps that wait for each other, and needs more
//! than sixteen registers. So the state lives in the first-level cache, and each stage is done
//! for all batches before the next begins. The CPU then always has independent work at hand.

use super::schedule::VectorSchedule;
use super::words::{Lanes, Planes, Words, finish_g, to_planes};
use crate::simd::{Isa, Vector};
use crate::twofish::ROUNDS;
use crate::twofish::rounds::{Schedule, feistel, round_pair};

/// How many batches go together. Two are slower, and eight no faster.
pub const BATCHES: usize = 4;

/// A batch between stages.
#[derive(Clone, Copy)]
pub struct Batch<V> {
    pub words: [Words<V>; 4],
    planes: Planes<V>,
}

impl<V: Vector> Batch<V> {
    #[inline(always)]
    pub fn blank(isa: V::Isa) -> Self {
        Self { words: [Words([isa.splat(0); 4]); 4], planes: [[isa.splat(0); 2]; 4] }
    }
}

/// What [`rounds::turns`](crate::twofish::rounds::turns) does to one batch.
pub fn turns<I: Isa, const DECRYPT: bool>(
    key: &VectorSchedule<I>,
    batches: &mut [Batch<I::Vector>],
    first_turn: usize,
) {
    key.isa.enable(
        #[inline(always)]
        || {
            for Batch { words, planes } in batches.iter_mut() {
                *planes = to_planes(words[0], words[1]);
            }
            for step in 2 * first_turn..ROUNDS {
                substitute(key, batches);
                multiply(batches);
                add_to_half::<_, DECRYPT>(
                    batches,
                    1 - step % 2,
                    key.subkeys(round_pair::<DECRYPT>(step)),
                );
            }
        },
    );
}

/// Takes the planes through the S-boxes.
#[inline(always)]
fn substitute<I: Isa>(key: &VectorSchedule<I>, batches: &mut [Batch<I::Vector>]) {
    for (j, s_box) in key.s_boxes.iter().enumerate() {
        for Batch { planes, .. } in batches.iter_mut() {
            planes[j] = Vector::look_up_pair(&planes[j], s_box);
        }
    }
}

/// Takes the planes through the MDS matrix, and leaves the words of both `g`s in their place.
#[inline(always)]
fn multiply<V: Vector>(batches: &mut [Batch<V>]) {
    for Batch { planes, .. } in batches {
        let [Words([a0, a1, a2, a3]), Words([b0, b1, b2, b3])] = finish_g(*planes);
        *planes = [[a0, b0], [a1, b1], [a2, b2], [a3, b3]];
    }
}

/// Ends the round on one `half` of the words, and makes the next round's planes from it.
#[inline(always)]
fn add_to_half<V: Vector, const DECRYPT: bool>(
    batches: &mut [Batch<V>],
    half: usize,
    subkeys: [Lanes<V>; 2],
) {
    for Batch { words, planes } in batches {
        let [c, d] = &mut words.as_chunks_mut().0[half];
        // A register at a time, so that nothing spills.
        for (i, &[t0, t1]) in planes.iter().enumerate() {
            let old = [Lanes(c.0[i]), Lanes(d.0[i])];
            let new = feistel::<_, DECRYPT>([Lanes(t0), Lanes(t1)], subkeys, old);
            (c.0[i], d.0[i]) = (new[0].0.pinned(), new[1].0.pinned());
        }
        *planes = to_planes(*c, *d);
    }
}
