//! The reading end: fills segments from a stream, or from a file at each segment's own offset.

use std::io::Read;

use super::Buffer;
use super::segment::{Chunking, Flow, PIECES_PER_SEGMENT, Segment};
use crate::error::Result;
use crate::stream::{Body, ReadAt, Source};

/// The reads of the first segment start this short and double, so that a small input touches little
/// memory.
const FIRST_READ_LEN: usize = 8192;

pub struct StreamIntake {
    chunking: Chunking,
    next_index: u64,
    /// The overlap, and the start of a piece that the stream has not finished.
    carried: Buffer,
}

impl StreamIntake {
    pub fn new(chunking: Chunking) -> Result<Self> {
        let carried = Buffer::new(chunking.overlap + chunking.piece_len)?;
        Ok(Self { chunking, next_index: chunking.first_index, carried })
    }

    /// Reads up to `pieces` pieces. One is enough: output should not wait for a slow producer.
    pub fn fill(
        &mut self,
        segment: &mut Segment,
        input: &mut Body<impl Read>,
        pieces: usize,
        has_stopped: &dyn Fn() -> bool,
    ) {
        let Chunking { piece_len, overlap, .. } = self.chunking;
        segment.reset(self.next_index);
        segment.input.push(&self.carried);
        let lengths = [1, pieces].map(|pieces| segment.overlap() + pieces * piece_len);
        read(segment, input, lengths, self.next_index == 0, has_stopped);
        let whole = (segment.input.len() - segment.overlap()) / piece_len;
        self.next_index += whole as u64;
        self.carried.truncate(0);
        self.carried.push(
            &segment.input[(segment.overlap() + whole * piece_len).saturating_sub(overlap)..],
        );
    }
}

/// Reads segment `number` of the input that starts at `start` in `file`.
pub fn fill_at(
    segment: &mut Segment,
    number: u64,
    chunking: Chunking,
    (file, start): (&dyn ReadAt, u64),
    has_stopped: &dyn Fn() -> bool,
) {
    let segment_len = PIECES_PER_SEGMENT * chunking.piece_len;
    segment.reset(chunking.first_index + number * PIECES_PER_SEGMENT as u64);
    let source = Source::At(file, start + number * segment_len as u64 - segment.overlap() as u64);
    let lengths = [segment.overlap() + segment_len; 2];
    read(segment, &mut Body::binary(source), lengths, number == 0, has_stopped);
}

/// Reads until the segment holds `enough`, with room for `most`, or until the input ends.
fn read(
    segment: &mut Segment,
    input: &mut Body<impl Read>,
    [enough, most]: [usize; 2],
    is_first: bool,
    has_stopped: &dyn Fn() -> bool,
) {
    while segment.input.len() < enough && segment.end.is_none() {
        let len = segment.input.len();
        let room = if is_first {
            (len + 1).next_power_of_two().max(FIRST_READ_LEN).min(most)
        } else {
            most
        };
        let read = input.read(segment.input.grow(room - len));
        segment.input.truncate(len + read.as_ref().unwrap_or(&0));
        segment.end = match read {
            Ok(0) => Some(Ok(Flow::Continue)),
            Ok(_) => None,
            Err(error) if error.is_interruption() && !has_stopped() => None,
            Err(error) => Some(Err(error)),
        };
    }
}
