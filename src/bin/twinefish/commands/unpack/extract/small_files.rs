//! Small new files, written on other threads. Creating them is most of the work of an extraction.

use std::collections::HashSet;
use std::io::{self, Write};
use std::mem;
use std::num::NonZeroUsize;

use twinefish::Options;
use twinefish::archive::{Attributes, OrderedPool};

use super::restore::{self, Kept};
use crate::files::Location;
use crate::files::output::{FileTarget, Staged};

/// A longer file is written straight from its frames.
pub const MAX_LEN: u64 = 256 << 10;

/// More would only wait for the file system's locks.
const MAX_THREADS: NonZeroUsize = NonZeroUsize::new(4).unwrap();
const MAX_BATCH_COUNT: usize = 32;
const MAX_BATCH_LEN: usize = 1 << 20;

pub struct SmallFile {
    pub location: Location,
    pub path: Vec<u8>,
    pub attributes: Attributes,
    pub content: Vec<u8>,
}

/// A file, and the result of writing it.
pub type FinishedFile = (SmallFile, io::Result<Kept>);

#[derive(Default)]
struct Parcel {
    waiting: Vec<SmallFile>,
    len: usize,
}

pub struct SmallFiles {
    pool: OrderedPool<Vec<FinishedFile>>,
    open: Parcel,
    /// Those of the files that have been added, and not given back.
    paths: HashSet<Vec<u8>>,
}

impl SmallFiles {
    pub fn new(options: &Options) -> Self {
        let threads = options.threads.min(MAX_THREADS);
        let (pool, open) = (OrderedPool::new(threads), Parcel::default());
        Self { pool, open, paths: HashSet::new() }
    }

    pub fn holds(&self, path: &[u8]) -> bool {
        self.paths.contains(path)
    }

    /// Adds a file, and gives back some earlier ones.
    pub fn add(&mut self, file: SmallFile) -> Vec<FinishedFile> {
        self.paths.insert(file.path.clone());
        self.open.len += file.content.len();
        self.open.waiting.push(file);
        if self.open.waiting.len() < MAX_BATCH_COUNT && self.open.len < MAX_BATCH_LEN {
            return Vec::new();
        }
        let done = if self.pool.is_full() { self.take_oldest() } else { None };
        self.start();
        done.unwrap_or_default()
    }

    /// Waits for all of them.
    pub fn take_all(&mut self) -> Vec<FinishedFile> {
        if !self.open.waiting.is_empty() {
            self.start();
        }
        std::iter::from_fn(|| self.take_oldest()).flatten().collect()
    }

    fn start(&mut self) {
        let files = mem::take(&mut self.open).waiting;
        self.pool.start(|| files.into_iter().map(SmallFile::write).collect());
    }

    fn take_oldest(&mut self) -> Option<Vec<FinishedFile>> {
        let done = self.pool.take_oldest()?;
        for (file, _) in &done {
            self.paths.remove(&file.path);
        }
        Some(done)
    }
}

impl SmallFile {
    fn write(self) -> FinishedFile {
        let staged = Staged::create(FileTarget::new(self.location.clone()));
        let written = staged.and_then(|(mut staged, mut file)| {
            file.write_all(&self.content)?;
            let kept = restore::finish(file, &self.attributes)?;
            staged.name().map(|()| kept)
        });
        (self, written)
    }
}
