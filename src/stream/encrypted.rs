//! A file before any secret has been tried: its header, and what that shows.

use std::fmt;

use super::payload::{NO_FINAL_CHUNK, Payload};
use super::{Body, Losses, Salvager, Sink, Source, Unlocked};
use crate::access::Secrets;
use crate::error::{Error, Result};
use crate::format::header::VERSION;
use crate::format::{Cipher, FileKey, Header, Mode, Slot, SlotKind, layout, slot};
use crate::options::Options;

/// A file whose header has been read, and whose chunks are next.
pub struct Encrypted<'a> {
    header: Header,
    body: Body<Source<'a>>,
}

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

impl<'a> Encrypted<'a> {
    /// Reads the header of a file, binary or armored.
    pub fn new(source: Source<'a>) -> Result<Self> {
        Body::open(source, false).map(|(header, body)| Self { header, body })
    }

    /// Reads the header even if its checksum fails, to [`salvage`](Self::salvage) the file.
    pub fn for_salvage(source: Source<'a>) -> Result<Self> {
        Body::open(source, true).map(|(header, body)| Self { header, body })
    }

    /// The header, not yet authenticated.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Whether it is text.
    pub fn is_armored(&self) -> bool {
        self.body.is_armored()
    }

    /// Opens a slot with one of `secrets`, and authenticates the header.
    pub fn unlock(self, secrets: &Secrets, options: &Options) -> Result<Unlocked<'a>> {
        let file_key = secrets.unlock(&self.header, options)?;
        self.unlock_with_key(file_key, options)
    }

    /// The second half of [`unlock`](Self::unlock), after [`Secrets::unlock`].
    pub fn unlock_with_key(self, file_key: FileKey, options: &Options) -> Result<Unlocked<'a>> {
        let payload = Payload::authenticated(&self.header, file_key, options)?;
        Ok(Unlocked::new(self.header, payload, self.body))
    }

    /// Describes the file. A stream is read to its end.
    pub fn summarize(mut self) -> Result<Summary> {
        slot::check_some_known(self.header.slots())?;
        let file_len = self.body.known_len()?.map_or_else(|| self.body.skip_to(u64::MAX), Ok)?;
        let layout = self.header.layout();
        let (index, stored_len) = layout.final_chunk(file_len);
        let final_len = layout.plaintext_bound(stored_len).ok_or(NO_FINAL_CHUNK)?;
        Ok(Summary {
            version: VERSION,
            cipher: self.header.cipher(),
            mode: self.header.mode(),
            armored: self.is_armored(),
            slots: self.header.slots().iter().map(Slot::kind).collect(),
            header_len: layout.header_len,
            chunks: index + 1,
            plaintext_len: layout::plaintext_start(index) + final_len as u64,
        })
    }

    /// Writes every intact chunk at its own offset, and zeros for each other full one.
    ///
    /// The header need not be authentic, as a slot and each chunk vouch for themselves.
    ///
    /// ```
    /// use twinefish::{Encrypted, Key, Options, Secrets, Source};
    ///
    /// let (secrets, options) = (Secrets::from(Key::generate()?), Options::default());
    /// let (mut file, mut rescued) = (Vec::new(), Vec::new());
    /// twinefish::encrypt(&secrets, &options, &[7; 100_000][..], &mut file)?;
    /// file[1000] ^= 1;
    ///
    /// let damaged = Encrypted::for_salvage(Source::At(&file, 0))?;
    /// let file_key = secrets.unlock(damaged.header(), &options)?;
    /// let losses = damaged.salvage(file_key, &options, &mut rescued)?;
    /// assert_eq!(losses.zeroed[0], 0..65_536);
    /// assert_eq!(rescued[65_536..], [7; 34_464]);
    /// # Ok::<(), twinefish::Error>(())
    /// ```
    pub fn salvage(self, file_key: FileKey, options: &Options, sink: Sink) -> Result<Losses> {
        let mut salvager = self.salvager(file_key, options)?;
        let written = salvager.write_rest(sink);
        written.and(sink.flush().map_err(Error::Write)).map(|()| salvager.losses().clone())
    }

    /// [`salvage`](Self::salvage) as a reader, which reports each lost range when it gets there.
    pub fn salvager(self, file_key: FileKey, options: &Options) -> Result<Salvager<'a>> {
        let header_is_damaged = self.header.authenticate(&file_key).is_err();
        let payload = Payload::without_checking_the_mac(&self.header, file_key, options)?;
        Salvager::new(payload, self.body, header_is_damaged)
    }
}

impl fmt::Debug for Encrypted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Encrypted").field("header", &self.header).finish_non_exhaustive()
    }
}
