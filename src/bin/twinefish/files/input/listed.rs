//! An input between being listed and being opened.

use std::time::Duration;
use std::{io, thread};

use anyhow::{Context, Result, bail};

use super::place::Place;
use super::reader::Reader;
use crate::files::folder::Location;
use crate::report::Failure;
use crate::sys::{FileKind, Stat};

/// How long an input that has changed is left alone before it is read again.
pub const REST: Duration = Duration::from_millis(200);

/// A place, and what was there when it was listed.
#[derive(Clone)]
pub struct Input {
    pub place: Place,
    pub stat: Stat,
    /// If not, a walk has found it.
    pub is_named: bool,
}

impl Input {
    /// What the user has named: anything but a directory. An error says which place.
    pub fn new(place: Place) -> Result<Self> {
        Self::named(&place).with_context(|| place.name())
    }

    pub(super) fn named(place: &Place) -> Result<Self> {
        let stat = place.stat()?;
        let place = match (place, stat.kind) {
            (_, FileKind::Directory) => bail!(
                Failure::refusal("is a folder")
                    .hint("use --recursive, or make it one file with `twinefish pack`")
            ),
            (Place::Path(path), FileKind::Regular) => {
                let location = Location::named(path)?;
                // From now on, its folder is this one and no other.
                location.folder.id()?;
                Place::File(location)
            }
            _ => place.clone(),
        };
        Ok(Self { place, stat, is_named: true })
    }

    /// `None` unless it is a regular file with a name.
    pub fn location(&self) -> Option<&Location> {
        if let Place::File(location) = &self.place { Some(location) } else { None }
    }

    /// Opens it, unless a file has become something else since it was listed.
    pub fn open(&self) -> io::Result<Reader> {
        let Some(Location { folder, name }) = self.location() else {
            return Reader::open(&self.place);
        };
        // A walk follows no link.
        let (file, stat) = folder.open()?.open_regular(name, self.is_named)?;
        Reader::new(&self.place, file, stat)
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
        sum.checked_add(input.stat.len).filter(|_| input.stat.kind == FileKind::Regular)
    })
}

#[cfg(test)]
impl Input {
    /// Stands for a file that need not exist.
    pub fn pretend(kind: FileKind, len: u64) -> Self {
        let stat = Stat { kind, len, ..Stat::of_path(".".as_ref()).unwrap() };
        Self { place: Place::Stdin, is_named: true, stat }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_regular_files_have_a_total_length() {
        let total = |kind| {
            total_len([Input::pretend(FileKind::Regular, 5), Input::pretend(kind, 7)].iter())
        };
        assert_eq!([FileKind::Regular, FileKind::Stream].map(total), [Some(12), None]);
    }
}
