//! Naming outputs. Before anything is destroyed, what takes its place is safely on disk.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};

use anyhow::{Context, Result, anyhow, bail};
use twinefish::ReadAt;

use super::{Overwrite, Pending, Writer};
use crate::failure::Failure;
use crate::input::{Place, Reader, Uncounted};
use crate::sys::{self, Kind, Stat};
use crate::ui;

pub const CHANGED: &str = "it changed while it was being read";

/// From this many files, one sync of their file system beats one sync each.
const MANY: usize = 8;

/// What becomes of an input.
#[derive(Clone, Copy, PartialEq)]
pub enum InputAction {
    Keep,
    /// Deleted once its output is safe.
    Remove,
    /// Its output takes its name.
    Replace,
}

/// A finished output that has no name yet, beside its input.
pub struct Written {
    pub input: Reader,
    pub output: Pending,
    /// The input has text around its armor, which the output lacks.
    pub lacks_other_text: bool,
}

/// Commits one file that has no input.
pub fn alone(mut output: Pending) -> Result<()> {
    sync(&[&output]).context("cannot sync")?;
    name_or_replace(&mut output)?;
    sync(&[&output]).context("cannot sync")
}

/// Puts `output` in the place of `original`, with its owner and permissions, unless that has
/// changed since it was opened. `check` reads the new file back first.
#[allow(dead_code, reason = "for the commands that change one file")]
pub fn replace(
    original: Reader,
    output: Writer,
    check: impl Fn(&dyn ReadAt) -> Result<()>,
) -> Result<()> {
    let name = original.place.name();
    let output = output.finish().context(name.clone())?.context("it is not a regular file")?;
    let file = Written { input: original, output, lacks_other_text: false };
    file.take_attributes(InputAction::Replace, 0o7777).context(name)?;
    let mut result = Ok(());
    let report = |error| result = Err(error);
    all([file].into_iter(), InputAction::Replace, |_, output| check(output), report);
    result
}

/// Commits `written`, and calls `report` for each that fails. Those that destroy something share
/// their syncs. `check` is given an input and its output.
pub fn all(
    written: impl Iterator<Item = Written>,
    action: InputAction,
    check: impl Fn(&dyn ReadAt, &dyn ReadAt) -> Result<()>,
    mut report: impl FnMut(anyhow::Error),
) {
    // An output that destroys nothing is named at once, and needs no sync.
    let mut group = Vec::new();
    for mut file in written {
        let named = match action {
            InputAction::Keep => try_to_name(&mut file.output),
            InputAction::Remove | InputAction::Replace => Ok(false),
        };
        match named.with_context(|| file.output_name()) {
            Ok(true) => {}
            Ok(false) => group.push(file),
            Err(error) => report(error),
        }
    }

    sync_group(&mut group, &mut report);
    if action != InputAction::Keep {
        group.retain(|file| file.read_back(&check).map_err(&mut report).is_ok());
    }
    group.retain_mut(|file| file.name(action).map_err(&mut report).is_ok());
    sync_group(&mut group, &mut report);
    group.iter().filter_map(|file| file.let_input_go(action).err()).for_each(report);
}

impl Written {
    /// Only a removed input passes on its time: backups must notice a file encrypted anew.
    pub fn take_attributes(&self, action: InputAction, mode_mask: u32) -> Result<()> {
        let model = &self.input.stat;
        let is_file = self.input.place != Place::Stdin && model.kind == Kind::Regular;
        match action {
            InputAction::Keep => {}
            InputAction::Remove => self.output.take_time(model).context("cannot set its time")?,
            InputAction::Replace => {
                self.output.take_owner(model).context("cannot keep its owner")?
            }
        }
        let mode = if is_file { model.mode & mode_mask } else { 0o600 };
        sys::set_mode(self.output.file(), mode).context("cannot set its permissions")
    }

    fn read_back(&self, check: impl Fn(&dyn ReadAt, &dyn ReadAt) -> Result<()>) -> Result<()> {
        sys::forget_cached(self.output.file());
        let checked = check(&self.input.again(), &Uncounted(self.output.file()));
        let cause = match checked {
            _ if self.input.has_changed() => CHANGED.into(),
            Err(error) => format!("its output does not read back: {error:#}"),
            Ok(()) => return Ok(()),
        };
        Err(self.left_alone(&cause))
    }

    fn name(&mut self, action: InputAction) -> Result<()> {
        if action == InputAction::Replace {
            self.check_dispensable()?;
        }
        name_or_replace(&mut self.output).with_context(|| self.output_name())
    }

    /// Whether the input's name stands for nothing but what the output now holds.
    fn check_dispensable(&self) -> Result<()> {
        let Place::Path(path) = &self.input.place else { bail!(self.left_alone("it is a stream")) };
        let named = Stat::of_name(path).with_context(|| self.input.place.name())?;
        if named.kind == Kind::Link {
            bail!(self.left_alone("it is a symbolic link"));
        }
        if named.id != self.input.stat.id || self.input.has_changed() {
            bail!(self.left_alone(CHANGED));
        }
        if self.lacks_other_text {
            bail!(self.left_alone("it has other text around its armor"));
        }
        Ok(())
    }

    fn let_input_go(&self, action: InputAction) -> Result<()> {
        let name = || self.input.place.name();
        if let (InputAction::Remove, Place::Path(path)) = (action, &self.input.place) {
            self.check_dispensable()?;
            fs::remove_file(path).context("cannot remove").with_context(name)?;
        }
        if action != InputAction::Keep && self.input.stat.links > 1 {
            ui::warn(format_args!("{}: other hard links keep its old content", name()));
        }
        Ok(())
    }

    fn left_alone(&self, cause: &str) -> anyhow::Error {
        Failure::refusal(format!("{}: left as it is, because {cause}", self.input.place.name()))
            .into()
    }

    fn output_name(&self) -> String {
        ui::escape(&self.output.target)
    }
}

/// False if the name is taken by a file that may be replaced.
fn try_to_name(output: &mut Pending) -> Result<bool> {
    match (output.name(), output.overwrite) {
        (Ok(()), _) => Ok(true),
        (Err(error), _) if error.kind() != ErrorKind::AlreadyExists => {
            Err(error).context("cannot create")
        }
        (Err(_), Overwrite::Forced) => Ok(false),
        (Err(_), overwrite) => bail!(overwrite.refusal()),
    }
}

fn name_or_replace(output: &mut Pending) -> Result<()> {
    if try_to_name(output)? { Ok(()) } else { output.replace().context("cannot replace") }
}

/// After a failed sync no file of the group can be trusted, and a second try may falsely succeed.
fn sync_group(group: &mut Vec<Written>, mut report: impl FnMut(anyhow::Error)) {
    if let Err(error) = sync(&group.iter().map(|file| &file.output).collect::<Vec<_>>()) {
        for file in group.drain(..) {
            report(anyhow!("{}: cannot sync: {error}", file.output_name()));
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
