//! Decrypting what is left of a damaged file, on a disk that may be failing.

use std::fmt;
use std::io::{self, BufRead, Read};
use std::ops::Range;

use twinefish_ciphers::wipe::scrubbed;

use super::bad_sectors::PastBadSectors;
use super::payload::{ChunkOpener, Payload};
use super::pipeline::{Buffer, Flow, Piece};
use super::{Body, Sink, Source};
use crate::error::{Damage, Error, Result};
use crate::format::layout::{CHUNK_LEN, plaintext_start};

/// In a longer run of bad chunks, only the input's last is searched for the end of the file. The
/// search is a thousand times slower than reading.
const MAX_SEARCHED_IN_A_RUN: u64 = 16;

/// What [salvage](super::Encrypted::salvage) found wrong.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Losses {
    /// Whether the header fails its checksum or its MAC.
    pub header_is_damaged: bool,
    /// The ranges of plaintext that are lost, in order. In an output, zeros stand for them.
    pub zeroed: Vec<Range<u64>>,
    /// Where the output stops, if the final chunk is bad or missing.
    pub end_lost_from: Option<u64>,
    /// [`Damage::TrailingBytes`], if other bytes follow the final chunk. They cost nothing.
    pub trailing: Option<Damage>,
}

impl Losses {
    fn add_zeroed(&mut self, range: Range<u64>) {
        match self.zeroed.last_mut() {
            Some(last) if last.end == range.start => last.end = range.end,
            _ => self.zeroed.push(range),
        }
    }
}

/// Reads what is intact of a damaged file, from [`salvager`](super::Encrypted::salvager).
///
/// It gives only authenticated bytes. In place of each chunk that is lost, one read fails with
/// [`Damage::Lost`], and the next goes on after that chunk. Any other error ends the plaintext.
///
/// ```
/// use std::io::Read;
/// use twinefish::{Damage, Encrypted, Error, Key, Options, Secrets, Source};
///
/// let (secrets, options) = (Secrets::from(Key::generate()?), Options::default());
/// let mut file = Vec::new();
/// twinefish::encrypt(&secrets, &options, &[7; 200_000][..], &mut file)?;
/// file[100_000] ^= 1;
///
/// let damaged = Encrypted::for_salvage(Source::At(&file, 0))?;
/// let file_key = secrets.unlock(damaged.header(), &options)?;
/// let (mut salvager, mut intact) = (damaged.salvager(file_key, &options)?, Vec::new());
/// while let Err(error) = salvager.read_to_end(&mut intact) {
///     match Error::from(error) {
///         Error::Damaged(Damage::Lost { start, .. }) => assert_eq!(start, 65_536),
///         other => return Err(other),
///     }
/// }
/// assert_eq!(intact, [7; 200_000 - 65_536]);
/// # Ok::<(), Error>(())
/// ```
pub struct Salvager<'a> {
    payload: Payload,
    opener: ChunkOpener,
    body: Body<Source<'a>>,
    file_len: Option<u64>,
    /// The index of the chunk to read next, or `None` after the last.
    next_index: Option<u64>,
    bad_in_a_row: u64,
    stored: Vec<u8>,
    /// That of the last chunk that was read.
    plaintext: Buffer,
    /// How much of `plaintext` has not been given yet.
    unread_len: usize,
    position: u64,
    losses: Losses,
}

impl<'a> Salvager<'a> {
    pub(super) fn new(
        payload: Payload,
        body: Body<Source<'a>>,
        header_is_damaged: bool,
    ) -> Result<Self> {
        Ok(Self {
            opener: scrubbed(|| payload.opener()),
            payload,
            file_len: body.known_len()?,
            body: match body.positioned() {
                Some((disk, offset)) => {
                    Body::binary(Source::stream(PastBadSectors { disk, offset }))
                }
                None => body,
            },
            next_index: Some(0),
            bad_in_a_row: 0,
            stored: Vec::new(),
            plaintext: Buffer::new(CHUNK_LEN)?,
            unread_len: 0,
            position: 0,
            losses: Losses { header_is_damaged, ..Losses::default() },
        })
    }

    /// Where the next byte lies in the plaintext. Lost bytes count too.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// What it has found wrong so far.
    pub fn losses(&self) -> &Losses {
        &self.losses
    }

    /// Reads to the end, and writes zeros for each full chunk that is lost.
    pub(crate) fn write_rest(&mut self, sink: Sink) -> Result<()> {
        loop {
            let written = match self.fill() {
                Ok([]) => return Ok(()),
                Ok(intact) => sink.write_all(intact),
                Err(Error::Damaged(Damage::Lost { end: Some(_), .. })) => {
                    sink.write_all(&[0; CHUNK_LEN])
                }
                Err(Error::Damaged(_)) => Ok(()),
                Err(error) => return Err(error),
            };
            written.map_err(Error::Write)?;
            self.consume(self.unread_len);
        }
    }

    fn fill(&mut self) -> Result<&[u8]> {
        if self.unread_len == 0
            && let Some(index) = self.next_index.take()
        {
            self.read_chunk(index)?;
        }
        Ok(&self.plaintext[self.plaintext.len() - self.unread_len..])
    }

    fn read_chunk(&mut self, index: u64) -> Result<()> {
        let (start, end) = (plaintext_start(index), plaintext_start(index + 1));
        let stride = self.payload.layout.stride();
        self.stored.clear();
        let read = self.body.read_up_to(&mut self.stored, stride);
        let is_last = read.is_err() || self.stored.len() < stride;
        match read.and_then(|()| scrubbed(|| self.decrypt(index, is_last))) {
            Ok(flow) => {
                self.bad_in_a_row = 0;
                self.next_index = (flow == Flow::Continue && !is_last).then_some(index + 1);
                self.note_trailing_bytes(flow)
            }
            Err(Error::Damaged(_)) if !is_last => {
                self.bad_in_a_row += 1;
                (self.next_index, self.position) = (Some(index + 1), end);
                self.losses.add_zeroed(start..end);
                Err(Damage::Lost { start, end: Some(end) }.into())
            }
            Err(error) => {
                self.losses.end_lost_from = Some(start);
                Err(match error {
                    // A bad final chunk, or armor that cannot be read any further.
                    Error::Damaged(_) => Damage::Lost { start, end: None }.into(),
                    other => other,
                })
            }
        }
    }

    fn decrypt(&mut self, index: u64, is_last: bool) -> Result<Flow> {
        self.opener.looks_for_the_end = is_last || self.bad_in_a_row < MAX_SEARCHED_IN_A_RUN;
        let piece = Piece { index, bytes: &self.stored, before: &[], is_last };
        let (chunk, flow) = self.opener.open(piece)?;
        self.plaintext.truncate(0);
        chunk.decrypt(self.plaintext.grow(chunk.len));
        self.unread_len = chunk.len;
        Ok(flow)
    }

    fn note_trailing_bytes(&mut self, flow: Flow) -> Result<()> {
        match self.payload.check_end(flow, self.file_len, &mut self.body) {
            Err(Error::Damaged(trailing)) => self.losses.trailing = Some(trailing),
            other => other?,
        }
        Ok(())
    }
}

impl BufRead for Salvager<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        Ok(self.fill()?)
    }

    fn consume(&mut self, len: usize) {
        let len = len.min(self.unread_len);
        self.unread_len -= len;
        self.position += len as u64;
    }
}

impl Read for Salvager<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&len| self.consume(len))
    }
}

impl fmt::Debug for Salvager<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Salvager").field("position", &self.position).finish_non_exhaustive()
    }
}
