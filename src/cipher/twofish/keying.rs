//! Table-based keying: the function h by look-ups, and the full tables of the portable kernel.
//!
//! `g` sends each byte of a word down its own lane of q's and key bytes, and sums the four lanes'
//! entries in [`MQ`]. A keying option decides how much of a lane is tabulated in advance.
//!
//! All of it indexes memory with secrets, so none of it is constant-time.

use std::marker::PhantomData;

use super::SUBKEY_PAIRS;
use super::constants::{MQ, Q, Q_BEFORE};
use super::key::{KeyLists, List};
use crate::wipe::wipe;

/// A byte for each lane. As `[u8; 4]` the compiler would pack and unpack them at every step.
pub type Bytes = [usize; 4];

/// A key's state under one option. It wipes itself on drop.
pub trait Keying: Default + Send + Sync + 'static {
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
    sum(&MQ, Stepwise.keyed_steps(x, list))
}

#[inline(always)]
pub fn compute_subkey_pair(key: &KeyLists, i: usize) -> [u32; 2] {
    let a = h([2 * i; 4], &key.even);
    let b = h([2 * i + 1; 4], &key.odd).rotate_left(8);
    let first = a.wrapping_add(b);
    [first, first.wrapping_add(b).rotate_left(9)]
}

/// A way to take bytes through all of their lanes' keyed steps.
pub trait Setup: Default + Send + Sync + 'static {
    fn keyed_steps(&self, x: Bytes, list: &List) -> Bytes;
}

/// The ordinary setup: one look-up a step.
#[derive(Default)]
pub struct Stepwise;

impl Setup for Stepwise {
    #[inline(always)]
    fn keyed_steps(&self, x: Bytes, list: &List) -> Bytes {
        step(step(leading_steps(x, list), list, 1), list, 0)
    }
}

/// The forty subkeys.
#[derive(Default)]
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

/// Full keying: whole lanes with their MDS columns, so `g` is four look-ups.
#[derive(Default)]
pub struct Full<S> {
    pub tables: LaneTables<u32>,
    pub subkeys: Subkeys,
    setup: PhantomData<S>,
}

impl<S: Setup> Keying for Full<S> {
    fn expand(&mut self, key: &KeyLists) {
        let setup = S::default();
        self.subkeys.expand(key);
        tabulate(&mut self.tables.0, |x| per_lane(&MQ, setup.keyed_steps(x, &key.s)));
    }

    #[inline(always)]
    fn g(&self, x: Bytes) -> u32 {
        sum(&self.tables.0, x)
    }

    #[inline(always)]
    fn subkey_pair(&self, i: usize) -> [u32; 2] {
        self.subkeys.0[i]
    }
}
