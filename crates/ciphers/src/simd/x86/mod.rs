//! The x86-64 instruction sets, and what they share.

mod avx2;
mod avx512;
#[cfg(test)]
mod emulated;
mod rows;
mod ssse3;

pub use avx2::Avx2;
pub use avx512::Avx512;
#[cfg(test)]
pub use emulated::Emulated;
pub use ssse3::Ssse3;

use super::Aligned;

/// Makes the compiler align the caller's frame. It does not for spilled registers alone, and a
/// spill that straddles two cache lines stalls its reload.
#[inline(always)]
fn align_stack() {
    core::hint::black_box(&core::mem::MaybeUninit::<Aligned<u8>>::uninit());
}

/// Multiplication by `factor` as the bit matrix that `gf2p8affineqb` takes: byte `7 - i` selects
/// the input bits whose sum is output bit `i`.
const fn product_matrix(factor: u8, modulus: u16) -> i64 {
    let (mut rows, mut column, mut i) = ([0; 8], factor as u16, 0);
    while i < 64 {
        let (input_bit, output_bit) = (i / 8, i % 8);
        rows[output_bit] |= ((column >> output_bit) as u8 & 1) << input_bit;
        if output_bit == 7 {
            column = (column << 1) ^ ((column >> 7) * modulus);
        }
        i += 1;
    }
    i64::from_be_bytes(rows)
}
