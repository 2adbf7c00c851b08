//! Decrypting what is left of a damaged file.

use std::io;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Mutex;

use super::decrypt::Payload;
use super::pipeline::Flow;
use super::{Opened, ReadAt, Sink, Source};
use crate::error::{Error, Result};
use crate::format::FileKey;
use crate::format::chunk::CHUNK_LEN;
use crate::format::options::Options;
use crate::threads::lock;

/// The unit in which disks fail.
const SECTOR_LEN: u64 = 512;

/// What salvage found wrong.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Losses {
    /// Whether the header fails its checksum or its MAC.
    pub header_is_damaged: bool,
    /// The ranges of plaintext that zeros stand for, in order.
    pub zeroed: Vec<Range<u64>>,
    /// Where the output stops, if the final chunk is bad or missing.
    pub end_lost_from: Option<u64>,
}

impl Losses {
    fn add_zeroed(&mut self, range: Range<u64>) {
        match self.zeroed.last_mut() {
            Some(last) if last.end == range.start => last.end = range.end,
            _ => self.zeroed.push(range),
        }
    }
}

/// Reads zeros for a sector that the disk cannot read, which makes its chunk a damaged one.
struct PastBadSectors<'a>(&'a dyn ReadAt);

impl ReadAt for PastBadSectors<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        self.0.read_at(buffer, offset).or_else(|_| {
            let in_sector =
                (SECTOR_LEN - offset % SECTOR_LEN).min(self.size()?.saturating_sub(offset));
            let len = buffer.len().min(in_sector as usize);
            let sector = &mut buffer[..len];
            self.0.read_at(sector, offset).or_else(|_| {
                sector.fill(0);
                Ok(len)
            })
        })
    }

    fn size(&self) -> io::Result<u64> {
        self.0.size()
    }
}

impl Opened<'_> {
    /// Writes every intact chunk at its own offset, and zeros for each other full one.
    pub fn salvage(self, file_key: &FileKey, options: &Options, sink: Sink) -> Result<Losses> {
        let header_is_damaged =
            !self.header.checksum_holds() || self.header.authenticate(file_key).is_err();
        let losses = Mutex::new(Losses { header_is_damaged, ..Losses::default() });
        // One thread meets the losses in order, and reads a failing disk in order too.
        let options = &Options { threads: NonZeroUsize::MIN, ..options.clone() };
        let payload = Payload { header: &self.header, file_key, options };
        let forgiving;
        let source = match self.chunks {
            Source::At(file, offset) => {
                forgiving = PastBadSectors(file);
                Source::At(&forgiving, offset)
            }
            Source::Stream(stream) => Source::Stream(stream),
        };

        let written = Mutex::new(0);
        let result = payload.run(source, sink, |mut chunks| {
            let (losses, written) = (&losses, &written);
            move |piece, output| {
                let mut written = lock(written);
                match payload.open(&mut chunks, piece) {
                    Ok(chunk) => chunk.decrypt(output.grow(chunk.len)),
                    Err(Error::Damaged(_)) if !piece.is_last => {
                        output.grow(CHUNK_LEN).fill(0);
                        lock(losses).add_zeroed(*written..*written + CHUNK_LEN as u64);
                    }
                    Err(error) => return Err(error),
                }
                if !piece.is_last {
                    *written += CHUNK_LEN as u64;
                }
                Ok(Flow::Continue)
            }
        });
        let mut losses = std::mem::take(&mut *lock(&losses));
        match result {
            // A bad final chunk, or armor that cannot be read any further.
            Err(Error::Damaged(_)) => losses.end_lost_from = Some(*lock(&written)),
            result => result?,
        }
        Ok(losses)
    }
}
