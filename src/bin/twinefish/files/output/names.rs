//! Taking a name from the very file that was checked.
//!
//! No system call removes or replaces a name only if it still stands for a given file. So our own
//! runs take turns, under a [`lock`]. Against other programs, the file is first moved to a name
//! that nobody else uses, looked at there, and put back if it is not the one.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use super::{Overwrite, Pending, directory_of, pending};
use crate::files::input::Reader;
use crate::report::{Failure, Tally, ui};
use crate::sync;
use crate::sys::{self, FileId, Stat};

/// Runs hold a lock for an instant. One that holds it this long has been stopped.
const MAX_WAIT: Duration = Duration::from_secs(30);

/// Keeps other runs from removing or replacing the file at `path` while the result lives.
pub fn lock(path: &Path) -> io::Result<Option<File>> {
    let start = Instant::now();
    while start.elapsed() < MAX_WAIT {
        // A file that cannot be opened is no input of another run either.
        let Ok(file) = sys::open_regular(path, false) else { return Ok(None) };
        if sys::try_lock(&file) && is_at(&file, path) {
            return Ok(Some(file));
        }
        // At random, so that two that met do not meet again.
        thread::sleep(Duration::from_micros(getrandom::u64()? % 5_000));
    }
    Err(io::Error::other("another twinefish is changing it, and does not finish"))
}

pub fn is_at(file: &File, path: &Path) -> bool {
    let is_named = |open: Stat| Stat::of_name(path).is_ok_and(|named| open.id.could_be(named.id));
    Stat::of_file(file).is_ok_and(is_named)
}

/// Makes `new` and `target` trade files if the target's is `expected`, and tells whether it was.
/// `None` where names cannot be traded.
pub fn swap(new: &Path, target: &Path, expected: &Stat) -> Option<io::Result<bool>> {
    let is_expected = |old: Stat| old.id == expected.id && old.looks_unwritten_since(expected);
    sys::uninterrupted(|| {
        sys::exchange(new, target).ok()?;
        if Stat::of_name(new).is_ok_and(is_expected) {
            return Some(Ok(true));
        }
        Some(sys::exchange(new, target).or_else(|_| fs::rename(new, target)).map(|()| false))
    })
}

/// Deletes `input`, which was at `path`. Returns false if that has changed, and then loses nothing.
pub fn remove(input: &Reader, path: &Path) -> io::Result<bool> {
    let is_written =
        || Stat::of_file(input.file()).is_ok_and(|now| !now.looks_unwritten_since(&input.stat));
    let aside = directory_of(path).join(format!(".twinefish-{:016x}", getrandom::u64()?));
    let is_removed = sys::uninterrupted(|| match fs::rename(path, &aside) {
        // Deleting needs no room for a second name.
        Err(error) if matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => {
            fs::remove_file(path).map(|()| true)
        }
        Err(error) => Err(error),
        Ok(()) if !is_at(input.file(), &aside) || is_written() => {
            put_back(&aside, path).map(|()| false)
        }
        Ok(()) => fs::remove_file(&aside)
            .map(|()| true)
            .or_else(|error| put_back(&aside, path).and(Err(error))),
    })?;
    // A program that had it open needed no name to write to it. Its content is still within reach.
    if is_removed && is_written() {
        let mut restored = Pending::create(&aside, Overwrite::Never)?;
        pending::copy(input.file(), restored.file())?;
        restored.name()?;
        return put_back(&aside, path).map(|()| false);
    }
    Ok(is_removed)
}

fn put_back(aside: &Path, path: &Path) -> io::Result<()> {
    let moved = match fs::hard_link(aside, path) {
        Ok(()) => return fs::remove_file(aside),
        // Not every file system has hard links.
        Err(_) if Stat::of_name(path).is_err() => fs::rename(aside, path),
        taken => taken,
    };
    moved.map_err(|error| io::Error::other(format!("{error}; it is kept as {}", ui::escape(aside))))
}

/// The inputs that are gone from one name and live on under another.
#[derive(Default)]
pub struct HardLinks(Mutex<HashMap<FileId, String>>);

impl HardLinks {
    /// Notes an input that has just been removed or replaced.
    pub fn note(&self, input: &Reader) {
        let mut surviving = sync::lock(&self.0);
        if Stat::of_file(input.file()).is_ok_and(|now| now.links == 0) {
            surviving.remove(&input.stat.id);
        } else if input.stat.links > 1 {
            surviving.insert(input.stat.id, input.place.name());
        }
    }

    /// For the end of a run, since that may take the other links too.
    pub fn report(self, tally: &Tally) {
        let surviving = sync::lock(&self.0);
        for (name, inode) in itertools::sorted(surviving.iter().map(|(id, name)| (name, id.inode)))
        {
            let cause = format!("{name}: done, but other hard links keep its old content");
            let hint = format!("`find FOLDER -inum {inode}` lists them");
            tally.report(&Failure::refusal(cause).hint(hint).into());
        }
    }
}
