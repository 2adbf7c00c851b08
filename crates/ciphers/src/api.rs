//! What the public cipher types have in common: constructors, and RustCrypto's traits.

use core::marker::PhantomData;

use cipher::array::{Array, ArraySize};
use cipher::{
    Block, BlockCipherDecBackend, BlockCipherEncBackend, BlockSizeUser, InOut, InOutBuf, ParBlocks,
    ParBlocksSizeUser,
};

use crate::BlockCipher;

/// Defines a public cipher that runs on any kernel, from its [`Forms`](crate::simd::Forms).
macro_rules! kernel_cipher {
    ($(#[$doc:meta])* $name:ident($forms:ty)) => {
        $(#[$doc])*
        ///
        /// It is fastest on many blocks at a time. Its key schedule is wiped on drop, but a move
        /// can leave a copy behind: to avoid that, put an [`unkeyed`](Self::unkeyed) one where it
        /// will stay and call [`set_key`](crate::BlockCipher::set_key).
        #[derive(Clone)]
        pub struct $name($crate::simd::OnKernel<$forms>);

        impl $name {
            /// Sets up `key` on the best kernel for this CPU.
            ///
            /// # Errors
            ///
            /// If the cipher has no key of that length.
            pub fn new(key: &[u8]) -> Result<Self, $crate::KeyLengthError> {
                Self::with_kernel(key, $crate::Kernel::default())
            }

            /// Like [`new`](Self::new), on the given kernel.
            ///
            /// # Errors
            ///
            /// If the cipher has no key of that length.
            pub fn with_kernel(
                key: &[u8],
                kernel: $crate::Kernel,
            ) -> Result<Self, $crate::KeyLengthError> {
                $crate::wipe::scrubbed(|| {
                    let mut cipher = Self::unkeyed(kernel);
                    $crate::BlockCipher::set_key(&mut cipher, key)?;
                    Ok(cipher)
                })
            }

            /// The cipher on `kernel`, waiting for [`set_key`](crate::BlockCipher::set_key).
            pub fn unkeyed(kernel: $crate::Kernel) -> Self {
                Self($crate::simd::OnKernel::unkeyed(kernel))
            }
        }

        impl $crate::BlockCipher for $name {
            fn block_len(&self) -> usize {
                self.0.get().block_len()
            }

            fn batch_len(&self) -> usize {
                self.0.get().batch_len()
            }

            fn set_key(&mut self, key: &[u8]) -> Result<(), $crate::KeyLengthError> {
                self.0.get_mut().set_key(key)
            }

            fn encrypt(&self, blocks: &mut [u8]) {
                self.0.get().encrypt(blocks);
            }

            fn decrypt(&self, blocks: &mut [u8]) {
                self.0.get().decrypt(blocks);
            }

            fn state_len(&self) -> usize {
                self.0.get().state_len()
            }

            fn apply_ctr(&self, counter: u128, input: &[u8], output: &mut [u8]) {
                self.0.get().apply_ctr(counter, input, output);
            }

            fn encrypt_cbc(&self, ivs: &[u8], data: &mut [u8]) {
                self.0.get().encrypt_cbc(ivs, data);
            }

            fn decrypt_cbc(&self, ivs: &[u8], ciphertext: &[u8], plaintext: &mut [u8]) {
                self.0.get().decrypt_cbc(ivs, ciphertext, plaintext);
            }
        }
    };
}
pub(crate) use kernel_cipher;

/// Gives `new` to a [`BlockCipher`] whose default has no key.
macro_rules! keyed_constructor {
    ($name:ty) => {
        impl $name {
            /// Sets up `key`. Where memory is short, call `set_key` on a `default()` in its place.
            ///
            /// # Errors
            ///
            /// If the cipher has no key of that length.
            pub fn new(key: &[u8]) -> Result<Self, $crate::KeyLengthError> {
                let mut cipher = Self::default();
                $crate::BlockCipher::set_key(&mut cipher, key)?;
                Ok(cipher)
            }
        }
    };
}
pub(crate) use keyed_constructor;

/// Implements RustCrypto's traits for a [`BlockCipher`] that has `new`. Their modes hand it up to
/// `at_once` blocks in a call. Their callers know nothing of spills, so these scrub the stack.
macro_rules! rustcrypto_traits {
    ($name:ident, block: $block:ty, key: $key:ty, at_once: $at_once:ty) => {
        impl ::cipher::KeySizeUser for $name {
            type KeySize = $key;
        }

        impl ::cipher::KeyInit for $name {
            fn new(key: &::cipher::Key<Self>) -> Self {
                Self::new(key).expect("`KeySize` is one of the cipher's key lengths")
            }

            fn new_from_slice(key: &[u8]) -> Result<Self, ::cipher::InvalidLength> {
                Self::new(key).map_err(|_| ::cipher::InvalidLength)
            }
        }

        impl ::cipher::BlockSizeUser for $name {
            type BlockSize = $block;
        }

        impl ::cipher::BlockCipherEncrypt for $name {
            fn encrypt_with_backend(
                &self,
                work: impl ::cipher::BlockCipherEncClosure<BlockSize = $block>,
            ) {
                let backend = $crate::api::Backend::<Self, $at_once>::new(self);
                $crate::wipe::scrubbed_shallow(|| work.call(&backend));
            }
        }

        impl ::cipher::BlockCipherDecrypt for $name {
            fn decrypt_with_backend(
                &self,
                work: impl ::cipher::BlockCipherDecClosure<BlockSize = $block>,
            ) {
                let backend = $crate::api::Backend::<Self, $at_once>::new(self);
                $crate::wipe::scrubbed_shallow(|| work.call(&backend));
            }
        }

        impl ::cipher::AlgorithmName for $name {
            fn write_alg_name(f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.write_str(stringify!($name))
            }
        }

        impl ::zeroize::ZeroizeOnDrop for $name {}

        impl ::core::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use rustcrypto_traits;

/// Passes RustCrypto's blocks to a [`BlockCipher`], `AtOnce` at a time.
pub struct Backend<'a, C, AtOnce>(&'a C, PhantomData<AtOnce>);

impl<'a, C, AtOnce> Backend<'a, C, AtOnce> {
    pub fn new(cipher: &'a C) -> Self {
        Self(cipher, PhantomData)
    }
}

impl<C: BlockSizeUser, AtOnce> BlockSizeUser for Backend<'_, C, AtOnce> {
    type BlockSize = C::BlockSize;
}

impl<C: BlockSizeUser, AtOnce: ArraySize> ParBlocksSizeUser for Backend<'_, C, AtOnce> {
    type ParBlocksSize = AtOnce;
}

impl<C: BlockCipher + BlockSizeUser, AtOnce: ArraySize> BlockCipherEncBackend
    for Backend<'_, C, AtOnce>
{
    fn encrypt_block(&self, block: InOut<'_, '_, Block<Self>>) {
        self.0.encrypt(copied(block));
    }

    fn encrypt_par_blocks(&self, blocks: InOut<'_, '_, ParBlocks<Self>>) {
        self.encrypt_tail_blocks(blocks.into_buf());
    }

    fn encrypt_tail_blocks(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
        self.0.encrypt(all_copied(blocks));
    }
}

impl<C: BlockCipher + BlockSizeUser, AtOnce: ArraySize> BlockCipherDecBackend
    for Backend<'_, C, AtOnce>
{
    fn decrypt_block(&self, block: InOut<'_, '_, Block<Self>>) {
        self.0.decrypt(copied(block));
    }

    fn decrypt_par_blocks(&self, blocks: InOut<'_, '_, ParBlocks<Self>>) {
        self.decrypt_tail_blocks(blocks.into_buf());
    }

    fn decrypt_tail_blocks(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
        self.0.decrypt(all_copied(blocks));
    }
}

/// The output block, holding the input.
fn copied<'a, N: ArraySize>(mut block: InOut<'_, 'a, Array<u8, N>>) -> &'a mut [u8] {
    *block.get_out() = block.clone_in();
    block.into_out()
}

/// The output blocks, holding the input.
fn all_copied<'a, N: ArraySize>(mut blocks: InOutBuf<'_, 'a, Array<u8, N>>) -> &'a mut [u8] {
    for block in blocks.reborrow() {
        copied(block);
    }
    Array::slice_as_flattened_mut(blocks.into_out())
}
