//! Where each chunk lies in a file, and how long it is.

use twinefish_ciphers::mode::padding;

use super::{Mode, Suite};

/// The plaintext in every chunk but the final one, which has less.
pub const CHUNK_LEN: usize = 65_536;
pub const TAG_LEN: usize = 32;
pub const SIGNATURE_LEN: usize = 64;

/// The chunk that holds this byte of plaintext.
pub const fn chunk_of(plaintext_offset: u64) -> u64 {
    plaintext_offset / CHUNK_LEN as u64
}

/// Where the plaintext of chunk `index` starts.
pub const fn plaintext_start(index: u64) -> u64 {
    index.saturating_mul(CHUNK_LEN as u64)
}

/// The measures of one file. Offsets count from its magic, without armor.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub suite: Suite,
    pub header_len: u64,
    pub is_signed: bool,
}

impl Layout {
    /// What follows each chunk's ciphertext.
    pub const fn trailer_len(self) -> usize {
        TAG_LEN + if self.is_signed { SIGNATURE_LEN } else { 0 }
    }

    /// The length of a stored chunk with this much plaintext.
    pub const fn stored_len(self, plaintext_len: usize) -> usize {
        self.trailer_len()
            + match self.suite.mode {
                Mode::Ctr => plaintext_len,
                Mode::Cbc => padding::padded_len(plaintext_len, self.suite.block_len()),
            }
    }

    /// The length of a stored full chunk.
    pub const fn stride(self) -> usize {
        self.stored_len(CHUNK_LEN)
    }

    /// The most plaintext that a stored chunk of this length holds, if one can have this length.
    pub fn plaintext_bound(self, stored_len: usize) -> Option<usize> {
        let ciphertext_len = stored_len.checked_sub(self.trailer_len())?;
        match self.suite.mode {
            Mode::Ctr => Some(ciphertext_len),
            Mode::Cbc if ciphertext_len.is_multiple_of(self.suite.block_len()) => {
                ciphertext_len.checked_sub(1)
            }
            Mode::Cbc => None,
        }
    }

    /// Where chunk `index` starts.
    pub const fn chunk_start(self, index: u64) -> u64 {
        self.header_len + index * self.stride() as u64
    }

    /// The index and the stored length of the final chunk, in a file of `file_len` bytes.
    pub const fn final_chunk(self, file_len: u64) -> (u64, usize) {
        let (chunks_len, stride) = (file_len.saturating_sub(self.header_len), self.stride() as u64);
        (chunks_len / stride, (chunks_len % stride) as usize)
    }
}
