//! Names that must not outlive the program, even when a signal ends it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use tempfile::TempPath;

use crate::sync::lock;

/// Every temporary name that exists. Whoever holds the lock cannot be stopped by a signal.
static NAMES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A file's name until it has its real one. Dropping it removes the name.
pub struct TemporaryName(PathBuf);

impl TemporaryName {
    /// Calls `create` with unused names in `directory` until one works.
    pub fn make<R>(
        directory: &Path,
        create: impl FnMut(&Path) -> io::Result<R>,
    ) -> io::Result<(R, Self)> {
        super::watch_signals();
        let mut names = lock(&NAMES);
        let made = tempfile::Builder::new().prefix(".twinefish-").make_in(directory, create)?;
        let (made, path) = made.keep()?;
        names.push(path.clone());
        Ok((made, Self(path)))
    }

    /// Renames the file in place of whatever is at `path`.
    pub fn replace(&self, path: &Path) -> io::Result<()> {
        let _unstoppable = lock(&NAMES);
        fs::rename(&self.0, path)
    }

    /// Renames the file, unless something is at `path`.
    pub fn rename_exclusively(&self, path: &Path) -> io::Result<()> {
        let _unstoppable = lock(&NAMES);
        let mut temporary = TempPath::try_from_path(&self.0)?;
        temporary.disable_cleanup(true);
        temporary.persist_noclobber(path).or_else(|_| {
            // With neither an exclusive rename nor hard links, an empty file claims the name.
            File::create_new(path)?;
            fs::rename(&self.0, path).inspect_err(|_| drop(fs::remove_file(path)))
        })
    }

    /// Removes them all. No other is made or renamed while the result lives.
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no signals to clean up after"))]
    pub(super) fn remove_all() -> MutexGuard<'static, Vec<PathBuf>> {
        let names = lock(&NAMES);
        for name in names.iter() {
            let _ = fs::remove_file(name);
        }
        names
    }
}

impl Drop for TemporaryName {
    fn drop(&mut self) {
        let mut names = lock(&NAMES);
        // After a rename it is gone already.
        let _ = fs::remove_file(&self.0);
        names.retain(|name| *name != self.0);
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_signal_finds_the_names_that_outlive_another() {
        let directory = tempfile::tempdir().unwrap();
        let make = || TemporaryName::make(directory.path(), |path| File::create_new(path)).unwrap();
        let count = || fs::read_dir(&directory).unwrap().count();
        let [dropped, _kept] = [make(), make()];
        drop(dropped);
        assert_eq!(count(), 1);
        drop(TemporaryName::remove_all());
        assert_eq!(count(), 0);
    }
}
