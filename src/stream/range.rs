//! Decrypting part of a file.
//!
//! A range checks the header, the chunks that it touches, and the final chunk whenever its result
//! depends on where the file ends.

use std::io::{Read, Seek, Write};

use super::payload::Payload;
use super::pipeline::{self, Buffer, Flow, Piece};
use super::tail::Tail;
use super::{Body, ReadAt, Sink, Source};
use crate::error::{Error, Result};
use crate::format::layout::{CHUNK_LEN, chunk_of, plaintext_start};

/// Where a range starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offset {
    /// This many bytes after the start.
    FromStart(u64),
    /// This many bytes before the end.
    FromEnd(u64),
}

/// Part of a plaintext. It is clipped to the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    /// Where it starts.
    pub offset: Offset,
    /// Its length, unless it runs to the end.
    pub len: Option<u64>,
}

pub fn run(
    payload: &Payload,
    mut body: Body<Source>,
    range: Range,
    spool: impl Read + Write + Seek + Send,
    sink: Sink,
) -> Result<()> {
    let (flow, known_len) = match (body.positioned(), range.offset) {
        (Some((file, base)), _) => seek_and_write(payload, file, base, range, sink)?,
        (None, Offset::FromStart(start)) => {
            (write(payload, &mut body, 0, start, range.len, sink)?, None)
        }
        (None, Offset::FromEnd(len)) => {
            let kept_chunks = len.div_ceil(CHUNK_LEN as u64) + 1;
            let capacity = kept_chunks.saturating_mul(payload.layout.stride() as u64);
            seek_and_write(payload, &Tail::read(&mut body, capacity, spool)?, 0, range, sink)?
        }
    };
    payload.check_end(flow, known_len, &mut body)
}

/// The chunk to read first for the plaintext from `start` on. Past the end it is the final one, to
/// prove that it is the end.
pub fn first_chunk(
    payload: &Payload,
    start: u64,
    file_len: u64,
    read: impl FnMut(u64, usize) -> Result<Vec<u8>>,
) -> u64 {
    // On a disk that the file does not fill, its length does not show which that is.
    let end = payload.options.ignore_trailing_bytes.then(|| payload.find_end(file_len, read));
    chunk_of(start).min(match end {
        Some(Ok((plaintext_len, _))) => chunk_of(plaintext_len),
        _ => payload.layout.final_chunk(file_len).0,
    })
}

/// For chunks that start at `base` in `file`. Also returns the length of the whole file.
fn seek_and_write(
    payload: &Payload,
    file: &dyn ReadAt,
    base: u64,
    range: Range,
    sink: Sink,
) -> Result<(Flow, Option<u64>)> {
    let layout = payload.layout;
    let file_len = file.size().map_err(Error::Read)?.saturating_sub(base) + layout.header_len;
    let from = |offset: u64| Body::binary(Source::At(file, base + (offset - layout.header_len)));
    let read = |offset, len| {
        let mut bytes = Vec::new();
        from(offset).read_up_to(&mut bytes, len).map(|()| bytes)
    };
    let (start, index, end) = match range.offset {
        Offset::FromStart(start) => (start, first_chunk(payload, start, file_len, read), None),
        Offset::FromEnd(len) => {
            let (plaintext_len, flow) = payload.find_end(file_len, read)?;
            let start = plaintext_len.saturating_sub(len);
            (start, chunk_of(start), Some(flow))
        }
    };
    let flow = write(payload, &mut from(layout.chunk_start(index)), index, start, range.len, sink)?;
    Ok((end.unwrap_or(flow), Some(file_len)))
}

/// Writes `len` bytes from `start`, out of `chunks`, of which the first has `first_index`.
fn write(
    payload: &Payload,
    chunks: &mut Body<Source>,
    first_index: u64,
    start: u64,
    len: Option<u64>,
    sink: Sink,
) -> Result<Flow> {
    if len == Some(0) {
        return Ok(Flow::Stop);
    }
    let end = start.saturating_add(len.unwrap_or(u64::MAX));
    // Only a stream starts before the chunks that matter.
    let first_wanted = if chunks.positioned().is_some() { first_index } else { chunk_of(start) };
    pipeline::run(chunks, payload.chunking(first_index), sink, payload.options.threads, || {
        let mut write_part = payload.transform(move |index, chunk, output| {
            let within = |offset: u64| {
                offset.saturating_sub(plaintext_start(index)).min(chunk.len as u64) as usize
            };
            let (wanted, before) = (within(start)..within(end), output.len());
            let plaintext = output.grow(chunk.len);
            chunk.decrypt(plaintext);
            plaintext.copy_within(wanted.clone(), 0);
            output.truncate(before + wanted.len());
            Ok(())
        });
        move |piece: Piece, output: &mut Buffer| {
            if piece.index < first_wanted && !piece.is_last {
                return Ok(Flow::Continue);
            }
            Ok(match write_part(piece, output)? {
                Flow::Continue if plaintext_start(piece.index + 1) >= end => Flow::Stop,
                flow => flow,
            })
        }
    })
}
