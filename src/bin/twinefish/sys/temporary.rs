//! Names that must not outlive the program, even when a signal ends it.

use std::ffi::{OsStr, OsString};
use std::io;
use std::sync::Arc;

use super::Directory;
use super::ending::Cleanup;

/// A file's name until it has its real one. Dropping it removes the name.
pub struct TemporaryName {
    pub name: OsString,
    _removal: Cleanup,
}

impl TemporaryName {
    /// Has `create` make something in `directory`, under a name that nobody else uses.
    pub fn make<R>(
        directory: &Arc<Directory>,
        create: impl FnOnce(&OsStr) -> io::Result<R>,
    ) -> io::Result<(R, Self)> {
        let name = unused_name()?;
        let (made, _removal) = Cleanup::after(|| {
            let (made, directory, name) = (create(&name)?, Arc::clone(directory), name.clone());
            // After a rename it is gone already.
            Ok((made, move || drop(directory.remove_file(&name))))
        })?;
        Ok((made, Self { name, _removal }))
    }
}

/// A hidden name that nobody can guess.
pub fn unused_name() -> io::Result<OsString> {
    Ok(format!(".twinefish-{:016x}", getrandom::u64()?).into())
}
