//! Finding the files that FILE arguments stand for.

use std::io::Read;
use std::path::{Path, is_separator};

use anyhow::{Context, Result, anyhow};
use walkdir::{DirEntry, WalkDir};
use zeroize::Zeroizing;

use super::{Excluded, Input, Place, SUFFIX, SecretsInUse, has_suffix};
use crate::sys::{self, FileId, Kind, Stat};
use crate::tally::Tally;
use crate::ui;

/// Which files of a directory a command takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Plain,
    Encrypted,
}

pub struct Walk<'a> {
    /// `None` if directories are not to be walked.
    pub wanted: Option<Wanted>,
    pub excluded: Excluded,
    /// Where the outputs go, if not beside their inputs.
    pub output_directory: Option<&'a Path>,
    pub in_use: &'a SecretsInUse,
}

impl Walk<'_> {
    /// Lists the inputs. Those that fail are reported and left out.
    pub fn list(&self, places: Vec<Place>, tally: &Tally) -> Vec<Input> {
        let is_excluded = |path: &Path| {
            path.file_name().is_some_and(|name| self.excluded.matches(Path::new(name), false))
        };
        let mut inputs = Vec::new();
        for place in places {
            match (&place, self.wanted) {
                (Place::Path(path), Some(wanted)) if path.is_dir() => {
                    let found = self.files_under(path, wanted);
                    inputs.extend(found.filter_map(|input| tally.or_report(input)?));
                }
                (Place::Path(path), _) if is_excluded(path) => {}
                _ => inputs.extend(tally.or_report(Input::new(place))),
            }
        }
        inputs
    }

    fn files_under(
        &self,
        root: &Path,
        wanted: Wanted,
    ) -> impl Iterator<Item = Result<Option<Input>>> {
        let outputs = self.output_directory.and_then(id_of);
        let is_walked = move |entry: &DirEntry| {
            let (path, is_directory) = (entry.path(), entry.file_type().is_dir());
            let holds_outputs = is_directory && outputs.is_some() && id_of(path) == outputs;
            !holds_outputs
                && !self.excluded.matches(path.strip_prefix(root).unwrap_or(path), is_directory)
        };
        let has_name = has_own_name(root);
        WalkDir::new(root)
            .min_depth(1)
            .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()))
            .into_iter()
            .filter_entry(is_walked)
            .map(move |entry| {
                let entry = entry.map_err(with_its_path)?;
                let folders = Some(entry.depth() - usize::from(!has_name));
                let stat = self.take(&entry, wanted).with_context(|| ui::escape(entry.path()))?;
                Ok(stat.map(|stat| Input { place: Place::Path(entry.into_path()), stat, folders }))
            })
    }

    /// The entry's `Stat` if it is an input. If its user may think that it is one, this warns.
    fn take(&self, entry: &DirEntry, wanted: Wanted) -> Result<Option<Stat>> {
        let (path, kind) = (entry.path(), entry.file_type());
        let is_wanted = has_suffix(path) == (wanted == Wanted::Encrypted);
        let cause = if kind.is_dir() {
            return Ok(None);
        } else if is_wanted || kind.is_symlink() {
            // A link may hide a whole directory, so it is mentioned whatever its name.
            let stat = Stat::of_name(path)?;
            match stat.kind {
                Kind::Regular if self.in_use.came_from(&stat) => "it holds a secret in use".into(),
                Kind::Regular => return Ok(Some(stat)),
                Kind::Link => "it is a symbolic link".into(),
                _ => "it is not a regular file".into(),
            }
        } else if wanted == Wanted::Encrypted && kind.is_file() && looks_encrypted(path) {
            format!("its name does not end in .{SUFFIX}, though it is a twinefish file")
        } else if wanted == Wanted::Plain && self.output_directory.is_some() {
            format!("its name ends in .{SUFFIX}")
        } else {
            return Ok(None);
        };
        ui::warn(format_args!("{}: skipped, as {cause}", ui::escape(path)));
        Ok(None)
    }
}

/// False for `.`, `..` and `folder/.`, of which `cp -r` copies only the content.
fn has_own_name(folder: &Path) -> bool {
    let mut names = folder.as_os_str().as_encoded_bytes().rsplit(|&byte| is_separator(byte.into()));
    folder.file_name().is_some() && names.find(|name| !name.is_empty()) != Some(b".")
}

fn id_of(path: &Path) -> Option<FileId> {
    Stat::of_path(path).ok().map(|stat| stat.id)
}

fn looks_encrypted(path: &Path) -> bool {
    // It may be the start of a key.
    let mut head = Zeroizing::new(Vec::with_capacity(128));
    let read = sys::open_regular(path, false).and_then(|file| file.take(32).read_to_end(&mut head));
    read.is_ok() && twinefish::looks_encrypted(&head)
}

fn with_its_path(error: walkdir::Error) -> anyhow::Error {
    let name = ui::escape(error.path().unwrap_or(Path::new(".")));
    error.into_io_error().map_or_else(|| anyhow!("a loop of links"), Into::into).context(name)
}
