//! Threads that compress or expand frames for a caller who does the reading and the writing.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver};

use memmap2::MmapMut;
use rayon::{ThreadPool, ThreadPoolBuilder};
use twinefish::Options;

use super::errors;

/// Gives jobs back in the order in which they were started.
pub struct Workers<J> {
    /// `None` if the caller is to do all the work.
    pool: Option<ThreadPool>,
    started: VecDeque<Receiver<J>>,
}

impl<J: Send + 'static> Workers<J> {
    pub fn new(options: &Options) -> Self {
        // More threads than cores would only cost memory.
        let threads = options.affordable_threads().min(Options::default().threads).get();
        let pool =
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok());
        Self { pool: pool.flatten(), started: VecDeque::new() }
    }

    pub fn start(&mut self, mut job: J, work: impl FnOnce(&mut J) + Send + 'static) {
        let (sender, receiver) = mpsc::sync_channel(1);
        self.started.push_back(receiver);
        let run = move || {
            work(&mut job);
            drop(sender.send(job));
        };
        match &self.pool {
            Some(pool) => pool.spawn_fifo(run),
            None => run(),
        }
    }

    /// Whether every thread has a job, and one more is waiting.
    pub fn is_full(&self) -> bool {
        self.started.len() > self.pool.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// Waits for the job that was started first, if there is one.
    pub fn take_oldest(&mut self) -> Option<J> {
        self.started.pop_front()?.recv().ok()
    }
}

/// Room for a frame. Its pages cost nothing until they are used, and lacking them is an error,
/// where a `Vec` would abort.
pub struct Buffer {
    pub room: MmapMut,
    pub len: usize,
}

impl Buffer {
    pub fn new(capacity: usize) -> io::Result<Self> {
        Ok(Self { room: MmapMut::map_anon(capacity).map_err(errors::out_of_memory)?, len: 0 })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.room[..self.len]
    }

    pub fn spare(&mut self) -> &mut [u8] {
        &mut self.room[self.len..]
    }

    /// Reads until `input` ends or there is no room. After an error it has what came before that.
    pub fn fill_from(&mut self, mut input: impl io::Read) -> io::Result<()> {
        while !self.spare().is_empty() {
            match input.read(self.spare())? {
                0 => break,
                len => self.len += len,
            }
        }
        Ok(())
    }
}
