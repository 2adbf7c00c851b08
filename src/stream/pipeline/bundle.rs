//! Segments for a caller who does the reading and the writing, and has an [`OrderedPool`].

use twinefish_ciphers::wipe::scrubbed;

use super::segment::{Chunking, SEGMENTS_PER_THREAD, Segment, Transform};
use crate::error::Result;
use crate::pool::OrderedPool;

/// A segment, and the transform that travels with it from thread to thread.
pub struct Bundle {
    pub segment: Segment,
    transform: Box<dyn Transform + Send>,
}

impl Bundle {
    pub fn new<T: Transform + Send + 'static>(
        chunking: Chunking,
        new_transform: impl FnOnce() -> T,
    ) -> Result<Self> {
        let segment = Segment::new(chunking)?;
        Ok(Self { segment, transform: scrubbed(|| Box::new(new_transform())) })
    }

    /// Transforms its segment: on one of the `pool`'s threads if `in_background`, or else now.
    pub fn start(mut self, pool: &mut OrderedPool<Self>, in_background: bool) {
        let task = move || {
            scrubbed(|| self.segment.transform(&mut *self.transform));
            self
        };
        if in_background { pool.start(task) } else { pool.run_here(task) }
    }

    /// How many in flight keep all of the `pool`'s threads busy.
    pub fn enough_for(pool: &OrderedPool<Self>) -> usize {
        (SEGMENTS_PER_THREAD * pool.thread_count()).max(1)
    }
}
