//! TWINE (Suzaki, Minematsu, Morioka and Kobayashi, 2012).
//!
//! [`reference`] reads like the paper and is the oracle for the rest, which share one
//! [`schedule`] and are all constant-time: [`bitsliced`] on plain integers, [`vector`] on many
//! blocks, and [`paper`], the designers' own shuffle method, on one or two.

mod bitsliced;
mod paper;
#[cfg(any(test, feature = "bench"))]
pub mod reference;
mod rounds;
mod schedule;
#[cfg(test)]
mod tests;
mod vector;

use super::BlockCipher;
use crate::simd::{Isa, Kernel, PerIsa};

pub const BLOCK_LEN: usize = 8;
pub const KEY_LENS: [usize; 2] = [10, 16];

const ROUNDS: usize = 36;

const S: [u8; 16] = [12, 0, 15, 10, 2, 11, 9, 5, 8, 3, 13, 7, 1, 14, 6, 4];

/// Between rounds, nibble `i` moves to `PI[i]`.
const PI: [usize; 16] = [5, 0, 1, 4, 7, 12, 3, 8, 13, 6, 9, 2, 15, 10, 11, 14];

/// The nibbles of the key state that make a round key.
const TAPS_80: [usize; 8] = [1, 3, 4, 6, 13, 14, 15, 16];
const TAPS_128: [usize; 8] = [2, 3, 12, 15, 17, 18, 28, 31];

/// The round constants: the powers of z modulo z⁶ + z + 1.
const CON: [u8; ROUNDS - 1] = {
    let mut powers = [1; ROUNDS - 1];
    let mut i = 1;
    while i < powers.len() {
        let doubled = powers[i - 1] << 1;
        powers[i] = if doubled & 0x40 == 0 { doubled } else { doubled ^ 0x43 };
        i += 1;
    }
    powers
};

/// TWINE on `kernel`, with no key yet.
pub fn on(kernel: Kernel) -> Box<dyn BlockCipher> {
    struct Build;
    impl PerIsa for Build {
        type Output = Box<dyn BlockCipher>;

        fn portable(self) -> Self::Output {
            Box::new(bitsliced::Bitsliced::default())
        }

        fn vector<I: Isa>(self, isa: I) -> Self::Output {
            Box::new(vector::Wide::new(isa))
        }
    }
    kernel.dispatch(Build)
}

/// The paper's method on one or two `BLOCKS` at a time, if `kernel` has a byte shuffle.
pub fn paper_method<const BLOCKS: usize>(kernel: Kernel) -> Option<Box<dyn BlockCipher>> {
    struct Build<const BLOCKS: usize>;
    impl<const BLOCKS: usize> PerIsa for Build<BLOCKS> {
        type Output = Option<Box<dyn BlockCipher>>;

        fn portable(self) -> Self::Output {
            None
        }

        fn vector<I: Isa>(self, isa: I) -> Self::Output {
            Some(Box::new(paper::Paper::<I, BLOCKS>::new(isa)))
        }
    }
    kernel.dispatch_narrow(Build::<BLOCKS>)
}
