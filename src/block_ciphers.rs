//! The block ciphers, boxed, with this crate's errors, and wiping the stack after each call.

use std::fmt;

use twinefish_ciphers::wipe::{scrubbed, scrubbed_shallow};
use twinefish_ciphers::{BlockCipher, Family, Kernel};

use crate::error::Result;
use crate::format::boxed_cipher;

macro_rules! block_cipher {
    ($(#[$doc:meta])* $name:ident, $block_len:literal) => {
        $(#[$doc])*
        ///
        /// This is the bare block cipher: it hides no patterns and detects no changes. For data,
        /// use [`encrypt`](crate::encrypt). It is fastest on 64 blocks or more at a time, and
        /// its key schedule is wiped on drop. Every call also wipes the stack that it used, which
        /// the types in [`ciphers`](crate::ciphers) leave to their caller.
        pub struct $name(Box<dyn BlockCipher>);

        impl $name {
            /// Sets up `key` on the best kernel for this CPU.
            ///
            /// # Errors
            ///
            /// [`Error::KeyLength`](crate::Error::KeyLength) if the cipher has no such key length.
            pub fn new(key: &[u8]) -> Result<Self> {
                Self::with_kernel(key, Kernel::default())
            }

            /// Like [`new`](Self::new), on the given kernel.
            pub fn with_kernel(key: &[u8], kernel: Kernel) -> Result<Self> {
                let mut cipher = boxed_cipher(Family::$name, kernel);
                scrubbed(|| cipher.set_key(key))?;
                Ok(Self(cipher))
            }

            /// Encrypts each block in place.
            pub fn encrypt_blocks(&self, blocks: &mut [[u8; $block_len]]) {
                scrubbed_shallow(|| self.0.encrypt(blocks.as_flattened_mut()));
            }

            /// Decrypts each block in place.
            pub fn decrypt_blocks(&self, blocks: &mut [[u8; $block_len]]) {
                scrubbed_shallow(|| self.0.decrypt(blocks.as_flattened_mut()));
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

block_cipher! {
    /// Twofish, with a key of 16, 24 or 32 bytes.
    ///
    /// ```
    /// let twofish = twinefish::Twofish::new(&[0; 16])?;
    /// let mut blocks = [[0; 16]];
    /// twofish.encrypt_blocks(&mut blocks);
    /// assert_eq!(u128::from_be_bytes(blocks[0]), 0x9F589F5CF6122C32B6BFEC2F2AE8C35A);
    /// twofish.decrypt_blocks(&mut blocks);
    /// assert_eq!(blocks, [[0; 16]]);
    /// # Ok::<(), twinefish::Error>(())
    /// ```
    Twofish, 16
}

block_cipher! {
    /// TWINE, with a key of 10 or 16 bytes.
    ///
    /// ```
    /// let twine = twinefish::Twine::new(&[0; 10])?;
    /// let mut blocks = [[0; 8]];
    /// twine.encrypt_blocks(&mut blocks);
    /// assert_eq!(u64::from_be_bytes(blocks[0]), 0x7393C133CDE3F8DB);
    /// # Ok::<(), twinefish::Error>(())
    /// ```
    Twine, 8
}
