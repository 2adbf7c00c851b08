//! The x86-64 instruction sets, and what they share.

mod avx2;
mod avx512;
mod ssse3;

pub use avx2::Avx2;
pub use avx512::Avx512;
pub use ssse3::Ssse3;

use super::{Aligned, ByteTable, Isa, Vector};

/// Makes the compiler align the caller's frame. It does not for spilled registers alone, and a
/// spill that straddles two cache lines stalls its reload.
#[inline(always)]
fn align_stack() {
    core::hint::black_box(&core::mem::MaybeUninit::<Aligned<u8>>::uninit());
}

/// Prepares a table for [`look_up_by_rows`]: within each quarter, a row becomes its difference
/// from the row before.
#[inline(always)]
fn difference_rows(table: &mut ByteTable) {
    for quarter in table.0.as_chunks_mut::<64>().0 {
        let plain = *quarter;
        for (byte, above) in quarter[16..].iter_mut().zip(&plain) {
            *byte ^= above;
        }
    }
}

/// A 256-byte look-up from sixteen `pshufb`.
///
/// `pshufb` takes its column from an index's low nibble and yields zero for a negative index.
/// Counting the low six bits down by 16 therefore sums a quarter's row differences as far as the
/// wanted row and no further. The top two bits then choose the quarter.
#[inline(always)]
fn look_up_by_rows<V: Vector>(bytes: V, table: &ByteTable) -> V {
    let isa = bytes.isa();
    let rows = table.0.as_chunks::<16>().0;
    let mut index = bytes & isa.splat(0x3F);
    let mut quarters = [isa.splat(0); 4];
    for row in 0..4 {
        for (quarter, sum) in quarters.iter_mut().enumerate() {
            *sum = *sum ^ isa.splat_row(&rows[4 * quarter + row]).shuffle(index);
        }
        index = index.add_bytes(isa.splat(16u8.wrapping_neg()));
    }
    let bit_6 = bytes.add_bytes(bytes);
    bytes.select(bit_6.select(quarters[0], quarters[1]), bit_6.select(quarters[2], quarters[3]))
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
