//! Arithmetic in GF(2⁸) on the four bytes of a word at once, in constant time.
//!
//! There is no multiplication here, because on some CPUs its time depends on its operands.

const LOW_BITS: u32 = 0x0101_0101;
const HIGH_BITS: u32 = 0x8080_8080;

/// `byte` in each place where `bytes` has an odd one, and zero in the others.
#[inline(always)]
fn where_odd(bytes: u32, byte: u8) -> u32 {
    let masks = HIGH_BITS.wrapping_sub(bytes & LOW_BITS) ^ HIGH_BITS;
    masks & u32::from_le_bytes([byte; 4])
}

/// Each byte times x.
#[inline(always)]
pub fn times_x<const MODULUS: u16>(bytes: u32) -> u32 {
    ((bytes << 1) & !LOW_BITS) ^ where_odd(bytes >> 7, MODULUS as u8)
}

/// Each byte divided by x.
#[inline(always)]
pub fn over_x<const MODULUS: u16>(bytes: u32) -> u32 {
    ((bytes >> 1) & !HIGH_BITS) ^ where_odd(bytes, (MODULUS >> 1) as u8)
}
