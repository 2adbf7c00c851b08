//! Twofish (Schneier, Kelsey, Whiting, Wagner, Hall and Ferguson, 1998).
//!
//! [`reference`] reads like the paper and is the oracle for the rest. All others share
//! [`rounds`], and differ in how they compute the function `g`: from tables in [`keying`], or in
//! vector registers in [`vector`]. Only the vector code is constant-time.

#[cfg(all(feature = "compiled", target_arch = "x86_64"))]
mod compiled;
mod constants;
mod key;
mod keying;
#[cfg(any(test, feature = "bench"))]
pub mod options;
#[cfg(any(test, feature = "bench"))]
pub mod reference;
mod rounds;
mod scalar;
#[cfg(test)]
mod tests;
mod vector;
mod vector_schedule;

use super::BlockCipher;
use crate::simd::{Isa, Kernel, PerIsa};

pub const BLOCK_LEN: usize = 16;
pub const KEY_LENS: [usize; 3] = [16, 24, 32];

const ROUNDS: usize = 16;

/// Two pairs whiten the input, two the output, and each round takes one.
const SUBKEY_PAIRS: usize = 4 + ROUNDS;

/// Twofish on `kernel`, with no key yet.
pub fn on(kernel: Kernel) -> Box<dyn BlockCipher> {
    struct Build;
    impl PerIsa for Build {
        type Output = Box<dyn BlockCipher>;

        /// Three blocks at once keep the load ports busy while each waits for its look-ups.
        fn portable(self) -> Self::Output {
            Box::new(scalar::Scalar::<keying::Full<keying::Stepwise>, 3>::default())
        }

        fn vector<I: Isa>(self, isa: I) -> Self::Output {
            Box::new(vector::Wide::new(isa))
        }
    }
    kernel.dispatch(Build)
}
