//! TWINE (Suzaki, Minematsu, Morioka and Kobayashi, 2012).
//!
//! [`Twine`] is the one to use, and is constant-time on every kernel. [`Reference`] reads like the
//! paper and is the oracle for the rest. [`Paper`] is the designers' own shuffle method, on one or
//! two blocks, and [`Compact`] is for microcontrollers.

mod batch;
mod bitsliced;
mod compact;
mod ctr;
#[cfg(test)]
mod design_figures;
mod layout;
mod paper;
mod reference;
mod schedule;
#[cfg(test)]
mod tests;
mod vector;
mod vector_schedule;
mod wiring;

use cipher::consts::{U1, U8, U16, U128};

use crate::api::{kernel_cipher, keyed_constructor, rustcrypto_traits};
use crate::simd::{Forms, Isa};
pub use compact::Compact;
pub use paper::Paper;
pub use reference::Reference;

/// The bytes in a block.
pub const BLOCK_LEN: usize = 8;

/// The bytes that a key may have.
pub const KEY_LENS: [usize; 2] = [10, 16];

const ROUNDS: usize = 36;
const LAST_ROUND: usize = ROUNDS - 1;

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

kernel_cipher! {
    /// TWINE, with a key of 10 or 16 bytes.
    ///
    /// ```
    /// use twinefish_ciphers::{BlockCipher, Twine};
    ///
    /// let twine = Twine::new(&[0; 10])?;
    /// let mut block = [0; 8];
    /// twine.encrypt(&mut block);
    /// assert_eq!(u64::from_be_bytes(block), 0x7393C133CDE3F8DB);
    /// # Ok::<(), twinefish_ciphers::KeyLengthError>(())
    /// ```
    Twine(Kernels)
}
rustcrypto_traits!(Twine, block: U8, key: U16, at_once: U128);

keyed_constructor!(Compact);
rustcrypto_traits!(Compact, block: U8, key: U16, at_once: U1);

#[derive(Clone)]
pub(crate) struct Kernels;

impl Forms for Kernels {
    type Portable = bitsliced::Bitsliced;
    type Vector<I: Isa> = vector::Wide<I>;

    fn vector<I: Isa>(isa: I) -> Self::Vector<I> {
        vector::Wide::new(isa)
    }
}
