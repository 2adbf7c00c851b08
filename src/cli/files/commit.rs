//! Naming outputs. Before anything is destroyed, what takes its place is safely on disk.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};

use anyhow::{Context, Result, bail};
use twinefish::internal::ReadAt;

use super::Place;
use super::batch::Coverage;
use super::pending::Pending;
use super::plan::{Job, Overwrite, Target};
use super::reader::{Reader, Uncounted};
use crate::cli::failure::Failure;
use crate::cli::sys::{self, Kind, Stat};
use crate::cli::ui;

/// From this many files, one sync of their file system beats one sync each.
const MANY: usize = 8;

/// What becomes of an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Kept,
    /// Deleted once its output is safe.
    Removed,
    /// Its output takes its name.
    Replaced,
}

/// A finished output that has no name yet.
pub struct Written<'a> {
    pub job: &'a Job,
    pub input: Reader,
    pub output: Pending,
    pub coverage: Coverage,
}

/// Commits `written`, and reports what fails. Those that destroy something share their syncs.
pub fn all<'a>(
    written: impl Iterator<Item = Written<'a>>,
    fate: Fate,
    check: impl Fn(&dyn ReadAt, &dyn ReadAt) -> Result<()>,
) {
    let mut group = Vec::new();
    for mut file in written {
        if fate != Fate::Kept {
            group.push(file);
            continue;
        }
        let target = &file.job.target;
        if ui::or_report(try_to_name(&mut file.output, target).with_context(|| target.name()))
            == Some(false)
        {
            group.push(file);
        }
    }

    sync_group(&mut group);
    if fate != Fate::Kept {
        retain_ok(&mut group, |file| file.read_back(&check));
    }
    retain_ok(&mut group, |file| {
        if fate == Fate::Replaced {
            file.check_dispensable()?;
        }
        name_or_replace(&mut file.output, &file.job.target).with_context(|| file.job.target.name())
    });
    sync_group(&mut group);
    retain_ok(&mut group, |file| file.let_input_go(fate));
}

/// Commits one file that has no input.
pub fn alone(mut output: Pending, target: &Target) -> Result<()> {
    sync(&[&output]).context("cannot sync")?;
    name_or_replace(&mut output, target)?;
    sync(&[&output]).context("cannot sync")
}

fn retain_ok(group: &mut Vec<Written>, mut step: impl FnMut(&mut Written) -> Result<()>) {
    group.retain_mut(|file| ui::or_report(step(file)).is_some());
}

/// False if the name is taken by a file that may be replaced.
fn try_to_name(output: &mut Pending, target: &Target) -> Result<bool> {
    match (output.name(), target.overwrite()) {
        (Ok(()), _) => Ok(true),
        (Err(error), _) if error.kind() != ErrorKind::AlreadyExists => {
            Err(error).context("cannot create")
        }
        (Err(_), Overwrite::Forced) => Ok(false),
        (Err(_), overwrite) => bail!(overwrite.refusal()),
    }
}

fn name_or_replace(output: &mut Pending, target: &Target) -> Result<()> {
    if try_to_name(output, target)? { Ok(()) } else { output.replace().context("cannot replace") }
}

/// After a failed sync no file of the group can be trusted, and a second try may falsely succeed.
fn sync_group(group: &mut Vec<Written>) {
    if let Err(error) = sync(&group.iter().map(|file| &file.output).collect::<Vec<_>>()) {
        for file in group.drain(..) {
            ui::report(&anyhow::anyhow!("{}: cannot sync: {error}", file.job.target.name()));
        }
    }
}

/// Syncs files and their directories.
fn sync(files: &[&Pending]) -> io::Result<()> {
    let device = |pending: &&Pending| Stat::of_file(pending.file()).map(|stat| stat.id.device);
    if files.len() >= MANY
        && files.iter().map(device).collect::<io::Result<BTreeSet<_>>>()?.len() == 1
        && let Some(result) = sys::sync_file_system(files[0].file())
    {
        return result;
    }
    files.iter().try_for_each(|pending| pending.file().sync_all())?;
    let directories: BTreeSet<_> = files.iter().map(|pending| pending.directory()).collect();
    directories.into_iter().try_for_each(sys::sync_directory)
}

impl Written<'_> {
    /// Only a removed input passes on its time: backups must notice a file encrypted anew.
    pub fn take_attributes(&self, fate: Fate, mode_mask: u32) -> Result<()> {
        let model = &self.input.stat;
        let is_file = self.job.input.place != Place::Stdin && model.kind == Kind::Regular;
        match fate {
            Fate::Kept => {}
            Fate::Removed => self.output.take_time(model).context("cannot set its time")?,
            Fate::Replaced => self.output.take_owner(model).context("cannot keep its owner")?,
        }
        let mode = if is_file { model.mode & mode_mask } else { 0o600 };
        sys::set_mode(self.output.file(), mode).context("cannot set its permissions")
    }

    fn read_back(&self, check: impl Fn(&dyn ReadAt, &dyn ReadAt) -> Result<()>) -> Result<()> {
        sys::forget_cached(self.output.file());
        let checked = check(&self.input.again(), &Uncounted(self.output.file()));
        let cause = match checked {
            _ if self.input.has_changed().unwrap_or(true) => {
                "it changed while it was being read".into()
            }
            Err(error) => format!("its output does not read back: {error:#}"),
            Ok(()) => return Ok(()),
        };
        Err(self.left_alone(&cause))
    }

    /// Whether the input's name stands for nothing but what the output now holds.
    fn check_dispensable(&self) -> Result<()> {
        let Place::Path(path) = &self.job.input.place else {
            bail!(self.left_alone("it is a stream"))
        };
        let named = Stat::of_name(path).with_context(|| self.job.input.place.name())?;
        if named.kind == Kind::Link {
            bail!(self.left_alone("it is a symbolic link"));
        }
        if named.id != self.input.stat.id || self.input.has_changed().unwrap_or(true) {
            bail!(self.left_alone("it changed while it was being read"));
        }
        if self.coverage == Coverage::OnlyTheArmor {
            bail!(self.left_alone("it has other text around its armor"));
        }
        Ok(())
    }

    fn let_input_go(&self, fate: Fate) -> Result<()> {
        let name = || self.job.input.place.name();
        if let (Fate::Removed, Place::Path(path)) = (fate, &self.job.input.place) {
            self.check_dispensable()?;
            fs::remove_file(path).context("cannot remove").with_context(name)?;
        }
        if fate != Fate::Kept && self.input.stat.links > 1 {
            ui::warn(format_args!("{}: other hard links keep its old content", name()));
        }
        Ok(())
    }

    fn left_alone(&self, cause: &str) -> anyhow::Error {
        Failure::refusal(format!("{}: left as it is, because {cause}", self.job.input.place.name()))
            .into()
    }
}
