//! An ordered pipeline that knows no cryptography.
//!
//! Every thread does the same: it takes the next few pieces of input as a job, transforms them
//! while they are in its cache, and hands the result to the [`outlet`], which writes jobs in
//! order. The first failure in that order is the one reported, and nothing after it is written,
//! whatever the number of threads.

mod buffer;
mod intake;
mod outlet;
#[cfg(test)]
mod tests;

use std::thread;

pub use buffer::Buffer;

use super::{Sink, Source};
use crate::error::Result;
use crate::threads::affordable_threads;
use crate::wipe::scrubbed;
use intake::{Intake, Job};
use outlet::Outlet;

/// Four chunks of input and their output fit a core's second-level cache.
const PIECES_PER_JOB: usize = 4;

/// The most that a transform may add to a piece.
const MAX_GROWTH: usize = 64;

/// A piece of input. All have the same length, but for the last, which is shorter and may be empty.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub index: u64,
    pub bytes: &'a [u8],
    pub is_last: bool,
}

/// Whether the pieces after this one are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Stop,
}

/// Sends `source` to `sink`. Each thread calls `new_transform` once, and its result on pieces.
pub fn run<T: FnMut(Piece, &mut Buffer) -> Result<Flow>>(
    source: Source,
    piece_len: usize,
    sink: Sink,
    threads: usize,
    new_transform: impl Fn() -> T + Sync,
) -> Result<()> {
    let pipeline = Pipeline::new(source, piece_len, sink)?;
    let work = |on_more_input: &mut dyn FnMut()| {
        scrubbed(|| pipeline.work(new_transform(), on_more_input))
    };
    thread::scope(|scope| {
        // Started only for an input of more than one job. Any that fail to start, or to get their
        // buffers, leave the work to the rest.
        let mut helpers = threads.saturating_sub(1);
        work(&mut || {
            for _ in 0..affordable_threads(std::mem::take(&mut helpers)) {
                let _ = thread::Builder::new().spawn_scoped(scope, || work(&mut || {}));
            }
        })
    })?;
    pipeline.outlet.finish()
}

/// [`run`] on this thread alone, so that `transform` meets the pieces in order.
pub fn run_in_order(
    source: Source,
    piece_len: usize,
    sink: Sink,
    transform: impl FnMut(Piece, &mut Buffer) -> Result<Flow>,
) -> Result<()> {
    let pipeline = Pipeline::new(source, piece_len, sink)?;
    scrubbed(|| pipeline.work(transform, &mut || {}))?;
    pipeline.outlet.finish()
}

struct Pipeline<'a, 'b> {
    intake: Intake<'a>,
    outlet: Outlet<'b>,
    piece_len: usize,
}

impl<'a, 'b> Pipeline<'a, 'b> {
    fn new(source: Source<'a>, piece_len: usize, sink: Sink<'b>) -> Result<Self> {
        Ok(Self { intake: Intake::new(source, piece_len)?, outlet: Outlet::new(sink), piece_len })
    }

    fn work(
        &self,
        mut transform: impl FnMut(Piece, &mut Buffer) -> Result<Flow>,
        on_more_input: &mut dyn FnMut(),
    ) -> Result<()> {
        let _guard = self.outlet.stop_on_panic();
        let new_buffer = || Buffer::new(PIECES_PER_JOB * (self.piece_len + MAX_GROWTH));
        let mut input = new_buffer()?;
        // With a second buffer, a thread that finishes out of turn goes on to another job.
        self.outlet.add_buffers([new_buffer()?, new_buffer()?]);

        // The buffer is taken first, so the job that is next to be written always has one.
        while let Some(mut output) = self.outlet.take_buffer() {
            let Some(job) = self.intake.next_job(&mut input, &|| self.outlet.has_stopped()) else {
                break;
            };
            if job.end.is_none() {
                on_more_input();
            }
            let number = job.number;
            let end = self.transform_job(job, &input, &mut output, &mut transform);
            self.outlet.deliver(number, output, end);
        }
        Ok(())
    }

    /// Returns the outcome of the whole run if it ends with this job.
    fn transform_job(
        &self,
        job: Job,
        input: &[u8],
        output: &mut Buffer,
        transform: &mut impl FnMut(Piece, &mut Buffer) -> Result<Flow>,
    ) -> Option<Result<()>> {
        let whole = input.chunks_exact(self.piece_len);
        // After a failed read, what is left over is not the end of the input.
        let last = matches!(job.end, Some(Ok(()))).then_some(whole.remainder());
        for (index, bytes) in (job.first_piece..).zip(whole.chain(last)) {
            let len = output.len();
            match transform(Piece { index, bytes, is_last: bytes.len() < self.piece_len }, output) {
                Ok(Flow::Continue) => {}
                Ok(Flow::Stop) => return Some(Ok(())),
                Err(error) => {
                    output.truncate(len);
                    return Some(Err(error));
                }
            }
        }
        job.end
    }
}
