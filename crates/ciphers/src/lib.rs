//! Twofish and TWINE for any CPU, from a microcontroller to AVX-512, without `std` or allocation.
//!
//! [`Twofish`] and [`Twine`] run on the best [`Kernel`] that the CPU has. Both implement this
//! crate's [`BlockCipher`], which the [`mode`]s take, and the traits of RustCrypto's [`cipher`].
//!
//! ```
//! use ctr::cipher::{KeyIvInit, StreamCipher};
//! use twinefish_ciphers::{Twofish, mode};
//!
//! let (key, mut message) = ([7; 32], *b"attack at dawn");
//! ctr::Ctr128BE::<Twofish>::new(&key.into(), &[0; 16].into()).apply_keystream(&mut message);
//!
//! let mut plaintext = [0; 14];
//! mode::ctr::apply(&Twofish::new(&key)?, 0, &message, &mut plaintext);
//! assert_eq!(&plaintext, b"attack at dawn");
//! # Ok::<(), twinefish_ciphers::KeyLengthError>(())
//! ```
//!
//! These are bare block ciphers: they detect no changes to the data. To encrypt files or
//! messages, use the `twinefish` crate.

#![no_std]

#[cfg(test)]
#[macro_use]
extern crate std;

mod api;
mod bits;
mod block_cipher;
pub mod mode;
mod simd;
#[cfg(test)]
mod testing;
pub mod twine;
pub mod twofish;
pub mod wipe;

use block_cipher::in_batches;
pub use block_cipher::{BlockCipher, Family, KeyLengthError, MAX_BLOCK_LEN};
pub use cipher;
pub use simd::Kernel;
pub use twine::Twine;
pub use twofish::Twofish;

/// The array of a block's values for each constant, with no loop. An array whose indices are all
/// constants from the start can live in registers; one that a loop has walked stays in memory.
macro_rules! unrolled {
    ($name:ident in [$($value:literal),+] $body:block) => {
        [$({
            let $name: usize = $value;
            $body
        }),+]
    };
}
use unrolled;
