//! An output that stands in for its input: it takes the input's attributes, and the input goes
//! only once the output is known to hold all of it.

use std::fs::File;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use twinefish::{Options, Report};

use super::attributes::{self, Access, NO_PERMISSIONS};
use super::commit::{self, Commit, cannot};
use super::names;
use super::read_back::{ReadBack, ReadOnce};
use super::remains::Remains;
use super::staged::Staged;
use super::writer::Writer;
use crate::files::folder::Location;
use crate::files::input::{Place, Reader};
use crate::report::{Failure, Tally, ui};
use crate::sys::{self, FileKind, Stat};

pub const CHANGED: &str = "it changed while it was being read";

/// What becomes of an input.
#[derive(Clone, Copy, PartialEq)]
pub enum InputAction {
    Keep,
    /// Deleted once its output is safe.
    Remove,
    /// Its output takes its name.
    Replace,
}

/// What it takes to know that an output can stand in for its input.
#[derive(Default)]
pub struct Receipt {
    /// `None` if nothing can check it, so that the input must stay.
    pub read_back: Option<ReadBack>,
    /// The input has text around its armor, which the output lacks.
    pub lacks_other_text: bool,
    /// For the user, once the output has its name.
    pub note: Option<String>,
}

impl Receipt {
    /// `report` is from reading the input to its end.
    pub fn checked(read_back: ReadBack, report: Report) -> Self {
        Self { read_back: Some(read_back), lacks_other_text: report.has_other_text, note: None }
    }
}

/// A finished output that has no name yet, beside its input.
pub struct Written<'a> {
    pub input: Reader,
    pub output: Staged,
    pub receipt: Receipt,
    pub action: InputAction,
    pub options: &'a Options,
}

/// Puts `output` in the place of `original`, with its owner and permissions, unless that has
/// changed since it was opened. It is read back first.
pub fn replace(
    original: Reader,
    output: Writer,
    read_back: ReadBack,
    options: &Options,
    tally: &Tally,
) -> Result<()> {
    let (name, action) = (original.place.name(), InputAction::Replace);
    let output = output.finish().context(name.clone())?.context("it is not a regular file")?;
    let receipt = Receipt::checked(read_back, Report::default());
    let mut file = Written { input: original, output, receipt, action, options };
    file.take_attributes(0o7777).context(name)?;
    commit::alone(&mut file)?;
    let remains = Remains::default();
    remains.note(&file.input);
    drop(file);
    remains.failures().into_iter().for_each(|failure| tally.report(&failure.into()));
    Ok(())
}

impl Commit for Written<'_> {
    fn staged(&self) -> &Staged {
        &self.output
    }

    /// The disk then reads all of a group's small files at once, and not one after another.
    fn prepare_check(&self) {
        if let (InputAction::Remove | InputAction::Replace, Ok(output)) =
            (self.action, self.output.file())
        {
            sys::forget_cached(output);
            sys::read_ahead(output);
        }
    }

    fn check(&self) -> Result<()> {
        if self.action == InputAction::Keep {
            return Ok(());
        }
        let (read_back, output) = (self.receipt.read_back.as_ref(), self.output.file()?);
        let read_back = read_back.ok_or_else(|| self.left_alone("its output cannot be checked"))?;
        let cause = match read_back.check(&self.input.uncounted(), &ReadOnce(output), self.options)
        {
            _ if self.input.has_changed() => CHANGED.into(),
            Err(error) => format!("its output does not read back: {error:#}"),
            Ok(()) => return Ok(()),
        };
        bail!(self.left_alone(&cause))
    }

    fn take_name(&mut self) -> Result<()> {
        if self.action != InputAction::Replace {
            return self.output.take_name();
        }
        let location = self.output.target.location.clone();
        let name = || location.to_string();
        // This can take a copy, which is too slow to do under the lock.
        self.output.temporary_name().context("cannot replace").with_context(name)?;
        let mut lock = names::lock(&location).with_context(name)?;
        self.check_safe_to_delete(&location)?;
        lock.iter_mut().chain([self.input.file_mut()]).for_each(sys::make_replaceable);
        let (old, content) = (&self.input.stat, Some(self.input.file()));
        let replaced =
            self.output.replace(|directory, name| names::is_at(old, content, directory, name));
        let is_replaced = replaced.map_err(|error| cannot("replace", error)).with_context(name)?;
        ensure!(is_replaced, self.left_alone(CHANGED));
        Ok(())
    }

    fn if_unsynced(&self) -> &'static str {
        match self.action {
            InputAction::Keep => self.output.if_unsynced(),
            InputAction::Remove => "it has been written, but cannot sync, so its input stays",
            InputAction::Replace => {
                "it has been replaced, and any new secrets apply, but cannot sync"
            }
        }
    }

    fn finish(&self) -> Result<()> {
        if self.action != InputAction::Remove {
            return Ok(());
        }
        let Place::File(location) = &self.input.place else {
            bail!(self.left_alone("it is a stream"))
        };
        let name = || location.to_string();
        self.check_closed()?;
        let _lock = names::lock(location).with_context(name)?;
        self.check_safe_to_delete(location)?;
        let (Staged { directory, target, .. }, output) = (&self.output, self.output.file()?);
        if !names::is_at(&Stat::of_file(output)?, Some(output), directory, &target.location.name) {
            bail!(self.left_alone("its output has been replaced meanwhile"));
        }
        let removed = names::remove(&self.input, location).map_err(|error| cannot("remove", error));
        ensure!(removed.with_context(name)?, self.left_alone(CHANGED));
        Ok(())
    }
}

impl Written<'_> {
    /// Only a removed input passes on its time: backups must notice a file encrypted anew.
    pub fn take_attributes(&self, mode_mask: u32) -> Result<()> {
        let (input, output, action) = (&self.input, self.output.file()?, self.action);
        if let (InputAction::Remove, Some(time)) = (action, input.stat.modified) {
            sys::set_modified(output, time).context("cannot set its time")?;
        }
        if action == InputAction::Replace {
            if !attributes::keep_access(input.file(), output)? {
                ui::warn(format_args!("{}: its owner or group cannot be kept", input.place.name()));
            }
            return Ok(());
        }
        self.pass_on_access(output, mode_mask).context(NO_PERMISSIONS)?;
        attributes::inherit_from_replaced(output, &self.output.target, action == InputAction::Keep)
    }

    fn pass_on_access(&self, output: &File, mode_mask: u32) -> std::io::Result<()> {
        if self.input.place.is_stdin() || self.input.stat.kind != FileKind::Regular {
            return sys::set_mode(output, 0o600);
        }
        let mut access = Access::of(self.input.file())?;
        access.mode &= mode_mask;
        if self.action == InputAction::Keep {
            return access.give_mode_to(output);
        }
        access.give_to(output).map(drop)
    }

    /// A program that has the input open, such as a logger, would go on writing to a deleted file.
    fn check_closed(&self) -> Result<()> {
        // A process that is just starting another holds copies of its descriptors for a moment.
        for _ in 0..10 {
            if !sys::is_open_for_writing(self.input.file()) {
                return Ok(());
            }
            thread::sleep(Duration::from_millis(10));
        }
        let failure = self.left_alone("another program has it open for writing");
        bail!(failure.hint("run this again with --force, once that program has closed it"))
    }

    /// Whether the input's name stands for nothing but what the output now holds.
    fn check_safe_to_delete(&self, location: &Location) -> Result<()> {
        if location.stat().with_context(|| location.to_string())?.kind == FileKind::Link {
            bail!(self.left_alone("it is a symbolic link"));
        }
        let (input, directory) = (&self.input, location.folder.open()?);
        if input.has_changed()
            || !names::is_at(&input.stat, Some(input.file()), &directory, &location.name)
        {
            bail!(self.left_alone(CHANGED));
        }
        if self.receipt.lacks_other_text {
            bail!(self.left_alone("it has other text around its armor"));
        }
        Ok(())
    }

    fn left_alone(&self, cause: &str) -> Failure {
        Failure::refusal(format!("{}: left as it is, because {cause}", self.input.place.name()))
    }
}
