//! Files and streams, handled so that nothing is lost.
//!
//! A command lists its [`inputs`], and [`plan`]s a [`job`] for each before it asks for anything.
//! The [`batch`] then runs the jobs. Each writes a [`pending`] file, which [`commit`] makes safe
//! and names before anything is destroyed.

pub mod batch;
pub mod commit;
pub mod compare;
pub mod inputs;
pub mod job;
pub mod patient;
pub mod pending;
pub mod plan;
pub mod reader;
pub mod schedule;
pub mod screen;
pub mod writer;
mod written;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::sys::{self, Stat};
use super::ui;

/// Where an input is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Stdin,
    Path(PathBuf),
}

impl Place {
    pub fn new(path: &Path) -> Self {
        if names_descriptor(path, 0) { Self::Stdin } else { Self::Path(path.into()) }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "stdin".into(),
            Self::Path(path) => ui::escape(path),
        }
    }

    pub fn open(&self) -> io::Result<File> {
        match self {
            Self::Stdin => sys::inherited(0),
            Self::Path(path) => File::open(path),
        }
    }

    /// Does not open it, as that would wait for a FIFO's writer.
    pub fn stat(&self) -> io::Result<Stat> {
        match self {
            Self::Stdin => Stat::of_file(&self.open()?),
            Self::Path(path) => Stat::of_path(path),
        }
    }
}

/// Whether `path` is `-`, or another name for stdin (0) or stdout (1).
fn names_descriptor(path: &Path, descriptor: usize) -> bool {
    const NAMES: [[&str; 3]; 2] = [
        ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"],
        ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"],
    ];
    path.as_os_str() == "-" || NAMES[descriptor].iter().any(|name| path.as_os_str() == *name)
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
