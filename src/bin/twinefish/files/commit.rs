//! Naming outputs. Before anything is destroyed, what takes its place is safely on disk.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};

use anyhow::{Context, Result, bail};
use twinefish::ReadAt;

use super::job::{Fate, Overwrite, Target};
use super::pending::Pending;
use super::written::Written;
use crate::sys::{self, Stat};
use crate::ui;

/// From this many files, one sync of their file system beats one sync each.
const MANY: usize = 8;

/// Commits `written`, and reports what fails. Those that destroy something share their syncs.
pub fn all<'a>(
    written: impl Iterator<Item = Written<'a>>,
    fate: Fate,
    check: impl Fn(&dyn ReadAt, &dyn ReadAt) -> Result<()>,
) {
    // An output that destroys nothing is named at once, and needs no sync.
    let mut group = Vec::new();
    for mut file in written {
        let target = &file.job.target;
        let named = match fate {
            Fate::Kept => try_to_name(&mut file.output, target).with_context(|| target.name()),
            Fate::Removed | Fate::Replaced => Ok(false),
        };
        if ui::or_report(named) == Some(false) {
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
