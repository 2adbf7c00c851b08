//! `--delete`: what a mirror holds for inputs that are gone.
//!
//! Strays are found before anything is written, by comparing each source folder's names with its
//! copy's. So what is excluded or skipped is still there, and is not taken for gone.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::tree::Mirror;
use crate::files::exclude::{Excluded, Patterns};
use crate::files::folder::{Folder, Location};
use crate::files::input::{SUFFIX, has_suffix};
use crate::files::output::claims::folded;
use crate::files::output::guard::Guard;
use crate::files::walk::Walk;
use crate::report::{Failure, ui};
use crate::sys::{self, FileKind, Stat};

pub enum Stray {
    File(Location, Stat),
    /// It holds only strays, which come before it.
    Folder(Location),
    /// It is in use, but a file system that ignores case has kept an older spelling of this name.
    Misspelled(Location),
}

struct Comparison<'a> {
    guard: &'a Guard,
    /// For each source of the folder that is being searched: its exclusions, and the way to it.
    exclusions: Vec<(&'a Patterns, PathBuf)>,
    found: &'a mut Vec<Stray>,
}

impl Mirror {
    /// `arguments` are the run's. Fails if any folder on either side cannot be read.
    pub fn strays(
        &self,
        arguments: &[PathBuf],
        excluded: &Excluded,
        guard: &Guard,
    ) -> Result<Vec<Stray>> {
        let tops = self.sources().filter(|(source, _)| source.parent().is_none());
        let patterns: HashMap<&Folder, _> =
            tops.map(|(top, _)| (&**top, excluded.below(&top.path()))).collect();
        let mut found = Vec::new();
        for (copy, sources) in self.sources().map(|(source, copy)| (copy, source)).into_group_map()
        {
            let mut inputs = Vec::new();
            for source in &sources {
                inputs.extend(source.list().with_context(|| ui::escape(source.path()))?);
            }
            // The other arguments have their outputs there too.
            if copy == self.root() {
                let names = arguments.iter().filter_map(|path| path.file_name());
                inputs.extend(names.map(|name| (name.into(), FileKind::Link)));
            }
            let exclusions = sources.iter().filter_map(|source| {
                let top = source.ancestors().last()?;
                Some((patterns.get(top)?, source.path().strip_prefix(top.path()).ok()?.into()))
            });
            let mut search =
                Comparison { guard, exclusions: exclusions.collect(), found: &mut found };
            search.compare(copy, &inputs).with_context(|| ui::escape(copy.path()))?;
        }
        Ok(found)
    }
}

impl Comparison<'_> {
    fn compare(&mut self, copy: &Arc<Folder>, inputs: &[(OsString, FileKind)]) -> Result<()> {
        let outputs = match copy.list() {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(());
            }
            listed => listed?,
        };
        // A link or a device is skipped, whatever it has taken the place of.
        let names_but =
            |other| inputs.iter().filter(move |(_, kind)| *kind != other).map(|(name, _)| &**name);
        let files: HashSet<_> = names_but(FileKind::Directory).collect();
        let folders: HashSet<_> = names_but(FileKind::Regular).collect();
        let is_stray = |(name, kind): &&(OsString, FileKind)| match kind {
            FileKind::Regular => input_name(name).is_some_and(|name| !files.contains(name)),
            FileKind::Directory => !folders.contains(&**name),
            _ => false,
        };
        let mut strays = outputs.iter().filter(is_stray).collect_vec();
        if strays.is_empty() {
            return Ok(());
        }
        let file_outputs =
            files.iter().map(|name| Path::new(name).with_added_extension(SUFFIX).into());
        let listed: HashSet<_> = outputs.iter().map(|(name, _)| name).collect();
        for name in file_outputs
            .chain(folders.iter().map(OsString::from))
            .filter(|name| !listed.contains(name))
        {
            // What is found and not listed is listed under another spelling, and is no stray.
            if copy.join(&name).stat().is_ok() {
                let is_other_spelling =
                    |(other, _): &(OsString, FileKind)| folded(other) == folded(&name);
                if !outputs.iter().any(is_other_spelling) {
                    bail!("this file system has {} under another name", ui::escape(name));
                }
                if strays.extract_if(.., |stray| is_other_spelling(stray)).count() > 0 {
                    self.found.push(Stray::Misspelled(copy.join(&name)));
                }
            }
        }
        for (name, kind) in strays {
            match kind {
                FileKind::Directory => self.add_folder(copy.join(name))?,
                _ => drop(self.add_file(copy.join(name), name.as_ref())?),
            }
        }
        Ok(())
    }

    /// Returns false if it must stay. `path` starts in the folder that is being searched.
    fn add_file(&mut self, location: Location, path: &Path) -> io::Result<bool> {
        let stat = location.stat()?;
        let is_stray = stat.kind == FileKind::Regular
            && input_name(&location.name)
                .is_some_and(|name| !self.is_excluded(&path.with_file_name(name), false))
            && self.guard.check(Some(&location), &stat).is_ok();
        self.found.extend(is_stray.then_some(Stray::File(location, stat)));
        Ok(is_stray)
    }

    fn add_folder(&mut self, top: Location) -> io::Result<()> {
        let (mut walk, start) =
            (Walk::new(&top.path(), &Excluded::default()), PathBuf::from(&*top.name));
        let (mut folders, mut staying) = (Vec::new(), HashSet::new());
        let mut next = Some((top, FileKind::Directory));
        while let Some((location, kind)) = next {
            let path: PathBuf = start.iter().chain(walk.path()).collect();
            let stays = match kind {
                FileKind::Directory => self.is_excluded(&path, true),
                _ => !self.add_file(location.clone(), &path)?,
            };
            if stays {
                staying.insert(location.folder);
            } else if kind == FileKind::Directory {
                let folder = location.as_folder();
                walk.enter(&folder)?;
                folders.push((location, folder));
            }
            next = walk.next();
        }
        for (location, folder) in folders.into_iter().rev() {
            if staying.contains(&folder) {
                staying.insert(location.folder);
            } else {
                self.found.push(Stray::Folder(location));
            }
        }
        Ok(())
    }

    fn is_excluded(&self, path: &Path, is_directory: bool) -> bool {
        self.exclusions
            .iter()
            .any(|(patterns, way)| patterns.matches(&way.join(path), is_directory))
    }
}

fn input_name(output: &OsStr) -> Option<&OsStr> {
    Path::new(output).file_stem().filter(|_| has_suffix(output))
}

impl Stray {
    /// Where it is, if it is to be removed.
    pub fn location(&self) -> Option<&Location> {
        match self {
            Self::File(location, _) | Self::Folder(location) => Some(location),
            Self::Misspelled(_) => None,
        }
    }

    pub fn put_right(&self) -> Result<()> {
        let (Self::File(location, _) | Self::Folder(location) | Self::Misspelled(location)) = self;
        let put_right = || {
            sys::honour_signals();
            let (directory, name) = (location.folder.open()?, &*location.name);
            match self {
                Self::File(_, found) if !directory.stat_of(name)?.looks_unwritten_since(found) => {
                    bail!(Failure::refusal(
                        "left as it is, because another program has just changed it"
                    ))
                }
                Self::File(..) => directory.remove_file(name).context("cannot remove"),
                Self::Folder(_) => directory.remove_directory(name).context("cannot remove"),
                Self::Misspelled(_) => {
                    // Renaming a file to what counts as its own name may do nothing.
                    let aside = sys::unused_name()?;
                    let rename = || {
                        directory.rename(name, &aside).and_then(|()| directory.rename(&aside, name))
                    };
                    sys::uninterrupted(rename).context("cannot rename")
                }
            }
        };
        put_right().with_context(|| location.to_string())
    }
}
