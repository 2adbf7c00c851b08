//! Committing outputs. Before anything is destroyed, what takes its place is safely on disk.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use itertools::Itertools;

use super::names;
use super::staged::Staged;
use super::target::{FileTarget, Overwrite};
use crate::report::Failure;
use crate::sys::{self, FileKind, Stat};

/// From this many files, one sync of their file system beats one sync each.
const MANY: usize = 8;

/// A staged file, and what is done for it at each step of [`together`].
pub trait Commit {
    fn staged(&self) -> &Staged;

    /// Once it is on the disk, and before any of its group is checked.
    fn prepare_check(&self) {}

    fn check(&self) -> Result<()> {
        Ok(())
    }

    fn take_name(&mut self) -> Result<()>;

    /// What the user must know if its name may not be on the disk.
    fn if_unsynced(&self) -> &'static str {
        "it has been written, but cannot sync"
    }

    /// Once its name is on the disk.
    fn finish(&self) -> Result<()> {
        Ok(())
    }
}

/// Commits the files of a `group`, which share their syncs, and returns how it went for each.
pub fn together<C: Commit>(group: &mut [C]) -> Vec<Result<()>> {
    let mut group = group.iter_mut().map(|file| (file, Ok(()))).collect_vec();
    sync_group(&mut group, |_| "cannot sync");
    group.iter().for_each(|(file, _)| file.prepare_check());
    step(&mut group, |file| file.check());
    step(&mut group, C::take_name);
    sync_group(&mut group, C::if_unsynced);
    step(&mut group, |file| file.finish());
    group.into_iter().map(|(_, outcome)| outcome).collect()
}

pub fn alone(file: &mut impl Commit) -> Result<()> {
    together(std::slice::from_mut(file)).into_iter().collect()
}

/// Names a file that destroys nothing, and so needs no sync. False if it has to replace another.
pub fn if_new(file: &mut Staged) -> Result<bool> {
    let named = match (file.name(), file.target.overwrite) {
        (Ok(()), _) => Ok(true),
        (Err(error), _) if error.kind() != ErrorKind::AlreadyExists => Err(cannot("create", error)),
        (Err(_), Overwrite::Forced) => Ok(false),
        (Err(_), overwrite) => Err(overwrite.refusal()),
    };
    named.with_context(|| file.target.location.to_string())
}

impl Commit for Staged {
    fn staged(&self) -> &Staged {
        self
    }

    fn take_name(&mut self) -> Result<()> {
        if if_new(self)? {
            return Ok(());
        }
        replace_if_allowed(self).with_context(|| self.target.location.to_string())
    }
}

fn replace_if_allowed(file: &mut Staged) -> Result<()> {
    // This can take a copy, which is too slow to do under the lock.
    file.temporary_name().context("cannot replace")?;
    let FileTarget { location, guard, .. } = &file.target;
    let mut lock = names::lock(location)?;
    let replaced = match location.stat() {
        // It need not be the file that was there when the output was planned.
        Ok(old @ Stat { kind: FileKind::Regular | FileKind::Link, .. }) => {
            guard.check(Some(location), &old)?;
            lock.iter_mut().for_each(sys::make_replaceable);
            file.replace(|directory, name| names::is_at(&old, lock.as_ref(), directory, name))
        }
        Ok(_) => Ok(false),
        Err(error) if error.kind() == ErrorKind::NotFound => file.name().map(|()| true),
        Err(error) => Err(error),
    };
    if !replaced.map_err(|error| cannot("replace", error))? {
        bail!(Failure::refusal("left as it is, because another program has just changed it"));
    }
    Ok(())
}

pub(super) fn cannot(verb: &str, error: io::Error) -> Failure {
    let failure = Failure::refusal(format_args!("cannot {verb}: {error}"));
    match error.kind() {
        ErrorKind::ResourceBusy => failure.hint(
            "it is a mount point, as is a file that is bind-mounted into a container; \
             mount its folder instead",
        ),
        _ => failure,
    }
}

/// Takes a step for each file that has not failed yet.
fn step<C>(group: &mut [(&mut C, Result<()>)], step: impl Fn(&mut C) -> Result<()>) {
    for (file, outcome) in group.iter_mut().filter(|(_, outcome)| outcome.is_ok()) {
        *outcome = step(file);
    }
}

/// After a failed sync no file of the group can be trusted, and a second try may falsely succeed.
fn sync_group<C: Commit>(group: &mut [(&mut C, Result<()>)], consequence: fn(&C) -> &'static str) {
    let sound = group.iter().filter(|(_, outcome)| outcome.is_ok());
    if let Err(error) = sync(&sound.map(|(file, _)| file.staged()).collect_vec()) {
        step(group, |file| {
            Err(anyhow!("{}: {}: {error}", file.staged().target.location, consequence(file)))
        });
    }
}

/// Syncs files and their directories.
fn sync(group: &[&Staged]) -> io::Result<()> {
    let files = group.iter().filter_map(|staged| staged.file().ok()).collect_vec();
    let device = |staged: &&Staged| staged.target.location.folder.id().ok().map(|id| id.device);
    if files.len() >= MANY
        && group.iter().map(device).all_equal()
        && let Some(result) = sys::sync_file_system(files[0])
    {
        return result;
    }
    files.into_iter().try_for_each(sys::sync_file)?;
    let directories = group.iter().map(|staged| &staged.directory);
    directories
        .unique_by(|directory| Arc::as_ptr(directory))
        .try_for_each(|directory| directory.sync())
}
