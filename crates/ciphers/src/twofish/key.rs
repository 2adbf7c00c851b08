//! The first step of every key schedule: from key bytes to the three lists that h takes.

use super::KEY_LENS;
use super::constants::RS_MODULUS;
use super::field::{over_x, times_x};
use crate::KeyLengthError;
use crate::wipe::wipe;

/// The second argument of h: two, three or four words, used from the last to the first.
#[derive(Clone, Default)]
pub struct List {
    pub words: [[u8; 4]; 4],
    pub len: u8,
}

#[derive(Clone, Default)]
pub struct KeyLists {
    /// Me, for the first subkey of each pair.
    pub even: List,
    /// Mo, for the second.
    pub odd: List,
    /// S, for the S-boxes.
    pub s: List,
}

impl List {
    /// The list of `words`, of which there are two to four.
    #[inline]
    pub fn new(words: &[[u8; 4]]) -> Self {
        let mut list = Self { words: [[0; 4]; 4], len: words.len().min(4) as u8 };
        for (kept, word) in list.words.iter_mut().zip(words) {
            *kept = *word;
        }
        list
    }

    pub fn as_slice(&self) -> &[[u8; 4]] {
        &self.words[..usize::from(self.len)]
    }
}

impl Drop for List {
    fn drop(&mut self) {
        wipe(&mut self.words);
    }
}

pub fn check_len(key: &[u8]) -> Result<(), KeyLengthError> {
    if KEY_LENS.contains(&key.len()) {
        return Ok(());
    }
    Err(KeyLengthError { given: key.len(), allowed: "16, 24 or 32" })
}

impl KeyLists {
    #[inline(always)]
    pub fn new(key: &[u8]) -> Result<Self, KeyLengthError> {
        check_len(key)?;
        let mut lists = Self::default();
        lists.fill(key);
        Ok(lists)
    }

    fn fill(&mut self, key: &[u8]) {
        let pairs = key.as_chunks::<4>().0.as_chunks::<2>().0;
        let [mut even, mut odd] = [[0; 4]; 2];
        for i in 0..4 {
            [even[i], odd[i]] = pairs.get(i).unwrap_or(&[[0; 4]; 2]).map(u32::from_le_bytes);
        }
        let [s0, s1, s2, s3] = transpose(reed_solomon(transpose(even), transpose(odd)));
        let s = match pairs.len() {
            2 => [s1, s0, 0, 0],
            3 => [s2, s1, s0, 0],
            _ => [s3, s2, s1, s0],
        };
        for (list, words) in [(&mut self.even, even), (&mut self.odd, odd), (&mut self.s, s)] {
            (list.words, list.len) = (words.map(u32::to_le_bytes), pairs.len() as u8);
        }
    }
}

/// Transposes the 4 × 4 matrix of bytes, by swapping the off-diagonal squares of each size.
#[inline(always)]
fn transpose([a, b, c, d]: [u32; 4]) -> [u32; 4] {
    let swap = |upper: u32, lower: u32, bits: u32, mask: u32| {
        let difference = ((upper >> bits) ^ lower) & mask;
        (upper ^ (difference << bits), lower ^ difference)
    };
    let ((a, c), (b, d)) = (swap(a, c, 16, 0xFFFF), swap(b, d, 16, 0xFFFF));
    let ((a, b), (c, d)) = (swap(a, b, 8, 0x00FF_00FF), swap(c, d, 8, 0x00FF_00FF));
    [a, b, c, d]
}

/// The RS matrix times each eight key bytes, in constant time: byte `i` of row `r` is byte `r` of
/// the `i`th product. All four go side by side in the bytes of a word.
///
/// A product is the remainder of m(z)·z⁴ by z⁴ + (x + 1/x)z³ + xz² + (x + 1/x)z + 1, so it takes
/// eight steps of long division.
fn reed_solomon(low: [u32; 4], high: [u32; 4]) -> [u32; 4] {
    let mut remainder = [0; 4];
    for half in [high, low] {
        for bytes in half.into_iter().rev() {
            let [r0, r1, r2, r3] = remainder;
            let top = r3 ^ bytes;
            let (times_x, over_x) = (times_x::<RS_MODULUS>(top), over_x::<RS_MODULUS>(top));
            remainder = [top, r0 ^ times_x ^ over_x, r1 ^ times_x, r2 ^ times_x ^ over_x];
        }
    }
    remainder
}
