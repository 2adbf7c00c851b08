//! SSSE3: 16 bytes, and the first x86 byte shuffle.

use core::arch::asm;
use core::arch::x86_64::*;
use core::ops::{BitAnd, BitXor};

use super::rows::{self, Pshufb};
use crate::simd::{ByteTable, Isa, Plain, Row, Table, Vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ssse3(());

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Xmm(__m128i);

// SAFETY: a register is bytes with no padding, and any bytes are a register.
unsafe impl Plain for Xmm {}

impl Ssse3 {
    pub fn detect() -> Option<Self> {
        cpufeatures::new!(has_ssse3, "ssse3");
        has_ssse3::get().then_some(Self(()))
    }

    /// Every wider instruction set includes this one.
    #[inline(always)]
    pub(super) fn within(_proof: impl Isa<Narrow = Self>) -> Self {
        Self(())
    }
}

impl Isa for Ssse3 {
    type Vector = Xmm;
    type Narrow = Self;

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "ssse3")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found SSSE3.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Self::Vector {
        let bytes = &bytes[..16];
        // SAFETY: `self` proves the instruction, and the slice is as long as the vector.
        Xmm(unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn splat_row(self, row: &Row) -> Self::Vector {
        self.load(row)
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Vector {
        // SAFETY: `self` proves SSSE3.
        Xmm(unsafe { _mm_set1_epi8(byte.cast_signed()) })
    }

    #[inline(always)]
    fn splat_word(self, word: u32) -> Self::Vector {
        // SAFETY: `self` proves SSSE3.
        Xmm(unsafe { _mm_set1_epi32(word.cast_signed()) })
    }
}

impl BitXor for Xmm {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: `self` proves SSSE3.
        Self(unsafe { _mm_xor_si128(self.0, other.0) })
    }
}

impl BitAnd for Xmm {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: `self` proves SSSE3.
        Self(unsafe { _mm_and_si128(self.0, other.0) })
    }
}

impl Vector for Xmm {
    type Isa = Ssse3;
    const LEN: usize = 16;

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        // SAFETY: `self` proves SSSE3.
        Self(unsafe { _mm_add_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        // SAFETY: `self` proves SSSE3.
        Self(unsafe { _mm_add_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` proves SSSE3.
        Self(unsafe { _mm_or_si128(self.0, other.0) })
    }

    #[inline(always)]
    fn shuffle(self, other: Self) -> Self {
        // SAFETY: `self` proves SSSE3.
        Self(unsafe { _mm_shuffle_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn isa(self) -> Self::Isa {
        Ssse3(())
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        let bytes = &mut bytes[..16];
        // SAFETY: `self` proves the instruction, and the slice is as long as the vector.
        unsafe { _mm_storeu_si128(bytes.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn shift_words_left(self, bits: u32) -> Self {
        // SAFETY: `self` proves SSSE3.
        Self(unsafe { _mm_sll_epi32(self.0, _mm_cvtsi64_si128(bits.into())) })
    }

    #[inline(always)]
    fn shift_words_right(self, bits: u32) -> Self {
        // SAFETY: `self` proves SSSE3.
        Self(unsafe { _mm_srl_epi32(self.0, _mm_cvtsi64_si128(bits.into())) })
    }

    #[inline(always)]
    fn zip<const BYTES: usize>(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        // SAFETY: `self` proves SSSE3.
        let (low, high) = unsafe {
            match BYTES {
                1 => (_mm_unpacklo_epi8(a, b), _mm_unpackhi_epi8(a, b)),
                2 => (_mm_unpacklo_epi16(a, b), _mm_unpackhi_epi16(a, b)),
                4 => (_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b)),
                _ => (_mm_unpacklo_epi64(a, b), _mm_unpackhi_epi64(a, b)),
            }
        };
        [Self(low), Self(high)]
    }

    #[inline(always)]
    fn select(self, clear: Self, set: Self) -> Self {
        // The blend instruction came later, with SSE4.1.
        // SAFETY: `self` proves SSSE3.
        let mask = Self(unsafe { _mm_cmplt_epi8(self.0, _mm_setzero_si128()) });
        clear ^ (mask & (clear ^ set))
    }

    #[inline(always)]
    fn pinned(self) -> Self {
        #[inline]
        #[target_feature(enable = "ssse3")]
        fn pin(mut value: __m128i) -> __m128i {
            // SAFETY: the assembly is a comment, and does nothing.
            unsafe {
                asm!("/* {} */", inout(xmm_reg) value, options(nomem, nostack, preserves_flags))
            };
            value
        }
        // SAFETY: `self` proves SSSE3.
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
}

impl Pshufb for Xmm {
    const HAS_BLEND: bool = false;

    #[inline(always)]
    fn add_bytes_saturating(self, other: Self) -> Self {
        // SAFETY: `self` proves SSSE3.
        Self(unsafe { _mm_adds_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn sum_rows(self) -> Self {
        self
    }
}
