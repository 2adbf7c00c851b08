//! The first step of every key schedule: from key bytes to the three lists that h takes.

use zeroize::{Zeroize, ZeroizeOnDrop};

use super::KEY_LENS;
use super::constants::RS_MODULUS;
use crate::error::{Error, Result};

/// The second argument of h: two, three or four words, used from the last to the first.
#[derive(Clone, Default, Zeroize)]
pub struct List {
    pub words: [[u8; 4]; 4],
    pub len: u8,
}

#[derive(Clone, Default, Zeroize, ZeroizeOnDrop)]
pub struct KeyLists {
    /// Me, for the first subkey of each pair.
    pub even: List,
    /// Mo, for the second.
    pub odd: List,
    /// S, for the S-boxes.
    pub s: List,
}

pub fn check_len(key: &[u8]) -> Result<()> {
    if KEY_LENS.contains(&key.len()) {
        return Ok(());
    }
    Err(Error::KeyLength { given: key.len(), allowed: "16, 24 or 32" })
}

impl KeyLists {
    #[inline(always)]
    pub fn new(key: &[u8]) -> Result<Self> {
        check_len(key)?;
        let pairs = key.as_chunks::<4>().0.as_chunks::<2>().0;
        let mut lists = Self::default();
        for list in [&mut lists.even, &mut lists.odd, &mut lists.s] {
            list.len = pairs.len() as u8;
        }
        for (i, &[even, odd]) in pairs.iter().enumerate() {
            lists.even.words[i] = even;
            lists.odd.words[i] = odd;
            lists.s.words[pairs.len() - 1 - i] = reed_solomon(even, odd);
        }
        Ok(lists)
    }
}

/// The RS matrix times eight key bytes, in constant time.
///
/// The product is the remainder of m(z)·z⁴ by z⁴ + (x + 1/x)z³ + xz² + (x + 1/x)z + 1, so it
/// takes eight steps of long division.
#[inline(always)]
fn reed_solomon(low: [u8; 4], high: [u8; 4]) -> [u8; 4] {
    const MODULUS: u32 = RS_MODULUS as u32;
    let mut remainder = 0;
    for word in [high, low] {
        remainder ^= u32::from_le_bytes(word);
        for _ in 0..4 {
            let top = remainder >> 24;
            let times_x = (top << 1) ^ ((top >> 7).wrapping_neg() & MODULUS);
            let over_x = (top >> 1) ^ ((top & 1).wrapping_neg() & (MODULUS >> 1));
            let both = times_x ^ over_x;
            remainder = (remainder << 8) ^ (both << 24) ^ (times_x << 16) ^ (both << 8) ^ top;
        }
    }
    remainder.to_le_bytes()
}

/// A pair of subkeys from h of an even number under Me and h of the next under Mo.
#[inline(always)]
pub fn subkey_pair(from_even: u32, from_odd: u32) -> [u32; 2] {
    let b = from_odd.rotate_left(8);
    let first = from_even.wrapping_add(b);
    [first, first.wrapping_add(b).rotate_left(9)]
}
