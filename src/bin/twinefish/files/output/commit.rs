//! Committing outputs. Before anything is destroyed, what takes its place is safely on disk.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use twinefish::{Options, Report};

use super::attributes::{self, Access, NO_PERMISSIONS};
use super::{HardLinks, Overwrite, Pending, ReadBack, Writer, names};
use crate::files::input::{Place, Reader, Uncounted};
use crate::report::{Failure, Tally, ui};
use crate::sys::{self, Kind, Stat};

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
pub struct Written {
    pub input: Reader,
    pub output: Pending,
    pub receipt: Receipt,
    /// Later runs will trust it by its time, so a crash must not leave it half written.
    pub is_update: bool,
}

/// Commits one file that has no input.
pub fn alone(mut output: Pending) -> Result<()> {
    inherit_if_replacing(&output, true)?;
    sync(&[&output]).context("cannot sync")?;
    name_or_replace(&mut output)?;
    sync(&[&output]).context("it has been written, but cannot sync")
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
    let name = original.place.name();
    let output = output.finish().context(name.clone())?.context("it is not a regular file")?;
    let receipt = Receipt::checked(read_back, Report::default());
    let file = Written { input: original, output, receipt, is_update: false };
    file.take_attributes(InputAction::Replace, 0o7777).context(name)?;
    let (mut result, links) = (Ok(()), HardLinks::default());
    let finished = |file: Result<&Written>| result = file.map(|file| links.note(&file.input));
    all([file].into_iter(), InputAction::Replace, options, finished);
    links.report(tally);
    result
}

/// Commits `written`, and calls `finished` once for each. Those that need syncs share them.
pub fn all(
    written: impl Iterator<Item = Written>,
    action: InputAction,
    options: &Options,
    mut finished: impl FnMut(Result<&Written>),
) {
    // An output that destroys nothing is named at once, and needs no sync.
    let mut group = Vec::new();
    for mut file in written {
        let needs_sync = action != InputAction::Keep || file.is_update;
        let named = if needs_sync { Ok(false) } else { try_to_name(&mut file.output) };
        match named.with_context(|| file.output_name()) {
            Ok(false) => group.push(file),
            named => finished(named.map(|_| &file)),
        }
    }

    let mut report = |error| finished(Err(error));
    sync_group(&mut group, "cannot sync", &mut report);
    if action != InputAction::Keep {
        group.retain(|file| file.read_back(options).map_err(&mut report).is_ok());
    }
    group.retain_mut(|file| file.name(action).map_err(&mut report).is_ok());
    let failure = match action {
        InputAction::Keep => "it has been written, but cannot sync",
        InputAction::Remove => "it has been written, but cannot sync, so its input stays",
        InputAction::Replace => "it has been replaced, and any new secrets apply, but cannot sync",
    };
    sync_group(&mut group, failure, &mut report);
    for file in &group {
        let removed = if action == InputAction::Remove { file.remove_input() } else { Ok(()) };
        finished(removed.map(|()| file));
    }
}

impl Written {
    /// Only a removed input passes on its time: backups must notice a file encrypted anew.
    pub fn take_attributes(&self, action: InputAction, mode_mask: u32) -> Result<()> {
        let (input, output) = (&self.input, self.output.file());
        if let (InputAction::Remove, Some(time)) = (action, input.stat.modified) {
            output.set_modified(time).context("cannot set its time")?;
        }
        if action == InputAction::Replace {
            if !attributes::keep_access(input.file(), output)? {
                ui::warn(format_args!("{}: its owner or group cannot be kept", self.output_name()));
            }
            return Ok(());
        }
        let pass_on_access = || {
            if input.place == Place::Stdin || input.stat.kind != Kind::Regular {
                return sys::set_mode(output, 0o600);
            }
            let mut access = Access::of(input.file())?;
            access.mode &= mode_mask;
            if action == InputAction::Keep {
                return access.give_mode_to(output);
            }
            access.give_to(output).map(drop)
        };
        pass_on_access().context(NO_PERMISSIONS)?;
        inherit_if_replacing(&self.output, action == InputAction::Keep)
    }

    fn read_back(&self, options: &Options) -> Result<()> {
        let read_back = self.receipt.read_back.as_ref();
        let read_back = read_back.ok_or_else(|| self.left_alone("its output cannot be checked"))?;
        sys::forget_cached(self.output.file());
        let checked =
            read_back.check(&self.input.uncounted(), &Uncounted(self.output.file()), options);
        let cause = match checked {
            _ if self.input.has_changed() => CHANGED.into(),
            Err(error) => format!("its output does not read back: {error:#}"),
            Ok(()) => return Ok(()),
        };
        Err(self.left_alone(&cause))
    }

    fn name(&mut self, action: InputAction) -> Result<()> {
        let name = self.output_name();
        if action != InputAction::Replace {
            return name_or_replace(&mut self.output).context(name);
        }
        // This can take a copy, which is too slow to do under the lock.
        self.output.temporary_name().context("cannot replace").context(name.clone())?;
        let mut lock = names::lock(&self.output.target).context(name.clone())?;
        self.check_dispensable()?;
        lock.iter_mut().chain([self.input.file_mut()]).for_each(sys::make_replaceable);
        let replaced = self.output.replace_only(&self.input.stat);
        let is_replaced = replaced.map_err(|error| cannot("replace", error)).context(name)?;
        ensure!(is_replaced, self.left_alone(CHANGED));
        Ok(())
    }

    fn remove_input(&self) -> Result<()> {
        let name = || self.input.place.name();
        let Place::Path(path) = &self.input.place else { bail!(self.left_alone("it is a stream")) };
        self.check_closed(path)?;
        let _lock = names::lock(path).with_context(name)?;
        self.check_dispensable()?;
        if !names::is_at(self.output.file(), &self.output.target) {
            bail!(self.left_alone("its output has been replaced meanwhile"));
        }
        let removed = names::remove(&self.input, path).map_err(|error| cannot("remove", error));
        ensure!(removed.with_context(name)?, self.left_alone(CHANGED));
        Ok(())
    }

    /// A program that has the input open, such as a logger, would go on writing to a deleted file.
    fn check_closed(&self, path: &Path) -> Result<()> {
        // A process that is just starting another holds copies of its descriptors for a moment.
        for _ in 0..10 {
            if !sys::is_open_for_writing(self.input.file(), path) {
                return Ok(());
            }
            thread::sleep(Duration::from_millis(10));
        }
        let failure = Failure::of(&self.left_alone("another program has it open for writing"));
        bail!(failure.hint("run this again with --force, once that program has closed it"))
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
        if self.receipt.lacks_other_text {
            bail!(self.left_alone("it has other text around its armor"));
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

fn inherit_if_replacing(output: &Pending, takes_owner: bool) -> Result<()> {
    if output.overwrite != Overwrite::Forced {
        return Ok(());
    }
    attributes::inherit_from_replaced(output.file(), &output.target, takes_owner)
        .context(NO_PERMISSIONS)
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
    if try_to_name(output)? {
        return Ok(());
    }
    output.temporary_name().context("cannot replace")?;
    let mut lock = names::lock(&output.target)?;
    let replaced = match Stat::of_name(&output.target) {
        // It need not be the file that was there when the output was planned.
        Ok(old @ Stat { kind: Kind::Regular | Kind::Link, .. }) => {
            output.guard.check(Some(&output.target), &old)?;
            lock.iter_mut().for_each(sys::make_replaceable);
            output.replace_only(&old)
        }
        Ok(_) => Ok(false),
        Err(error) if error.kind() == ErrorKind::NotFound => output.name().map(|()| true),
        Err(error) => Err(error),
    };
    if !replaced.map_err(|error| cannot("replace", error))? {
        bail!(Failure::refusal("left as it is, because another program has just changed it"));
    }
    Ok(())
}

fn cannot(verb: &str, error: io::Error) -> Failure {
    let failure = Failure::refusal(format_args!("cannot {verb}: {error}"));
    match error.kind() {
        ErrorKind::ResourceBusy => failure.hint(
            "it is a mount point, as is a file that is bind-mounted into a container; \
             mount its directory instead",
        ),
        _ => failure,
    }
}

/// After a failed sync no file of the group can be trusted, and a second try may falsely succeed.
fn sync_group(group: &mut Vec<Written>, failure: &str, mut report: impl FnMut(anyhow::Error)) {
    if let Err(error) = sync(&group.iter().map(|file| &file.output).collect::<Vec<_>>()) {
        for file in group.drain(..) {
            report(anyhow!("{}: {failure}: {error}", file.output_name()));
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
    files.iter().try_for_each(|pending| sys::sync_file(pending.file()))?;
    let directories: BTreeSet<_> = files.iter().map(|pending| pending.directory()).collect();
    directories.into_iter().try_for_each(sys::sync_directory)
}
