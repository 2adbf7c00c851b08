//! Choosing each input's output, and refusing what would lose data, before anything is changed.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::claims::Claims;
use super::guard::{Expected, Guard};
use super::mirror::{Memo, Mirror};
use super::target::{FileTarget, Overwrite, Resolved, Target};
use super::terminal_filter::{Content, refuse_binary_on_terminal};
use crate::files::folder::Location;
use crate::files::input::listing::Listing;
use crate::files::input::{Input, Place, SecretsInUse};
use crate::report::{Failure, Tally, ui};
use crate::sys::{self, FileKind, Stat};

/// An input, and where its output goes.
pub struct Job {
    pub input: Input,
    pub target: Target,
    /// If it has one, the output takes the input's time, and goes into a mirror's record.
    pub memo: Option<Memo>,
    /// Whether the output must be safely on disk, even if it replaces nothing.
    pub needs_sync: bool,
}

/// Knows which outputs are up to date.
pub trait Updater {
    /// `None` if the output at `to`, which is `old` now, is up to date. `input` is at `from`.
    fn judge(
        &mut self,
        input: &Input,
        from: &Location,
        to: &Location,
        old: Option<&Stat>,
    ) -> Result<Option<Memo>>;
}

/// How the outputs of a command get their names.
#[derive(Clone, Copy)]
pub enum Naming<'a> {
    /// All go to this path, or else to stdout.
    Given(Option<&'a Path>),
    /// Each has a name that is made from its input's. That of stdin goes to stdout.
    Derived(fn(&OsStr) -> Result<OsString>),
}

#[derive(Clone, Copy, Default)]
pub struct Flags {
    /// `--remove`
    pub removes: bool,
    /// `--update`
    pub updates: bool,
    /// Whether an output that changes after it was planned must stay.
    pub spares_edits: bool,
    pub syncs: bool,
}

/// Checks the outputs of one command against its inputs, its secrets and each other.
pub struct Planner<'a> {
    overwrite: Overwrite,
    content: Content,
    in_use: &'a SecretsInUse,
    guard: Guard,
    claims: Claims,
    is_complete: bool,
    pub mirror: Option<&'a Mirror>,
    pub updater: Option<&'a mut dyn Updater>,
    pub flags: Flags,
}

impl<'a> Planner<'a> {
    pub fn new(
        inputs: &[Input],
        in_use: &'a SecretsInUse,
        overwrite: Overwrite,
        content: Content,
    ) -> Self {
        let (guard, claims) = (Guard::new(inputs, in_use), Claims::default());
        Self {
            overwrite,
            content,
            in_use,
            guard,
            claims,
            is_complete: true,
            mirror: None,
            updater: None,
            flags: Flags::default(),
        }
    }

    /// Whether every input has got a job, or needed none.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The jobs that are to be done. Those that cannot be are reported.
    pub fn jobs(&mut self, mut inputs: Vec<Input>, naming: Naming, tally: &Tally) -> Vec<Job> {
        // The inputs give their memory back as the jobs take theirs.
        inputs.reverse();
        let next = || {
            inputs.shrink_to(inputs.len().next_multiple_of(4096));
            inputs.pop()
        };
        let jobs = std::iter::from_fn(next)
            .map(|input| self.job(input, naming, tally).inspect_err(|_| self.is_complete = false));
        jobs.filter_map(|job| tally.or_report(job)?).collect()
    }

    pub fn guard(&self) -> &Guard {
        &self.guard
    }

    fn job(&mut self, input: Input, naming: Naming, tally: &Tally) -> Result<Option<Job>> {
        let name = || input.place.name();
        let Some((target, old)) = self.resolve(&input, naming)? else { return Ok(None) };
        if self.flags.removes && !self.may_remove(&input, &target).with_context(name)? {
            return Ok(None);
        }
        let files = regular_files("--update", &input, &target);
        let files = if self.flags.updates { Some(files.with_context(name)?) } else { files.ok() };
        let mut memo = None;
        if let (Some((from, to)), Some(updater)) = (files, &mut self.updater) {
            // An output that is the input itself is not up to date: the guard will refuse it.
            let old = old.filter(|old| old.kind == FileKind::Regular && old.id != input.stat.id);
            memo = updater.judge(&input, from, to, old.as_ref())?;
            if memo.is_none() {
                self.claims.add(to).with_context(|| to.to_string())?;
                tally.count_skipped(name);
                return Ok(None);
            }
        }
        if let (Some((from, to)), Some(mirror), None, false) =
            (files, &self.mirror, old, input.is_named)
        {
            mirror.check_type(from, to)?;
        }
        if self.flags.spares_edits {
            self.guard.expected = Expected::as_it_is(old.as_ref());
        }
        let target = self.approve((target, old))?;
        Ok(Some(Job { input, target, memo, needs_sync: self.flags.syncs }))
    }

    /// The target for an output at `path`, or on stdout.
    pub fn target(&mut self, path: Option<&Path>) -> Result<Target> {
        self.approve(resolve_given(path)?)
    }

    /// `None` if a mirror has refused its folder.
    fn resolve(&self, input: &Input, naming: Naming) -> Result<Option<Resolved>> {
        let (own, derive) = match (naming, &input.place) {
            (Naming::Given(path), _) => return resolve_given(path).map(Some),
            (_, Place::Stdin) if self.mirror.is_none() => return resolve_given(None).map(Some),
            (_, Place::Stdin) => bail!(Failure::usage("--output-dir needs inputs that have names")),
            (Naming::Derived(derive), Place::Path(path)) => (Location::named(path), derive),
            (Naming::Derived(derive), Place::File(location)) => (Ok(location.clone()), derive),
        };
        let beside =
            own.map_err(Into::into).and_then(|own| anyhow::Ok(own.sibling(&derive(&own.name)?)?));
        let beside = beside.with_context(|| input.place.name())?;
        let Some(mirror) = self.mirror else {
            return Target::beside(beside.clone()).context(beside).map(Some);
        };
        let location = mirror.place(&beside, input.is_named);
        location.map(|location| Target::in_mirror(location.clone()).context(location)).transpose()
    }

    /// False for a file that a walk should have passed over.
    fn may_remove(&self, input: &Input, target: &Target) -> Result<bool> {
        let (location, _) = regular_files("--remove", input, target)?;
        if !self.in_use.is_held_by(location, &input.stat) {
            return Ok(true);
        }
        if input.is_named {
            bail!(Failure::refusal("is a passphrase or key file in use, and is never removed"));
        }
        ui::warn(format_args!("{location}: skipped, as it holds a secret in use"));
        Ok(false)
    }

    fn approve(&mut self, (mut target, existing): Resolved) -> Result<Target> {
        self.check(&mut target, existing).with_context(|| target.name())?;
        Ok(target)
    }

    fn check(&mut self, target: &mut Target, existing: Option<Stat>) -> Result<()> {
        let needs_force = match target {
            Target::Descriptor { number, insisted } => {
                return self.check_descriptor(*number, *insisted);
            }
            Target::Direct(path) => {
                existing.is_some_and(|old| old.is_storage()) || sys::is_raw_disk(path)
            }
            Target::File(_) => existing.is_some(),
        };
        let location = if let Target::File(file) = &*target { Some(&file.location) } else { None };
        existing.map_or(Ok(()), |old| self.guard.check(location, &old))?;
        if needs_force && self.overwrite != Overwrite::Forced {
            let refusal = self.overwrite.refusal();
            bail!(match self.mirror {
                Some(_) =>
                    refusal.hint("--update writes what has changed, and --force replaces all"),
                None => refusal,
            });
        }
        if let Target::File(file) = target {
            self.claims.add(&file.location)?;
            self.claims.check_writable(&file.location.folder)?;
            (file.overwrite, file.guard) = (self.overwrite, self.guard.clone());
        }
        Ok(())
    }

    fn check_descriptor(&self, number: u16, insisted: bool) -> Result<()> {
        let file = sys::inherited(number)?;
        self.guard.check(None, &Stat::of_file(&file)?)?;
        // `1<>FILE` is a way to patch plaintext, but no encrypted file survives it.
        if (number != 1 || self.content == Content::Binary) && sys::writes_over_old_bytes(&file) {
            let cause =
                "it is open in the middle of a file, whose old bytes would follow the output";
            bail!(
                Failure::refusal(cause).hint("open it with `>` or `>>`, or name the file with -o")
            );
        }
        if insisted { Ok(()) } else { refuse_binary_on_terminal(&file, self.content) }
    }
}

fn resolve_given(path: Option<&Path>) -> Result<Resolved> {
    let resolve = |path| Target::resolve(path).with_context(|| ui::escape(path));
    path.map_or(Ok((Target::STDOUT, None)), resolve)
}

/// Where an input and its output are, which `flag` needs to be files.
fn regular_files<'a>(
    flag: &str,
    input: &'a Input,
    target: &'a Target,
) -> Result<(&'a Location, &'a Location)> {
    let (Some(from), Target::File(to)) = (input.location(), target) else {
        bail!(Failure::usage(format_args!("{flag} needs a regular file as both input and output")))
    };
    Ok((from, &to.location))
}

/// The target for a command that writes one text of its own, and reads no secret.
pub fn text_target(path: Option<&Path>, inputs: &[Input], overwrite: Overwrite) -> Result<Target> {
    Planner::new(inputs, &SecretsInUse::default(), overwrite, Content::Text).target(path)
}

/// The target that takes the place of `input`.
pub fn in_place(input: &Input, in_use: &SecretsInUse) -> Result<Target> {
    let Some(location) = input.location() else {
        bail!(
            Failure::usage("only regular files can be changed in place")
                .hint("for a stream, pipe `decrypt` into `encrypt`")
        );
    };
    if location.stat()?.kind == FileKind::Link {
        bail!(
            Failure::refusal("left as it is, because it is a symbolic link")
                .hint("name the file that it leads to")
        );
    }
    if in_use.is_held_by(location, &input.stat) {
        bail!(Failure::refusal("is a passphrase or key file in use"));
    }
    Ok(Target::File(FileTarget {
        overwrite: Overwrite::Forced,
        ..FileTarget::new(location.clone())
    }))
}

/// The jobs that change what is listed in place. Those that cannot be done are reported, and a
/// name that is given twice has one job.
pub fn jobs_in_place(listing: Listing, in_use: &SecretsInUse, tally: &Tally) -> Vec<Job> {
    if listing.is_empty() {
        tally.report(&Failure::refusal("found no .twf file to change").into());
    }
    let plan = |input: Input| {
        let target = in_place(&input, in_use).with_context(|| input.place.name())?;
        Ok(Job { input, target, memo: None, needs_sync: true })
    };
    let mut claims = Claims::default();
    let is_new = |job: &Job| job.input.location().is_none_or(|at| !claims.is_repeat(at));
    let jobs = listing.inputs.into_iter().map(plan);
    jobs.filter_map(|job| tally.or_report(job)).filter(is_new).collect()
}
