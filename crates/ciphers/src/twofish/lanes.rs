//! The function h by look-ups, in the pieces that the keying options are made of.
//!
//! `g` sends each byte of a word down its own lane of q's and key bytes, and sums the four lanes'
//! entries in [`MQ`]. A keying option decides how much of a lane is tabulated in advance.
//!
//! All of it indexes memory with secrets, so none of it is constant-time.

use super::SUBKEY_PAIRS;
use super::constants::{MDS_MODULUS, MQ, Q, Q_BEFORE, Q_LAST};
use super::key::{KeyLists, List};
use crate::wipe::wipe;

/// A byte for each lane. As `[u8; 4]` the compiler would pack and unpack them at every step.
pub type Bytes = [usize; 4];

/// A key's state under one option. It wipes itself on drop.
pub trait Keying {
    fn expand(&mut self, key: &KeyLists);

    /// `g` of a word's bytes.
    fn g(&self, x: Bytes) -> u32;

    fn subkey_pair(&self, i: usize) -> [u32; 2];
}

/// One step down every lane: a q, then a byte of key word `i`.
#[inline(always)]
pub fn step(x: Bytes, list: &List, i: usize) -> Bytes {
    let lane = |j: usize| usize::from(Q[Q_BEFORE[i][j]][x[j]] ^ list.words[i][j]);
    [lane(0), lane(1), lane(2), lane(3)]
}

/// The steps that only longer keys have.
#[inline(always)]
pub fn leading_steps(mut x: Bytes, list: &List) -> Bytes {
    if list.len == 4 {
        x = step(x, list, 3);
    }
    if list.len >= 3 {
        x = step(x, list, 2);
    }
    x
}

/// Each lane's entry in its own table.
#[inline(always)]
pub fn per_lane<T: Copy>(tables: &[[T; 256]; 4], x: Bytes) -> [T; 4] {
    let lane = |j: usize| tables[j][x[j]];
    [lane(0), lane(1), lane(2), lane(3)]
}

/// The XOR of each lane's entry.
#[inline(always)]
pub fn sum(tables: &[[u32; 256]; 4], x: Bytes) -> u32 {
    let [a, b, c, d] = per_lane(tables, x);
    (a ^ b) ^ (c ^ d)
}

/// Fills each lane's table with its share of `entries(x)`.
#[inline(always)]
pub fn tabulate<T: Copy>(tables: &mut [[T; 256]; 4], entries: impl Fn(Bytes) -> [T; 4]) {
    for x in 0..256 {
        for (table, entry) in tables.iter_mut().zip(entries([x; 4])) {
            table[x] = entry;
        }
    }
}

#[inline(always)]
pub fn h(x: Bytes, list: &List) -> u32 {
    finish(keyed_steps(x, list))
}

#[inline(always)]
pub fn compute_subkey_pair(key: &KeyLists, i: usize) -> [u32; 2] {
    subkey_pair_from(h([2 * i; 4], &key.even), h([2 * i + 1; 4], &key.odd))
}

/// A pair of subkeys, from what `h` gives with the even and with the odd key words.
#[inline(always)]
pub fn subkey_pair_from(a: u32, b: u32) -> [u32; 2] {
    let b = b.rotate_left(8);
    let first = a.wrapping_add(b);
    [first, first.wrapping_add(b).rotate_left(9)]
}

/// Takes bytes through all of their lanes' keyed steps.
#[inline(always)]
pub fn keyed_steps(x: Bytes, list: &List) -> Bytes {
    step(step(leading_steps(x, list), list, 1), list, 0)
}

/// Each lane's last q, then the MDS matrix.
#[inline(always)]
pub fn finish(x: Bytes) -> u32 {
    // On AVR a table is copied to RAM, and few chips have the 4 KiB for this one.
    if cfg!(target_pointer_width = "16") { finish_without_table(x) } else { sum(&MQ, x) }
}

/// The matrix's entries 5B and EF are 1 + 1/x² and 1 + 1/x + 1/x².
pub fn finish_without_table(x: Bytes) -> u32 {
    let over_x = |y: u8| (y >> 1) ^ ((y & 1).wrapping_neg() & (MDS_MODULUS >> 1) as u8);
    let multiples = |j: usize| {
        let y = Q[Q_LAST[j]][x[j]];
        let times_5b = y ^ over_x(over_x(y));
        (y, times_5b, times_5b ^ over_x(y))
    };
    let ((a, a_5b, a_ef), (b, b_5b, b_ef)) = (multiples(0), multiples(1));
    let ((c, c_5b, c_ef), (d, d_5b, d_ef)) = (multiples(2), multiples(3));
    u32::from_le_bytes([
        a ^ b_ef ^ c_5b ^ d_5b,
        a_5b ^ b_ef ^ c_ef ^ d,
        a_ef ^ b_5b ^ c ^ d_ef,
        a_ef ^ b ^ c_ef ^ d_5b,
    ])
}

/// The forty subkeys.
#[derive(Clone, Default)]
pub struct Subkeys(pub [[u32; 2]; SUBKEY_PAIRS]);

impl Subkeys {
    pub fn expand(&mut self, key: &KeyLists) {
        for (i, pair) in self.0.iter_mut().enumerate() {
            *pair = compute_subkey_pair(key, i);
        }
    }
}

impl Drop for Subkeys {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}

/// A key-dependent table for each lane.
#[derive(Clone)]
pub struct LaneTables<T: Copy + Default>(pub [[T; 256]; 4]);

impl<T: Copy + Default> Default for LaneTables<T> {
    fn default() -> Self {
        Self([[T::default(); 256]; 4])
    }
}

impl<T: Copy + Default> Drop for LaneTables<T> {
    fn drop(&mut self) {
        wipe(self.0.as_flattened_mut());
    }
}
