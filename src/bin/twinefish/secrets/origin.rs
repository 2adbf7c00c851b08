//! Where a secret is, and what to call that place without giving a secret away.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::files::input::Place;
use crate::report::ui;

/// Where a secret is, and the flag or variable that says so.
pub struct Origin {
    flag: &'static str,
    pub container: Container,
}

pub enum Container {
    File(PathBuf),
    Descriptor(u16),
    Variable(OsString),
}

impl Origin {
    pub fn file(flag: &'static str, path: &Path) -> Self {
        Self { flag, container: Container::File(path.into()) }
    }

    pub fn files<'a>(
        flag: &'static str,
        paths: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Vec<Self> {
        paths.into_iter().map(|path| Self::file(flag, path)).collect()
    }

    pub fn descriptor(flag: &'static str, number: Option<u16>) -> Vec<Self> {
        Vec::from_iter(number.map(|number| Self { flag, container: Container::Descriptor(number) }))
    }

    pub fn variables<'a>(
        flag: &'static str,
        names: impl IntoIterator<Item = &'a OsString>,
    ) -> Vec<Self> {
        let origin = |name: &OsString| Self { flag, container: Container::Variable(name.clone()) };
        names.into_iter().map(origin).collect()
    }

    /// As its flag gave it.
    pub fn argument(&self) -> String {
        match &self.container {
            Container::File(path) => path.to_string_lossy().into(),
            Container::Descriptor(number) => number.to_string(),
            Container::Variable(name) => name.to_string_lossy().into(),
        }
    }

    /// What messages call it, once it is known to exist.
    pub fn name(&self) -> String {
        match &self.container {
            Container::File(path) => Place::new(path).name(),
            Container::Descriptor(number) => format!("descriptor {number}"),
            Container::Variable(name) => format!("${}", ui::escape(name)),
        }
    }

    /// What to call it when it could not be read. A name that leads nowhere may be the secret
    /// itself, given by mistake, and errors end up in logs.
    pub fn name_if_unread(&self) -> String {
        let what = match &self.container {
            Container::File(path) if Place::new(path).stat().is_ok() => return self.name(),
            Container::File(_) => "file",
            Container::Descriptor(_) => return self.name(),
            Container::Variable(_) => "variable",
        };
        format!("the {what} given to {} (name not shown, as it may be a secret)", self.flag)
    }
}
