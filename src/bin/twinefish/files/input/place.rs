//! Where an input is, and what its name says.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use zeroize::Zeroizing;

use crate::files::folder::Location;
use crate::report::{Failure, ui};
use crate::sys::{self, Stat};

pub const SUFFIX: &str = "twf";

#[derive(Clone)]
pub enum Place {
    Stdin,
    /// As the user has named it.
    Path(PathBuf),
    /// A regular file that has been listed.
    File(Location),
}

impl Place {
    pub fn new(path: &Path) -> Self {
        if names_descriptor(path, 0) { Self::Stdin } else { Self::Path(path.into()) }
    }

    pub fn is_stdin(&self) -> bool {
        matches!(self, Self::Stdin)
    }

    pub fn path(&self) -> Option<PathBuf> {
        match self {
            Self::Stdin => None,
            Self::Path(path) => Some(path.clone()),
            Self::File(location) => Some(location.path()),
        }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        self.to_string()
    }

    pub fn open(&self) -> io::Result<File> {
        match self {
            Self::Stdin => sys::inherited(0),
            Self::Path(path) => File::open(path),
            Self::File(location) => location.follow(),
        }
    }

    /// Does not open a path, as that would wait for a FIFO's writer.
    pub fn stat(&self) -> io::Result<Stat> {
        match self {
            Self::Path(path) => Stat::of_path(path),
            _ => Stat::of_file(&self.open()?),
        }
    }
}

impl Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.path().map_or("stdin".into(), ui::escape).fmt(formatter)
    }
}

/// The places that FILE arguments name: stdin if there are none.
pub fn places(files: &[PathBuf]) -> Result<Vec<Place>> {
    if files.iter().any(|file| file.as_os_str().is_empty()) {
        bail!(Failure::usage("a FILE cannot have an empty name"));
    }
    let places: Vec<_> = files.iter().map(|file| Place::new(file)).collect();
    if places.iter().filter(|place| place.is_stdin()).count() > 1 {
        bail!(Failure::usage("stdin can be read only once"));
    }
    Ok(if places.is_empty() { vec![Place::Stdin] } else { places })
}

/// Whether `path` is `-`, or another name for stdin (0) or stdout (1).
pub fn names_descriptor(path: &Path, descriptor: usize) -> bool {
    const NAMES: [[&str; 3]; 2] = [
        ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"],
        ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"],
    ];
    path.as_os_str() == "-" || NAMES[descriptor].iter().any(|name| path.as_os_str() == *name)
}

pub fn has_suffix(path: impl AsRef<Path>) -> bool {
    path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case(SUFFIX))
}

/// Whether a file that has just been opened starts as a twinefish file does.
pub fn looks_encrypted(file: File) -> bool {
    // It may be the start of a key.
    let mut head = Zeroizing::new(Vec::with_capacity(128));
    file.take(32).read_to_end(&mut head).is_ok() && twinefish::looks_encrypted(&head)
}
