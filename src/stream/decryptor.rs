//! Decrypting as a [`Read`], and a [`Seek`].

use std::io::{self, BufRead, Read, Seek, SeekFrom};
use std::{fmt, iter};

use super::payload::Payload;
use super::pipeline::{Bundle, PIECES_PER_SEGMENT, StreamIntake, unfinished};
use super::{Body, range};
use crate::access::Secrets;
use crate::error::{Error, Result};
use crate::format::layout::plaintext_start;
use crate::format::{FileKey, Header};
use crate::options::Options;
use crate::pool::OrderedPool;

/// Reads the plaintext of a file, binary or armored, and seeks in it if the input can.
///
/// It gives only authenticated bytes, and the end only once the final chunk has proved it. Its
/// errors convert to [`Error`]. After one, it fails until the next seek.
///
/// After a seek it reads one chunk. The longer it is then read in order, the further it reads
/// ahead, to use all cores. Seeking in armor is slow, as that has to be read from its start.
///
/// ```
/// use std::io::{Cursor, Read, Seek, SeekFrom};
/// use twinefish::{Decryptor, Key, Options};
///
/// let (secrets, options, mut file) = (Key::generate()?.into(), Options::default(), Vec::new());
/// twinefish::encrypt(&secrets, &options, &b"attack at dawn"[..], &mut file)?;
///
/// let mut plaintext = Decryptor::new(&secrets, &options, Cursor::new(file))?;
/// plaintext.seek(SeekFrom::End(-4))?;
/// assert_eq!(std::io::read_to_string(plaintext)?, "dawn");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Decryptor<R> {
    header: Header,
    payload: Payload,
    body: Body<R>,
    file_len: Option<u64>,
    /// `None` once the input has ended.
    intake: Option<StreamIntake>,
    pool: OrderedPool<Bundle>,
    idle: Vec<Bundle>,
    /// The segment whose plaintext is being read.
    current: Option<Bundle>,
    segments_since_seek: usize,
    position: u64,
    state: DecryptorState,
}

#[derive(Clone, Copy, PartialEq)]
enum DecryptorState {
    Reading,
    Ended,
    Failed,
}

impl<R: Read> Decryptor<R> {
    /// Reads the header, opens a slot with one of `secrets`, and authenticates the header.
    pub fn new(secrets: &Secrets, options: &Options, input: R) -> Result<Self> {
        Self::unlocked_by(|header| secrets.unlock(header, options), options, input)
    }

    /// [`new`](Self::new), for a caller who wants to see the header before choosing a secret.
    pub fn unlocked_by<E: From<Error>>(
        unlock: impl FnOnce(&Header) -> Result<FileKey, E>,
        options: &Options,
        input: R,
    ) -> Result<Self, E> {
        let (header, body) = Body::open(input, false)?;
        let payload = Payload::authenticated(&header, unlock(&header)?, options)?;
        let intake = Some(StreamIntake::new(payload.chunking(0))?);
        Ok(Self {
            header,
            payload,
            body,
            file_len: None,
            intake,
            pool: OrderedPool::new(options.threads),
            idle: Vec::new(),
            current: None,
            segments_since_seek: 0,
            position: 0,
            state: DecryptorState::Reading,
        })
    }

    /// The header, which is authentic.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Who signed the file. That holds for each byte that is read.
    #[cfg(feature = "public-keys")]
    pub fn signer(&self) -> Option<&crate::public_keys::SignerKey> {
        self.payload.signature.as_ref().map(|signature| &signature.signer)
    }

    /// What the current segment holds from the position on.
    fn buffered(&self) -> &[u8] {
        let from_position = |Bundle { segment, .. }: &'_ Bundle| {
            usize::try_from(self.position.checked_sub(plaintext_start(segment.first_index))?).ok()
        };
        let rest = self.current.as_ref().and_then(|at| at.segment.output.get(from_position(at)?..));
        rest.unwrap_or_default()
    }

    /// Moves on from the current segment: to the next, or to how the file ended.
    fn advance(&mut self) -> Result<DecryptorState> {
        if let Some(end) = self.current.as_mut().and_then(|current| current.segment.end.take()) {
            self.payload.check_end(end?, self.file_len, &mut self.body)?;
            return Ok(DecryptorState::Ended);
        }
        self.idle.extend(self.current.take());
        // It never reads further ahead than it has been read in order.
        let pieces = self.segments_since_seek.clamp(1, PIECES_PER_SEGMENT);
        let in_flight = match self.segments_since_seek / PIECES_PER_SEGMENT {
            ..2 => 1,
            more => more.min(Bundle::enough_for(&self.pool)),
        };
        while self.pool.in_flight() < in_flight
            && let Some(intake) = &mut self.intake
        {
            let new = || Bundle::new(self.payload.chunking(0), || self.payload.decryption());
            let mut bundle = self.idle.pop().map_or_else(new, Ok)?;
            intake.fill(&mut bundle.segment, &mut self.body, pieces, &|| false);
            self.intake.take_if(|_| bundle.segment.end.is_some());
            bundle.start(&mut self.pool, in_flight > 1);
        }
        self.segments_since_seek = self.segments_since_seek.saturating_add(1);
        self.current = Some(self.pool.take_oldest().ok_or_else(unfinished)?);
        Ok(DecryptorState::Reading)
    }
}

impl<R: Read> BufRead for Decryptor<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.state == DecryptorState::Failed {
            return Err(Error::Read(io::Error::other("an earlier read failed")).into());
        }
        while self.state == DecryptorState::Reading && self.buffered().is_empty() {
            self.state = DecryptorState::Failed;
            self.state = self.advance()?;
        }
        Ok(self.buffered())
    }

    fn consume(&mut self, len: usize) {
        self.position += len.min(self.buffered().len()) as u64;
    }
}

impl<R: Read> Read for Decryptor<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&len| self.consume(len))
    }
}

impl<R: Read + Seek> Decryptor<R> {
    /// Forgets all that was read ahead, and returns the length of the file.
    fn discard_read_ahead(&mut self) -> Result<u64> {
        self.state = DecryptorState::Failed;
        self.idle.extend(iter::from_fn(|| self.pool.take_oldest()));
        self.idle.extend(self.current.take());
        let file_len = self.file_len.map_or_else(|| self.body.seek_to_end(), Ok)?;
        Ok(*self.file_len.insert(file_len))
    }

    fn plaintext_len(&mut self) -> Result<u64> {
        let file_len = self.discard_read_ahead()?;
        let (len, flow) = self.payload.find_end(file_len, |at, len| self.body.read_at(at, len))?;
        self.payload.check_end(flow, Some(file_len), &mut self.body).map(|()| len)
    }

    fn restart_at(&mut self, position: u64) -> Result<()> {
        let file_len = self.discard_read_ahead()?;
        let read = |at, len| self.body.read_at(at, len);
        let index = range::first_chunk(&self.payload, position, file_len, read);
        self.body.seek_to(self.payload.layout.chunk_start(index))?;
        self.intake = Some(StreamIntake::new(self.payload.chunking(index))?);
        (self.segments_since_seek, self.state) = (0, DecryptorState::Reading);
        Ok(())
    }

    /// Whether `position` is in the current segment, or where reading would go on anyway.
    fn is_near(&self, position: u64) -> bool {
        let start = self
            .current
            .as_ref()
            .map_or(self.position, |at| plaintext_start(at.segment.first_index));
        let end = self.position.saturating_add(self.buffered().len() as u64);
        self.state != DecryptorState::Failed && (start..=end).contains(&position)
    }
}

impl<R: Read + Seek> Seek for Decryptor<R> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(distance) => self.position.checked_add_signed(distance),
            SeekFrom::End(distance) => self.plaintext_len()?.checked_add_signed(distance),
        };
        // A seek that is refused leaves the position as it was.
        let next = position.unwrap_or(self.position);
        if !self.is_near(next) {
            self.restart_at(next)?;
        }
        self.position = next;
        Ok(position.ok_or(Error::InvalidArgument("the position is out of range"))?)
    }
}

impl<R> fmt::Debug for Decryptor<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decryptor").field("position", &self.position).finish_non_exhaustive()
    }
}
