//! The rounds on plain integers, under any keying option or other schedule.

use core::array::from_fn;
use core::ops::{Add, BitXor};

use cipher::consts::{U3, U16, U32};

use super::BLOCK_LEN;
use super::keying::Full;
use super::lanes::Keying;
use super::rounds::{self, Schedule, Word};
use crate::BlockCipher;
use crate::KeyLengthError;
use crate::api::{keyed_constructor, rustcrypto_traits};

/// Three blocks at once keep the load ports busy while each waits for its look-ups. A CPU with
/// narrower words has too few registers for that.
const AT_ONCE: usize = if usize::BITS >= 64 { 3 } else { 1 };

/// Full keying on several blocks at a time, which is the fastest use of tables.
#[derive(Clone, Default)]
pub struct Interleaved(Full);

keyed_constructor!(Interleaved);
rustcrypto_traits!(Interleaved, block: U16, key: U32, at_once: U3);

/// The same word of `N` blocks.
#[derive(Clone, Copy)]
pub struct Words<const N: usize>(pub [u32; N]);

impl<const N: usize> Add for Words<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i].wrapping_add(other.0[i])))
    }
}

impl<const N: usize> BitXor for Words<N> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] ^ other.0[i]))
    }
}

impl<const N: usize> Word for Words<N> {
    #[inline(always)]
    fn rol(self, bits: u32) -> Self {
        Self(from_fn(|i| self.0[i].rotate_left(bits)))
    }
}

impl<K: Keying, const N: usize> Schedule<Words<N>> for K {
    #[inline(always)]
    fn g_pair(&self, mut a: Words<N>, mut b: Words<N>) -> [Words<N>; 2] {
        for (a, b) in a.0.iter_mut().zip(&mut b.0) {
            let byte = |word: u32, j: usize| (word >> (8 * j)) as usize & 0xFF;
            (*a, *b) = (
                self.g([0, 1, 2, 3].map(|j| byte(*a, j))),
                self.g([3, 0, 1, 2].map(|j| byte(*b, j))),
            );
        }
        [a, b]
    }

    #[inline(always)]
    fn subkeys(&self, i: usize) -> [Words<N>; 2] {
        let [first, second] = self.subkey_pair(i);
        [Words([first; N]), Words([second; N])]
    }
}

/// Transforms `N` blocks at a time, and returns those left over.
pub fn transform<'a, const N: usize, const DECRYPT: bool>(
    key: &impl Schedule<Words<N>>,
    blocks: &'a mut [u8],
) -> &'a mut [u8] {
    let mut groups = blocks.chunks_exact_mut(N * BLOCK_LEN);
    for group in &mut groups {
        let words = group.as_chunks_mut::<4>().0;
        let state = from_fn(|w| Words::<N>(from_fn(|n| u32::from_le_bytes(words[4 * n + w]))));
        let state = rounds::transform::<_, DECRYPT>(key, state);
        for (i, word) in words.iter_mut().enumerate() {
            *word = state[i % 4].0[i / 4].to_le_bytes();
        }
    }
    groups.into_remainder()
}

impl BlockCipher for Interleaved {
    fn block_len(&self) -> usize {
        BLOCK_LEN
    }

    fn batch_len(&self) -> usize {
        AT_ONCE * BLOCK_LEN
    }

    fn set_key(&mut self, key: &[u8]) -> Result<(), KeyLengthError> {
        self.0.set_key(key)
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        self.0.encrypt(transform::<AT_ONCE, false>(&self.0, blocks));
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        self.0.decrypt(transform::<AT_ONCE, true>(&self.0, blocks));
    }
}
