//! Decrypting part of a file.
//!
//! A range checks the header, the chunks that it touches, and the final chunk whenever its result
//! depends on where the file ends.

use std::io::{Read, Seek, Write};

use super::payload::Payload;
use super::pipeline::{Flow, Piece};
use super::tail::Tail;
use super::{Opened, ReadAt, Sink, Source};
use crate::error::{Error, Result};
use crate::format::FileKey;
use crate::format::chunk::CHUNK_LEN;
use crate::format::options::Options;
use crate::wipe::scrubbed;

const CHUNK: u64 = CHUNK_LEN as u64;

/// Where a range starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offset {
    /// This many bytes after the start.
    FromStart(u64),
    /// This many bytes before the end.
    FromEnd(u64),
}

/// Part of a plaintext. It is clipped to the file.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    /// Where it starts.
    pub offset: Offset,
    /// Its length, unless it runs to the end.
    pub len: Option<u64>,
}

impl Opened<'_> {
    /// Writes `range` of the plaintext. A stream's last chunks wait in `spool`, still encrypted,
    /// if the range counts from its end.
    pub fn decrypt_range(
        self,
        file_key: &FileKey,
        options: &Options,
        range: Range,
        spool: impl Read + Write + Seek + Send,
        sink: Sink,
    ) -> Result<()> {
        let payload = Payload::authenticated(&self.header, file_key, options)?;
        match (self.chunks, range.offset) {
            (Source::At(file, base), _) => payload.seek_and_write(file, base, range, sink),
            (stream, Offset::FromStart(start)) => payload.write(stream, 0, start, range.len, sink),
            (stream, Offset::FromEnd(len)) => {
                let kept_chunks = len.div_ceil(CHUNK) + 1;
                let tail =
                    Tail::read(stream, kept_chunks.saturating_mul(payload.stride() as u64), spool)?;
                payload.seek_and_write(&tail, 0, range, sink)
            }
        }
    }
}

impl Payload<'_> {
    /// For chunks that start at `base` in `file`.
    fn seek_and_write(self, file: &dyn ReadAt, base: u64, range: Range, sink: Sink) -> Result<()> {
        let stride = self.stride() as u64;
        let final_index = file.size().map_err(Error::Read)?.saturating_sub(base) / stride;
        let from_chunk = |index: u64| Source::At(file, base + index * stride);
        let start = match range.offset {
            Offset::FromStart(start) => start,
            Offset::FromEnd(len) => {
                self.plaintext_len(from_chunk(final_index), final_index)?.saturating_sub(len)
            }
        };
        // Past the end, the final chunk is read all the same, to prove that it is the end.
        let first_index = (start / CHUNK).min(final_index);
        self.write(from_chunk(first_index), first_index, start, range.len, sink)
    }

    /// The length of the whole plaintext, proven by its final chunk.
    fn plaintext_len(self, final_chunk: Source, index: u64) -> Result<u64> {
        let mut bytes = Vec::new();
        final_chunk.take(self.stride() as u64 - 1).read_to_end(&mut bytes).map_err(Error::Read)?;
        let piece = Piece { index, bytes: &bytes, is_last: true };
        scrubbed(|| Ok(index * CHUNK + self.open(&mut self.chunks(), piece)?.len as u64))
    }

    /// Writes `len` bytes from `start`, out of the chunks from `first_index` on.
    fn write(
        self,
        source: Source,
        first_index: u64,
        start: u64,
        len: Option<u64>,
        sink: Sink,
    ) -> Result<()> {
        if len == Some(0) {
            return Ok(());
        }
        let end = start.saturating_add(len.unwrap_or(u64::MAX));
        self.run(source, sink, |mut chunks| {
            move |piece, output| {
                let index = first_index + piece.index;
                let (chunk_start, chunk_end) = (index * CHUNK, (index + 1) * CHUNK);
                if chunk_end <= start && !piece.is_last {
                    return Ok(Flow::Continue);
                }
                let chunk = self.open(&mut chunks, Piece { index, ..piece })?;
                let within =
                    |offset: u64| offset.saturating_sub(chunk_start).min(chunk.len as u64) as usize;
                let (wanted, before) = (within(start)..within(end), output.len());
                let plaintext = output.grow(chunk.len);
                chunk.decrypt(plaintext);
                plaintext.copy_within(wanted.clone(), 0);
                output.truncate(before + wanted.len());
                Ok(if chunk_end >= end { Flow::Stop } else { Flow::Continue })
            }
        })
    }
}
