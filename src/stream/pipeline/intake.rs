//! The reading end: fills jobs from a stream, or from a file at each job's own offset.

use std::io::Read;

use super::Buffer;
use super::job::{Cut, Flow, Job, PIECES_PER_JOB};
use crate::error::Result;
use crate::stream::{Body, ReadAt, Source};

/// The first read is this short, so that a small input touches little memory.
const FIRST_READ_LEN: usize = 8192;

pub struct StreamIntake {
    cut: Cut,
    next_index: u64,
    /// The overlap, and the start of a piece that the stream has not finished.
    carried: Buffer,
}

impl StreamIntake {
    pub fn new(cut: Cut) -> Result<Self> {
        let carried = Buffer::new(cut.overlap + cut.piece_len)?;
        Ok(Self { cut, next_index: cut.first_index, carried })
    }

    /// Reads up to `pieces` pieces. One is enough: output should not wait for a slow producer.
    pub fn fill(
        &mut self,
        job: &mut Job,
        input: &mut Body<impl Read>,
        pieces: usize,
        has_stopped: &dyn Fn() -> bool,
    ) {
        let Cut { piece_len, overlap, .. } = self.cut;
        job.reset(self.next_index);
        job.input.push(&self.carried);
        let lengths = [1, pieces].map(|pieces| job.overlap() + pieces * piece_len);
        read(job, input, lengths, self.next_index == 0, has_stopped);
        let whole = (job.input.len() - job.overlap()) / piece_len;
        self.next_index += whole as u64;
        self.carried.truncate(0);
        self.carried
            .push(&job.input[(job.overlap() + whole * piece_len).saturating_sub(overlap)..]);
    }
}

/// Reads job `number` of the input that starts at `start` in `file`.
pub fn fill_at(
    job: &mut Job,
    number: u64,
    cut: Cut,
    (file, start): (&dyn ReadAt, u64),
    has_stopped: &dyn Fn() -> bool,
) {
    let job_len = PIECES_PER_JOB * cut.piece_len;
    job.reset(cut.first_index + number * PIECES_PER_JOB as u64);
    let source = Source::At(file, start + number * job_len as u64 - job.overlap() as u64);
    let lengths = [job.overlap() + job_len; 2];
    read(job, &mut Body::binary(source), lengths, number == 0, has_stopped);
}

/// Reads until the job holds `enough`, with room for `most`, or until the input ends.
fn read(
    job: &mut Job,
    input: &mut Body<impl Read>,
    [enough, most]: [usize; 2],
    is_first: bool,
    has_stopped: &dyn Fn() -> bool,
) {
    while job.input.len() < enough && job.end.is_none() {
        let len = job.input.len();
        let room = if is_first && len < FIRST_READ_LEN { FIRST_READ_LEN } else { most };
        let read = input.read(job.input.grow(room - len));
        job.input.truncate(len + read.as_ref().unwrap_or(&0));
        job.end = match read {
            Ok(0) => Some(Ok(Flow::Continue)),
            Ok(_) => None,
            Err(error) if error.is_interruption() && !has_stopped() => None,
            Err(error) => Some(Err(error)),
        };
    }
}
