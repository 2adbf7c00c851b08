//! The names that a run will write, so that no output takes the place of another.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, bail};
use unicode_normalization::UnicodeNormalization;

use super::{directory_of, file_name};
use crate::report::Failure;
use crate::sys::{self, FileId, Stat, TemporaryName};

const UNWRITABLE: &str = "cannot write in its directory";

#[derive(Default)]
pub struct Claims {
    directories: HashMap<OsString, FileId>,
    writable: HashSet<OsString>,
    /// By directory and name.
    names: HashSet<(FileId, OsString)>,
    folded_paths: HashSet<String>,
}

impl Claims {
    pub fn add(&mut self, path: &Path) -> Result<()> {
        if self.is_repeat(path)? {
            bail!(Failure::refusal("is the output of another input too"));
        }
        Ok(())
    }

    /// Claims `path`, and tells whether it had been claimed before.
    pub fn is_repeat(&mut self, path: &Path) -> Result<bool> {
        let (name, directory) = (file_name(path)?, directory_of(path));
        let id = match self.directories.get(directory.as_os_str()) {
            Some(&id) => id,
            None => {
                let id = Stat::of_path(directory).context(UNWRITABLE)?.id;
                *self.directories.entry(directory.into()).or_insert(id)
            }
        };
        Ok(!self.names.insert((id, name.into()))
            || (!self.folded_paths.insert(folded(path)) && ignores_case(directory)))
    }

    pub fn check_writable(&mut self, path: &Path) -> Result<()> {
        let directory = directory_of(path);
        if !self.writable.contains(directory.as_os_str()) {
            sys::check_writable(directory).context(UNWRITABLE)?;
            self.writable.insert(directory.into());
        }
        Ok(())
    }
}

/// `path` as a file system that ignores case sees it.
pub fn folded(path: &Path) -> String {
    let lower = path.to_string_lossy().to_lowercase();
    if lower.is_ascii() { lower } else { lower.nfc().collect() }
}

/// No system call tells, so this makes a file there and looks for its name in capitals.
pub fn ignores_case(directory: &Path) -> bool {
    let is_found_in_capitals = |path: &Path| {
        sys::create_private(path)?;
        let capitals = path.file_name().unwrap_or_default().to_ascii_uppercase();
        Ok(Stat::of_name(&path.with_file_name(capitals)).is_ok())
    };
    TemporaryName::make(directory, is_found_in_capitals).is_ok_and(|(is_found, _)| is_found)
}
