//! What the threads of one run share: the jobs that are free, filled or done, and the sink.
//!
//! No thread waits for its turn to write. It leaves its job here, and whichever thread delivers
//! the job that is due writes that one and all that are ready behind it.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, PoisonError};

use super::job::{Flow, Job};
use crate::error::{Error, Result};
use crate::stream::Sink;
use crate::threads::lock;

pub struct Board<'a> {
    state: Mutex<State>,
    job_freed: Condvar,
    job_filled: Condvar,
    sink: Mutex<Sink<'a>>,
}

#[derive(Default)]
struct State {
    free: Vec<Job>,
    /// The number that the next free job gets.
    next: u64,
    has_input_ended: bool,
    filled: VecDeque<(u64, Job)>,
    done: BTreeMap<u64, Job>,
    /// The job to write next. While it is being written it is not in `done`, so only one thread
    /// writes.
    due: u64,
    outcome: Option<Result<Flow>>,
    /// How many threads wait for a task. Waking none would still cost a system call.
    waiting: usize,
}

/// What a thread is to do with a job, which comes with its number.
pub enum Task {
    Fill(u64, Job),
    Transform(u64, Job),
}

impl<'a> Board<'a> {
    pub fn new(sink: Sink<'a>) -> Self {
        let (state, job_freed, job_filled) = Default::default();
        Self { state, job_freed, job_filled, sink: Mutex::new(sink) }
    }

    pub fn add_free(&self, job: Job) {
        self.free(&mut lock(&self.state), job);
    }

    /// Waits for work. A thread that can read does that first. `None` once the run has ended.
    pub fn next_task(&self, can_read: bool) -> Option<Task> {
        let mut state = lock(&self.state);
        while state.outcome.is_none() {
            if can_read
                && !state.has_input_ended
                && let Some(job) = state.free.pop()
            {
                state.next += 1;
                return Some(Task::Fill(state.next - 1, job));
            }
            if let Some((number, job)) = state.filled.pop_front() {
                return Some(Task::Transform(number, job));
            }
            let awaited = if can_read { &self.job_freed } else { &self.job_filled };
            state.waiting += 1;
            state = awaited.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.waiting -= 1;
        }
        None
    }

    pub fn end_input(&self) {
        lock(&self.state).has_input_ended = true;
    }

    /// Leaves a job for any thread to transform.
    pub fn add_filled(&self, number: u64, job: Job) {
        lock(&self.state).filled.push_back((number, job));
        self.job_filled.notify_one();
    }

    pub fn deliver(&self, number: u64, job: Job) {
        let mut state = lock(&self.state);
        state.done.insert(number, job);
        while let Some(mut job) = state.take_due() {
            drop(state);
            let written = lock(&self.sink).write_all(&job.output).map_err(Error::Write);
            if let Some(outcome) = written.err().map(Err).or(job.end.take()) {
                return self.stop(outcome);
            }
            state = lock(&self.state);
            state.due += 1;
            self.free(&mut state, job);
        }
    }

    fn free(&self, state: &mut State, job: Job) {
        state.free.push(job);
        if state.waiting > 0 {
            self.job_freed.notify_one();
        }
    }

    pub fn has_stopped(&self) -> bool {
        lock(&self.state).outcome.is_some()
    }

    fn stop(&self, outcome: Result<Flow>) {
        let mut state = lock(&self.state);
        state.outcome.get_or_insert(outcome);
        if state.waiting > 0 {
            self.job_freed.notify_all();
            self.job_filled.notify_all();
        }
    }

    /// If a caller's reader or writer panics, the other threads must not wait for its job.
    pub fn stop_on_panic(&self) -> impl Drop {
        struct Guard<'a, 'b>(&'a Board<'b>);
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
    fn take_due(&mut self) -> Option<Job> {
        self.done.remove(&self.due)
    }
}

pub fn unfinished() -> Error {
    Error::System(std::io::Error::other("a thread did not finish its work"))
}
