//! Chunks: each has its own keys, and is stored as its ciphertext and then its tag.

use blake3::Hasher;
use twinefish_ciphers::mode::{cbc, ctr, padding};
use twinefish_ciphers::wipe::wipe;
use twinefish_ciphers::{BlockCipher, Kernel, MAX_BLOCK_LEN};
use zeroize::Zeroizing;

use super::layout::{CHUNK_LEN, Layout, TAG_LEN};
use super::{FileKey, Mode, boxed_cipher};
use crate::error::Result;
use crate::secret::Secret32;

const CBC_CHAINS: usize = 64;
const CIPHER_KEY_AT: usize = 32;
const IVS_AT: usize = 64;

/// Seals and opens the chunks of one file, in any order. Each thread has its own.
pub struct Chunks {
    layout: Layout,
    payload_key: Secret32,
    cipher: Box<dyn BlockCipher>,
    /// The current chunk's MAC key, cipher key, and counter or IVs.
    secrets: Box<[u8; IVS_AT + CBC_CHAINS * MAX_BLOCK_LEN]>,
}

/// The keys of one chunk.
#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    layout: Layout,
    cipher: &'a dyn BlockCipher,
    mac_key: &'a [u8; 32],
    ivs: &'a [u8],
}

/// A chunk whose tag and padding hold: the only way to its plaintext.
pub struct Authentic<'a> {
    keys: Chunk<'a>,
    pub ciphertext: &'a [u8],
    /// The tag, and a signature if the file has them.
    pub trailer: &'a [u8],
    /// In CBC, already decrypted to check the padding.
    last_block: Zeroizing<[u8; MAX_BLOCK_LEN]>,
    /// The length of its plaintext.
    pub len: usize,
}

impl Chunks {
    pub fn new(file_key: &FileKey, layout: Layout, kernel: Kernel) -> Self {
        Self {
            layout,
            payload_key: file_key.payload_key(layout.suite),
            cipher: boxed_cipher(layout.suite.cipher.family(), kernel),
            secrets: Box::new([0; _]),
        }
    }

    /// Derives the keys of chunk `index`, in place of the last one's.
    pub fn select(&mut self, index: u64) -> Result<Chunk<'_>> {
        let suite = self.layout.suite;
        let blocks = if suite.mode == Mode::Cbc { CBC_CHAINS } else { 1 };
        let secrets = &mut self.secrets[..IVS_AT + blocks * suite.block_len()];
        let mut hasher = Zeroizing::new(Hasher::new_keyed(self.payload_key.bytes()));
        Zeroizing::new(hasher.update(&index.to_le_bytes()).finalize_xof()).fill(secrets);
        self.cipher.set_key(&secrets[CIPHER_KEY_AT..][..suite.cipher.key_len()])?;
        let (mac_key, ivs) = (&secrets.as_chunks().0[0], &secrets[IVS_AT..]);
        Ok(Chunk { layout: self.layout, cipher: &*self.cipher, mac_key, ivs })
    }
}

impl Drop for Chunks {
    fn drop(&mut self) {
        wipe(&mut *self.secrets);
    }
}

impl<'a> Chunk<'a> {
    /// Writes the ciphertext and the tag to `stored`, whose length [`Layout::stored_len`] gives.
    /// Returns the trailer, which starts with that tag.
    pub fn seal<'s>(self, plaintext: &[u8], stored: &'s mut [u8]) -> &'s mut [u8] {
        let (ciphertext, trailer) = stored.split_at_mut(stored.len() - self.layout.trailer_len());
        match self.layout.suite.mode {
            Mode::Ctr => ctr::apply(self.cipher, self.first_counter(), plaintext, ciphertext),
            Mode::Cbc => {
                ciphertext[..plaintext.len()].copy_from_slice(plaintext);
                padding::pad(ciphertext, plaintext.len());
                cbc::encrypt(self.cipher, self.ivs, ciphertext);
            }
        }
        trailer[..TAG_LEN].copy_from_slice(blake3::keyed_hash(self.mac_key, ciphertext).as_bytes());
        trailer
    }

    /// Checks `stored` as this chunk. `None` means that it is damaged.
    pub fn authenticate(self, stored: &'a [u8]) -> Option<Authentic<'a>> {
        let len = self.layout.plaintext_bound(stored.len())?;
        let (ciphertext, trailer) = stored.split_at(stored.len() - self.layout.trailer_len());
        // `Hash` compares in constant time.
        if blake3::keyed_hash(self.mac_key, ciphertext) != trailer[..TAG_LEN] {
            return None;
        }
        let last_block = Zeroizing::default();
        let mut chunk = Authentic { keys: self, ciphertext, trailer, last_block, len };
        (self.layout.suite.mode == Mode::Ctr || chunk.unpad()).then_some(chunk)
    }

    /// Looks for a final chunk at the start of `bytes`, which go on after it. Only its tag shows
    /// where it ends, so every length is tried, which takes some hundredths of a second.
    pub fn find_final(self, bytes: &'a [u8]) -> Option<Authentic<'a>> {
        let (layout, mut hasher) = (self.layout, Zeroizing::new(Hasher::new_keyed(self.mac_key)));
        let mut lens = (0..bytes.len()).filter(|&len| layout.plaintext_bound(len).is_some());
        let stored_len = lens.find(|len| {
            let (ciphertext, trailer) = bytes.split_at(len - layout.trailer_len());
            let hashed = hasher.count() as usize;
            hasher.update(&ciphertext[hashed..]).finalize() == trailer[..TAG_LEN]
        })?;
        self.authenticate(&bytes[..stored_len])
    }

    /// The last two bytes count the chunk's blocks.
    fn first_counter(self) -> u128 {
        ctr::counter(self.ivs) & !0xFFFF
    }
}

impl Authentic<'_> {
    pub fn tag(&self) -> &[u8] {
        &self.trailer[..TAG_LEN]
    }

    pub fn stored_len(&self) -> usize {
        self.ciphertext.len() + self.trailer.len()
    }

    /// Decrypts the last CBC block and sets the length. False if the padding is not valid.
    fn unpad(&mut self) -> bool {
        let Chunk { cipher, ivs, .. } = self.keys;
        let at = self.ciphertext.len() - cipher.block_len();
        let previous = match at.checked_sub(ivs.len()) {
            Some(earlier) => &self.ciphertext[earlier..],
            None => &ivs[at..],
        };
        let last_block = &mut self.last_block[..cipher.block_len()];
        cbc::decrypt(cipher, &previous[..last_block.len()], &self.ciphertext[at..], last_block);
        let padding_len = padding::padding_len(last_block);
        self.len = self.ciphertext.len() - padding_len;
        padding_len != 0 && self.len <= CHUNK_LEN
    }

    /// Writes its [`len`](Self::len) bytes of plaintext.
    pub fn decrypt(&self, plaintext: &mut [u8]) {
        let Chunk { layout, cipher, ivs, .. } = self.keys;
        match layout.suite.mode {
            Mode::Ctr => ctr::apply(cipher, self.keys.first_counter(), self.ciphertext, plaintext),
            Mode::Cbc => {
                let (whole, rest) =
                    plaintext.split_at_mut(self.ciphertext.len() - cipher.block_len());
                cbc::decrypt(cipher, ivs, &self.ciphertext[..whole.len()], whole);
                rest.copy_from_slice(&self.last_block[..rest.len()]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{Cipher, Suite};

    /// A CBC chunk with a good tag over any padding, as only a holder of the key could make.
    fn opened_len(padded: &[u8]) -> Option<usize> {
        let suite = Suite { cipher: Cipher::Twine128, mode: Mode::Cbc };
        let layout = Layout { suite, header_len: 0, is_signed: false };
        let mut chunks = Chunks::new(&FileKey::from_bytes(&[7; 32]), layout, Kernel::default());
        let (chunk, mut stored) = (chunks.select(0).unwrap(), padded.to_vec());
        cbc::encrypt(chunk.cipher, chunk.ivs, &mut stored[..padded.len() / 8 * 8]);
        stored.extend(blake3::keyed_hash(chunk.mac_key, &stored).as_bytes());
        chunk.authenticate(&stored).map(|chunk| chunk.len)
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
