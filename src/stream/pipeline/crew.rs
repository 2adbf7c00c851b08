//! Threads that transform jobs for a caller who does the reading and the writing.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver};

use rayon::{ThreadPool, ThreadPoolBuilder};
use twinefish_ciphers::wipe::scrubbed;

use super::board::unfinished;
use super::{Cut, JOBS_PER_THREAD, Job, Transform};
use crate::error::Result;
use crate::threads;

pub type BoxedTransform = Box<dyn Transform + Send>;

/// A job, and the transform that travels with it from thread to thread.
pub struct Bundle {
    pub job: Job,
    transform: BoxedTransform,
}

type LazyPool = LazyCell<Option<ThreadPool>, Box<dyn FnOnce() -> Option<ThreadPool> + Send>>;

pub struct Crew {
    cut: Cut,
    new_transform: Box<dyn Fn() -> BoxedTransform + Send>,
    /// `None` if the caller is to do all the work.
    pool: LazyPool,
    idle: Vec<Bundle>,
    started: VecDeque<Receiver<Bundle>>,
}

impl Crew {
    pub fn new(
        cut: Cut,
        threads: NonZeroUsize,
        new_transform: impl Fn() -> BoxedTransform + Send + 'static,
    ) -> Self {
        let start_pool = move || {
            let threads = Some(threads::affordable(threads::within_cores(threads)));
            ThreadPoolBuilder::new().num_threads(threads.filter(|&count| count > 1)?).build().ok()
        };
        let (pool, new_transform) = (LazyPool::new(Box::new(start_pool)), Box::new(new_transform));
        Self { cut, new_transform, pool, idle: Vec::new(), started: VecDeque::new() }
    }

    /// One whose job can be filled.
    pub fn take_idle(&mut self) -> Result<Bundle> {
        match self.idle.pop() {
            Some(bundle) => Ok(bundle),
            None => {
                Ok(Bundle { job: Job::new(self.cut)?, transform: scrubbed(&self.new_transform) })
            }
        }
    }

    pub fn put_back(&mut self, bundle: Bundle) {
        self.idle.push(bundle);
    }

    /// Transforms its job: on another thread if `in_background`, and otherwise now.
    pub fn start(&mut self, mut bundle: Bundle, in_background: bool) {
        let (sender, receiver) = mpsc::sync_channel(1);
        self.started.push_back(receiver);
        let work = move || {
            scrubbed(|| bundle.job.transform(&mut *bundle.transform));
            drop(sender.send(bundle));
        };
        match in_background.then(|| self.pool.as_ref()).flatten() {
            Some(pool) => pool.spawn_fifo(work),
            None => work(),
        }
    }

    /// How many have been started and not taken.
    pub fn in_flight(&self) -> usize {
        self.started.len()
    }

    /// How many in flight keep all threads busy.
    pub fn capacity(&self) -> usize {
        self.pool.as_ref().map_or(1, |pool| JOBS_PER_THREAD * pool.current_num_threads())
    }

    /// Waits for the one that was started first.
    pub fn take_oldest(&mut self) -> Result<Bundle> {
        self.started.pop_front().and_then(|oldest| oldest.recv().ok()).ok_or_else(unfinished)
    }

    /// Waits for all in flight, and discards their work.
    pub fn abandon(&mut self) {
        self.idle.extend(self.started.drain(..).filter_map(|bundle| bundle.recv().ok()));
    }
}

impl Drop for Crew {
    /// So that all keys and buffers are wiped when this returns.
    fn drop(&mut self) {
        self.abandon();
    }
}
