//! Threads that work for a caller who does the reading and the writing.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::threads;

/// Runs tasks on other threads, and gives their results back in the order in which they started.
pub struct OrderedPool<T> {
    max_threads: NonZeroUsize,
    /// Started on first use. `None` if the caller is to do all the work.
    threads: OnceCell<Option<ThreadPool>>,
    started: VecDeque<Receiver<T>>,
}

impl<T: Send + 'static> OrderedPool<T> {
    /// It starts no thread yet, and never more than there are cores.
    pub fn new(max_threads: NonZeroUsize) -> Self {
        Self { max_threads, threads: OnceCell::new(), started: VecDeque::new() }
    }

    /// Runs `task` on another thread, or on this one if there is no other.
    pub fn start(&mut self, task: impl FnOnce() -> T + Send + 'static) {
        let task = self.enqueue(task);
        match self.threads() {
            Some(threads) => threads.spawn_fifo(task),
            None => task(),
        }
    }

    /// Runs `task` on this thread, which saves starting others. Its result still waits its turn.
    pub fn run_here(&mut self, task: impl FnOnce() -> T) {
        self.enqueue(task)();
    }

    /// Waits for the task that was started first. `None` if none is in flight.
    pub fn take_oldest(&mut self) -> Option<T> {
        self.started.pop_front()?.recv().ok()
    }

    /// How many tasks have been started and not taken.
    pub fn in_flight(&self) -> usize {
        self.started.len()
    }

    /// How many threads work beside the caller.
    pub fn thread_count(&self) -> usize {
        self.threads().map_or(0, ThreadPool::current_num_threads)
    }

    /// Whether every thread has a task, and one more is waiting.
    #[cfg(feature = "archive")]
    pub fn is_full(&self) -> bool {
        self.in_flight() > self.thread_count()
    }

    /// Reserves the next place in the order, and returns what fills it.
    fn enqueue<F: FnOnce() -> T>(&mut self, task: F) -> impl FnOnce() + use<T, F> {
        let (sender, receiver) = mpsc::sync_channel(1);
        self.started.push_back(receiver);
        move || drop(sender.send(task()))
    }

    fn threads(&self) -> Option<&ThreadPool> {
        let start = || match threads::affordable(threads::within_cores(self.max_threads)) {
            ..2 => None,
            count => ThreadPoolBuilder::new().num_threads(count).build().ok(),
        };
        self.threads.get_or_init(start).as_ref()
    }
}

impl<T> Drop for OrderedPool<T> {
    /// Waits for all tasks, so that their keys and buffers are wiped when this returns.
    fn drop(&mut self) {
        self.started.drain(..).for_each(|result| drop(result.recv()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_the_order_of_starting_and_not_of_finishing() {
        for threads in [NonZeroUsize::MIN, NonZeroUsize::MAX] {
            let mut pool = OrderedPool::new(threads);
            pool.start(|| {
                std::thread::sleep(std::time::Duration::from_millis(20));
                1
            });
            pool.run_here(|| 2);
            pool.start(|| 3);
            assert_eq!([(); 4].map(|()| pool.take_oldest()), [Some(1), Some(2), Some(3), None]);
        }
    }
}
