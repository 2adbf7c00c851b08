//! Counter mode without most of its first two rounds.
//!
//! Within a span of 2¹⁵ counters only bits of word 3 change, so the first round's `F` is the same
//! for all of them. That round moves the changing bits into the second `g` of the next: the last
//! byte's into two of its S-boxes, and the seven bits above into a third. S-boxes add up by XOR, so
//! this `g` is one value for each run of 256 counters, plus a table for the last byte.
//!
//! The counter is secret, so all of that goes through the vector code too.

use super::Wide;
use super::schedule::VectorSchedule;
use super::single::{self, Single};
use super::staged::{self, BATCHES, Batch};
use super::words::{self, Words, block_in_lane};
use crate::mode::ctr::{RUN_BLOCKS, apply_by_blocks};
use crate::simd::{Aligned, Isa, Vector, prefetch};
use crate::twofish::BLOCK_LEN;
use crate::twofish::rounds::{self, Schedule, Word, feistel, round_pair};
use crate::wipe::wipe;

const RUN_LEN: usize = RUN_BLOCKS * BLOCK_LEN;
const RUNS_IN_SPAN: usize = 128;

/// A word for each counter of a run, in the order of the batches' lanes.
type RunWords = Aligned<[u8; 4 * RUN_BLOCKS]>;

/// What the counter's last two bytes add to word 3 once the first round has rotated it.
const fn after_first_round(run: u8, last_byte: u8) -> u32 {
    u32::from_le_bytes([0, 0, run, last_byte]).rotate_left(1)
}

/// What the counters of one span have in common.
struct Span<'a, I: Isa> {
    key: &'a VectorSchedule<I>,
    /// The first counter after the first round.
    words: [Single<I::Vector>; 4],
    /// What each last byte adds to the second `g` of the second round.
    last_byte_in_g: RunWords,
}

/// What the counters of one run have in common.
struct Run<V> {
    /// The first counter after the first round.
    words: [Words<V>; 4],
    /// Its two `g`s in the second round.
    g: [Words<V>; 2],
}

impl<'a, I: Isa> Span<'a, I> {
    const LAST_BYTES: &'static RunWords = &{
        let (mut words, mut lane) = (Aligned([0; 4 * RUN_BLOCKS]), 0);
        while lane < RUN_BLOCKS {
            let in_batch = lane % I::Vector::LEN;
            let last_byte = lane - in_batch + block_in_lane::<I::Vector>(in_batch);
            words.0.as_chunks_mut().0[lane] = after_first_round(0, last_byte as u8).to_le_bytes();
            lane += 1;
        }
        words
    };

    /// The words of the `batch`th batch of a run.
    #[inline(always)]
    fn of_batch(isa: I, words: &RunWords, batch: usize) -> Words<I::Vector> {
        Words(isa.load_array(&words.0[4 * I::Vector::LEN * batch..]))
    }

    #[inline(always)]
    fn new(key: &'a VectorSchedule<I>, first_counter: u128) -> Self {
        let block = single::load(key.isa, &first_counter.to_be_bytes());
        let [a, b, c, d] = rounds::enter::<_, false>(key, block);
        let [c, d] = rounds::round::<_, false>(key, 0, [a, b], [c, d]);
        let mut span = Self { key, words: [a, b, c, d], last_byte_in_g: Aligned([0; _]) };

        let (d, first_g) = (d.spread(), key.g_pair(c, d)[1].spread());
        let pairs = span.last_byte_in_g.0.chunks_exact_mut(8 * I::Vector::LEN);
        for (i, pair) in pairs.enumerate() {
            let even = d ^ Self::of_batch(key.isa, Self::LAST_BYTES, 2 * i);
            let odd = d ^ Self::of_batch(key.isa, Self::LAST_BYTES, 2 * i + 1);
            let [even, odd] = key.g_pair(even.rol(8), odd);
            I::Vector::store_array((even ^ first_g).0, pair);
            I::Vector::store_array((odd ^ first_g).0, &mut pair[4 * I::Vector::LEN..]);
        }
        span
    }

    #[inline(always)]
    fn run(&self, run: u8) -> Run<I::Vector> {
        let [a, b, c, d] = self.words;
        let d = d ^ Single::new(self.key.isa, after_first_round(run, 0));
        let [first_g, second_g] = self.key.g_pair(c, d);
        Run {
            words: [a.spread(), b.spread(), c.spread(), d.spread()],
            g: [first_g.spread(), second_g.spread()],
        }
    }

    /// The `batch`th batch of `run` after the second round.
    #[inline(always)]
    fn after_first_turn(&self, run: &Run<I::Vector>, batch: usize) -> [Words<I::Vector>; 4] {
        let (isa, [a, b, c, d]) = (self.key.isa, run.words);
        let g = [run.g[0], run.g[1] ^ Self::of_batch(isa, &self.last_byte_in_g, batch)];
        let [a, b] = feistel::<_, false>(g, self.key.subkeys(round_pair::<false>(1)), [a, b]);
        [a, b, c, d ^ Self::of_batch(isa, Self::LAST_BYTES, batch)]
    }
}

impl<I: Isa> Drop for Span<'_, I> {
    fn drop(&mut self) {
        wipe(&mut self.last_byte_in_g.0);
    }
}

/// Takes the shortcut for whole runs, and the ordinary way before and after them.
#[inline(always)]
pub fn apply<I: Isa>(cipher: &Wide<I>, mut counter: u128, mut input: &[u8], mut output: &mut [u8]) {
    while !input.is_empty() {
        let (run, last_byte) = ((counter >> 8) as usize % RUNS_IN_SPAN, usize::from(counter as u8));
        let is_fused = last_byte == 0 && input.len() >= RUN_LEN;
        let len = if is_fused {
            (input.len() / RUN_LEN).min(RUNS_IN_SPAN - run) * RUN_LEN
        } else {
            input.len().min(RUN_LEN - last_byte * BLOCK_LEN)
        };
        if is_fused {
            apply_runs(&cipher.key, counter, run, &input[..len], &mut output[..len]);
        } else {
            apply_by_blocks(cipher, counter, &input[..len], &mut output[..len]);
        }
        (input, output) = (&input[len..], &mut output[len..]);
        counter = counter.wrapping_add((len / BLOCK_LEN) as u128);
    }
}

/// Whole runs within one span, from its `first_run` on.
fn apply_runs<I: Isa>(
    key: &VectorSchedule<I>,
    counter: u128,
    first_run: usize,
    input: &[u8],
    output: &mut [u8],
) {
    let batch_len = Wide::<I>::BATCH_LEN;
    key.isa.enable(
        #[inline(always)]
        || {
            let span = Span::new(key, counter & !((RUNS_IN_SPAN * RUN_BLOCKS - 1) as u128));
            let mut batches = [Batch::blank(key.isa); BATCHES];
            let runs = input.chunks_exact(RUN_LEN).zip(output.chunks_exact_mut(RUN_LEN));
            for (run, (input, output)) in (first_run..).zip(runs) {
                let run = span.run(run as u8);
                for i in 0..RUN_LEN / batch_len {
                    let state = if Wide::<I>::IS_STAGED {
                        if i % BATCHES == 0 {
                            for (j, batch) in batches.iter_mut().enumerate() {
                                batch.words = span.after_first_turn(&run, i + j);
                            }
                            // The data arrives during the rounds, perhaps from another core.
                            prefetch(&input[i * batch_len..][..BATCHES * batch_len]);
                            prefetch(&output[i * batch_len..][..BATCHES * batch_len]);
                            staged::turns::<I, false>(key, &mut batches, 1);
                        }
                        batches[i % BATCHES].words
                    } else {
                        rounds::turns::<_, false>(key, span.after_first_turn(&run, i), 1)
                    };
                    let (input, output) = (&input[i * batch_len..], &mut output[i * batch_len..]);
                    words::store_xor(rounds::leave::<_, false>(key, state), input, output);
                }
            }
        },
    );
}
