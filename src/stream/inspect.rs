//! What a file shows without any secret.

use std::io::{self, Read};

use super::payload::NO_FINAL_CHUNK;
use super::{Opened, Source};
use crate::error::{Error, Result};
use crate::format::chunk::CHUNK_LEN;
use crate::format::cost::Cost;
use crate::format::header::VERSION;
use crate::format::slot::Slot;
use crate::format::suite::{Cipher, Mode};

/// What a file's header and length say. None of it is authenticated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The format's version.
    pub version: u8,
    /// The cipher.
    pub cipher: Cipher,
    /// The mode.
    pub mode: Mode,
    /// Whether it is text.
    pub armored: bool,
    /// The ways to open it.
    pub slots: Vec<SlotKind>,
    /// The length of the header, without armor.
    pub header_len: u64,
    /// The number of chunks.
    pub chunks: u64,
    /// The length of the plaintext. In CBC it is an upper bound, as the padding is secret.
    pub plaintext_len: u64,
}

/// What opens a key slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlotKind {
    /// A passphrase, at this cost.
    Passphrase(Cost),
    /// A key.
    Key,
    /// Something that this release does not know, with its number.
    Unknown(u8),
}

/// Describes a file. It reads all of `input`, to learn its length.
///
/// ```
/// use twinefish::{Cipher, Key, Options, SlotKind};
///
/// let mut file = Vec::new();
/// twinefish::encrypt(&Key::generate()?.into(), &Options::default(), &b"hello"[..], &mut file)?;
///
/// let summary = twinefish::inspect(&file[..])?;
/// assert_eq!((summary.cipher, summary.plaintext_len), (Cipher::Twofish256, 5));
/// assert_eq!(summary.slots, [SlotKind::Key]);
/// # Ok::<(), twinefish::Error>(())
/// ```
pub fn inspect(input: impl Read + Send) -> Result<Summary> {
    Opened::new(Source::Stream(Box::new(input)))?.summarize()
}

impl Opened<'_> {
    /// Describes the file, reading no further if its size is known.
    pub fn summarize(self) -> Result<Summary> {
        let stored_len = match self.chunks {
            Source::At(file, offset) => file.size().map(|size| size.saturating_sub(offset)),
            Source::Stream(mut stream) => io::copy(&mut stream, &mut io::sink()),
        };
        let stored_len = stored_len.map_err(Error::from_reader)?;
        let suite = self.header.suite;
        let stride = suite.stored_len(CHUNK_LEN) as u64;
        let full_chunks = stored_len / stride;
        let final_len =
            suite.plaintext_bound((stored_len % stride) as usize).ok_or(NO_FINAL_CHUNK)?;
        let kind = |slot: &Slot| match *slot {
            Slot::Passphrase(cost, ..) => SlotKind::Passphrase(cost),
            Slot::Key(_) => SlotKind::Key,
            Slot::Unknown(id) => SlotKind::Unknown(id),
        };
        Ok(Summary {
            version: VERSION,
            cipher: suite.cipher,
            mode: suite.mode,
            armored: self.armor.is_some(),
            slots: self.header.slots.iter().map(kind).collect(),
            header_len: self.header.stored_len(),
            chunks: full_chunks + 1,
            plaintext_len: full_chunks * CHUNK_LEN as u64 + final_len as u64,
        })
    }
}
