//! Names that must not outlive the program, even when a signal ends it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::ending::{Cleanup, uninterrupted};

/// A file's name until it has its real one. Dropping it removes the name.
pub struct TemporaryName {
    path: PathBuf,
    _removal: Cleanup,
}

impl TemporaryName {
    /// Calls `create` with unused names in `directory` until one works.
    pub fn make<R>(
        directory: &Path,
        mut create: impl FnMut(&Path) -> io::Result<R>,
    ) -> io::Result<(R, Self)> {
        let ((made, path), _removal) = Cleanup::after(|| {
            let (made, path) = loop {
                let path = directory.join(format!(".twinefish-{:016x}", getrandom::u64()?));
                match create(&path) {
                    Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                    made => break (made?, path),
                }
            };
            // After a rename it is gone already.
            Ok(((made, path.clone()), || drop(fs::remove_file(path))))
        })?;
        Ok((made, Self { path, _removal }))
    }

    /// Renames the file in place of whatever is at `path`.
    pub fn replace(&self, path: &Path) -> io::Result<()> {
        uninterrupted(|| fs::rename(&self.path, path))
    }

    /// Renames the file, unless something is at `path`.
    pub fn rename_exclusively(&self, path: &Path) -> io::Result<()> {
        uninterrupted(|| {
            rename_unless_taken(&self.path, path).or_else(|_| {
                // With neither an exclusive rename nor hard links, an empty file claims the name.
                File::create_new(path)?;
                fs::rename(&self.path, path).inspect_err(|_| drop(fs::remove_file(path)))
            })
        })
    }
}

/// Unlike `tempfile`, this leaves a relative path so, which works under an unsearchable ancestor.
#[cfg(any(target_os = "linux", target_vendor = "apple"))]
fn rename_unless_taken(from: &Path, to: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};

    renameat_with(CWD, from, CWD, to, RenameFlags::NOREPLACE)
        .or_else(|_| fs::hard_link(from, to).map(|()| drop(fs::remove_file(from))))
}

#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
fn rename_unless_taken(from: &Path, to: &Path) -> io::Result<()> {
    let mut temporary = tempfile::TempPath::try_from_path(from)?;
    temporary.disable_cleanup(true);
    Ok(temporary.persist_noclobber(to)?)
}
