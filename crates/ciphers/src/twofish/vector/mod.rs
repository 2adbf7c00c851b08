//! Twofish in vector registers, in constant time: every S-box is read whole, and searched by
//! shuffles.
//!
//! [`words`] has the layout of a batch, [`staged`] runs several batches together, [`single`] runs
//! one block, and [`ctr`] skips the work that consecutive counters share. All use one [`schedule`]
//! and one [`mds`].

mod ctr;
mod mds;
mod schedule;
mod single;
mod staged;
mod words;

use super::key::KeyLists;
use super::{BLOCK_LEN, rounds};
use crate::mode::cbc;
use crate::simd::{Isa, Vector};
use crate::{BlockCipher, KeyLengthError, in_batches};
use schedule::VectorSchedule;
use staged::{BATCHES, Batch};

#[derive(Clone)]
pub struct Wide<I: Isa> {
    isa: I,
    key: VectorSchedule<I>,
}

impl<I: Isa> Wide<I> {
    const BATCH_LEN: usize = BLOCK_LEN * I::Vector::LEN;

    /// With 32 registers a batch hardly spills, and stages would only add loads and stores.
    const IS_STAGED: bool = I::Vector::REGISTERS < 32;

    /// Up to this many bytes are quicker block by block than in a padded batch.
    const FEW_LEN: usize = if Self::IS_STAGED { 2 * BLOCK_LEN } else { BLOCK_LEN };

    pub fn new(isa: I) -> Self {
        Self { isa, key: VectorSchedule::new(isa) }
    }

    fn transform<const DECRYPT: bool>(&self, blocks: &mut [u8]) {
        let tail_len = blocks.len() % Self::BATCH_LEN;
        let singles_len = if tail_len <= Self::FEW_LEN { tail_len } else { 0 };
        let (batches, singles) = blocks.split_at_mut(blocks.len() - singles_len);
        in_batches::<_, BLOCK_LEN>(batches, self.isa.splat(0), |batches| {
            self.isa.enable(
                #[inline(always)]
                || self.transform_batches::<DECRYPT>(batches),
            );
        });
        if !singles.is_empty() {
            single::transform::<I, DECRYPT>(&self.key, singles);
        }
    }

    #[inline(always)]
    fn transform_batches<const DECRYPT: bool>(&self, bytes: &mut [u8]) {
        let (isa, key) = (self.isa, &self.key);
        // A batch that comes alone has no other to fill its waits.
        if !Self::IS_STAGED || bytes.len() == Self::BATCH_LEN {
            for bytes in bytes.chunks_exact_mut(Self::BATCH_LEN) {
                words::store(rounds::transform::<_, DECRYPT>(key, words::load(isa, bytes)), bytes);
            }
            return;
        }
        let mut batches = [Batch::blank(isa); BATCHES];
        for group in bytes.chunks_mut(BATCHES * Self::BATCH_LEN) {
            let batches = &mut batches[..group.len() / Self::BATCH_LEN];
            for (batch, bytes) in batches.iter_mut().zip(group.chunks_exact(Self::BATCH_LEN)) {
                batch.words = rounds::enter::<_, DECRYPT>(key, words::load(isa, bytes));
            }
            staged::turns::<I, DECRYPT>(key, batches, 0);
            for (batch, bytes) in batches.iter().zip(group.chunks_exact_mut(Self::BATCH_LEN)) {
                words::store(rounds::leave::<_, DECRYPT>(key, batch.words), bytes);
            }
        }
    }
}

impl<I: Isa> BlockCipher for Wide<I> {
    fn block_len(&self) -> usize {
        BLOCK_LEN
    }

    fn batch_len(&self) -> usize {
        if Self::IS_STAGED { BATCHES * Self::BATCH_LEN } else { Self::BATCH_LEN }
    }

    fn set_key(&mut self, key: &[u8]) -> Result<(), KeyLengthError> {
        let lists = KeyLists::new(key)?;
        self.isa.enable(
            #[inline(always)]
            || self.key.expand(&lists),
        );
        Ok(())
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        self.transform::<false>(blocks);
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        self.transform::<true>(blocks);
    }

    fn apply_ctr(&self, counter: u128, input: &[u8], output: &mut [u8]) {
        self.isa.enable(
            #[inline(always)]
            || ctr::apply(self, counter, input, output),
        );
    }

    fn encrypt_cbc(&self, ivs: &[u8], data: &mut [u8]) {
        match ivs.try_into() {
            Ok(iv) => single::encrypt_cbc(&self.key, iv, data),
            Err(_) => cbc::encrypt_on(self.isa, self, ivs, data),
        }
    }

    fn decrypt_cbc(&self, ivs: &[u8], ciphertext: &[u8], plaintext: &mut [u8]) {
        cbc::decrypt_on(self.isa, self, ivs, ciphertext, plaintext);
    }
}
