//! TWINE in vector registers: [batches](super::batch) for many blocks, and the
//! [`paper`](super::paper)'s method for a few.

use super::batch::BatchKeys;
use super::paper::PaperKeys;
use super::vector_schedule::{self, RoundKey, RoundKeyStore};
use super::{BLOCK_LEN, ctr, layout, wiring};
use crate::mode::cbc;
use crate::mode::ctr::apply_by_blocks;
use crate::simd::{Isa, Vector};
use crate::{BlockCipher, KeyLengthError, in_batches};

/// Up to this many bytes, the paper's method is faster than a padded batch.
const FEW_LEN: usize = 4 * BLOCK_LEN;

#[derive(Clone)]
pub struct Wide<I: Isa> {
    isa: I,
    many: BatchKeys<I::Vector>,
    few: PaperKeys,
}

impl<I: Isa> Wide<I> {
    const BATCH_LEN: usize = BLOCK_LEN * I::Vector::LEN;

    pub fn new(isa: I) -> Self {
        Self { isa, many: BatchKeys::new(isa), few: PaperKeys::default() }
    }

    #[inline(always)]
    fn transform_batch<const DECRYPT: bool>(&self, batch: &mut [u8], memory: &mut [I::Vector; 16]) {
        let keys = &self.many;
        let x = layout::to_nibbles(self.isa.load_array(batch));
        let x = if DECRYPT {
            keys.whiten(keys.rounds::<true, 0>(wiring::from_ciphertext(x), memory))
        } else {
            wiring::to_ciphertext(keys.rounds::<false, 0>(keys.whiten(x), memory))
        };
        I::Vector::store_array(layout::to_blocks(x), batch);
    }

    #[inline(never)]
    fn transform_batches<const DECRYPT: bool>(&self, batches: &mut [u8]) {
        self.isa.enable(
            #[inline(always)]
            || {
                let mut memory = [self.isa.splat(0); 16];
                for batch in batches.chunks_exact_mut(Self::BATCH_LEN) {
                    self.transform_batch::<DECRYPT>(batch, &mut memory);
                }
            },
        );
    }

    #[inline(never)]
    fn transform<const DECRYPT: bool>(&self, blocks: &mut [u8]) {
        let tail_len = blocks.len() % Self::BATCH_LEN;
        let few_len = if tail_len <= FEW_LEN { tail_len } else { 0 };
        let (many, few) = blocks.split_at_mut(blocks.len() - few_len);
        in_batches::<_, BLOCK_LEN>(many, self.isa.splat(0), |batches| {
            self.transform_batches::<DECRYPT>(batches)
        });
        if !few.is_empty() {
            self.few.transform::<_, 2, DECRYPT>(self.isa.narrow(), few);
        }
    }
}

impl<I: Isa> RoundKeyStore<I::Vector> for Wide<I> {
    #[inline(always)]
    fn store(&mut self, round: usize, key: RoundKey<I::Vector>) {
        self.many.store(round, key);
        self.few.store(round, key);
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
        vector_schedule::expand(self.isa, key, self)
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        self.transform::<false>(blocks);
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        self.transform::<true>(blocks);
    }

    fn apply_ctr(&self, counter: u128, input: &[u8], output: &mut [u8]) {
        if input.len() <= FEW_LEN {
            return apply_by_blocks(self, counter, input, output);
        }
        self.isa.enable(
            #[inline(always)]
            || ctr::apply(self.isa, &self.many, counter as u64, input, output),
        );
    }

    fn encrypt_cbc(&self, ivs: &[u8], data: &mut [u8]) {
        match ivs.try_into() {
            Ok(iv) => self.few.encrypt_cbc(self.isa.narrow(), iv, data),
            Err(_) => cbc::encrypt_on(self.isa, self, ivs, data),
        }
    }

    fn decrypt_cbc(&self, ivs: &[u8], ciphertext: &[u8], plaintext: &mut [u8]) {
        cbc::decrypt_on(self.isa, self, ivs, ciphertext, plaintext);
    }
}
