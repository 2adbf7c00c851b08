//! AVX2: 32 bytes. With GFNI, a product in GF(2⁸) is one instruction.

use core::arch::asm;
use core::arch::x86_64::*;
use core::ops::{BitAnd, BitXor};

use super::rows::{self, Pshufb};
use super::{Ssse3, align_stack, product_matrix};
use crate::simd::{ByteTable, Isa, Plain, Row, Table, Vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2<const GFNI: bool>(());

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Ymm<const GFNI: bool>(__m256i);

// SAFETY: a register is bytes with no padding, and any bytes are a register.
unsafe impl<const GFNI: bool> Plain for Ymm<GFNI> {}

impl<const GFNI: bool> Avx2<GFNI> {
    pub fn detect() -> Option<Self> {
        cpufeatures::new!(has_basic, "avx2");
        cpufeatures::new!(has_extended, "gfni");
        let (basic, extended) = (has_basic::get(), has_extended::get());
        (basic && (extended || !GFNI)).then_some(Self(()))
    }
}

impl<const GFNI: bool> Isa for Avx2<GFNI> {
    type Vector = Ymm<GFNI>;
    type Narrow = Ssse3;

    #[inline(always)]
    fn narrow(self) -> Ssse3 {
        Ssse3::within(self)
    }

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2")]
        fn basic<R>(work: impl FnOnce() -> R) -> R {
            align_stack();
            work()
        }
        #[target_feature(enable = "avx2,gfni")]
        fn extended<R>(work: impl FnOnce() -> R) -> R {
            align_stack();
            work()
        }
        // SAFETY: `detect` found the features of the function that is called.
        unsafe { if GFNI { extended(work) } else { basic(work) } }
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Self::Vector {
        let bytes = &bytes[..32];
        // SAFETY: `self` proves the instruction, and the slice is as long as the vector.
        Ymm(unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn splat_row(self, row: &Row) -> Self::Vector {
        // SAFETY: every x86-64 CPU has this instruction, and a row is 16 bytes.
        let row = unsafe { _mm_loadu_si128(row.as_ptr().cast()) };
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_broadcastsi128_si256(row) })
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_set1_epi8(byte.cast_signed()) })
    }

    #[inline(always)]
    fn splat_word(self, word: u32) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_set1_epi32(word.cast_signed()) })
    }
}

impl<const GFNI: bool> BitXor for Ymm<GFNI> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }
}

impl<const GFNI: bool> BitAnd for Ymm<GFNI> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }
}

impl<const GFNI: bool> Vector for Ymm<GFNI> {
    type Isa = Avx2<GFNI>;
    const LEN: usize = 32;

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_add_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_add_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn shuffle(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_shuffle_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn isa(self) -> Self::Isa {
        Avx2(())
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        let bytes = &mut bytes[..32];
        // SAFETY: `self` proves the instruction, and the slice is as long as the vector.
        unsafe { _mm256_storeu_si256(bytes.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn shift_words_left(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_sll_epi32(self.0, _mm_cvtsi64_si128(bits.into())) })
    }

    #[inline(always)]
    fn shift_words_right(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_srl_epi32(self.0, _mm_cvtsi64_si128(bits.into())) })
    }

    #[inline(always)]
    fn zip<const BYTES: usize>(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        // SAFETY: `self` proves AVX2.
        let (low, high) = unsafe {
            match BYTES {
                1 => (_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)),
                2 => (_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)),
                4 => (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)),
                _ => (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)),
            }
        };
        [Self(low), Self(high)]
    }

    #[inline(always)]
    fn select(self, clear: Self, set: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_blendv_epi8(clear.0, set.0, self.0) })
    }

    #[inline(always)]
    fn pinned(self) -> Self {
        #[inline]
        #[target_feature(enable = "avx2")]
        fn pin(mut value: __m256i) -> __m256i {
            // SAFETY: the assembly is a comment, and does nothing.
            unsafe {
                asm!("/* {} */", inout(ymm_reg) value, options(nomem, nostack, preserves_flags))
            };
            value
        }
        // SAFETY: `self` proves AVX2.
        Self(unsafe { pin(self.0) })
    }

    #[inline(always)]
    fn prepare(table: &mut Table<Self>) {
        rows::prepare(table);
    }

    #[inline(always)]
    fn look_up_pair(pair: &[Self; 2], table: &Table<Self>) -> [Self; 2] {
        rows::look_up_pair(pair, table)
    }

    #[inline(always)]
    fn look_up_row<const N: usize>(self, tables: [&ByteTable; N]) -> [Self; N] {
        rows::look_up_row(self, tables)
    }

    #[inline(always)]
    fn double<const MODULUS: u16>(self) -> Self {
        rows::double(self, MODULUS)
    }

    #[inline(always)]
    fn product<const FACTOR: u8, const MODULUS: u16>(self) -> Option<Self> {
        if !GFNI {
            return None;
        }
        // SAFETY: `self` proves AVX2.
        let matrix = unsafe { _mm256_set1_epi64x(const { product_matrix(FACTOR, MODULUS) }) };
        // SAFETY: past the guard above, `self` also proves GFNI.
        Some(Self(unsafe { _mm256_gf2p8affine_epi64_epi8::<0>(self.0, matrix) }))
    }
}

impl<const GFNI: bool> Pshufb for Ymm<GFNI> {
    #[inline(always)]
    fn add_bytes_saturating(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_adds_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn sum_rows(self) -> Self {
        // SAFETY: `self` proves AVX2.
        self ^ Self(unsafe { _mm256_permute2x128_si256::<1>(self.0, self.0) })
    }
}
