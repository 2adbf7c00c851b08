//! Twofish (Schneier, Kelsey, Whiting, Wagner, Hall and Ferguson, 1998).
//!
//! [`Twofish`] is the one to use. [`Reference`] reads like the paper and is the oracle for the
//! rest, and [`keying`] has the designers' trade-offs between memory, key setup and speed. Only
//! `Twofish` is constant-time, which it is on every kernel.

mod bitsliced;
mod constants;
mod field;
mod key;
pub mod keying;
mod lanes;
mod reference;
mod rounds;
mod scalar;
mod setup;
#[cfg(test)]
mod tests;
mod vector;

use cipher::consts::{U16, U32, U128};

use crate::api::{kernel_cipher, rustcrypto_traits};
use crate::simd::{Forms, Isa};
pub use reference::Reference;

/// The bytes in a block.
pub const BLOCK_LEN: usize = 16;

/// The bytes that a key may have.
pub const KEY_LENS: [usize; 3] = [16, 24, 32];

const ROUNDS: usize = 16;

/// Two pairs whiten the input, two the output, and each round takes one.
const SUBKEY_PAIRS: usize = 4 + ROUNDS;

kernel_cipher! {
    /// Twofish, with a key of 16, 24 or 32 bytes.
    ///
    /// ```
    /// use twinefish_ciphers::{BlockCipher, Twofish};
    ///
    /// let twofish = Twofish::new(&[0; 16])?;
    /// let mut block = [0; 16];
    /// twofish.encrypt(&mut block);
    /// assert_eq!(u128::from_be_bytes(block), 0x9F589F5CF6122C32B6BFEC2F2AE8C35A);
    /// # Ok::<(), twinefish_ciphers::KeyLengthError>(())
    /// ```
    Twofish(Kernels)
}
rustcrypto_traits!(Twofish, block: U16, key: U32, at_once: U128);

#[derive(Clone)]
pub(crate) struct Kernels;

impl Forms for Kernels {
    type Portable = bitsliced::Bitsliced;
    type Vector<I: Isa> = vector::Wide<I>;

    fn vector<I: Isa>(isa: I) -> Self::Vector<I> {
        vector::Wide::new(isa)
    }
}
