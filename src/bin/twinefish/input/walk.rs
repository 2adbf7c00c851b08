//! Finding the files that FILE arguments stand for.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use walkdir::WalkDir;

use super::{Input, Place, SecretsInUse, has_suffix};
use crate::sys::{Kind, Stat};
use crate::tally::Tally;
use crate::ui;

/// Which files of a directory a command takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Plain,
    Encrypted,
}

/// Lists the inputs, walking directories if something is `wanted` of them. Those that fail are
/// reported and left out.
pub fn list(
    places: Vec<Place>,
    wanted: Option<Wanted>,
    in_use: &SecretsInUse,
    tally: &Tally,
) -> Vec<Input> {
    let mut inputs = Vec::new();
    for place in places {
        match (&place, wanted) {
            (Place::Path(path), Some(wanted)) if path.is_dir() => {
                let entries = WalkDir::new(path)
                    .min_depth(1)
                    .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
                let found = entries.into_iter().map(|entry| take(entry, wanted, in_use));
                inputs.extend(found.filter_map(|input| tally.or_report(input)?));
            }
            _ => inputs.extend(tally.or_report(Input::new(place))),
        }
    }
    inputs
}

fn take(
    entry: walkdir::Result<walkdir::DirEntry>,
    wanted: Wanted,
    in_use: &SecretsInUse,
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
        Kind::Regular if in_use.came_from(&stat) => "it holds a secret in use",
        Kind::Regular => return Ok(Some(Input { place: Place::Path(entry.into_path()), stat })),
        Kind::Link => "it is a symbolic link",
        _ => "it is not a regular file",
    };
    ui::warn(format_args!("{}: skipped, as {skipped}", ui::escape(entry.path())));
    Ok(None)
}
