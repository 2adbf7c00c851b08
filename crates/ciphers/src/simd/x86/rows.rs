//! Looking bytes up in a table of sixteen rows, with a shuffle that reaches only one.
//!
//! `pshufb` takes its column from an index's low nibble, and yields zero for a negative index. So
//! every row is shuffled, and the indices' signs decide which results count.

use crate::simd::{ByteTable, Isa, Table, Vector};
use crate::unrolled;

/// A vector whose [`shuffle`](Vector::shuffle) is `pshufb`.
pub trait Pshufb: Vector {
    /// Whether [`select`](Vector::select) is one instruction.
    const HAS_BLEND: bool = true;

    /// Addition of bytes that stops at 255.
    fn add_bytes_saturating(self, other: Self) -> Self;

    /// The XOR of all rows, in every row.
    fn sum_rows(self) -> Self;
}

/// Each row of the table, as wide as a vector. Within a quarter of the table, a row is stored as
/// its difference from the row before.
#[inline(always)]
pub fn prepare<V: Pshufb>(table: &mut Table<V>) {
    let isa = table.rows[0].isa();
    let plain = table.plain.0.as_chunks().0;
    for (quarter, plain) in
        table.rows.as_chunks_mut::<4>().0.iter_mut().zip(plain.as_chunks::<4>().0)
    {
        let mut before = isa.splat(0);
        for (difference, row) in quarter.iter_mut().zip(plain) {
            let row = isa.splat_row(row);
            (*difference, before) = (row ^ before, row);
        }
    }
    if !V::HAS_BLEND {
        // Quarters become differences too, for `choose_quarter`: first by bit 6, then by bit 7.
        for (quarter, other) in [(1, 0), (3, 2), (2, 0), (3, 1)] {
            for row in 0..4 {
                table.rows[4 * quarter + row] =
                    table.rows[4 * quarter + row] ^ table.rows[4 * other + row];
            }
        }
    }
}

/// Counting a byte's low six bits down by 16 sums each quarter's differences as far as the wanted
/// row, and no further. The top two bits then choose the quarter.
#[inline(always)]
pub fn look_up_pair<V: Pshufb>(pair: &[V; 2], table: &Table<V>) -> [V; 2] {
    let [a, b] = *pair;
    let isa = a.isa();
    let (mut a_index, mut b_index) = (a & isa.splat(0x3F), b & isa.splat(0x3F));
    let (mut a_sums, mut b_sums) = ([isa.splat(0); 4], [isa.splat(0); 4]);
    for row in 0..4 {
        if row > 0 {
            let down = isa.splat(16u8.wrapping_neg());
            (a_index, b_index) =
                (a_index.add_bytes(down).pinned(), b_index.add_bytes(down).pinned());
        }
        for quarter in 0..4 {
            // Left to itself, the compiler shuffles first and sums later, and has to spill.
            let differences = table.rows[4 * quarter + row].pinned();
            let (a, b) =
                (differences.shuffle(a_index).pinned(), differences.shuffle(b_index).pinned());
            a_sums[quarter] = (a_sums[quarter] ^ a).pinned();
            b_sums[quarter] = (b_sums[quarter] ^ b).pinned();
        }
    }
    // Reading the bytes again is cheaper than keeping two registers for them.
    [choose_quarter(V::read_now(&pair[0]), a_sums), choose_quarter(V::read_now(&pair[1]), b_sums)]
}

#[inline(always)]
fn choose_quarter<V: Pshufb>(bytes: V, [first, second, third, fourth]: [V; 4]) -> V {
    let bit_6 = bytes.add_bytes(bytes).pinned();
    if V::HAS_BLEND {
        return bytes.select(bit_6.select(first, second), bit_6.select(third, fourth));
    }
    let zero = bytes.isa().splat(0);
    first ^ bit_6.select(zero, second) ^ bytes.select(zero, third ^ bit_6.select(zero, fourth))
}

/// Each byte's position in a table, without its column.
static ROW_STARTS: ByteTable = {
    let mut table = crate::simd::Aligned([0; 256]);
    let mut at = 0;
    while at < 256 {
        table.0[at] = at as u8 & 0xF0;
        at += 1;
    }
    table
};

/// All rows of `bytes` are the same, so each can search a different row of the tables.
#[inline(always)]
pub fn look_up_row<V: Pshufb, const N: usize>(bytes: V, tables: [&ByteTable; N]) -> [V; N] {
    let isa = bytes.isa();
    let mut found = [isa.splat(0); N];
    unrolled!(quarter in [0, 1, 2, 3] {
        for at in (0..64).step_by(V::LEN).map(|at| 64 * quarter + at) {
            // The XOR is below 16 only in the right row. All others turn negative.
            let index = bytes ^ isa.load(&ROW_STARTS.0[at..]);
            let index = index.add_bytes_saturating(isa.splat(0x70));
            for (found, table) in found.iter_mut().zip(tables) {
                *found = (*found ^ isa.load(&table.0[at..]).shuffle(index)).pinned();
            }
        }
    });
    for found in &mut found {
        *found = found.sum_rows();
    }
    found
}

/// The shuffle adds the modulus to just those bytes that do *not* overflow.
#[inline(always)]
pub fn double<V: Pshufb>(bytes: V, modulus: u16) -> V {
    bytes.add_bytes(bytes) ^ bytes.isa().splat(modulus as u8).shuffle(bytes)
}
