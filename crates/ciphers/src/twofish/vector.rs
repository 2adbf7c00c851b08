//! Twofish in vector registers, on as many blocks as a register has bytes, in constant time.
//!
//! Each of the four state words fills four registers, so additions and rotations are plain lane
//! operations. For `g`, a word's registers are sorted into byte planes. Every byte of a plane
//! then wants the same S-box, which is read whole and searched by shuffles.

use core::ops::{Add, BitXor};

use super::BLOCK_LEN;
use super::key::KeyLists;
use super::rounds::{self, Schedule, Word};
use super::vector_schedule::{VectorSchedule, mds};
use crate::KeyLengthError;
use crate::mode::modes_at_vector_width;
use crate::simd::{Isa, Vector};
use crate::{BlockCipher, in_batches};

#[derive(Clone)]
pub struct Wide<I> {
    isa: I,
    key: VectorSchedule,
}

#[derive(Clone, Copy)]
struct Words<V>([V; 4]);

impl<V: Vector> Add for Words<V> {
    type Output = Self;

    #[inline(always)]
    fn add(self, Self([e, f, g, h]): Self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a.add_words(e), b.add_words(f), c.add_words(g), d.add_words(h)])
    }
}

impl<V: Vector> BitXor for Words<V> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, Self([e, f, g, h]): Self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a ^ e, b ^ f, c ^ g, d ^ h])
    }
}

impl<V: Vector> Word for Words<V> {
    #[inline(always)]
    fn rol(mut self, bits: u32) -> Self {
        for vector in &mut self.0 {
            *vector = vector.rotate_words_left(bits);
        }
        self
    }
}

impl<V: Vector> Schedule<Words<V>> for Wide<V::Isa> {
    #[inline(always)]
    fn g_pair(&self, a: Words<V>, b: Words<V>) -> [Words<V>; 2] {
        let [s0, s1, s2, s3] = &self.key.s_boxes;
        let [a0, a1, a2, a3] = V::to_planes(a.0);
        // Rotating by a byte only renames the planes.
        let [b1, b2, b3, b0] = V::to_planes(b.0);
        let (a0, b0) = (a0.look_up(s0), b0.look_up(s0));
        let (a1, b1) = (a1.look_up(s1), b1.look_up(s1));
        let (a2, b2) = (a2.look_up(s2), b2.look_up(s2));
        let (a3, b3) = (a3.look_up(s3), b3.look_up(s3));
        [Words(V::from_planes(mds([a0, a1, a2, a3]))), Words(V::from_planes(mds([b0, b1, b2, b3])))]
    }

    #[inline(always)]
    fn subkeys(&self, i: usize) -> [Words<V>; 2] {
        let [first, second] = self.key.subkey_pair(i);
        [Words([self.isa.splat_word(first); 4]), Words([self.isa.splat_word(second); 4])]
    }
}

impl<I: Isa> Wide<I> {
    const BATCH_LEN: usize = BLOCK_LEN * I::Vector::LEN;

    pub fn new(isa: I) -> Self {
        Self { isa, key: VectorSchedule::default() }
    }

    fn transform<const DECRYPT: bool>(&self, batches: &mut [u8]) {
        self.isa.enable(
            #[inline(always)]
            || {
                for batch in batches.chunks_exact_mut(Self::BATCH_LEN) {
                    let state = self.load(batch);
                    let state = if DECRYPT {
                        rounds::decrypt(self, state)
                    } else {
                        rounds::encrypt(self, state)
                    };
                    Self::store(state, batch);
                }
            },
        );
    }

    #[inline(always)]
    fn load(&self, batch: &[u8]) -> [Words<I::Vector>; 4] {
        let mut state = [Words([self.isa.splat(0); 4]); 4];
        for quarter in 0..4 {
            let blocks = self.isa.load_array(&batch[quarter * Self::BATCH_LEN / 4..]);
            let words = I::Vector::transpose_words(blocks);
            for (state, word) in state.iter_mut().zip(words) {
                state.0[quarter] = word;
            }
        }
        state
    }

    #[inline(always)]
    fn store([a, b, c, d]: [Words<I::Vector>; 4], batch: &mut [u8]) {
        for i in 0..4 {
            let blocks = I::Vector::transpose_words([a.0[i], b.0[i], c.0[i], d.0[i]]);
            I::Vector::store_array(blocks, &mut batch[i * Self::BATCH_LEN / 4..]);
        }
    }
}

impl<I: Isa> BlockCipher for Wide<I> {
    fn block_len(&self) -> usize {
        BLOCK_LEN
    }

    fn batch_len(&self) -> usize {
        Self::BATCH_LEN
    }

    fn set_key(&mut self, key: &[u8]) -> Result<(), KeyLengthError> {
        let (isa, lists) = (self.isa, KeyLists::new(key)?);
        isa.enable(
            #[inline(always)]
            || self.key.expand(isa, &lists),
        );
        Ok(())
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        in_batches::<_, BLOCK_LEN>(blocks, self.isa.splat(0), |batches| {
            self.transform::<false>(batches)
        });
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        in_batches::<_, BLOCK_LEN>(blocks, self.isa.splat(0), |batches| {
            self.transform::<true>(batches)
        });
    }

    modes_at_vector_width!(apply_ctr, encrypt_cbc, decrypt_cbc);
}
