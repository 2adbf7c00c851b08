//! The writing end: puts finished jobs back in order.
//!
//! No thread waits for its turn. It leaves its job here, and whichever thread delivers the job
//! that is due writes that one and all that are ready behind it.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};

use super::Buffer;
use crate::error::{Error, Result};
use crate::stream::Sink;
use crate::threads::lock;

pub struct Outlet<'a> {
    state: Mutex<State>,
    buffer_freed: Condvar,
    sink: Mutex<Sink<'a>>,
}

#[derive(Default)]
struct State {
    /// The job to write next. While it is being written it is not in `ready`, so only one thread
    /// writes.
    due: u64,
    ready: BTreeMap<u64, (Buffer, Option<Result<()>>)>,
    free: Vec<Buffer>,
    outcome: Option<Result<()>>,
}

impl<'a> Outlet<'a> {
    pub fn new(sink: Sink<'a>) -> Self {
        Self { state: Mutex::default(), buffer_freed: Condvar::new(), sink: Mutex::new(sink) }
    }

    pub fn add_buffers(&self, buffers: [Buffer; 2]) {
        lock(&self.state).free.extend(buffers);
    }

    /// Waits for an empty buffer. `None` once the run has ended.
    pub fn take_buffer(&self) -> Option<Buffer> {
        let must_wait = |state: &mut State| state.free.is_empty() && state.outcome.is_none();
        let waited = self.buffer_freed.wait_while(lock(&self.state), must_wait);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        if state.outcome.is_some() { None } else { state.free.pop() }
    }

    /// Takes a job's output, and how the run ends if it ends there.
    pub fn deliver(&self, number: u64, output: Buffer, end: Option<Result<()>>) {
        let mut state = lock(&self.state);
        state.ready.insert(number, (output, end));
        while let Some((mut output, end)) = state.take_due() {
            drop(state);
            let written = lock(&self.sink).write_all(&output).map_err(Error::Write);
            if let Some(outcome) = written.err().map(Err).or(end) {
                return self.stop(outcome);
            }
            output.truncate(0);
            state = lock(&self.state);
            state.due += 1;
            state.free.push(output);
            self.buffer_freed.notify_one();
        }
    }

    pub fn has_stopped(&self) -> bool {
        lock(&self.state).outcome.is_some()
    }

    fn stop(&self, outcome: Result<()>) {
        lock(&self.state).outcome.get_or_insert(outcome);
        self.buffer_freed.notify_all();
    }

    /// If a caller's reader or writer panics, the other threads must not wait for its job.
    pub fn stop_on_panic(&self) -> impl Drop {
        struct Guard<'a, 'b>(&'a Outlet<'b>);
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
    pub fn finish(self) -> Result<()> {
        let flushed = lock(&self.sink).flush().map_err(Error::Write);
        lock(&self.state).outcome.take().unwrap_or(Err(unfinished())).and(flushed)
    }
}

impl State {
    fn take_due(&mut self) -> Option<(Buffer, Option<Result<()>>)> {
        self.ready.remove(&self.due)
    }
}

fn unfinished() -> Error {
    Error::System(std::io::Error::other("a thread did not finish its work"))
}
