//! Encrypting as a [`Write`].

use std::fmt;
use std::io::{self, Write};

use super::pipeline::crew::{Bundle, Crew};
use super::pipeline::{Cut, Flow, PIECES_PER_JOB};
use super::sealer::{Envelope, Sealer};
use crate::access::Secrets;
use crate::error::{Error, Result};
use crate::format::layout::CHUNK_LEN;
use crate::options::Options;

const JOB_LEN: usize = PIECES_PER_JOB * CHUNK_LEN;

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
    crew: Crew,
    /// The job that is being filled. `None` after an error.
    open: Option<Bundle>,
}

impl<W: Write> Encryptor<W> {
    /// Writes the header, so that any one of `secrets` decrypts the file.
    pub fn new(secrets: &Secrets, options: &Options, output: W) -> Result<Self> {
        let (sealer, header) = Sealer::new(secrets, options)?;
        let envelope = Envelope::begin(&header, options.armor, output)?;
        let new_transform = move || Box::new(sealer.transform()) as _;
        let mut crew = Crew::new(Cut::new(CHUNK_LEN), options.threads, new_transform);
        Ok(Self { envelope, open: Some(crew.take_idle()?), crew })
    }

    /// Writes the final chunk, flushes, and gives the output back.
    pub fn finish(mut self) -> Result<W> {
        let mut last = self.open.take().ok_or_else(failed_earlier)?;
        last.job.end = Some(Ok(Flow::Continue));
        self.crew.start(last, false);
        self.write_until(0)?;
        self.envelope.finish()
    }

    /// Starts on the open job's whole chunks, and writes jobs until few enough are in flight.
    fn hand_over(&mut self, is_flush: bool) -> Result<()> {
        let full = self.open.take().ok_or_else(failed_earlier)?;
        let (chunks, rest) = full.job.input.as_chunks::<CHUNK_LEN>();
        let mut next = self.crew.take_idle()?;
        next.job.reset(full.job.first_index + chunks.len() as u64);
        next.job.input.push(rest);
        self.crew.start(full, !is_flush);
        self.write_until(if is_flush { 0 } else { self.crew.capacity() - 1 })?;
        self.open = Some(next);
        Ok(())
    }

    fn write_until(&mut self, in_flight: usize) -> Result<()> {
        while self.crew.in_flight() > in_flight {
            let mut done = self.crew.take_oldest()?;
            done.job.end.take().transpose()?;
            self.envelope.write_all(&done.job.output).map_err(Error::Write)?;
            self.crew.put_back(done);
        }
        Ok(())
    }
}

impl<W: Write> Write for Encryptor<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.open.as_ref().is_some_and(|open| open.job.input.len() == JOB_LEN) {
            self.hand_over(false)?;
        }
        let input = &mut self.open.as_mut().ok_or_else(failed_earlier)?.job.input;
        let len = bytes.len().min(JOB_LEN - input.len());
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
