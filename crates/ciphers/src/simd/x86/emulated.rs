//! A 64-byte vector made of plain integers, for tests.
//!
//! It takes the generic code down the paths of AVX-512 on any x86-64 CPU: with `EXTENDED`, those of VBMI
//! and GFNI.

use core::array::from_fn;
use core::ops::{BitAnd, BitXor};

use super::product_matrix;
use super::rows::{self, Pshufb};
use crate::simd::{ByteTable, Isa, Plain, Row, Table, Vector};

#[derive(Clone, Copy)]
pub struct Emulated<const EXTENDED: bool, const LEN: usize = 64>;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Bytes<const EXTENDED: bool, const LEN: usize>([u8; LEN]);

// SAFETY: it is an array of bytes.
unsafe impl<const EXTENDED: bool, const LEN: usize> Plain for Bytes<EXTENDED, LEN> {}

impl<const EXTENDED: bool, const LEN: usize> Isa for Emulated<EXTENDED, LEN> {
    type Vector = Bytes<EXTENDED, LEN>;
    type Narrow = Emulated<false, 16>;

    fn narrow(self) -> Self::Narrow {
        Emulated
    }

    #[inline(never)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(never)]
    fn load(self, bytes: &[u8]) -> Self::Vector {
        Bytes(from_fn(|i| bytes[i]))
    }

    #[inline(never)]
    fn splat_row(self, row: &Row) -> Self::Vector {
        Bytes(from_fn(|i| row[i % 16]))
    }

    #[inline(never)]
    fn splat_word(self, word: u32) -> Self::Vector {
        Bytes(from_fn(|i| word.to_le_bytes()[i % 4]))
    }

    #[inline(never)]
    fn splat(self, byte: u8) -> Self::Vector {
        Bytes([byte; LEN])
    }
}

/// These are never inlined, or the tests would take minutes to compile.
impl<const EXTENDED: bool, const LEN: usize> Bytes<EXTENDED, LEN> {
    #[inline(never)]
    fn bytewise(self, other: Self, f: impl Fn(u8, u8) -> u8) -> Self {
        Self(from_fn(|i| f(self.0[i], other.0[i])))
    }

    #[inline(never)]
    fn wordwise(mut self, other: Self, f: impl Fn(u32, u32) -> u32) -> Self {
        for (a, b) in self.0.as_chunks_mut().0.iter_mut().zip(other.0.as_chunks().0) {
            *a = f(u32::from_le_bytes(*a), u32::from_le_bytes(*b)).to_le_bytes();
        }
        self
    }

    #[inline(never)]
    fn from_fn(f: impl Fn(usize) -> u8) -> Self {
        Self(from_fn(f))
    }

    fn look_up(self, table: &ByteTable) -> Self {
        Self::from_fn(|i| table.0[usize::from(self.0[i])])
    }
}

impl<const EXTENDED: bool, const LEN: usize> BitXor for Bytes<EXTENDED, LEN> {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        self.bytewise(other, u8::bitxor)
    }
}

impl<const EXTENDED: bool, const LEN: usize> BitAnd for Bytes<EXTENDED, LEN> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.bytewise(other, u8::bitand)
    }
}

impl<const EXTENDED: bool, const LEN: usize> Vector for Bytes<EXTENDED, LEN> {
    type Isa = Emulated<EXTENDED, LEN>;
    const LEN: usize = LEN;
    const REGISTERS: usize = 32;
    const HAS_WIDE_LOOK_UP: bool = EXTENDED;

    fn isa(self) -> Self::Isa {
        Emulated
    }

    fn store(self, bytes: &mut [u8]) {
        bytes[..LEN].copy_from_slice(&self.0);
    }

    fn add_bytes(self, other: Self) -> Self {
        self.bytewise(other, u8::wrapping_add)
    }

    fn add_words(self, other: Self) -> Self {
        self.wordwise(other, u32::wrapping_add)
    }

    fn shift_words_left(self, bits: u32) -> Self {
        self.wordwise(self, |word, _| word << bits)
    }

    fn shift_words_right(self, bits: u32) -> Self {
        self.wordwise(self, |word, _| word >> bits)
    }

    fn or(self, other: Self) -> Self {
        self.bytewise(other, |a, b| a | b)
    }

    fn shuffle(self, indices: Self) -> Self {
        Self::from_fn(|i| match indices.0[i] {
            0x80.. => 0,
            index => self.0[i / 16 * 16 + usize::from(index % 16)],
        })
    }

    fn select(self, clear: Self, set: Self) -> Self {
        Self::from_fn(|i| if self.0[i] < 0x80 { clear.0[i] } else { set.0[i] })
    }

    fn zip<const BYTES: usize>(self, other: Self) -> [Self; 2] {
        [0, 8].map(|half| {
            Self::from_fn(|i| {
                let (row, element) = (i / 16 * 16, i % 16 / BYTES);
                [&self, &other][element % 2].0[row + half + element / 2 * BYTES + i % BYTES]
            })
        })
    }

    fn prepare(table: &mut Table<Self>) {
        if !EXTENDED {
            rows::prepare(table);
        }
    }

    fn look_up_pair(pair: &[Self; 2], table: &Table<Self>) -> [Self; 2] {
        if EXTENDED {
            pair.map(|bytes| bytes.look_up(&table.plain))
        } else {
            rows::look_up_pair(pair, table)
        }
    }

    fn look_up_row<const N: usize>(self, tables: [&ByteTable; N]) -> [Self; N] {
        if EXTENDED {
            tables.map(|table| self.look_up(table))
        } else {
            rows::look_up_row(self, tables)
        }
    }

    fn double<const MODULUS: u16>(self) -> Self {
        rows::double(self, MODULUS)
    }

    fn product<const FACTOR: u8, const MODULUS: u16>(self) -> Option<Self> {
        let matrix = const { product_matrix(FACTOR, MODULUS) }.to_be_bytes();
        let bit = |byte: u8, i: usize| ((matrix[i] & byte).count_ones() as u8 & 1) << i;
        EXTENDED.then(|| Self::from_fn(|at| (0..8).map(|i| bit(self.0[at], i)).sum()))
    }
}

impl<const EXTENDED: bool, const LEN: usize> Pshufb for Bytes<EXTENDED, LEN> {
    fn add_bytes_saturating(self, other: Self) -> Self {
        self.bytewise(other, u8::saturating_add)
    }

    fn sum_rows(self) -> Self {
        Self::from_fn(|i| self.0[i % 16..].iter().step_by(16).fold(0, |sum, byte| sum ^ byte))
    }
}
