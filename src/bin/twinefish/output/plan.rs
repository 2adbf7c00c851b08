//! Choosing each input's output, and refusing what would lose data before any work starts.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::screen::refuse_binary_on_terminal;
use super::{Content, Overwrite, Target, directory_of};
use crate::failure::Failure;
use crate::input::{Input, Place, SecretsInUse, names_descriptor};
use crate::sys::{self, FileId, Kind, Stat};
use crate::tally::Tally;
use crate::ui;

/// An input, and where its output goes.
pub struct Job {
    pub input: Input,
    pub target: Target,
}

/// Checks the outputs of one command against its inputs, its secrets and each other.
pub struct Planner<'a> {
    overwrite: Overwrite,
    content: Content,
    inputs: HashSet<FileId>,
    in_use: &'a SecretsInUse,
    /// The directories that were found writable.
    directories: HashMap<PathBuf, FileId>,
    /// The regular outputs so far, by directory and name.
    claimed: HashSet<(FileId, OsString)>,
}

impl<'a> Planner<'a> {
    pub fn new(
        inputs: &[Input],
        in_use: &'a SecretsInUse,
        overwrite: Overwrite,
        content: Content,
    ) -> Self {
        let inputs = inputs.iter().map(|input| input.stat.id).collect();
        Self {
            overwrite,
            content,
            inputs,
            in_use,
            directories: HashMap::new(),
            claimed: HashSet::new(),
        }
    }

    /// The target for an output at `path`, or on stdout.
    pub fn target(&mut self, path: Option<&Path>) -> Result<Target> {
        match path {
            Some(path) if !names_descriptor(path, 1) => {
                self.at_path(path).with_context(|| ui::escape(path))
            }
            _ => self.on_stdout(path.is_some()).context("stdout"),
        }
    }

    fn on_stdout(&self, insisted: bool) -> Result<Target> {
        let stdout = sys::inherited(1)?;
        self.protect(&Stat::of_file(&stdout)?)?;
        if !insisted {
            refuse_binary_on_terminal(&stdout, self.content)?;
        }
        Ok(Target::Stdout { insisted })
    }

    fn at_path(&mut self, path: &Path) -> Result<Target> {
        let name_is_taken = match Stat::of_name(path) {
            Ok(_) => true,
            Err(error) if error.kind() == ErrorKind::NotFound => false,
            Err(error) if error.kind() == ErrorKind::InvalidFilename => {
                bail!(Failure::refusal(error).hint("name a shorter output with -o"))
            }
            Err(error) => bail!(error),
        };
        if !name_is_taken {
            return self.claim(path.into());
        }
        // A link that leads nowhere has no `Stat`.
        let existing = Stat::of_path(path).ok();
        existing.as_ref().map_or(Ok(()), |stat| self.protect(stat))?;
        match existing.map(|stat| stat.kind) {
            Some(Kind::Directory) => bail!(Failure::refusal("is a directory")),
            Some(Kind::Stream) => Ok(Target::Direct(path.into())),
            _ if self.overwrite != Overwrite::Forced => bail!(self.overwrite.refusal()),
            Some(Kind::BlockDevice) => Ok(Target::Direct(path.into())),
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

    fn protect(&self, output: &Stat) -> Result<()> {
        if output.is_storage() && self.in_use.came_from(output) {
            bail!(Failure::refusal("the output is a passphrase or key file in use"));
        }
        if output.is_storage() && self.inputs.contains(&output.id) {
            bail!(Failure::refusal("the output is the same file as an input"));
        }
        Ok(())
    }

    fn claim(&mut self, path: PathBuf) -> Result<Target> {
        // `Path` overlooks a final `/` or `/.`, and the system does not.
        let is_last = |name: &&std::ffi::OsStr| {
            path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes())
        };
        let name = path
            .file_name()
            .filter(is_last)
            .context(Failure::refusal("is not a name for a file"))?;
        let directory = directory_of(&path);
        let id = match self.directories.get(directory) {
            Some(&id) => id,
            None => {
                let stat = sys::check_writable(directory).and_then(|()| Stat::of_path(directory));
                let id = stat.context("cannot write in its directory")?.id;
                *self.directories.entry(directory.into()).or_insert(id)
            }
        };
        if !self.claimed.insert((id, name.into())) {
            bail!(Failure::refusal("is the output of another input too"));
        }
        Ok(Target::File { path, overwrite: self.overwrite })
    }

    /// The jobs that can be done; the others are reported. `output_for` gives a path, or `None`
    /// for stdout. With `remove`, the inputs will be deleted.
    pub fn jobs(
        &mut self,
        inputs: Vec<Input>,
        remove: bool,
        tally: &Tally,
        output_for: impl Fn(&Place) -> Result<Option<PathBuf>>,
    ) -> Vec<Job> {
        let plan = |input: Input| {
            let output = output_for(&input.place).with_context(|| input.place.name())?;
            if remove {
                self.check_removable(&input, output.as_deref())
                    .with_context(|| input.place.name())?;
            }
            Ok(Job { target: self.target(output.as_deref())?, input })
        };
        inputs.into_iter().map(plan).filter_map(|job| tally.or_report(job)).collect()
    }

    fn check_removable(&self, input: &Input, output: Option<&Path>) -> Result<()> {
        let is_device = |path| {
            Stat::of_path(path)
                .is_ok_and(|stat| matches!(stat.kind, Kind::Stream | Kind::BlockDevice))
        };
        let output_is_file =
            output.is_some_and(|path| !names_descriptor(path, 1) && !is_device(path));
        if input.place == Place::Stdin || input.stat.kind != Kind::Regular || !output_is_file {
            bail!(Failure::usage("--remove needs a regular file as both input and output"));
        }
        if self.in_use.came_from(&input.stat) {
            bail!(Failure::refusal("is a passphrase or key file in use, and is never removed"));
        }
        Ok(())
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
    if in_use.came_from(&input.stat) {
        bail!(Failure::refusal("is a passphrase or key file in use"));
    }
    Ok(Target::File { path: path.clone(), overwrite: Overwrite::Forced })
}

/// The jobs that change `inputs` in place. Those that cannot be are reported.
pub fn jobs_in_place(inputs: Vec<Input>, in_use: &SecretsInUse, tally: &Tally) -> Vec<Job> {
    let plan = |input: Input| {
        let target = in_place(&input, in_use).with_context(|| input.place.name())?;
        Ok(Job { input, target })
    };
    inputs.into_iter().map(plan).filter_map(|job| tally.or_report(job)).collect()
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
