//! A few pieces of input, and what a transform makes of them.

use super::Buffer;
use crate::error::Result;

/// Four chunks of input and their output fit a core's second-level cache.
pub const PIECES_PER_SEGMENT: usize = 4;

/// With a second segment, a thread that finishes out of turn goes on working.
pub const SEGMENTS_PER_THREAD: usize = 2;

/// The most that a transform may add to a piece.
const MAX_GROWTH: usize = 128;

/// How the input is cut.
#[derive(Clone, Copy)]
pub struct Chunking {
    pub piece_len: usize,
    /// How many of the bytes before it a piece comes with.
    pub overlap: usize,
    /// The index of the piece that the input starts with.
    pub first_index: u64,
}

impl Chunking {
    pub const fn new(piece_len: usize) -> Self {
        Self { piece_len, overlap: 0, first_index: 0 }
    }
}

/// A piece of input. All have the same length, but for the last, which is shorter and may be empty.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub index: u64,
    pub bytes: &'a [u8],
    /// The [`Chunking::overlap`] bytes before it. The first piece has none.
    pub before: &'a [u8],
    pub is_last: bool,
}

/// Whether the pieces after this one are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Stop,
    /// The data ends at this offset, though the input goes on.
    EndsAt(u64),
}

/// Appends to the buffer what a piece becomes.
pub trait Transform: FnMut(Piece, &mut Buffer) -> Result<Flow> {}

impl<T: FnMut(Piece, &mut Buffer) -> Result<Flow>> Transform for T {}

pub struct Segment {
    chunking: Chunking,
    pub first_index: u64,
    pub input: Buffer,
    pub output: Buffer,
    /// How the run ends, if it does so here. [`Flow::Continue`] is the input's own end.
    pub end: Option<Result<Flow>>,
}

impl Segment {
    pub fn new(chunking: Chunking) -> Result<Self> {
        // A full segment that ends the input has one piece more, which is empty and grows too.
        let capacity = PIECES_PER_SEGMENT * (chunking.piece_len + MAX_GROWTH) + MAX_GROWTH;
        let buffer = || Buffer::new(capacity);
        Ok(Self { chunking, first_index: 0, input: buffer()?, output: buffer()?, end: None })
    }

    /// Empties it, for the pieces from `first_index` on.
    pub fn reset(&mut self, first_index: u64) {
        (self.first_index, self.end) = (first_index, None);
        self.input.truncate(0);
        self.output.truncate(0);
    }

    /// How much of the input comes before its first piece.
    pub fn overlap(&self) -> usize {
        if self.first_index == self.chunking.first_index { 0 } else { self.chunking.overlap }
    }

    /// Fills the output, up to the first piece that fails or stops the run.
    pub fn transform(&mut self, transform: &mut (impl Transform + ?Sized)) {
        let Chunking { piece_len, overlap, .. } = self.chunking;
        // After a failed read, what is left over is not the end of the input.
        let has_last = matches!(self.end, Some(Ok(_)));
        let starts = (self.overlap()..=self.input.len()).step_by(piece_len);
        for (index, start) in (self.first_index..).zip(starts) {
            let (before, rest) = self.input.split_at(start);
            let (bytes, is_last) = (&rest[..rest.len().min(piece_len)], rest.len() < piece_len);
            if is_last && !has_last {
                return;
            }
            let (before, len) = (&before[start.saturating_sub(overlap)..], self.output.len());
            let flow = transform(Piece { index, bytes, before, is_last }, &mut self.output);
            if flow.is_err() {
                self.output.truncate(len);
            }
            if !matches!(flow, Ok(Flow::Continue)) {
                self.end = Some(flow);
                return;
            }
        }
    }
}
