//! Where this run's secrets came from, so that it neither destroys them nor passes them on.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};

use crate::sys::{FileId, Stat};

#[derive(Default)]
pub struct SecretsInUse {
    files: HashSet<FileId>,
    variables: Vec<OsString>,
}

impl SecretsInUse {
    /// Notes a secret that was read from a file, a pipe or a descriptor.
    pub fn add_file(&mut self, stat: &Stat, _content: &[u8]) {
        self.files.insert(stat.id);
    }

    pub fn add_variable(&mut self, name: &OsStr, _content: &[u8]) {
        self.variables.push(name.into());
    }

    /// Whether a secret was read from this file.
    pub fn came_from(&self, file: &Stat) -> bool {
        self.files.contains(&file.id)
    }
}
