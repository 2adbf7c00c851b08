//! One block alone, in constant time.
//!
//! A register holds one word, so the eight bytes of a round's two `g`s fit in one row. Each S-box
//! is searched for all eight at once, and contributes the two that were meant for it.

use super::mds::mds_in_row;
use super::schedule::VectorSchedule;
use super::words::{Lanes, Words};
use crate::simd::{Isa, MAX_VECTOR_LEN, Row, Vector};
use crate::twofish::BLOCK_LEN;
use crate::twofish::rounds::{self, Schedule};

/// A word of one block, in the first lane of every row. The other lanes hold anything.
pub type Single<V> = Lanes<V>;

const FIRST_LANE: Row = [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3];
const SECOND_LANE: Row = [4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7];

impl<V: Vector> Single<V> {
    #[inline(always)]
    pub fn new(isa: V::Isa, word: u32) -> Self {
        Self(isa.splat_word(word))
    }

    /// This word in every block of a batch.
    #[inline(always)]
    pub fn spread(self) -> Words<V> {
        Words([self.0.shuffle(self.0.isa().splat_row(&FIRST_LANE)); 4])
    }
}

impl<V: Vector> Schedule<Single<V>> for VectorSchedule<V::Isa> {
    #[inline(always)]
    fn g_pair(&self, a: Single<V>, b: Single<V>) -> [Single<V>; 2] {
        let [bytes, _] = a.0.zip::<4>(b.0);
        let [s0, s1, s2, s3] = &self.s_boxes;
        let both = mds_in_row(bytes.look_up_row([&s0.plain, &s1.plain, &s2.plain, &s3.plain]));
        [Lanes(both), Lanes(both.shuffle(self.isa.splat_row(&SECOND_LANE)))]
    }

    #[inline(always)]
    fn subkeys(&self, i: usize) -> [Single<V>; 2] {
        let [first, second] = self.subkey_pair(i);
        [Single::new(self.isa, first), Single::new(self.isa, second)]
    }
}

#[inline(always)]
pub fn load<I: Isa>(isa: I, block: &[u8; BLOCK_LEN]) -> [Single<I::Vector>; 4] {
    let mut words = [Lanes(isa.splat(0)); 4];
    for (word, bytes) in words.iter_mut().zip(block.as_chunks().0) {
        *word = Single::new(isa, u32::from_le_bytes(*bytes));
    }
    words
}

#[inline(always)]
fn store<V: Vector>([a, b, c, d]: [Single<V>; 4], block: &mut [u8; BLOCK_LEN]) {
    let mut rows = [0; MAX_VECTOR_LEN];
    V::transpose_words([a.0, b.0, c.0, d.0])[0].store(&mut rows);
    block.copy_from_slice(&rows[..BLOCK_LEN]);
}

/// Transforms one block after another.
pub fn transform<I: Isa, const DECRYPT: bool>(key: &VectorSchedule<I>, blocks: &mut [u8]) {
    key.isa.enable(
        #[inline(always)]
        || {
            for block in blocks.as_chunks_mut().0 {
                store(rounds::transform::<_, DECRYPT>(key, load(key.isa, block)), block);
            }
        },
    );
}

/// Textbook CBC. The chain stays in registers.
pub fn encrypt_cbc<I: Isa>(key: &VectorSchedule<I>, iv: &[u8; BLOCK_LEN], data: &mut [u8]) {
    key.isa.enable(
        #[inline(always)]
        || {
            let mut chain = load(key.isa, iv);
            for block in data.as_chunks_mut().0 {
                for (link, word) in chain.iter_mut().zip(load(key.isa, block)) {
                    *link = *link ^ word;
                }
                chain = rounds::transform::<_, false>(key, chain);
                store(chain, block);
            }
        },
    );
}
