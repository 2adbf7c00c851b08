//! A cipher in the form that one kernel runs, with no allocation.

use super::kernel::Backend;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use super::neon::Neon;
#[cfg(target_arch = "x86_64")]
use super::x86::{Avx2, Avx512, Ssse3};
use super::{Isa, Kernel};
use crate::BlockCipher;

/// A cipher's implementations: one on plain integers, and one for each vector instruction set.
pub trait Forms: Clone {
    type Portable: BlockCipher + Clone + Default + 'static;
    type Vector<I: Isa>: BlockCipher + Clone + 'static;

    /// The form for `isa`, with no key yet.
    fn vector<I: Isa>(isa: I) -> Self::Vector<I>;
}

/// Defines [`OnKernel`] from a list of each [`Backend`] and its instruction set.
macro_rules! on_kernel {
    ($(#[$target:meta] $backend:ident($isa:ty),)+) => {
        /// One of a cipher's [`Forms`].
        #[derive(Clone)]
        pub enum OnKernel<F: Forms> {
            Portable(F::Portable),
            $(#[$target] $backend(F::Vector<$isa>),)+
        }

        impl<F: Forms> OnKernel<F> {
            #[inline]
            pub fn unkeyed(kernel: Kernel) -> Self {
                match kernel.0 {
                    Backend::Portable => Self::Portable(F::Portable::default()),
                    $(#[$target] Backend::$backend(isa) => Self::$backend(F::vector(isa)),)+
                }
            }

            #[inline(always)]
            pub fn get(&self) -> &dyn BlockCipher {
                match self {
                    Self::Portable(form) => form,
                    $(#[$target] Self::$backend(form) => form,)+
                }
            }

            #[inline(always)]
            pub fn get_mut(&mut self) -> &mut dyn BlockCipher {
                match self {
                    Self::Portable(form) => form,
                    $(#[$target] Self::$backend(form) => form,)+
                }
            }
        }
    };
}

on_kernel! {
    #[cfg(target_arch = "x86_64")] Ssse3(Ssse3),
    #[cfg(target_arch = "x86_64")] Avx2(Avx2<false>),
    #[cfg(target_arch = "x86_64")] Avx2Gfni(Avx2<true>),
    #[cfg(target_arch = "x86_64")] Avx512(Avx512<false>),
    #[cfg(target_arch = "x86_64")] Avx512VbmiGfni(Avx512<true>),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))] Neon(Neon),
}
