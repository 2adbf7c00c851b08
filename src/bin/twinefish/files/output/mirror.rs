//! `--output-dir`: placing outputs in another tree, and making its folders.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{directory_of, file_name};
use crate::files::input::Input;
use crate::report::{Failure, ui};
use crate::sys::{self, Kind, Stat};

pub struct Mirror {
    root: PathBuf,
    replaces_links: bool,
    /// Whether the inputs will be deleted, so that a new folder must be safely on disk too.
    is_synced: bool,
    /// Those that are known to exist, with no link on the way to them.
    folders: HashSet<PathBuf>,
}

impl Mirror {
    pub fn new(root: &Path, replaces_links: bool, is_synced: bool) -> Self {
        Self { root: root.into(), replaces_links, is_synced, folders: HashSet::new() }
    }

    /// The place in the mirror of an output that would otherwise lie `beside` its input.
    pub fn place(&mut self, input: &Input, beside: &Path) -> Result<PathBuf> {
        let name = file_name(beside).with_context(|| ui::escape(beside))?;
        let above = directory_of(beside).components();
        let outside = above.clone().count().saturating_sub(input.folders.unwrap_or(0));
        let mut path = self.root.clone();
        path.extend(above.skip(outside));
        self.make(&path, directory_of(beside), beside)?;
        path.push(name);
        Ok(path)
    }

    /// `folder` stands for the `source` folder. `input` is a path in the directory of the input
    /// that needs it.
    fn make(&mut self, folder: &Path, source: &Path, input: &Path) -> Result<()> {
        if self.folders.contains(folder) {
            return Ok(());
        }
        // The way to the root is the user's own choice, links and all.
        let is_inside = folder != self.root && folder.starts_with(&self.root);
        if is_inside || !folder.is_dir() {
            if directory_of(folder) != folder {
                self.make(directory_of(folder), directory_of(source), input)?;
            }
            let source = is_inside.then_some(source);
            self.make_one(folder, source, input).with_context(|| ui::escape(folder))?;
        }
        self.folders.insert(folder.into());
        Ok(())
    }

    /// The root and the way to it have no `source`.
    fn make_one(&self, folder: &Path, source: Option<&Path>, input: &Path) -> Result<()> {
        let is_inside = source.is_some();
        let id_of = |path: &Path| Stat::of_name(path).ok().map(|stat| stat.id);
        let leads_to_input = || input.ancestors().any(|step| id_of(step) == id_of(folder));
        match Stat::of_name(folder).map(|stat| stat.kind) {
            Ok(Kind::Directory) => return Ok(()),
            Ok(Kind::Link) if is_inside && leads_to_input() => {
                bail!(Failure::refusal("is a symbolic link on the way to an input"))
            }
            Ok(Kind::Link) if is_inside && self.replaces_links => {
                // Windows removes a link to a folder as it does a folder.
                fs::remove_file(folder)
                    .or_else(|_| fs::remove_dir(folder))
                    .context("cannot replace")?;
            }
            Ok(Kind::Link) if is_inside => bail!(
                Failure::refusal("is a symbolic link, which --output-dir never follows")
                    .hint("--force replaces it with a directory")
            ),
            Ok(_) => bail!(Failure::refusal("is not a directory")),
            Err(_) => {}
        }
        let mode = source.map_or(Ok(0o777), |source| Stat::of_path(source).map(|stat| stat.mode));
        // It is never open to more users than its source, and we must be able to fill it.
        create_directory(folder, mode? & 0o777 | 0o700).context("cannot create")?;
        if self.is_synced {
            sys::sync_directory(directory_of(folder)).context("cannot sync")?;
        }
        Ok(())
    }
}

/// Another run may be making the same one.
fn create_directory(path: &Path, mode: u32) -> io::Result<()> {
    let is_directory = || Stat::of_name(path).is_ok_and(|stat| stat.kind == Kind::Directory);
    match sys::create_directory(path, mode) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists && is_directory() => Ok(()),
        result => result,
    }
}
