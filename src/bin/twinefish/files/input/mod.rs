//! What a command reads: from its FILE arguments, by way of a walk, to an open [`Reader`].

mod exclude;
mod in_use;
mod producer;
mod reader;
pub mod walk;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use zeroize::Zeroizing;

pub use exclude::Excluded;
pub use in_use::SecretsInUse;
pub use producer::Producer;
pub use reader::{Reader, Uncounted};

use crate::report::{Failure, ui};
use crate::sys::{self, Kind, Stat};

pub const SUFFIX: &str = "twf";

/// How long an input that has changed is left alone before it is read again.
pub const REST: Duration = Duration::from_millis(200);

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
pub fn names_descriptor(path: &Path, descriptor: usize) -> bool {
    const NAMES: [[&str; 3]; 2] = [
        ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"],
        ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"],
    ];
    path.as_os_str() == "-" || NAMES[descriptor].iter().any(|name| path.as_os_str() == *name)
}

pub fn has_suffix(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(SUFFIX))
}

/// Whether the regular file at `path` starts as a twinefish file does.
pub fn looks_encrypted(path: &Path) -> bool {
    // It may be the start of a key.
    let mut head = Zeroizing::new(Vec::with_capacity(128));
    let read = sys::open_regular(path, true).and_then(|file| file.take(32).read_to_end(&mut head));
    read.is_ok() && twinefish::looks_encrypted(&head)
}

/// The places that FILE arguments name: stdin if there are none.
pub fn places(files: &[PathBuf]) -> Result<Vec<Place>> {
    if files.iter().any(|file| file.as_os_str().is_empty()) {
        bail!(Failure::usage("a FILE cannot have an empty name"));
    }
    let places: Vec<_> = files.iter().map(|file| Place::new(file)).collect();
    if places.iter().filter(|&place| *place == Place::Stdin).count() > 1 {
        bail!(Failure::usage("stdin can be read only once"));
    }
    Ok(if places.is_empty() { vec![Place::Stdin] } else { places })
}

/// A place, and what was there when it was listed.
#[derive(Clone)]
pub struct Input {
    pub place: Place,
    pub stat: Stat,
    /// If a walk found it: how many of the folders above it `cp -r` would make again.
    pub folders: Option<usize>,
}

impl Input {
    /// Anything but a directory.
    pub fn new(place: Place) -> Result<Self> {
        let stat = place.stat().with_context(|| place.name())?;
        if stat.kind == Kind::Directory {
            let hint = "use --recursive, or make it one file with `twinefish pack`";
            return Err(Failure::refusal("is a directory").hint(hint)).context(place.name());
        }
        Ok(Self { place, stat, folders: None })
    }

    /// Opens it, unless a file has become something else since it was listed.
    pub fn open(&self) -> io::Result<Reader> {
        match (&self.place, self.stat.kind) {
            (Place::Path(path), Kind::Regular) => {
                // A walk follows no link.
                let file = sys::open_regular(path, self.folders.is_none())?;
                Reader::new(&self.place, file)
            }
            (place, _) => Reader::open(place),
        }
    }

    /// Opens it again after a change, once it has stayed as it is for a while. `None` if it does
    /// not come to rest, or is empty now, as a file is whose writer has only just begun.
    pub fn open_at_rest(&self, mut changed: Reader) -> io::Result<Option<Reader>> {
        const MAX_WAITS: usize = 10;
        for _ in 0..MAX_WAITS {
            changed.rewind()?;
            changed = self.open()?;
            thread::sleep(REST);
            if !changed.has_changed() {
                return Ok(Some(changed).filter(|reader| reader.stat.len > 0));
            }
        }
        Ok(None)
    }
}

/// The bytes in all of `inputs`, if that is known.
pub fn total_len<'a>(mut inputs: impl Iterator<Item = &'a Input>) -> Option<u64> {
    inputs.try_fold(0u64, |sum, input| {
        sum.checked_add(input.stat.len).filter(|_| input.stat.kind == Kind::Regular)
    })
}

#[cfg(test)]
impl Input {
    /// Stands for a file that need not exist.
    pub fn pretend(kind: Kind, len: u64) -> Self {
        Self {
            place: Place::Stdin,
            folders: None,
            stat: Stat { kind, len, ..Stat::of_path(Path::new(".")).unwrap() },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_regular_files_have_a_total_length() {
        let total =
            |kind| total_len([Input::pretend(Kind::Regular, 5), Input::pretend(kind, 7)].iter());
        assert_eq!([Kind::Regular, Kind::Stream].map(total), [Some(12), None]);
    }
}
