//! AVX-512: 64 bytes. Skylake servers have the basic set; Ice Lake, Zen 4 and later add VBMI,
//! whose permutes span 128 bytes, and GFNI.

use core::arch::asm;
use core::arch::x86_64::*;
use core::ops::{BitAnd, BitXor};

use super::rows::{self, Pshufb};
use super::{Ssse3, align_stack, product_matrix};
use crate::simd::{ByteTable, Isa, Plain, Row, Table, Vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512<const VBMI_GFNI: bool>(());

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Zmm<const VBMI_GFNI: bool>(__m512i);

// SAFETY: a register is bytes with no padding, and any bytes are a register.
unsafe impl<const VBMI_GFNI: bool> Plain for Zmm<VBMI_GFNI> {}

impl<const VBMI_GFNI: bool> Avx512<VBMI_GFNI> {
    pub fn detect() -> Option<Self> {
        cpufeatures::new!(has_basic, "avx512f", "avx512bw");
        cpufeatures::new!(has_extended, "avx512vbmi", "gfni");
        let (basic, extended) = (has_basic::get(), has_extended::get());
        (basic && (extended || !VBMI_GFNI)).then_some(Self(()))
    }
}

impl<const VBMI_GFNI: bool> Isa for Avx512<VBMI_GFNI> {
    type Vector = Zmm<VBMI_GFNI>;
    type Narrow = Ssse3;

    #[inline(always)]
    fn narrow(self) -> Ssse3 {
        Ssse3::within(self)
    }

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw")]
        fn basic<R>(work: impl FnOnce() -> R) -> R {
            align_stack();
            work()
        }
        #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,gfni")]
        fn extended<R>(work: impl FnOnce() -> R) -> R {
            align_stack();
            work()
        }
        // SAFETY: `detect` found the features of the function that is called.
        unsafe { if VBMI_GFNI { extended(work) } else { basic(work) } }
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Self::Vector {
        let bytes = &bytes[..64];
        // SAFETY: `self` proves the instruction, and the slice is as long as the vector.
        Zmm(unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn splat_row(self, row: &Row) -> Self::Vector {
        // SAFETY: every x86-64 CPU has this instruction, and a row is 16 bytes.
        let row = unsafe { _mm_loadu_si128(row.as_ptr().cast()) };
        // SAFETY: `self` proves AVX-512F and BW.
        Zmm(unsafe { _mm512_broadcast_i32x4(row) })
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Vector {
        // SAFETY: `self` proves AVX-512F and BW.
        Zmm(unsafe { _mm512_set1_epi8(byte.cast_signed()) })
    }

    #[inline(always)]
    fn splat_word(self, word: u32) -> Self::Vector {
        // SAFETY: `self` proves AVX-512F and BW.
        Zmm(unsafe { _mm512_set1_epi32(word.cast_signed()) })
    }
}

impl<const VBMI_GFNI: bool> BitXor for Zmm<VBMI_GFNI> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512F and BW.
        Self(unsafe { _mm512_xor_si512(self.0, other.0) })
    }
}

impl<const VBMI_GFNI: bool> BitAnd for Zmm<VBMI_GFNI> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512F and BW.
        Self(unsafe { _mm512_and_si512(self.0, other.0) })
    }
}

impl<const VBMI_GFNI: bool> Vector for Zmm<VBMI_GFNI> {
    type Isa = Avx512<VBMI_GFNI>;
    const LEN: usize = 64;
    const REGISTERS: usize = 32;
    const HAS_WIDE_LOOK_UP: bool = VBMI_GFNI;

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512F and BW.
        Self(unsafe { _mm512_add_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512F and BW.
        Self(unsafe { _mm512_add_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512F and BW.
        Self(unsafe { _mm512_or_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn shuffle(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512F and BW.
        Self(unsafe { _mm512_shuffle_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn isa(self) -> Self::Isa {
        Avx512(())
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        let bytes = &mut bytes[..64];
        // SAFETY: `self` proves the instruction, and the slice is as long as the vector.
        unsafe { _mm512_storeu_si512(bytes.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn shift_words_left(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX-512F and BW.
        Self(unsafe { _mm512_sll_epi32(self.0, _mm_cvtsi64_si128(bits.into())) })
    }

    #[inline(always)]
    fn shift_words_right(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX-512F and BW.
        Self(unsafe { _mm512_srl_epi32(self.0, _mm_cvtsi64_si128(bits.into())) })
    }

    #[inline(always)]
    fn zip<const BYTES: usize>(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        // SAFETY: `self` proves AVX-512F and BW.
        let (low, high) = unsafe {
            match BYTES {
                1 => (_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)),
                2 => (_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b)),
                4 => (_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b)),
                _ => (_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b)),
            }
        };
        [Self(low), Self(high)]
    }

    #[inline(always)]
    fn select(self, clear: Self, set: Self) -> Self {
        // SAFETY: `self` proves AVX-512F and BW.
        Self(unsafe { blend_in_registers(_mm512_movepi8_mask(self.0), clear.0, set.0) })
    }

    #[inline(always)]
    fn prepare(table: &mut Table<Self>) {
        if !VBMI_GFNI {
            rows::prepare(table);
        }
    }

    #[inline(always)]
    fn look_up_pair(pair: &[Self; 2], table: &Table<Self>) -> [Self; 2] {
        if !VBMI_GFNI {
            return rows::look_up_pair(pair, table);
        }
        [pair[0].look_up(&table.plain), pair[1].look_up(&table.plain)]
    }

    #[inline(always)]
    fn look_up_row<const N: usize>(self, tables: [&ByteTable; N]) -> [Self; N] {
        if !VBMI_GFNI {
            return rows::look_up_row(self, tables);
        }
        let mut found = [self; N];
        for (found, table) in found.iter_mut().zip(tables) {
            *found = self.look_up(table);
        }
        found
    }

    #[inline(always)]
    fn double<const MODULUS: u16>(self) -> Self {
        rows::double(self, MODULUS)
    }

    #[inline(always)]
    fn product<const FACTOR: u8, const MODULUS: u16>(self) -> Option<Self> {
        if !VBMI_GFNI {
            return None;
        }
        // SAFETY: `self` proves AVX-512F and BW.
        let matrix = unsafe { _mm512_set1_epi64(const { product_matrix(FACTOR, MODULUS) }) };
        // SAFETY: past the guard above, `self` also proves GFNI.
        Some(Self(unsafe { _mm512_gf2p8affine_epi64_epi8::<0>(self.0, matrix) }))
    }
}

impl<const VBMI_GFNI: bool> Pshufb for Zmm<VBMI_GFNI> {
    #[inline(always)]
    fn add_bytes_saturating(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512F and BW.
        Self(unsafe { _mm512_adds_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn sum_rows(self) -> Self {
        // SAFETY: `self` proves AVX-512F.
        let halves = self ^ Self(unsafe { _mm512_shuffle_i32x4::<0b01_00_11_10>(self.0, self.0) });
        // SAFETY: `self` proves AVX-512F.
        halves ^ Self(unsafe { _mm512_shuffle_i32x4::<0b10_11_00_01>(halves.0, halves.0) })
    }
}

impl<const VBMI_GFNI: bool> Zmm<VBMI_GFNI> {
    /// `table[byte]` for each byte, from two permutes.
    #[inline(always)]
    fn look_up(self, table: &ByteTable) -> Self {
        assert!(VBMI_GFNI);
        let [a, b, c, d] = self.isa().load_array(&table.0);
        // SAFETY: past the assertion, `self` also proves VBMI.
        let low = unsafe { _mm512_permutex2var_epi8(a.0, self.0, b.0) };
        // SAFETY: past the assertion, `self` also proves VBMI.
        let high = unsafe { _mm512_permutex2var_epi8(c.0, self.0, d.0) };
        self.select(Self(low), Self(high))
    }
}

/// `_mm512_mask_blend_epi8`, which the compiler cannot merge with a load. The mask is secret, and a
/// masked load would let it choose which bytes are read from memory.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn blend_in_registers(mask: __mmask64, clear: __m512i, set: __m512i) -> __m512i {
    let blend;
    // SAFETY: the instruction touches only these registers.
    unsafe {
        asm!(
            "vpblendmb {blend} {{{mask}}}, {clear}, {set}",
            blend = lateout(zmm_reg) blend,
            mask = in(kreg) mask,
            clear = in(zmm_reg) clear,
            set = in(zmm_reg) set,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    blend
}
