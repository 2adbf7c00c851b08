//! An ordered pipeline that knows no cryptography.
//!
//! A [`segment`] is a few pieces of input. A file is read by all threads at once, and each
//! transforms what it read while that is in its cache. A stream is read by the calling thread
//! alone, which transforms too whenever it is ahead of the others. The [`scheduler`] writes the
//! segments in order. The first failure in that order is the one reported, and nothing after it is
//! written, whatever the number of threads.
//!
//! Where the caller does the reading and the writing, the same segments travel in a [`bundle`].

mod buffer;
mod bundle;
mod intake;
mod scheduler;
mod segment;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::thread;

use twinefish_ciphers::wipe::scrubbed;

pub use buffer::Buffer;
pub use bundle::Bundle;
pub use intake::StreamIntake;
pub use scheduler::unfinished;
pub use segment::{Chunking, Flow, PIECES_PER_SEGMENT, Piece, Segment, Transform};

use super::{Body, Sink, Source};
use crate::error::Result;
use crate::threads;
use scheduler::{Scheduler, Task};
use segment::SEGMENTS_PER_THREAD;

/// Sends `input` to `sink`. Each thread calls `new_transform` once, and its result on pieces.
pub fn run<T: Transform>(
    input: &mut Body<Source>,
    chunking: Chunking,
    sink: Sink,
    threads: NonZeroUsize,
    new_transform: impl Fn() -> T + Sync,
) -> Result<Flow> {
    let helpers = || threads::affordable(threads::within_cores(threads) - 1);
    run_with_helpers(input, chunking, sink, helpers, new_transform)
}

/// [`run`] on this thread alone, so that `transform` meets the pieces in order.
pub fn run_in_order(
    input: &mut Body<Source>,
    chunking: Chunking,
    sink: Sink,
    transform: impl Transform,
) -> Result<Flow> {
    let scheduler = Scheduler::new(sink);
    scrubbed(|| lead(&scheduler, input, chunking, transform, || false))?;
    scheduler.finish()
}

/// `helpers` is asked how many more threads to start, if the input is longer than one segment.
fn run_with_helpers<T: Transform>(
    input: &mut Body<Source>,
    chunking: Chunking,
    sink: Sink,
    helpers: impl FnOnce() -> usize,
    new_transform: impl Fn() -> T + Sync,
) -> Result<Flow> {
    let (scheduler, file) = (Scheduler::new(sink), input.positioned());
    let help = || {
        let mut fill = file.map(|file| {
            let has_stopped = || scheduler.has_stopped();
            move |number, segment: &mut Segment| {
                intake::fill_at(segment, number, chunking, file, &has_stopped)
            }
        });
        scrubbed(|| work(&scheduler, fill.as_mut(), new_transform(), || false));
    };
    thread::scope(|scope| {
        // Any that cannot start, or get no memory, leave the work to the rest.
        let start_helpers = || {
            let start = |_: &usize| thread::Builder::new().spawn_scoped(scope, help).is_ok();
            let started = (0..helpers()).take_while(start).count();
            let segments =
                (1..SEGMENTS_PER_THREAD * (started + 1)).map_while(|_| Segment::new(chunking).ok());
            segments.for_each(|segment| scheduler.add_free(segment));
            started > 0
        };
        scrubbed(|| lead(&scheduler, input, chunking, new_transform(), start_helpers))
    })?;
    scheduler.finish()
}

/// The calling thread's part. `start_helpers` says whether any started.
fn lead(
    scheduler: &Scheduler,
    input: &mut Body<Source>,
    chunking: Chunking,
    transform: impl Transform,
    start_helpers: impl FnOnce() -> bool,
) -> Result<()> {
    scheduler.add_free(Segment::new(chunking)?);
    let (mut stream, file) = (StreamIntake::new(chunking)?, input.positioned());
    let mut fill = |number, segment: &mut Segment| match file {
        Some(file) => intake::fill_at(segment, number, chunking, file, &|| scheduler.has_stopped()),
        None => stream.fill(segment, input, PIECES_PER_SEGMENT, &|| scheduler.has_stopped()),
    };
    let has_helpers = std::cell::LazyCell::new(start_helpers);
    work(scheduler, Some(&mut fill), transform, || *has_helpers && file.is_none());
    Ok(())
}

/// Takes tasks until the run ends. After each segment that it fills and that is not the last, it
/// asks `hands_over` whether to leave that segment to others.
fn work(
    scheduler: &Scheduler,
    mut fill: Option<&mut impl FnMut(u64, &mut Segment)>,
    mut transform: impl Transform,
    hands_over: impl Fn() -> bool,
) {
    let _guard = scheduler.stop_on_panic();
    while let Some(task) = scheduler.next_task(fill.is_some()) {
        let is_empty = matches!(task, Task::Fill(..));
        let (Task::Fill(number, mut segment) | Task::Transform(number, mut segment)) = task;
        if let Some(fill) = fill.as_mut().filter(|_| is_empty) {
            fill(number, &mut segment);
            if segment.end.is_some() {
                scheduler.end_input();
            } else if hands_over() {
                scheduler.add_filled(number, segment);
                continue;
            }
        }
        segment.transform(&mut transform);
        scheduler.deliver(number, segment);
    }
}
