//! Encrypting as a [`Write`].

use std::fmt;
use std::io::{self, Write};

use super::pipeline::{Bundle, Chunking, Flow, PIECES_PER_SEGMENT, unfinished};
use super::sealer::{Envelope, Sealer};
use crate::access::Secrets;
use crate::error::{Error, Result};
use crate::format::layout::CHUNK_LEN;
use crate::options::Options;
use crate::pool::OrderedPool;

const SEGMENT_LEN: usize = PIECES_PER_SEGMENT * CHUNK_LEN;

/// Encrypts what is written to it.
///
/// Only [`finish`](Self::finish) writes the final chunk. Dropped without it, or after any error,
/// the file never verifies, so half a job cannot pass for a whole one. It needs no buffer, and a
/// long stream is sealed on all cores.
///
/// ```
/// use std::io::Write;
/// use twinefish::{Encryptor, Key, Options};
///
/// let (secrets, options) = (Key::generate()?.into(), Options::default());
/// let mut log = Encryptor::new(&secrets, &options, Vec::new())?;
/// writeln!(log, "started")?;
/// writeln!(log, "stopped")?;
/// let file = log.finish()?;
/// twinefish::verify(&secrets, &options, &file[..])?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[must_use = "the file is whole only after `finish`"]
pub struct Encryptor<W> {
    envelope: Envelope<W>,
    sealer: Sealer,
    pool: OrderedPool<Bundle>,
    idle: Vec<Bundle>,
    /// The segment that is being filled. `None` after an error.
    open: Option<Bundle>,
}

impl<W: Write> Encryptor<W> {
    /// Writes the header, so that any one of `secrets` decrypts the file.
    pub fn new(secrets: &Secrets, options: &Options, output: W) -> Result<Self> {
        let (sealer, header) = Sealer::new(secrets, options)?;
        let envelope = Envelope::begin(&header, options.armor, output)?;
        let pool = OrderedPool::new(options.threads);
        let mut encryptor = Self { envelope, sealer, pool, idle: Vec::new(), open: None };
        encryptor.open = Some(encryptor.take_idle()?);
        Ok(encryptor)
    }

    /// Writes the final chunk, flushes, and gives the output back.
    pub fn finish(mut self) -> Result<W> {
        let mut last = self.open.take().ok_or_else(failed_earlier)?;
        last.segment.end = Some(Ok(Flow::Continue));
        last.start(&mut self.pool, false);
        self.write_until(0)?;
        self.envelope.finish()
    }

    /// Starts on the open segment's whole chunks, and writes until few enough are in flight.
    fn hand_over(&mut self, is_flush: bool) -> Result<()> {
        let full = self.open.take().ok_or_else(failed_earlier)?;
        let (chunks, rest) = full.segment.input.as_chunks::<CHUNK_LEN>();
        let mut next = self.take_idle()?;
        next.segment.reset(full.segment.first_index + chunks.len() as u64);
        next.segment.input.push(rest);
        full.start(&mut self.pool, !is_flush);
        self.write_until(if is_flush { 0 } else { Bundle::enough_for(&self.pool) - 1 })?;
        self.open = Some(next);
        Ok(())
    }

    fn take_idle(&mut self) -> Result<Bundle> {
        let new = || Bundle::new(Chunking::new(CHUNK_LEN), || self.sealer.transform());
        self.idle.pop().map_or_else(new, Ok)
    }

    fn write_until(&mut self, in_flight: usize) -> Result<()> {
        while self.pool.in_flight() > in_flight {
            let mut done = self.pool.take_oldest().ok_or_else(unfinished)?;
            done.segment.end.take().transpose()?;
            self.envelope.write_all(&done.segment.output).map_err(Error::Write)?;
            self.idle.push(done);
        }
        Ok(())
    }
}

impl<W: Write> Write for Encryptor<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.open.as_ref().is_some_and(|open| open.segment.input.len() == SEGMENT_LEN) {
            self.hand_over(false)?;
        }
        let input = &mut self.open.as_mut().ok_or_else(failed_earlier)?.segment.input;
        let len = bytes.len().min(SEGMENT_LEN - input.len());
        input.push(&bytes[..len]);
        Ok(len)
    }

    /// Writes every whole chunk. The rest, less than 64 KiB, must wait: a short chunk ends a file.
    fn flush(&mut self) -> io::Result<()> {
        self.hand_over(true)?;
        self.envelope.flush()
    }
}

impl<W> fmt::Debug for Encryptor<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Encryptor").finish_non_exhaustive()
    }
}

fn failed_earlier() -> Error {
    Error::Write(io::Error::other("an earlier write failed"))
}
