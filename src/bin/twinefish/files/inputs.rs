//! From the command's FILE arguments to the files that it works on.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use walkdir::WalkDir;

use super::Place;
use crate::failure::Failure;
use crate::sys::{FileId, Kind, Stat};
use crate::ui;

pub const SUFFIX: &str = "twf";

#[derive(Clone)]
pub struct Input {
    pub place: Place,
    pub stat: Stat,
}

/// Which files of a directory a command takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Plain,
    Encrypted,
}

pub fn has_suffix(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(SUFFIX))
}

/// The places that FILE arguments name: stdin if there are none.
pub fn places(files: &[PathBuf]) -> Result<Vec<Place>> {
    let places: Vec<_> = files.iter().map(|file| Place::new(file)).collect();
    if places.iter().filter(|&place| *place == Place::Stdin).count() > 1 {
        bail!(Failure::usage("stdin can be read only once"));
    }
    Ok(if places.is_empty() { vec![Place::Stdin] } else { places })
}

impl Input {
    /// Anything but a directory.
    pub fn new(place: Place) -> Result<Self> {
        let stat = place.stat().with_context(|| place.name())?;
        if stat.kind == Kind::Directory {
            let hint =
                "use --recursive, or make it one file: tar c DIR | twinefish encrypt > DIR.tar.twf";
            return Err(Failure::refusal("is a directory").hint(hint)).context(place.name());
        }
        Ok(Self { place, stat })
    }
}

/// The bytes in all of `inputs`, if that is known.
pub fn total_len<'a>(mut inputs: impl Iterator<Item = &'a Input>) -> Option<u64> {
    inputs.try_fold(0u64, |sum, input| {
        sum.checked_add(input.stat.len).filter(|_| input.stat.kind == Kind::Regular)
    })
}

/// Lists the inputs, walking directories if something is `wanted` of them. Those that fail are
/// reported and left out.
pub fn list(
    places: Vec<Place>,
    wanted: Option<Wanted>,
    secret_files: &HashSet<FileId>,
) -> Vec<Input> {
    let mut inputs = Vec::new();
    for place in places {
        match (&place, wanted) {
            (Place::Path(path), Some(wanted)) if path.is_dir() => {
                let entries = WalkDir::new(path)
                    .min_depth(1)
                    .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
                let found = entries.into_iter().map(|entry| take(entry, wanted, secret_files));
                inputs.extend(found.filter_map(|input| ui::or_report(input)?));
            }
            _ => inputs.extend(ui::or_report(Input::new(place))),
        }
    }
    inputs
}

fn take(
    entry: walkdir::Result<walkdir::DirEntry>,
    wanted: Wanted,
    secret_files: &HashSet<FileId>,
) -> Result<Option<Input>> {
    let entry = entry.map_err(|error| {
        let name = ui::escape(error.path().unwrap_or(Path::new(".")));
        error.into_io_error().map_or_else(|| anyhow!("a loop of links"), Into::into).context(name)
    })?;
    let is_wanted = has_suffix(entry.path()) == (wanted == Wanted::Encrypted);
    // A link may hide a whole directory, so it is mentioned whatever its name.
    if entry.file_type().is_dir() || !(is_wanted || entry.file_type().is_symlink()) {
        return Ok(None);
    }
    let stat = Stat::of_name(entry.path()).with_context(|| ui::escape(entry.path()))?;
    let skipped = match stat.kind {
        Kind::Regular if secret_files.contains(&stat.id) => "it holds a secret in use",
        Kind::Regular => return Ok(Some(Input { place: Place::Path(entry.into_path()), stat })),
        Kind::Link => "it is a symbolic link",
        _ => "it is not a regular file",
    };
    ui::warn(format_args!("{}: skipped, as {skipped}", ui::escape(entry.path())));
    Ok(None)
}

#[cfg(test)]
impl Input {
    /// Stands for a file that need not exist.
    pub fn pretend(kind: Kind, len: u64) -> Self {
        Self {
            place: Place::Stdin,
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
