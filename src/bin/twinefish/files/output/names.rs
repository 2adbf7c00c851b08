//! Deleting or replacing a file only if it is still the one that was checked.
//!
//! No system call does that. So our own runs take turns, under a [`lock`]. Against other programs,
//! the file is first moved to a name that nobody else uses, looked at there, and put back if it is
//! not the one.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::thread;
use std::time::{Duration, Instant};

use super::staged::{self, Staged};
use super::target::FileTarget;
use crate::files::folder::Location;
use crate::files::input::{Reader, Uncounted};
use crate::sys::{self, Directory, Stat};

/// Runs hold a lock for an instant. One that holds it this long has been stopped.
const MAX_WAIT: Duration = Duration::from_secs(30);

/// Keeps other runs from removing or replacing the file at `location` while the result lives.
pub fn lock(location: &Location) -> io::Result<Option<File>> {
    let (start, directory) = (Instant::now(), location.folder.open()?);
    while start.elapsed() < MAX_WAIT {
        // A file that cannot be opened is no input of another run either.
        let Ok((file, stat)) = directory.open_regular(&location.name, false) else {
            return Ok(None);
        };
        if sys::try_lock(&file) && is_at(&stat, Some(&file), &directory, &location.name) {
            return Ok(Some(file));
        }
        // At random, so that two that met do not meet again.
        thread::sleep(Duration::from_micros(getrandom::u64()? % 5_000));
    }
    Err(io::Error::other("another twinefish is changing it, and does not finish"))
}

/// Whether `name` stands for the file that was `expected`, and that has not been written to since.
/// Where a file's identity may change, one with the same time and `content` counts as that file.
pub fn is_at(expected: &Stat, content: Option<&File>, directory: &Directory, name: &OsStr) -> bool {
    let has_same_content = || {
        let Ok((found, _)) = directory.open_regular(name, false) else { return false };
        let digest = |file| Uncounted(file).digest().ok();
        let is_same =
            |content| digest(content).is_some_and(|expected| Some(expected) == digest(&found));
        sys::may_change_id(&found) && content.is_none_or(is_same)
    };
    directory.stat_of(name).is_ok_and(|found| {
        found.looks_unwritten_since(expected) && (found.id == expected.id || has_same_content())
    })
}

/// Deletes `input`, which was at `location`. Returns false if that has changed, and then loses nothing.
pub fn remove(input: &Reader, location: &Location) -> io::Result<bool> {
    let is_written =
        || Stat::of_file(input.file()).is_ok_and(|now| !now.looks_unwritten_since(&input.stat));
    let (directory, name) = (location.folder.open()?, &*location.name);
    let aside = location.folder.join(&sys::unused_name()?);
    let put_back = || put_back(&directory, &aside, name);
    let is_removed = sys::uninterrupted(|| match directory.rename(name, &aside.name) {
        // Deleting needs no room for a second name.
        Err(error) if matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => {
            directory.remove_file(name).map(|()| true)
        }
        Err(error) => Err(error),
        Ok(()) if !is_at(&input.stat, Some(input.file()), &directory, &aside.name) => {
            put_back().map(|()| false)
        }
        Ok(()) => directory
            .remove_file(&aside.name)
            .map(|()| true)
            .or_else(|error| put_back().and(Err(error))),
    })?;
    // A program that had it open needed no name to write to it. Its content is still within reach.
    if is_removed && is_written() {
        let (mut restored, handle) = Staged::create(FileTarget::new(aside.clone()))?;
        staged::copy(input.file(), &handle)?;
        restored.name()?;
        return put_back().map(|()| false);
    }
    Ok(is_removed)
}

fn put_back(directory: &Directory, aside: &Location, name: &OsStr) -> io::Result<()> {
    let moved = match directory.rename_exclusively(&aside.name, name) {
        // Not every file system can promise that.
        Err(_) if directory.stat_of(name).is_err() => directory.rename(&aside.name, name),
        moved => moved,
    };
    moved.map_err(|error| io::Error::other(format!("{error}; it is kept as {aside}")))
}

#[cfg(test)]
mod tests {
    use std::time::UNIX_EPOCH;

    use super::*;

    #[test]
    fn a_copy_counts_as_the_file_only_where_identities_change_and_its_content_is_the_same() {
        let folder = tempfile::tempdir().unwrap();
        let [original, ..] =
            [("original", "one"), ("same", "one"), ("other", "two")].map(|(name, text)| {
                std::fs::write(folder.path().join(name), text).unwrap();
                let file =
                    File::options().read(true).write(true).open(folder.path().join(name)).unwrap();
                file.set_modified(UNIX_EPOCH).unwrap();
                file
            });
        let (stat, directory) =
            (Stat::of_file(&original).unwrap(), Directory::open(folder.path()).unwrap());
        let found = ["original", "same", "other"]
            .map(|name| is_at(&stat, Some(&original), &directory, name.as_ref()));
        assert_eq!(found, [true, sys::may_change_id(&original), false]);
    }
}
