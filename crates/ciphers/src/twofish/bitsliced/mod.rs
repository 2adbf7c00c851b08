//! Twofish on plain integers, in constant time: the S-boxes are computed, and never looked up.
//!
//! [`batch`] runs as many blocks as an integer has bits, through [`circuits`].
//! [`single`] runs one block, and makes the subkeys.

mod batch;
mod circuits;
mod single;

use super::key::KeyLists;
use super::{BLOCK_LEN, scalar};
use crate::wipe::scrubbed_on_microcontroller;
use crate::{BlockCipher, KeyLengthError, in_batches};
use batch::BatchSchedule;
use single::SingleSchedule;

/// The same bit of every block of a batch.
#[cfg(target_pointer_width = "64")]
type Slice = u64;
#[cfg(not(target_pointer_width = "64"))]
type Slice = u32;

const BATCH_BLOCKS: usize = Slice::BITS as usize;
const BATCH_LEN: usize = BATCH_BLOCKS * BLOCK_LEN;

/// Two batches give the S-boxes four columns, which is enough for the compiler to use vector
/// registers where there are any. A microcontroller has none, and little stack.
const BATCHES: usize = if cfg!(target_os = "none") { 1 } else { 2 };
const GROUP_LEN: usize = BATCHES * BATCH_LEN;

/// Up to this many bytes are quicker block by block than in a padded batch.
const FEW_LEN: usize = 5 * BLOCK_LEN;

#[derive(Clone, Default)]
pub struct Bitsliced {
    single: SingleSchedule,
    batch: BatchSchedule,
}

impl Bitsliced {
    fn transform<const DECRYPT: bool>(&self, blocks: &mut [u8]) {
        let tail_len = blocks.len() % BATCH_LEN;
        let singles_len = if tail_len <= FEW_LEN { tail_len } else { 0 };
        let (batches, singles) = blocks.split_at_mut(blocks.len() - singles_len);
        if !batches.is_empty() {
            scrubbed_on_microcontroller(|| self.transform_batches::<DECRYPT>(batches));
        }
        scalar::transform::<1, DECRYPT>(&self.single, singles);
    }

    fn transform_batches<const DECRYPT: bool>(&self, blocks: &mut [u8]) {
        let (groups, rest) = blocks.split_at_mut(blocks.len() - blocks.len() % GROUP_LEN);
        if !groups.is_empty() {
            self.batch.transform::<BATCHES, DECRYPT>(groups);
        }
        in_batches::<u64, { BATCH_LEN / 8 }>(rest, 0, |batches| {
            self.batch.transform::<1, DECRYPT>(batches);
        });
    }
}

impl BlockCipher for Bitsliced {
    fn block_len(&self) -> usize {
        BLOCK_LEN
    }

    fn batch_len(&self) -> usize {
        GROUP_LEN
    }

    fn set_key(&mut self, key: &[u8]) -> Result<(), KeyLengthError> {
        let lists = KeyLists::new(key)?;
        self.single.expand(&lists);
        self.batch.expand(&lists.s, &self.single.subkeys);
        Ok(())
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        self.transform::<false>(blocks);
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        self.transform::<true>(blocks);
    }
}
