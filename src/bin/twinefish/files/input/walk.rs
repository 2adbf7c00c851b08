//! Finding the files that FILE arguments stand for.

use std::collections::HashSet;
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, anyhow};
use twinefish::{Encrypted, Error, Source};
use walkdir::{DirEntry, WalkDir};

use super::{Excluded, Input, Place, SUFFIX, SecretsInUse, has_suffix, looks_encrypted};
use crate::report::{Failure, Tally, ui};
use crate::sys::{self, FileId, Kind, Stat};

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

/// What a walk comes upon.
enum Found {
    Input(Input),
    /// Something that it does not take, though the user may count on that.
    PassedOver(PathBuf, Failure),
    Nothing,
}

impl Walk<'_> {
    /// Lists the inputs. Those that fail are reported and left out.
    pub fn list(&self, places: Vec<Place>, tally: &Tally) -> Vec<Input> {
        let (mut inputs, mut passed_over) = (Vec::new(), Vec::new());
        for place in &places {
            match (place, self.wanted) {
                (Place::Path(path), Some(wanted)) if path.is_dir() => {
                    for found in self.files_under(path, wanted) {
                        match tally.or_report(found) {
                            Some(Found::Input(input)) => inputs.push(input),
                            Some(Found::PassedOver(path, why)) => passed_over.push((path, why)),
                            Some(Found::Nothing) | None => {}
                        }
                    }
                }
                (Place::Path(path), _) if self.excluded.matches_named_file(path) => {}
                _ => inputs.extend(tally.or_report(Input::new(place.clone()))),
            }
        }
        if !passed_over.is_empty() {
            self.report_unreached(passed_over, &places, tally);
        }
        inputs
    }

    fn files_under(&self, root: &Path, wanted: Wanted) -> impl Iterator<Item = Result<Found>> {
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
                let folders = entry.depth() - usize::from(!has_name);
                self.take(&entry, folders, wanted).with_context(|| ui::escape(entry.path()))
            })
    }

    fn take(&self, entry: &DirEntry, folders: usize, wanted: Wanted) -> Result<Found> {
        let (path, kind) = (entry.path(), entry.file_type());
        let is_wanted = has_suffix(path) == (wanted == Wanted::Encrypted);
        let is_misnamed = || wanted == Wanted::Encrypted && looks_encrypted(path);
        let passed_over = |cause: &str, hint: &str| {
            let failure = Failure::refusal(format_args!("skipped, as {cause}"));
            let hint = format!("{hint}, or leave it out with --exclude");
            Ok(Found::PassedOver(path.into(), failure.hint(hint)))
        };
        let cause = if kind.is_dir() {
            return Ok(Found::Nothing);
        } else if kind.is_symlink() && self.output_directory.is_none() {
            // A link may hide a whole directory, whatever its name.
            let is_work = |stat: Stat| match stat.kind {
                Kind::Regular => (is_wanted || is_misnamed()) && !self.in_use.came_from(&stat),
                kind => kind == Kind::Directory,
            };
            if !Stat::of_path(path).is_ok_and(is_work) {
                return Ok(Found::Nothing);
            }
            return passed_over("it is a symbolic link", "name what it leads to as well");
        } else if is_wanted || kind.is_symlink() {
            let stat = Stat::of_name(path)?;
            match stat.kind {
                Kind::Regular if self.in_use.came_from(&stat) => "it holds a secret in use".into(),
                Kind::Regular => {
                    let (place, folders) = (Place::Path(path.into()), Some(folders));
                    return Ok(Found::Input(Input { place, stat, folders }));
                }
                Kind::Link => "it is a symbolic link".into(),
                _ => "it is not a regular file".into(),
            }
        } else if kind.is_file() && is_misnamed() {
            let cause =
                format!("its name does not end in .{SUFFIX}, though it is a twinefish file");
            return passed_over(&cause, "rename it");
        } else if wanted == Wanted::Plain && self.output_directory.is_some() {
            format!("its name ends in .{SUFFIX}")
        } else if wanted == Wanted::Plain && kind.is_file() && is_foreign(path) {
            let cause = format!("its name ends in .{SUFFIX}, though it is not a twinefish file");
            return passed_over(&cause, "rename it");
        } else {
            return Ok(Found::Nothing);
        };
        ui::warn(format_args!("{}: skipped, as {cause}", ui::escape(path)));
        Ok(Found::Nothing)
    }

    /// Reports what was passed over, unless the run reaches it by way of another of its `places`.
    fn report_unreached(
        &self,
        passed_over: Vec<(PathBuf, Failure)>,
        places: &[Place],
        tally: &Tally,
    ) {
        let resolve = |place: &Place| match place {
            Place::Path(path) => path.canonicalize().ok(),
            Place::Stdin => None,
        };
        let named: HashSet<_> = places.iter().filter_map(resolve).collect();
        let is_walked = |real: &Path| {
            let mut roots = real.ancestors().filter(|folder| named.contains(*folder));
            roots.any(|root| {
                real.strip_prefix(root)
                    .is_ok_and(|below| !self.excluded.hides(below, real.is_dir()))
            })
        };
        for (path, failure) in passed_over {
            // A link into a walked folder leads to something that the walk meets under its own name.
            let is_reached =
                |real: PathBuf| named.contains(&real) || (path.is_symlink() && is_walked(&real));
            if !path.canonicalize().is_ok_and(is_reached) {
                tally.report(&anyhow::Error::new(failure).context(ui::escape(path)));
            }
        }
    }
}

/// Whether it is certainly no twinefish file, not even one that is damaged or amid other text.
fn is_foreign(path: &Path) -> bool {
    let is_refused =
        |file| matches!(Encrypted::new(Source::At(&file, 0)), Err(Error::NotTwinefish(_)));
    !looks_encrypted(path) && sys::open_regular(path, false).is_ok_and(is_refused)
}

/// False for `.`, `..` and `folder/.`, of which `cp -r` copies only the content.
pub fn has_own_name(folder: &Path) -> bool {
    let mut names = folder.as_os_str().as_encoded_bytes().rsplit(|&byte| is_separator(byte.into()));
    folder.file_name().is_some() && names.find(|name| !name.is_empty()) != Some(b".")
}

fn id_of(path: &Path) -> Option<FileId> {
    Stat::of_path(path).ok().map(|stat| stat.id)
}

fn with_its_path(error: walkdir::Error) -> anyhow::Error {
    let name = ui::escape(error.path().unwrap_or(Path::new(".")));
    error.into_io_error().map_or_else(|| anyhow!("a loop of links"), Into::into).context(name)
}
