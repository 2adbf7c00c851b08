//! What the threads of one run share: the segments that are free, filled or done, and the sink.
//!
//! No thread waits for its turn to write. It leaves its segment here, and whichever thread delivers
//! the segment that is due writes that one and all that are ready behind it.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, PoisonError};

use super::segment::{Flow, Segment};
use crate::error::{Error, Result};
use crate::stream::Sink;
use crate::threads::lock;

pub struct Scheduler<'a> {
    state: Mutex<State>,
    segment_freed: Condvar,
    segment_filled: Condvar,
    sink: Mutex<Sink<'a>>,
}

#[derive(Default)]
struct State {
    free: Vec<Segment>,
    /// The number that the next free segment gets.
    next: u64,
    has_input_ended: bool,
    filled: VecDeque<(u64, Segment)>,
    done: BTreeMap<u64, Segment>,
    /// The segment to write next. While it is being written it is not in `done`, so only one thread
    /// writes.
    due: u64,
    outcome: Option<Result<Flow>>,
    /// How many threads wait for a task. Waking none would still cost a system call.
    waiting: usize,
}

/// What a thread is to do with a segment, which comes with its number.
pub enum Task {
    Fill(u64, Segment),
    Transform(u64, Segment),
}

impl<'a> Scheduler<'a> {
    pub fn new(sink: Sink<'a>) -> Self {
        let (state, segment_freed, segment_filled) = Default::default();
        Self { state, segment_freed, segment_filled, sink: Mutex::new(sink) }
    }

    pub fn add_free(&self, segment: Segment) {
        self.free(&mut lock(&self.state), segment);
    }

    /// Waits for work. A thread that can read does that first. `None` once the run has ended.
    pub fn next_task(&self, can_read: bool) -> Option<Task> {
        let mut state = lock(&self.state);
        while state.outcome.is_none() {
            if can_read
                && !state.has_input_ended
                && let Some(segment) = state.free.pop()
            {
                state.next += 1;
                return Some(Task::Fill(state.next - 1, segment));
            }
            if let Some((number, segment)) = state.filled.pop_front() {
                return Some(Task::Transform(number, segment));
            }
            let awaited = if can_read { &self.segment_freed } else { &self.segment_filled };
            state.waiting += 1;
            state = awaited.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.waiting -= 1;
        }
        None
    }

    pub fn end_input(&self) {
        lock(&self.state).has_input_ended = true;
    }

    /// Leaves a segment for any thread to transform.
    pub fn add_filled(&self, number: u64, segment: Segment) {
        lock(&self.state).filled.push_back((number, segment));
        self.segment_filled.notify_one();
    }

    pub fn deliver(&self, number: u64, segment: Segment) {
        let mut state = lock(&self.state);
        state.done.insert(number, segment);
        while let Some(mut segment) = state.take_due() {
            drop(state);
            let written = lock(&self.sink).write_all(&segment.output).map_err(Error::Write);
            if let Some(outcome) = written.err().map(Err).or(segment.end.take()) {
                return self.stop(outcome);
            }
            state = lock(&self.state);
            state.due += 1;
            self.free(&mut state, segment);
        }
    }

    fn free(&self, state: &mut State, segment: Segment) {
        state.free.push(segment);
        if state.waiting > 0 {
            self.segment_freed.notify_one();
        }
    }

    pub fn has_stopped(&self) -> bool {
        lock(&self.state).outcome.is_some()
    }

    fn stop(&self, outcome: Result<Flow>) {
        let mut state = lock(&self.state);
        state.outcome.get_or_insert(outcome);
        if state.waiting > 0 {
            self.segment_freed.notify_all();
            self.segment_filled.notify_all();
        }
    }

    /// If a caller's reader or writer panics, the other threads must not wait for its segment.
    pub fn stop_on_panic(&self) -> impl Drop {
        struct Guard<'a, 'b>(&'a Scheduler<'b>);
        impl Drop for Guard<'_, '_> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    self.0.stop(Err(unfinished()));
                }
            }
        }
        Guard(self)
    }

    /// Flushes what was written, and returns how the run ended.
    pub fn finish(self) -> Result<Flow> {
        let flushed = lock(&self.sink).flush().map_err(Error::Write);
        let flow = lock(&self.state).outcome.take().unwrap_or(Err(unfinished()))?;
        flushed.map(|()| flow)
    }
}

impl State {
    fn take_due(&mut self) -> Option<Segment> {
        self.done.remove(&self.due)
    }
}

pub fn unfinished() -> Error {
    Error::System(std::io::Error::other("a thread did not finish its work"))
}
