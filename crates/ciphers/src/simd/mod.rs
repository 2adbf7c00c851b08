//! Vector instructions behind two small traits, so that each algorithm is written once.
//!
//! An [`Isa`] value can only be had from a successful CPU check, and a [`Vector`] only from an
//! `Isa`. Holding either one is the proof that its instructions exist, which makes every
//! operation safe to call.
//!
//! Code over these traits is fast only when it is inlined into [`Isa::enable`]. So it is all
//! `#[inline(always)]`, and uses plain loops where a closure would be a separate function.
#![allow(unsafe_code)]
#![cfg_attr(
    not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little"))),
    allow(dead_code, reason = "no vector instruction set is built for this target")
)]

mod kernel;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod on_kernel;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

use core::ops::{BitAnd, BitXor};

use crate::wipe::wipe;
pub use kernel::{Kernel, PerIsa};
pub use on_kernel::{Forms, OnKernel};

#[cfg(all(test, target_arch = "x86_64"))]
pub use x86::Emulated;

/// The widest vector of any instruction set.
pub const MAX_VECTOR_LEN: usize = 64;

/// Sixteen bytes: the unit within which shuffles and zips move data.
pub type Row = [u8; 16];

/// The index for which a shuffle gives zero.
pub const NOTHING: u8 = 0x80;

/// A value that starts on a cache line, so that no vector load from it straddles two.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Aligned<T>(pub T);

/// A function from bytes to bytes.
pub type ByteTable = Aligned<[u8; 256]>;

/// A secret [`ByteTable`], with room for the form that [`Vector::prepare`] gives it.
#[derive(Clone)]
pub struct Table<V: Vector> {
    pub plain: ByteTable,
    rows: [V; 16],
}

impl<V: Vector> Table<V> {
    pub fn blank(isa: V::Isa) -> Self {
        Self { plain: Aligned([0; 256]), rows: [isa.splat(0); 16] }
    }
}

impl<V: Vector> Drop for Table<V> {
    fn drop(&mut self) {
        wipe(&mut self.plain.0);
        wipe(bytes_mut(&mut self.rows));
    }
}

/// A value that is nothing but its bytes.
///
/// # Safety
///
/// It has no padding, and any bytes make a valid one.
pub unsafe trait Plain: Copy {}

// SAFETY: integers have no padding and no invalid values.
unsafe impl Plain for u64 {}

/// The bytes of `values`.
#[inline(always)]
pub fn bytes_mut<T: Plain>(values: &mut [T]) -> &mut [u8] {
    // SAFETY: the same memory under the same borrow, and `Plain` allows any access to its bytes.
    unsafe { core::slice::from_raw_parts_mut(values.as_mut_ptr().cast(), size_of_val(values)) }
}

/// Starts to bring `bytes` into the cache, on x86-64. Elsewhere it does nothing.
#[inline(always)]
pub fn prefetch(bytes: &[u8]) {
    #[cfg(target_arch = "x86_64")]
    for line in bytes.chunks_exact(align_of::<Aligned<u8>>()) {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 CPU has this instruction, and it changes no memory.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(line.as_ptr().cast()) };
    }
    let _ = bytes;
}

/// An instruction set that this CPU has.
pub trait Isa: Copy + Send + Sync + 'static {
    /// Its register.
    type Vector: Vector<Isa = Self>;

    /// The instruction set within it whose register is one row.
    type Narrow: Isa;

    /// The proof of [`Narrow`](Self::Narrow).
    fn narrow(self) -> Self::Narrow;

    /// Runs `work` in a function that is compiled for this instruction set.
    fn enable<R>(self, work: impl FnOnce() -> R) -> R;

    /// The first [`Vector::LEN`] of `bytes`.
    fn load(self, bytes: &[u8]) -> Self::Vector;

    /// `row` in every row.
    fn splat_row(self, row: &Row) -> Self::Vector;

    /// `word` in every 32-bit lane.
    fn splat_word(self, word: u32) -> Self::Vector;

    /// `byte` in every byte.
    fn splat(self, byte: u8) -> Self::Vector;

    /// The first `N` vectors of `bytes`.
    #[inline(always)]
    fn load_array<const N: usize>(self, bytes: &[u8]) -> [Self::Vector; N] {
        let bytes = &bytes[..N * Self::Vector::LEN];
        let mut vectors = [self.splat(0); N];
        for (i, vector) in vectors.iter_mut().enumerate() {
            *vector = self.load(&bytes[i * Self::Vector::LEN..]);
        }
        vectors
    }
}

/// A register of one or more [`Row`]s. No operation's time depends on the values in it.
pub trait Vector: Plain + Send + Sync + BitXor<Output = Self> + BitAnd<Output = Self> {
    /// The instruction set that it belongs to.
    type Isa: Isa<Vector = Self>;

    /// Its size in bytes.
    const LEN: usize;

    /// How many such registers the CPU has.
    const REGISTERS: usize = 16;

    /// Whether [`look_up_row`](Self::look_up_row) takes a few instructions, and rows that differ.
    const HAS_WIDE_LOOK_UP: bool = false;

    /// The proof that this value carries.
    fn isa(self) -> Self::Isa;

    /// Writes the first [`LEN`](Self::LEN) of `bytes`.
    fn store(self, bytes: &mut [u8]);

    /// Wrapping addition of bytes.
    fn add_bytes(self, other: Self) -> Self;

    /// Wrapping addition of 32-bit lanes.
    fn add_words(self, other: Self) -> Self;

    /// Shifts each 32-bit lane left.
    fn shift_words_left(self, bits: u32) -> Self;

    /// Shifts each 32-bit lane right.
    fn shift_words_right(self, bits: u32) -> Self;

    /// Bitwise OR.
    fn or(self, other: Self) -> Self;

    /// `self[index]` for each index, within its own row. An index is below 16, or is [`NOTHING`].
    fn shuffle(self, indices: Self) -> Self;

    /// Each byte from `clear` or from `set`, by the top bit of that byte of `self`.
    fn select(self, clear: Self, set: Self) -> Self;

    /// Interleaves elements of `BYTES` (1, 2, 4 or 8): the rows' low halves, then their high ones.
    fn zip<const BYTES: usize>(self, other: Self) -> [Self; 2];

    /// Readies a table for [`look_up_pair`](Self::look_up_pair), once its plain form is filled.
    fn prepare(table: &mut Table<Self>);

    /// `table[byte]` for each byte of two vectors. It reads the whole table, whatever they are.
    fn look_up_pair(pair: &[Self; 2], table: &Table<Self>) -> [Self; 2];

    /// A look-up in several tables for one vector whose rows are all equal, with as little delay as can be.
    fn look_up_row<const N: usize>(self, tables: [&ByteTable; N]) -> [Self; N];

    /// Each byte times x in the field GF(2⁸) with this modulus, *plus the modulus's low byte*. On
    /// x86 that takes one instruction less than the product alone.
    fn double<const MODULUS: u16>(self) -> Self;

    /// The same value, in a register, and hidden from the compiler. That keeps it from rewriting
    /// a well-chosen sequence of instructions into a longer one.
    #[inline(always)]
    fn pinned(self) -> Self {
        self
    }

    /// Reads `place` at this point in the program, for code that budgets its own registers.
    #[inline(always)]
    fn read_now(place: &Self) -> Self {
        // SAFETY: a reference is valid for reads.
        unsafe { core::ptr::read_volatile(place) }
    }

    /// Writes `place` at this point in the program, which frees the register.
    #[inline(always)]
    fn write_now(self, place: &mut Self) {
        // SAFETY: a mutable reference is valid for writes.
        unsafe { core::ptr::write_volatile(place, self) }
    }

    /// Writes `vectors` to the start of `bytes`.
    #[inline(always)]
    fn store_array<const N: usize>(vectors: [Self; N], bytes: &mut [u8]) {
        let bytes = &mut bytes[..N * Self::LEN];
        for (i, vector) in vectors.iter().enumerate() {
            vector.store(&mut bytes[i * Self::LEN..]);
        }
    }

    /// Rotates each 32-bit lane left.
    #[inline(always)]
    fn rotate_words_left(self, bits: u32) -> Self {
        self.shift_words_left(bits).or(self.shift_words_right(32 - bits))
    }

    /// The high and the low nibble of each byte.
    #[inline(always)]
    fn nibbles(self) -> [Self; 2] {
        let low = self.isa().splat(0x0F);
        [self.shift_words_right(4) & low, self & low]
    }

    /// The inverse of [`nibbles`](Self::nibbles).
    #[inline(always)]
    fn from_nibbles([high, low]: [Self; 2]) -> Self {
        high.shift_words_left(4).or(low)
    }

    /// Each byte times `FACTOR` in the field GF(2⁸) with this modulus, if one instruction can do it.
    #[inline(always)]
    fn product<const FACTOR: u8, const MODULUS: u16>(self) -> Option<Self> {
        None
    }

    /// Sorts the bytes of 32-bit lanes into planes: plane `j` gets byte `j` of every lane.
    ///
    /// The order within a plane is the same for all four, and otherwise unspecified.
    #[inline(always)]
    fn to_planes([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        const BY_BYTE: Row = [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15];
        let order = a.isa().splat_row(&BY_BYTE);
        Self::transpose_words([
            a.shuffle(order).pinned(),
            b.shuffle(order).pinned(),
            c.shuffle(order).pinned(),
            d.shuffle(order).pinned(),
        ])
    }

    /// The inverse of [`to_planes`](Self::to_planes).
    #[inline(always)]
    fn from_planes(planes: [Self; 4]) -> [Self; 4] {
        zip_twice::<Self, 1, 2>(planes)
    }

    /// Transposes the 4 × 4 matrix of 32-bit lanes in each row.
    #[inline(always)]
    fn transpose_words(vectors: [Self; 4]) -> [Self; 4] {
        zip_twice::<Self, 4, 8>(vectors)
    }
}

#[inline(always)]
fn zip_twice<V: Vector, const SINGLE: usize, const PAIR: usize>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let [ab_low, ab_high] = a.zip::<SINGLE>(b);
    let [cd_low, cd_high] = c.zip::<SINGLE>(d);
    let [first, second] = ab_low.zip::<PAIR>(cd_low);
    let [third, fourth] = ab_high.zip::<PAIR>(cd_high);
    [first, second, third, fourth]
}
