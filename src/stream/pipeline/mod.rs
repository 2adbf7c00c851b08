//! An ordered pipeline that knows no cryptography.
//!
//! A [`job`] is a few pieces of input. A file is read by all threads at once, and each transforms
//! what it read while that is in its cache. A stream is read by the calling thread alone, which
//! transforms too whenever it is ahead of the others. The [`board`] writes the jobs in order. The
//! first failure in that order is the one reported, and nothing after it is written, whatever the
//! number of threads.
//!
//! Where the caller does the reading and the writing, a [`crew`] transforms the same jobs.

mod board;
mod buffer;
pub mod crew;
mod intake;
mod job;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::thread;

use twinefish_ciphers::wipe::scrubbed;

pub use buffer::Buffer;
pub use intake::StreamIntake;
pub use job::{Cut, Flow, Job, PIECES_PER_JOB, Piece, Transform};

use super::{Body, Sink, Source};
use crate::error::Result;
use crate::threads;
use board::{Board, Task};

/// With a second job, a thread that finishes out of turn goes on working.
const JOBS_PER_THREAD: usize = 2;

/// Sends `input` to `sink`. Each thread calls `new_transform` once, and its result on pieces.
pub fn run<T: Transform>(
    input: &mut Body<Source>,
    cut: Cut,
    sink: Sink,
    threads: NonZeroUsize,
    new_transform: impl Fn() -> T + Sync,
) -> Result<Flow> {
    let helpers = || threads::affordable(threads::within_cores(threads) - 1);
    run_with_helpers(input, cut, sink, helpers, new_transform)
}

/// [`run`] on this thread alone, so that `transform` meets the pieces in order.
pub fn run_in_order(
    input: &mut Body<Source>,
    cut: Cut,
    sink: Sink,
    transform: impl Transform,
) -> Result<Flow> {
    let board = Board::new(sink);
    scrubbed(|| lead(&board, input, cut, transform, || false))?;
    board.finish()
}

/// `helpers` is asked how many more threads to start, if the input is longer than one job.
fn run_with_helpers<T: Transform>(
    input: &mut Body<Source>,
    cut: Cut,
    sink: Sink,
    helpers: impl FnOnce() -> usize,
    new_transform: impl Fn() -> T + Sync,
) -> Result<Flow> {
    let (board, file) = (Board::new(sink), input.positioned());
    let help = || {
        let mut fill = file.map(|file| {
            let has_stopped = || board.has_stopped();
            move |number, job: &mut Job| intake::fill_at(job, number, cut, file, &has_stopped)
        });
        scrubbed(|| work(&board, fill.as_mut(), new_transform(), || false));
    };
    thread::scope(|scope| {
        // Any that cannot start, or get no memory, leave the work to the rest.
        let start_helpers = || {
            let start = |_: &usize| thread::Builder::new().spawn_scoped(scope, help).is_ok();
            let started = (0..helpers()).take_while(start).count();
            let jobs = (1..JOBS_PER_THREAD * (started + 1)).map_while(|_| Job::new(cut).ok());
            jobs.for_each(|job| board.add_free(job));
            started > 0
        };
        scrubbed(|| lead(&board, input, cut, new_transform(), start_helpers))
    })?;
    board.finish()
}

/// The calling thread's part. `start_helpers` says whether any started.
fn lead(
    board: &Board,
    input: &mut Body<Source>,
    cut: Cut,
    transform: impl Transform,
    start_helpers: impl FnOnce() -> bool,
) -> Result<()> {
    board.add_free(Job::new(cut)?);
    let (mut stream, file) = (StreamIntake::new(cut)?, input.positioned());
    let mut fill = |number, job: &mut Job| match file {
        Some(file) => intake::fill_at(job, number, cut, file, &|| board.has_stopped()),
        None => stream.fill(job, input, PIECES_PER_JOB, &|| board.has_stopped()),
    };
    let has_helpers = std::cell::LazyCell::new(start_helpers);
    work(board, Some(&mut fill), transform, || *has_helpers && file.is_none());
    Ok(())
}

/// Takes tasks until the run ends. After each job that it fills and that is not the last, it asks
/// `hands_over` whether to leave that job to others.
fn work(
    board: &Board,
    mut fill: Option<&mut impl FnMut(u64, &mut Job)>,
    mut transform: impl Transform,
    hands_over: impl Fn() -> bool,
) {
    let _guard = board.stop_on_panic();
    while let Some(task) = board.next_task(fill.is_some()) {
        let is_empty = matches!(task, Task::Fill(..));
        let (Task::Fill(number, mut job) | Task::Transform(number, mut job)) = task;
        if let Some(fill) = fill.as_mut().filter(|_| is_empty) {
            fill(number, &mut job);
            if job.end.is_some() {
                board.end_input();
            } else if hands_over() {
                board.add_filled(number, job);
                continue;
            }
        }
        job.transform(&mut transform);
        board.deliver(number, job);
    }
}
