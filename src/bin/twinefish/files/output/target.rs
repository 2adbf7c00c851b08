//! Where an output goes: what the name that it was given stands for.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::guard::Guard;
use crate::files::folder::Location;
use crate::files::input::names_descriptor;
use crate::report::{Failure, ui};
use crate::sys::{self, Descriptor, FileKind, Stat};

pub(super) const IN_THE_WAY: &str = "move it out of the way, and run again";

#[derive(Clone)]
pub enum Target {
    /// A file that the caller has opened, such as stdout. `insisted` is `-o -`, which lets a
    /// terminal have anything.
    Descriptor {
        number: u16,
        insisted: bool,
    },
    /// A device or a FIFO: written as it is, and never renamed, removed or chmodded.
    Direct(PathBuf),
    File(FileTarget),
}

/// The name for a regular file, and what may be replaced there.
#[derive(Clone)]
pub struct FileTarget {
    pub location: Location,
    pub overwrite: Overwrite,
    pub guard: Guard,
}

/// Whether an output may take the place of an existing file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// The command has no `--force`.
    Never,
    Unforced,
    Forced,
}

impl Overwrite {
    pub fn by_flag(force: bool) -> Self {
        if force { Self::Forced } else { Self::Unforced }
    }

    pub fn refusal(self) -> Failure {
        Failure::refusal("already exists").hint(match self {
            Self::Never => "this command never overwrites, so name another file",
            _ => "--force replaces it, and -o names another output",
        })
    }
}

impl FileTarget {
    /// For a file that is to replace nothing.
    pub fn new(location: Location) -> Self {
        Self { location, overwrite: Overwrite::Never, guard: Guard::default() }
    }
}

/// A target that replaces nothing yet, and what is there now.
pub type Resolved = (Target, Option<Stat>);

impl Target {
    pub const STDOUT: Self = Self::Descriptor { number: 1, insisted: false };

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::Descriptor { number: 1, .. } => "stdout".into(),
            Self::Descriptor { number, .. } => format!("descriptor {number}"),
            Self::Direct(path) => ui::escape(path),
            Self::File(target) => target.location.to_string(),
        }
    }

    /// Opens the regular file that the output would replace, if there is one.
    pub fn open_replaced(&self) -> Option<io::Result<File>> {
        let Self::File(FileTarget { location, overwrite: Overwrite::Forced, .. }) = self else {
            return None;
        };
        Some(location.open()).filter(|old| !old.as_ref().is_err_and(is_absent))
    }

    /// What a path that the user has given leads to.
    pub(super) fn resolve(path: &Path) -> Result<Resolved> {
        if names_descriptor(path, 1) {
            return Ok((Self::Descriptor { number: 1, insisted: true }, None));
        }
        let named = found(Stat::of_name(path))?;
        let is_link = named.is_some_and(|named| named.kind == FileKind::Link);
        // Whoever has such a file open would go on with the old one if it were replaced.
        match (is_link || path.starts_with("/dev/fd")).then(|| sys::descriptor_at(path)).flatten() {
            Some(Descriptor::Own(number)) => {
                return Ok((Self::Descriptor { number, insisted: false }, None));
            }
            Some(Descriptor::OfAnotherProcess) if path.is_file() => bail!(
                Failure::refusal("it stands for a file that another process has open")
                    .hint("pass that descriptor on, and name it as /dev/fd/N")
            ),
            _ => {}
        }
        let existing = if is_link { Stat::of_path(path).ok() } else { named };
        match existing.map(|stat| stat.kind) {
            Some(FileKind::Directory) => bail!(Failure::refusal("is a folder")),
            Some(FileKind::Stream | FileKind::BlockDevice) => {
                Ok((Self::Direct(path.into()), existing))
            }
            _ if !is_link => Ok((Self::File(FileTarget::new(Location::named(path)?)), existing)),
            _ => {
                let end = sys::chain_of_links(path).last().filter(|end| !end.is_symlink());
                let end =
                    end.ok_or_else(|| Failure::refusal("too many levels of symbolic links"))?;
                // Under /proc, the link to a deleted file names another place than it leads to.
                if Stat::of_name(&end).ok().map(|stat| stat.id) != existing.map(|stat| stat.id) {
                    bail!(Failure::refusal("leads to a file that has no name"));
                }
                // Even a link that leads nowhere is written through only by force.
                Ok((Self::File(FileTarget::new(Location::named(&end)?)), existing.or(named)))
            }
        }
    }

    /// For a name beside an input. A link or a device there counts as if the user had named it.
    pub(super) fn beside(location: Location) -> Result<Resolved> {
        match found(location.stat())? {
            existing @ (None | Some(Stat { kind: FileKind::Regular, .. })) => {
                Ok((Self::File(FileTarget::new(location)), existing))
            }
            Some(_) => Self::resolve(&Path::new(".").join(location.path())),
        }
    }

    /// For a name in a mirror, where no link is followed. Its folder may not exist yet.
    pub(super) fn in_mirror(location: Location) -> Result<Resolved> {
        let existing = match location.stat() {
            Err(error) if error.kind() == ErrorKind::NotADirectory => None,
            Err(error) if error.kind() == ErrorKind::InvalidFilename => {
                bail!(
                    Failure::refusal(error).hint("give its input a shorter name, or use --exclude")
                )
            }
            existing => found(existing)?,
        };
        match existing.map(|stat| stat.kind) {
            Some(FileKind::Directory) => bail!(Failure::refusal("is a folder").hint(IN_THE_WAY)),
            Some(FileKind::Stream | FileKind::BlockDevice) => {
                bail!(Failure::refusal("is not a regular file").hint(IN_THE_WAY))
            }
            _ => Ok((Self::File(FileTarget::new(location)), existing)),
        }
    }
}

fn is_absent(error: &io::Error) -> bool {
    error.kind() == ErrorKind::NotFound
}

fn found(stat: io::Result<Stat>) -> Result<Option<Stat>> {
    match stat {
        Err(error) if is_absent(&error) => Ok(None),
        Err(error) if error.kind() == ErrorKind::InvalidFilename => {
            bail!(Failure::refusal(error).hint("name a shorter output with -o"))
        }
        stat => Ok(Some(stat?)),
    }
}
