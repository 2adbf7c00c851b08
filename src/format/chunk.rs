//! Chunks: each has its own keys, and is stored as its ciphertext and then its tag.

use blake3::Hasher;
use zeroize::Zeroizing;

use super::FileKey;
use super::suite::{Mode, Suite};
use crate::cipher::mode::{cbc, ctr, padding};
use crate::cipher::{BlockCipher, MAX_BLOCK_LEN};
use crate::error::Result;
use crate::secret::Secret32;
use crate::simd::Kernel;
use crate::wipe::wipe;

/// The plaintext in every chunk but the final one, which has less.
pub const CHUNK_LEN: usize = 65_536;
pub const TAG_LEN: usize = 32;

const CBC_CHAINS: usize = 64;
const CIPHER_KEY_AT: usize = 32;
const IVS_AT: usize = 64;

impl Suite {
    /// The length of a stored chunk with this much plaintext.
    pub const fn stored_len(self, plaintext_len: usize) -> usize {
        match self.mode {
            Mode::Ctr => plaintext_len + TAG_LEN,
            Mode::Cbc => padding::padded_len(plaintext_len, self.block_len()) + TAG_LEN,
        }
    }

    /// The most plaintext that a stored chunk of this length holds, if one can have this length.
    pub fn plaintext_bound(self, stored_len: usize) -> Option<usize> {
        let ciphertext_len = stored_len.checked_sub(TAG_LEN)?;
        match self.mode {
            Mode::Ctr => Some(ciphertext_len),
            Mode::Cbc if ciphertext_len.is_multiple_of(self.block_len()) => {
                ciphertext_len.checked_sub(1)
            }
            Mode::Cbc => None,
        }
    }

    const fn ivs_len(self) -> usize {
        match self.mode {
            Mode::Ctr => self.block_len(),
            Mode::Cbc => self.block_len() * CBC_CHAINS,
        }
    }
}

/// Seals and opens the chunks of one file, in any order. Each thread has its own.
pub struct Chunks {
    suite: Suite,
    payload_key: Secret32,
    cipher: Box<dyn BlockCipher>,
    /// The current chunk's MAC key, cipher key, and counter or IVs.
    secrets: Box<[u8; IVS_AT + CBC_CHAINS * MAX_BLOCK_LEN]>,
}

/// A chunk whose tag and padding hold: the only way to its plaintext.
pub struct Authentic<'a> {
    chunks: &'a Chunks,
    ciphertext: &'a [u8],
    /// In CBC, already decrypted to check the padding.
    last_block: Zeroizing<[u8; MAX_BLOCK_LEN]>,
    /// The length of its plaintext.
    pub len: usize,
}

impl Chunks {
    /// For the file with this key.
    pub fn new(file_key: &FileKey, suite: Suite, kernel: Kernel) -> Self {
        Self {
            suite,
            payload_key: file_key.payload_key(suite),
            cipher: suite.cipher.family().on(kernel),
            secrets: Box::new([0; _]),
        }
    }

    /// Writes chunk `index` to `stored`, which has the length that [`Suite::stored_len`] gives.
    pub fn seal(&mut self, index: u64, plaintext: &[u8], stored: &mut [u8]) -> Result<()> {
        self.select(index)?;
        let (ciphertext, tag) = stored.split_at_mut(stored.len() - TAG_LEN);
        match self.suite.mode {
            Mode::Ctr => ctr::apply(&*self.cipher, self.first_counter(), plaintext, ciphertext),
            Mode::Cbc => {
                ciphertext[..plaintext.len()].copy_from_slice(plaintext);
                padding::pad(ciphertext, plaintext.len());
                cbc::encrypt(&*self.cipher, self.ivs(), ciphertext);
            }
        }
        tag.copy_from_slice(self.tag(ciphertext).as_bytes());
        Ok(())
    }

    /// Checks `stored` as chunk `index`. `None` means that it is damaged.
    pub fn authenticate<'a>(
        &'a mut self,
        index: u64,
        stored: &'a [u8],
    ) -> Result<Option<Authentic<'a>>> {
        let Some(bound) = self.suite.plaintext_bound(stored.len()) else { return Ok(None) };
        self.select(index)?;
        let (ciphertext, tag) = stored.split_at(stored.len() - TAG_LEN);
        // `Hash` compares in constant time.
        if self.tag(ciphertext) != *tag {
            return Ok(None);
        }
        let last_block = Zeroizing::default();
        let mut chunk = Authentic { chunks: self, ciphertext, last_block, len: bound };
        let valid = self.suite.mode == Mode::Ctr || chunk.unpad();
        Ok(valid.then_some(chunk))
    }

    fn select(&mut self, index: u64) -> Result<()> {
        let mut hasher = Zeroizing::new(Hasher::new_keyed(self.payload_key.bytes()));
        let mut stream = Zeroizing::new(hasher.update(&index.to_le_bytes()).finalize_xof());
        stream.fill(&mut self.secrets[..IVS_AT + self.suite.ivs_len()]);
        self.cipher.set_key(&self.secrets[CIPHER_KEY_AT..][..self.suite.cipher.key_len()])
    }

    fn tag(&self, ciphertext: &[u8]) -> blake3::Hash {
        blake3::keyed_hash(&self.secrets.as_chunks().0[0], ciphertext)
    }

    fn ivs(&self) -> &[u8] {
        &self.secrets[IVS_AT..][..self.suite.ivs_len()]
    }

    /// The last two bytes count the chunk's blocks.
    fn first_counter(&self) -> u128 {
        ctr::counter(self.ivs()) & !0xFFFF
    }
}

impl Drop for Chunks {
    fn drop(&mut self) {
        wipe(&mut *self.secrets);
    }
}

impl Authentic<'_> {
    /// Decrypts the last CBC block and sets the length. False if the padding is not valid.
    fn unpad(&mut self) -> bool {
        let (ivs, block_len) = (self.chunks.ivs(), self.chunks.suite.block_len());
        let at = self.ciphertext.len() - block_len;
        let previous = match at.checked_sub(ivs.len()) {
            Some(earlier) => &self.ciphertext[earlier..],
            None => &ivs[at..],
        };
        let last_block = &mut self.last_block[..block_len];
        cbc::decrypt(&*self.chunks.cipher, previous, &self.ciphertext[at..], last_block);
        let padding_len = padding::padding_len(last_block);
        self.len = self.ciphertext.len() - padding_len;
        padding_len != 0 && self.len <= CHUNK_LEN
    }

    /// Writes its [`len`](Self::len) bytes of plaintext.
    pub fn decrypt(&self, plaintext: &mut [u8]) {
        let Chunks { cipher, suite, .. } = self.chunks;
        match suite.mode {
            Mode::Ctr => {
                ctr::apply(&**cipher, self.chunks.first_counter(), self.ciphertext, plaintext)
            }
            Mode::Cbc => {
                let (whole, rest) =
                    plaintext.split_at_mut(self.ciphertext.len() - suite.block_len());
                cbc::decrypt(&**cipher, self.chunks.ivs(), &self.ciphertext[..whole.len()], whole);
                rest.copy_from_slice(&self.last_block[..rest.len()]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::suite::Cipher;

    /// A CBC chunk with a good tag over any padding, as only a holder of the key could make.
    fn opened_len(padded: &[u8]) -> Option<usize> {
        let suite = Suite { cipher: Cipher::Twine128, mode: Mode::Cbc };
        let mut chunks = Chunks::new(&FileKey::from_bytes(&[7; 32]), suite, Kernel::default());
        chunks.select(0).unwrap();
        let mut stored = padded.to_vec();
        cbc::encrypt(&*chunks.cipher, chunks.ivs(), &mut stored[..padded.len() / 8 * 8]);
        stored.extend(chunks.tag(&stored).as_bytes());
        chunks.authenticate(0, &stored).unwrap().map(|chunk| chunk.len)
    }

    #[test]
    fn an_authentic_cbc_chunk_must_still_be_well_formed() {
        assert_eq!(opened_len(&[8; CHUNK_LEN + 8]), Some(CHUNK_LEN));
        assert_eq!(opened_len(&[7; 16]), Some(9));
        assert_eq!(opened_len(&[7; CHUNK_LEN + 8]), None, "more than a chunk of plaintext");
        assert_eq!(opened_len(&[0; 16]), None, "no padding");
        assert_eq!(opened_len(&[1; 15]), None, "a partial block");
        assert_eq!(opened_len(&[]), None, "no block");
    }
}
