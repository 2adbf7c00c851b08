//! Choosing each input's output, and refusing what would lose data before any work starts.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::claims::Claims;
use super::mirror::Mirror;
use super::terminal_filter::refuse_binary_on_terminal;
use super::update::Update;
use super::{Content, Guard, Overwrite, Target, directory_of};
use crate::files::input::{Input, Place, SecretsInUse, names_descriptor};
use crate::report::{Failure, Tally, ui};
use crate::sys::{self, Descriptor, Kind, Stat};

/// An input, and where its output goes.
pub struct Job {
    pub input: Input,
    pub target: Target,
    /// Whether later runs will go by the output's time.
    pub is_update: bool,
}

/// Checks the outputs of one command against its inputs, its secrets and each other.
pub struct Planner<'a> {
    overwrite: Overwrite,
    content: Content,
    in_use: &'a SecretsInUse,
    guard: Guard,
    claims: Claims,
    pub mirror: Option<Mirror>,
    pub update: Option<Update>,
}

impl<'a> Planner<'a> {
    pub fn new(
        inputs: &[Input],
        in_use: &'a SecretsInUse,
        overwrite: Overwrite,
        content: Content,
    ) -> Self {
        let (guard, claims) = (Guard::new(inputs, in_use), Claims::default());
        Self { overwrite, content, in_use, guard, claims, mirror: None, update: None }
    }

    /// The jobs that are to be done. Those that cannot be are reported. `output_for` gives a path,
    /// or `None` for stdout. With `remove`, the inputs will be deleted.
    pub fn jobs(
        &mut self,
        inputs: Vec<Input>,
        remove: bool,
        tally: &Tally,
        output_for: impl Fn(&Place) -> Result<Option<PathBuf>>,
    ) -> Vec<Job> {
        let plan = |input: Input| {
            let name = || input.place.name();
            let mut output = output_for(&input.place).with_context(name)?;
            if let Some(mirror) = &mut self.mirror {
                let needs_a_name = || Failure::usage("--output-dir needs inputs that have names");
                output = Some(mirror.place(&input, &output.ok_or_else(needs_a_name)?)?);
            }
            let output = output.as_deref();
            if remove && !self.may_remove(&input, output).with_context(name)? {
                return Ok(None);
            }
            if self.is_up_to_date(&input, output)? {
                tally.count_skipped(name);
                return Ok(None);
            }
            self.guard.keeps_from =
                input.stat.modified.filter(|_| self.update == Some(Update::Older));
            Ok(Some(Job { target: self.target(output)?, input, is_update: self.update.is_some() }))
        };
        inputs.into_iter().map(plan).filter_map(|job| tally.or_report(job)?).collect()
    }

    /// False for a file that a walk should have passed over.
    fn may_remove(&self, input: &Input, output: Option<&Path>) -> Result<bool> {
        let (path, ..) = self.regular_files("--remove", input, output)?;
        if !self.in_use.is_held_by(path, &input.stat) {
            return Ok(true);
        }
        if input.folders.is_none() {
            bail!(Failure::refusal("is a passphrase or key file in use, and is never removed"));
        }
        ui::warn(format_args!("{}: skipped, as it holds a secret in use", input.place.name()));
        Ok(false)
    }

    fn is_up_to_date(&mut self, input: &Input, output: Option<&Path>) -> Result<bool> {
        let Some(update) = self.update else { return Ok(false) };
        let (_, path, existing) =
            self.regular_files("--update", input, output).with_context(|| input.place.name())?;
        // An output that is the input itself is not up to date: `target` will refuse it.
        let is_current = |output: Stat| {
            output.kind == Kind::Regular
                && output.id != input.stat.id
                && update.skips(&input.stat, &output)
        };
        let is_up_to_date = existing.is_some_and(is_current);
        if is_up_to_date {
            self.claims.add(path).with_context(|| ui::escape(path))?;
        }
        Ok(is_up_to_date)
    }

    /// The paths of an input and its output, which `flag` needs to be files, and the old output.
    fn regular_files<'p>(
        &self,
        flag: &str,
        input: &'p Input,
        output: Option<&'p Path>,
    ) -> Result<(&'p Path, &'p Path, Option<Stat>)> {
        if let (Place::Path(from), Kind::Regular, Some(to)) =
            (&input.place, input.stat.kind, output)
            && !names_descriptor(to, 1)
        {
            let is_device = |stat: Stat| matches!(stat.kind, Kind::Stream | Kind::BlockDevice);
            let named = Stat::of_name(to).ok();
            if self.mirror.is_some() {
                return Ok((from, to, named));
            }
            let existing = named.and_then(|_| Stat::of_path(to).ok());
            if !existing.is_some_and(is_device) && self.descriptor_at(to, named.as_ref()).is_none()
            {
                return Ok((from, to, existing));
            }
        }
        bail!(Failure::usage(format_args!("{flag} needs a regular file as both input and output")))
    }

    /// The target for an output at `path`, or on stdout.
    pub fn target(&mut self, path: Option<&Path>) -> Result<Target> {
        match path {
            Some(path) if !names_descriptor(path, 1) => {
                self.at_path(path).with_context(|| ui::escape(path))
            }
            _ => self.on_descriptor(1, path.is_some()).context("stdout"),
        }
    }

    fn on_descriptor(&self, number: u16, insisted: bool) -> Result<Target> {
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
        if !insisted {
            refuse_binary_on_terminal(&file, self.content)?;
        }
        Ok(Target::Descriptor { number, insisted })
    }

    /// A mirror follows no link, and so reaches no descriptor.
    fn descriptor_at(&self, path: &Path, named: Option<&Stat>) -> Option<Descriptor> {
        let is_link = named.is_some_and(|named| named.kind == Kind::Link);
        let may_be_one = self.mirror.is_none() && (is_link || path.starts_with("/dev/fd"));
        may_be_one.then(|| sys::descriptor_at(path))?
    }

    fn at_path(&mut self, path: &Path) -> Result<Target> {
        let named = Stat::of_name(path);
        // Whoever has such a file open would go on with the old one if it were replaced.
        match self.descriptor_at(path, named.as_ref().ok()) {
            Some(Descriptor::Own(number)) => return self.on_descriptor(number, false),
            Some(Descriptor::OfAnotherProcess) if path.is_file() => bail!(
                Failure::refusal("it stands for a file that another process has open")
                    .hint("pass that descriptor on, and name it as /dev/fd/N")
            ),
            _ => {}
        }
        let named = match named {
            Ok(named) => named,
            Err(error) if error.kind() == ErrorKind::NotFound => return self.claim(path.into()),
            Err(error) if error.kind() == ErrorKind::InvalidFilename => {
                bail!(Failure::refusal(error).hint("name a shorter output with -o"))
            }
            Err(error) => bail!(error),
        };
        let follows_link = named.kind == Kind::Link && self.mirror.is_none();
        // A link that leads nowhere has no `Stat`.
        let existing = if follows_link { Stat::of_path(path).ok() } else { Some(named) };
        existing.as_ref().map_or(Ok(()), |stat| self.guard.check(Some(path), stat))?;
        match existing.map(|stat| stat.kind) {
            Some(Kind::Directory) => bail!(Failure::refusal("is a directory")),
            Some(Kind::Stream | Kind::BlockDevice) if self.mirror.is_some() => {
                bail!(Failure::refusal("is not a regular file"))
            }
            Some(Kind::Stream) if !sys::is_raw_disk(path) => Ok(Target::Direct(path.into())),
            _ if self.overwrite != Overwrite::Forced => bail!(self.overwrite.refusal()),
            Some(Kind::Stream | Kind::BlockDevice) => Ok(Target::Direct(path.into())),
            _ if !follows_link => self.claim(path.into()),
            _ => {
                let resolved = follow_links(path)?;
                // Under /proc, the link to a deleted file names another place than it leads to.
                if Stat::of_name(&resolved).ok().map(|stat| stat.id) != existing.map(|stat| stat.id)
                {
                    bail!(Failure::refusal("leads to a file that has no name"));
                }
                self.claim(resolved)
            }
        }
    }

    fn claim(&mut self, path: PathBuf) -> Result<Target> {
        self.claims.add(&path)?;
        self.claims.check_writable(&path)?;
        Ok(Target::File { path, overwrite: self.overwrite, guard: self.guard.clone() })
    }
}

/// The target for a command that writes one text of its own, and reads no secret.
pub fn text_target(path: Option<&Path>, inputs: &[Input], overwrite: Overwrite) -> Result<Target> {
    Planner::new(inputs, &SecretsInUse::default(), overwrite, Content::Text).target(path)
}

/// The target that takes the place of `input`.
pub fn in_place(input: &Input, in_use: &SecretsInUse) -> Result<Target> {
    let (Place::Path(path), Kind::Regular) = (&input.place, input.stat.kind) else {
        bail!(
            Failure::usage("only regular files can be changed in place")
                .hint("for a stream, pipe `decrypt` into `encrypt`")
        );
    };
    if Stat::of_name(path)?.kind == Kind::Link {
        bail!(
            Failure::refusal("left as it is, because it is a symbolic link")
                .hint("name the file that it leads to")
        );
    }
    if in_use.is_held_by(path, &input.stat) {
        bail!(Failure::refusal("is a passphrase or key file in use"));
    }
    Ok(Target::File { path: path.clone(), overwrite: Overwrite::Forced, guard: Guard::default() })
}

/// The jobs that change `inputs` in place. Those that cannot be are reported, and a name that
/// is given twice has one job.
pub fn jobs_in_place(inputs: Vec<Input>, in_use: &SecretsInUse, tally: &Tally) -> Vec<Job> {
    if inputs.is_empty() && tally.exit_status() == 0 {
        tally.report(&Failure::refusal("found no .twf file to change").into());
    }
    let plan = |input: Input| {
        let target = in_place(&input, in_use).with_context(|| input.place.name())?;
        Ok(Job { input, target, is_update: false })
    };
    let mut claims = Claims::default();
    let is_new = |job: &Job| match &job.target {
        Target::File { path, .. } => !claims.is_repeat(path).unwrap_or(false),
        _ => true,
    };
    inputs.into_iter().map(plan).filter_map(|job| tally.or_report(job)).filter(is_new).collect()
}

/// Where a chain of symbolic links ends, whether or not anything is there.
fn follow_links(path: &Path) -> Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path = directory_of(&path).join(next),
            Err(_) => return Ok(path),
        }
    }
    bail!(Failure::refusal("too many levels of symbolic links"))
}
