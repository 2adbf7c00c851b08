//! The timing test's control: vector operations on a key and data, and nothing else.
//!
//! It is no cipher. It has no table and no branch, so if its time depends on the data, the CPU is
//! the cause. With a zero key, zeros stay zeros, which gives the largest difference in power.

use twinefish_ciphers::{BlockCipher, Kernel, KeyLengthError};

/// Makes a batch take about as long as a cipher's.
const STEPS: usize = 256;

/// Words that are worked on side by side: eight of the narrowest vectors, or two of the widest.
type Lanes = [u32; 32];

pub struct PlainVectors {
    key: Lanes,
    stir: fn(&mut Lanes, &Lanes),
}

/// Shifts, XORs and additions, which the compiler turns into the widest vectors that it may use.
#[inline(always)]
fn stir(lanes: &mut Lanes, key: &Lanes) {
    for _ in 0..STEPS {
        for (lane, key) in lanes.iter_mut().zip(key) {
            *lane = (lane.rotate_left(7) ^ key).wrapping_add(*lane >> 3);
        }
    }
}

impl PlainVectors {
    /// The loop in vectors of `kernel`'s width, if it has any.
    pub fn as_wide_as(kernel: Kernel) -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2")]
        fn avx2(lanes: &mut Lanes, key: &Lanes) {
            stir(lanes, key);
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx512f")]
        fn avx512(lanes: &mut Lanes, key: &Lanes) {
            stir(lanes, key);
        }
        let stir: fn(&mut Lanes, &Lanes) = match kernel.name() {
            "portable" => return None,
            // SAFETY: a kernel of this name exists only on a CPU with AVX2.
            #[cfg(target_arch = "x86_64")]
            "avx2" => |lanes, key| unsafe { avx2(lanes, key) },
            // SAFETY: a kernel of this name exists only on a CPU with AVX-512F.
            #[cfg(target_arch = "x86_64")]
            "avx512" => |lanes, key| unsafe { avx512(lanes, key) },
            _ => stir,
        };
        Some(Self { key: [0; _], stir })
    }
}

/// The words of `bytes`, over and over.
fn lanes(bytes: &[u8]) -> Lanes {
    let words = bytes.as_chunks().0;
    std::array::from_fn(|i| u32::from_le_bytes(words[i % words.len()]))
}

impl BlockCipher for PlainVectors {
    fn block_len(&self) -> usize {
        16
    }

    fn set_key(&mut self, key: &[u8]) -> Result<(), KeyLengthError> {
        self.key = lanes(key);
        Ok(())
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        for batch in blocks.chunks_mut(1024) {
            let mut lanes = lanes(batch);
            (self.stir)(&mut lanes, &self.key);
            for (word, lane) in batch.as_chunks_mut().0.iter_mut().zip(lanes) {
                *word = lane.to_le_bytes();
            }
        }
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        self.encrypt(blocks);
    }
}
