//! The plaintext of a damaged file, with an error in place of each loss.
//!
//! The library writes zeros for a lost chunk, and says only at the end which zeros those were. So
//! the file is salvaged twice: once to learn the losses, and once into a pipe that is read here.

use std::io::{self, BufRead, PipeReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::thread;

use anyhow::{Context, Result};
use twinefish::{Losses, Sink};

use super::Plaintext;
use crate::report::{Failure, Status};

const BUFFER_LEN: u64 = 64 << 10;

/// Calls `work` with what `salvage` writes, which is known to have these `losses`.
pub fn with_plaintext(
    salvage: impl FnOnce(Sink) -> Result<Losses> + Send,
    losses: &Losses,
    work: impl FnOnce(Plaintext) -> Result<()>,
) -> Result<()> {
    let (pipe, mut sink) = io::pipe().context("cannot make a pipe")?;
    thread::scope(|scope| {
        let second = thread::Builder::new().spawn_scoped(scope, move || salvage(&mut sink));
        let second = second.context("cannot start a thread")?;
        let mut plaintext =
            Salvaged { pipe, holes: &losses.zeroed, buffer: Default::default(), end: 0 };
        let outcome = work(Box::new(&mut plaintext));
        io::copy(&mut plaintext.pipe, &mut io::sink())?;
        let second = second.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        if second != *losses {
            let cause = "it read differently the second time, so do not trust what was written";
            let hint = "copy it to a sound disk first, as with ddrescue";
            return Err(Failure::new(Status::Damaged, cause).hint(hint).into());
        }
        outcome
    })
}

/// What is wrong with the file as a whole, a line for each fault.
pub fn describe(losses: &Losses) -> impl Iterator<Item = String> {
    let zeroed_len: u64 = losses.zeroed.iter().map(|range| range.end - range.start).sum();
    let faults = [
        losses.header_is_damaged.then(|| "its header is damaged".into()),
        (zeroed_len > 0).then(|| format!("{zeroed_len} bytes of it are damaged")),
        losses.end_lost_from.map(|_| "its end is damaged or missing".into()),
        losses.trailing.as_ref().map(|trailing| format!("{trailing}; they cost nothing")),
    ];
    faults.into_iter().flatten()
}

struct Salvaged<'a> {
    pipe: PipeReader,
    /// The losses that are still ahead.
    holes: &'a [Range<u64>],
    buffer: io::Cursor<Vec<u8>>,
    /// The position of the buffer's end.
    end: u64,
}

impl Salvaged<'_> {
    fn position(&self) -> u64 {
        self.end - (self.buffer.get_ref().len() as u64 - self.buffer.position())
    }
}

impl BufRead for Salvaged<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.position() == self.end {
            let intact_len = self.holes.first().map_or(u64::MAX, |hole| hole.start - self.end);
            if intact_len == 0
                && let Some(hole) = self.holes.split_off_first()
            {
                io::copy(&mut (&self.pipe).take(hole.end - hole.start), &mut io::sink())?;
                self.end = hole.end;
                return Err(io::Error::other("a part of it is lost"));
            }
            self.buffer.get_mut().clear();
            self.buffer.set_position(0);
            let mut next = (&self.pipe).take(intact_len.min(BUFFER_LEN));
            self.end += next.read_to_end(self.buffer.get_mut())? as u64;
        }
        self.buffer.fill_buf()
    }

    fn consume(&mut self, len: usize) {
        self.buffer.consume(len);
    }
}

impl Read for Salvaged<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&len| self.consume(len))
    }
}

/// Forwards only, by reading.
impl Seek for Salvaged<'_> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let distance = match target {
            SeekFrom::Start(position) => position.checked_sub(self.position()),
            SeekFrom::Current(distance) => distance.try_into().ok(),
            SeekFrom::End(_) => None,
        };
        let distance = distance.ok_or(io::ErrorKind::NotSeekable)?;
        io::copy(&mut self.by_ref().take(distance), &mut io::sink())?;
        Ok(self.position())
    }
}
