//! Decrypting what is left of a damaged file.

use std::ops::Range;

use super::payload::Payload;
use super::pipeline::{self, Flow};
use super::sectors::PastBadSectors;
use super::{Opened, Sink, Source};
use crate::error::{Error, Result};
use crate::format::FileKey;
use crate::format::chunk::CHUNK_LEN;
use crate::format::options::Options;
use crate::wipe::scrubbed;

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

impl Opened<'_> {
    /// Writes every intact chunk at its own offset, and zeros for each other full one.
    pub fn salvage(self, file_key: &FileKey, options: &Options, sink: Sink) -> Result<Losses> {
        let header_is_damaged =
            !self.header.checksum_holds() || self.header.authenticate(file_key).is_err();
        let mut losses = Losses { header_is_damaged, ..Losses::default() };
        let payload = Payload { header: &self.header, file_key, options };
        let forgiving;
        let source = match self.chunks {
            Source::At(file, offset) => {
                forgiving = PastBadSectors(file);
                Source::At(&forgiving, offset)
            }
            Source::Stream(stream) => Source::Stream(stream),
        };

        let mut chunks = scrubbed(|| payload.chunks());
        let mut written = 0;
        // A failing disk is best read in order.
        let result = pipeline::run_in_order(source, payload.stride(), sink, |piece, output| {
            let span = written..written + CHUNK_LEN as u64;
            match payload.open(&mut chunks, piece) {
                Ok(chunk) => chunk.decrypt(output.grow(chunk.len)),
                Err(Error::Damaged(_)) if !piece.is_last => {
                    output.grow(CHUNK_LEN).fill(0);
                    losses.add_zeroed(span.clone());
                }
                Err(error) => return Err(error),
            }
            written = span.end;
            Ok(Flow::Continue)
        });
        match result {
            // A bad final chunk, or armor that cannot be read any further.
            Err(Error::Damaged(_)) => losses.end_lost_from = Some(written),
            result => result?,
        }
        Ok(losses)
    }
}
