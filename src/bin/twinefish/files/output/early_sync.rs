//! Syncing a large output while it is being written, so that the disk and the cipher work at once.
//!
//! This only leaves less for the sync of the commit to do, and never stands in for it.

use std::fs::File;
use std::io;
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::thread::JoinHandle;

use crate::sync::side_thread;
use crate::sys;

/// The least that one sync covers. A disk that is slower than the cipher gets more at a time.
pub const STEP_LEN: usize = 16 << 20;

/// The thread only makes system calls, and address space may be short.
const STACK_LEN: usize = 128 << 10;

/// A thread that syncs a file whenever it is asked, and drops the synced pages from the cache,
/// where they would push other programs' pages out.
///
/// The system reports a failed write to one sync only. So [`finish`](Self::finish) must be called
/// before the file is trusted: the commit's own sync would succeed.
pub struct EarlySync(Option<(SyncSender<()>, JoinHandle<io::Result<()>>)>);

impl EarlySync {
    /// `None` if no thread can be started, which costs only time.
    pub fn start(file: &File) -> Option<Self> {
        let (file, (requests, received)) = (file.try_clone().ok()?, mpsc::sync_channel(0));
        // Merely starting the write-back would leave the data in a virtual disk's own cache.
        let sync = move |()| sys::sync_file(&file).map(|()| sys::forget_cached(&file));
        let builder = side_thread().ok()?.stack_size(STACK_LEN);
        let thread = builder.spawn(move || std::iter::once(()).chain(received).try_for_each(sync));
        Some(Self(Some((requests, thread.ok()?))))
    }

    /// Asks for another sync, without waiting. False if the last one is still running.
    pub fn request(&mut self) -> io::Result<bool> {
        match self.0.as_ref().map(|(requests, _)| requests.try_send(())) {
            Some(Ok(())) => Ok(true),
            Some(Err(TrySendError::Full(()))) => Ok(false),
            Some(Err(TrySendError::Disconnected(()))) | None => self.finish().map(|()| false),
        }
    }

    /// Waits for the sync that is running, and fails if any has failed.
    pub fn finish(&mut self) -> io::Result<()> {
        let failure =
            |cause: &dyn std::fmt::Display| io::Error::other(format!("a sync failed: {cause}"));
        let (requests, thread) = self.0.take().ok_or_else(|| failure(&"the file is incomplete"))?;
        drop(requests);
        thread.join().map_err(|_| failure(&"its thread ended"))?.map_err(|error| failure(&error))
    }
}

impl Drop for EarlySync {
    /// The thread has the file open, and NFS and FUSE delete no open file.
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
