//! NEON: 16 bytes, with table look-ups that span 64.

use core::arch::aarch64::*;
use core::arch::asm;
use core::ops::{BitAnd, BitXor};

use super::{ByteTable, Isa, Plain, Row, Table, Vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(());

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Quad(uint8x16_t);

// SAFETY: a register is bytes with no padding, and any bytes are a register.
unsafe impl Plain for Quad {}

/// A whole table, in half of the registers.
type Quarters = [uint8x16x4_t; 4];

impl Neon {
    #[inline(always)]
    fn load_table(self, table: &ByteTable) -> Quarters {
        let at = table.0.as_ptr();
        // SAFETY: `self` proves NEON, and each load reads one quarter of the 256 bytes.
        unsafe {
            [
                vld1q_u8_x4(at),
                vld1q_u8_x4(at.add(64)),
                vld1q_u8_x4(at.add(128)),
                vld1q_u8_x4(at.add(192)),
            ]
        }
    }

    pub fn detect() -> Option<Self> {
        cfg!(target_feature = "neon").then_some(Self(()))
    }
}

impl Isa for Neon {
    type Vector = Quad;
    type Narrow = Self;

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "neon")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found NEON.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Quad {
        let bytes = &bytes[..16];
        // SAFETY: `self` proves the instruction, and the slice is as long as the vector.
        Quad(unsafe { vld1q_u8(bytes.as_ptr()) })
    }

    #[inline(always)]
    fn splat_row(self, row: &Row) -> Quad {
        self.load(row)
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Quad {
        // SAFETY: `self` proves NEON.
        Quad(unsafe { vdupq_n_u8(byte) })
    }

    #[inline(always)]
    fn splat_word(self, word: u32) -> Quad {
        // SAFETY: `self` proves NEON.
        Quad(unsafe { vreinterpretq_u8_u32(vdupq_n_u32(word)) })
    }
}

impl BitXor for Quad {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe { veorq_u8(self.0, other.0) })
    }
}

impl BitAnd for Quad {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe { vandq_u8(self.0, other.0) })
    }
}

impl Vector for Quad {
    type Isa = Neon;
    const LEN: usize = 16;
    const REGISTERS: usize = 32;

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe { vaddq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe { vorrq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn shuffle(self, other: Self) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe { vqtbl1q_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn isa(self) -> Neon {
        Neon(())
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        let bytes = &mut bytes[..16];
        // SAFETY: `self` proves the instruction, and the slice is as long as the vector.
        unsafe { vst1q_u8(bytes.as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe { vreinterpretq_u8_u32(vaddq_u32(self.words(), other.words())) })
    }

    #[inline(always)]
    fn shift_words_left(self, bits: u32) -> Self {
        self.shift_words(bits.cast_signed())
    }

    #[inline(always)]
    fn shift_words_right(self, bits: u32) -> Self {
        self.shift_words(-bits.cast_signed())
    }

    #[inline(always)]
    fn select(self, clear: Self, set: Self) -> Self {
        // SAFETY: `self` proves NEON.
        let mask = unsafe { vcltzq_s8(vreinterpretq_s8_u8(self.0)) };
        // SAFETY: `self` proves NEON.
        Self(unsafe { vbslq_u8(mask, set.0, clear.0) })
    }

    #[inline(always)]
    fn zip<const BYTES: usize>(self, other: Self) -> [Self; 2] {
        macro_rules! zip_as {
            ($to:ident, $low:ident, $high:ident, $back:ident) => {{
                // SAFETY: `self` proves NEON.
                let (a, b) = unsafe { ($to(self.0), $to(other.0)) };
                // SAFETY: `self` proves NEON.
                unsafe { ($back($low(a, b)), $back($high(a, b))) }
            }};
        }
        let (low, high) = match BYTES {
            // SAFETY: `self` proves NEON.
            1 => unsafe { (vzip1q_u8(self.0, other.0), vzip2q_u8(self.0, other.0)) },
            2 => zip_as!(vreinterpretq_u16_u8, vzip1q_u16, vzip2q_u16, vreinterpretq_u8_u16),
            4 => zip_as!(vreinterpretq_u32_u8, vzip1q_u32, vzip2q_u32, vreinterpretq_u8_u32),
            _ => zip_as!(vreinterpretq_u64_u8, vzip1q_u64, vzip2q_u64, vreinterpretq_u8_u64),
        };
        [Self(low), Self(high)]
    }

    #[inline(always)]
    fn prepare(_: &mut Table<Self>) {}

    #[inline(always)]
    fn look_up_pair([a, b]: &[Self; 2], table: &Table<Self>) -> [Self; 2] {
        let table = a.isa().load_table(&table.plain);
        [a.look_up(table).before_loads(), b.look_up(table).before_loads()]
    }

    #[inline(always)]
    fn double<const MODULUS: u16>(self) -> Self {
        let isa = self.isa();
        self.add_bytes(self) ^ self.select(isa.splat(MODULUS as u8), isa.splat(0))
    }

    #[inline(always)]
    fn look_up_row<const N: usize>(self, tables: [&ByteTable; N]) -> [Self; N] {
        let mut found = [self; N];
        for (found, table) in found.iter_mut().zip(tables) {
            // Hidden, or the compiler would copy the tables to the stack to share them between rounds.
            let table = core::hint::black_box(table);
            *found = self.look_up(self.isa().load_table(table)).before_loads();
        }
        found
    }

    /// NEON can shift bytes, which saves a mask.
    #[inline(always)]
    fn nibbles(self) -> [Self; 2] {
        // SAFETY: `self` proves NEON.
        [Self(unsafe { vshrq_n_u8::<4>(self.0) }), self & self.isa().splat(0x0F)]
    }

    #[inline(always)]
    fn from_nibbles([high, low]: [Self; 2]) -> Self {
        // SAFETY: `high` proves NEON.
        Self(unsafe { vsliq_n_u8::<4>(low.0, high.0) })
    }

    /// NEON can unzip, which x86 cannot: eight instructions in place of twelve.
    #[inline(always)]
    fn to_planes([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let [ab_even, ab_odd] = a.unzip(b);
        let [cd_even, cd_odd] = c.unzip(d);
        let [first, third] = ab_even.unzip(cd_even);
        let [second, fourth] = ab_odd.unzip(cd_odd);
        [first, second, third, fourth]
    }
}

impl Quad {
    /// The same value, computed before any later load. Or the compiler would load all four S-boxes
    /// early, and have to copy them to the stack.
    #[inline(always)]
    fn before_loads(mut self) -> Self {
        // SAFETY: the assembly is a comment, and does nothing.
        unsafe { asm!("/* {:v} */", inout(vreg) self.0, options(nostack, preserves_flags)) };
        self
    }

    /// `tbl` gives zero for an index that is out of range, and `tbx` leaves that byte alone. So only
    /// the right quarter adds anything. `tbx` saves an XOR, but is slower and waits for its input.
    #[inline(always)]
    fn look_up(self, [first, second, third, fourth]: Quarters) -> Self {
        let isa = self.isa();
        let [b, c, d] = [self ^ isa.splat(64), self ^ isa.splat(128), self ^ isa.splat(192)];
        // SAFETY: `self` proves NEON.
        let (low, high) = unsafe {
            (
                vqtbx4q_u8(vqtbl4q_u8(first, self.0), second, b.0),
                vqtbx4q_u8(vqtbl4q_u8(third, c.0), fourth, d.0),
            )
        };
        Self(low) ^ Self(high)
    }

    #[inline(always)]
    fn words(self) -> uint32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { vreinterpretq_u32_u8(self.0) }
    }

    #[inline(always)]
    fn shift_words(self, left: i32) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe { vreinterpretq_u8_u32(vshlq_u32(self.words(), vdupq_n_s32(left))) })
    }

    /// The even bytes of both, then the odd ones.
    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        // SAFETY: `self` proves NEON.
        let (even, odd) = unsafe { (vuzp1q_u8(self.0, other.0), vuzp2q_u8(self.0, other.0)) };
        [Self(even), Self(odd)]
    }
}
