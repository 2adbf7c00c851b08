//! Counter mode on batches, in one pass over memory.
//!
//! The counters are made in registers, already split into nibbles. Within a run they differ only in
//! their last byte, which takes six rounds to reach every S-box. The steps that it has not reached,
//! 29 of those 48, are done once for the run.

use super::batch::{BatchKeys, in_order};
use super::wiring::{self, every_nibble};
use super::{BLOCK_LEN, layout};
use crate::mode::ctr::RUN_BLOCKS;
use crate::simd::{Isa, Vector, bytes_mut};
use crate::unrolled;
use crate::wipe::wipe_with;

/// The rounds in which some step is the same for a whole run.
const EARLY_ROUNDS: usize = 6;

/// Whether each nibble depends on the counter's last byte, as each early round begins.
const VARIES: [[bool; 16]; EARLY_ROUNDS] = {
    let mut varies = [[false; 16]; EARLY_ROUNDS];
    (varies[0][14], varies[0][15]) = (true, true);
    let mut round = 1;
    while round < EARLY_ROUNDS {
        varies[round] = varies[round - 1];
        let mut j = 0;
        while j < 8 {
            let (source, target) = wiring::step(round - 1, j);
            varies[round][target] |= varies[round][source];
            j += 1;
        }
        round += 1;
    }
    varies
};

/// Runs `$body` for each step of the early rounds.
macro_rules! every_early_step {
    ($round:ident, $j:ident $body:block) => {
        unrolled!($round in [0, 1, 2, 3, 4, 5] { unrolled!($j in [0, 1, 2, 3, 4, 5, 6, 7] $body) })
    };
}

/// What the counters of a run have in common.
struct Run<V> {
    /// Each nibble as it is when the last byte first reaches it, with zero for that byte.
    x: [V; 16],
    /// The S-box's output, in each step whose source is constant but whose target already varies.
    outputs: [[V; 8]; EARLY_ROUNDS],
}

impl<V: Vector> Run<V> {
    #[inline(always)]
    fn new(isa: V::Isa, keys: &BatchKeys<V>, counter: u64) -> Self {
        let mut block = [0; 16];
        block[..BLOCK_LEN].copy_from_slice(&(counter & !0xFF).to_be_bytes());
        let shared = isa.splat_row(&block).nibbles();
        let mut x = keys.whiten(every_nibble!(i { shared[i % 2].shuffle(isa.splat(i as u8 / 2)) }));
        let outputs = every_early_step!(round, j {
            let (source, target) = wiring::step(round, j);
            let mut output = isa.splat(0);
            if !VARIES[round][source] {
                output = keys.s_box(round, j).shuffle(x[source]);
                if !VARIES[round][target] {
                    x[target] = x[target] ^ output;
                }
            }
            output
        });
        Self { x, outputs }
    }

    /// The keystream for the counters that end in `last_bytes`.
    #[inline(always)]
    fn keystream(&self, keys: &BatchKeys<V>, last_bytes: V, memory: &mut [V; 16]) -> [V; 8] {
        let (mut x, [high, low]) = (self.x, last_bytes.nibbles());
        (x[14], x[15]) = (x[14] ^ high, x[15] ^ low);
        every_early_step!(round, j {
            let (source, target) = wiring::step(round, j);
            if VARIES[round][source] {
                x[target] = in_order(x[target] ^ keys.s_box(round, j).shuffle(x[source]));
            } else if VARIES[round][target] {
                x[target] = in_order(x[target] ^ self.outputs[round][j]);
            }
        });
        layout::to_blocks(wiring::to_ciphertext(keys.rounds::<false, EARLY_ROUNDS>(x, memory)))
    }
}

/// Counter mode on whole batches. Counters past the end of the run wrap to its start.
#[inline(never)]
fn apply_to_batches<I: Isa>(
    isa: I,
    keys: &BatchKeys<I::Vector>,
    counter: u64,
    input: &[u8],
    output: &mut [u8],
) {
    isa.enable(
        #[inline(always)]
        move || {
            let (len, batch_len) = (I::Vector::LEN, BLOCK_LEN * I::Vector::LEN);
            let (run, mut memory) = (Run::new(isa, keys, counter), [isa.splat(0); 16]);
            let numbers = isa.load(&const { layout::block_numbers(I::Vector::LEN) });
            let mut last_bytes = numbers.add_bytes(isa.splat(counter as u8));
            for (input, output) in
                input.chunks_exact(batch_len).zip(output.chunks_exact_mut(batch_len))
            {
                let keystream = run.keystream(keys, last_bytes, &mut memory);
                unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] {
                    (keystream[i] ^ isa.load(&input[i * len..])).store(&mut output[i * len..])
                });
                last_bytes = last_bytes.add_bytes(isa.splat(len as u8));
            }
        },
    );
}

/// Counter mode on any number of bytes.
#[inline(always)]
pub fn apply<I: Isa>(
    isa: I,
    keys: &BatchKeys<I::Vector>,
    mut counter: u64,
    input: &[u8],
    output: &mut [u8],
) {
    let batch_len = BLOCK_LEN * I::Vector::LEN;
    let mut done = 0;
    while done < input.len() {
        let run_len = BLOCK_LEN * (RUN_BLOCKS - usize::from(counter as u8));
        let mut len = run_len.min(input.len() - done);
        if len >= batch_len {
            len -= len % batch_len;
            apply_to_batches(isa, keys, counter, &input[done..][..len], &mut output[done..][..len]);
        } else {
            let mut padded = [[isa.splat(0); BLOCK_LEN]; 2];
            let [before, after] = padded.each_mut().map(|batch| bytes_mut(batch));
            before[..len].copy_from_slice(&input[done..][..len]);
            apply_to_batches(isa, keys, counter, before, after);
            output[done..][..len].copy_from_slice(&after[..len]);
            wipe_with(padded.as_flattened_mut(), isa.splat(0));
        }
        (done, counter) = (done + len, counter.wrapping_add((len / BLOCK_LEN) as u64));
    }
}
