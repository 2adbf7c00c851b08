//! Cleaning up before dying of a signal, or of Ctrl-C on Windows.
//!
//! Signals keep their default action until there is something to clean up. From then on a thread
//! waits for them.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, MutexGuard, Once};

use super::signals;
use crate::sync::lock;

/// Whoever holds this lock cannot be stopped by a signal.
static STATE: Mutex<State> = Mutex::new(State { undos: BTreeMap::new(), next_id: 0, holds: 0 });

struct State {
    undos: BTreeMap<u64, Box<dyn FnOnce() + Send>>,
    next_id: u64,
    holds: usize,
}

/// Undoes something when it is dropped, or before the program dies of a signal.
pub struct Cleanup(u64);

impl Cleanup {
    /// Takes a `step`, which returns its result and how to undo it. No signal comes between the
    /// two. Neither may wait long, or call anything else in this module.
    pub fn after<R, Undo: FnOnce() + Send + 'static>(
        step: impl FnOnce() -> io::Result<(R, Undo)>,
    ) -> io::Result<(R, Self)> {
        watch_signals();
        let mut state = lock(&STATE);
        let (result, undo) = step()?;
        let id = state.next_id;
        state.next_id += 1;
        state.undos.insert(id, Box::new(undo));
        Ok((result, Self(id)))
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let mut state = lock(&STATE);
        if let Some(undo) = state.undos.remove(&self.0) {
            undo();
        }
    }
}

/// While this lives, a fatal signal is only noted. Dropping it lets that signal end the program.
pub struct SignalHold(());

impl SignalHold {
    pub fn new() -> Self {
        watch_signals();
        lock(&STATE).holds += 1;
        Self(())
    }

    pub fn has_signal(&self) -> bool {
        signals::arrived().is_some()
    }

    /// Whether the last signal may have come from the keyboard, and so reached our children too.
    pub fn has_typed_signal(&self) -> bool {
        signals::arrived().is_some_and(signals::may_be_typed)
    }

    /// Holds signals for good, so that the program ends with an error and a status of its own.
    pub fn keep(self) {
        std::mem::forget(self);
    }
}

impl Drop for SignalHold {
    fn drop(&mut self) {
        lock(&STATE).holds -= 1;
        honour_signals();
    }
}

/// Runs a short `step` to its end even if a signal comes. It may call nothing else in this module.
pub fn uninterrupted<R>(step: impl FnOnce() -> R) -> R {
    watch_signals();
    let _state = lock(&STATE);
    step()
}

pub(super) fn watch_signals() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| signals::watch(honour_signals));
}

/// Dies now if a signal has arrived. Ctrl-C also ends a pipeline's producer, and that end of
/// input must not be taken for the real one while the watching thread wakes up.
pub fn honour_signals() {
    let Some(signal) = signals::arrived() else { return };
    let state = lock(&STATE);
    if state.holds == 0 {
        clean_up_and_die(state, signal);
    }
}

pub fn die_of_broken_pipe() {
    clean_up_and_die(lock(&STATE), signals::BROKEN_PIPE)
}

/// The lock is never given up, so no other thread starts anything new.
fn clean_up_and_die(mut state: MutexGuard<State>, signal: i32) -> ! {
    while let Some((_, undo)) = state.undos.pop_last() {
        undo();
    }
    signals::die_of(signal)
}
