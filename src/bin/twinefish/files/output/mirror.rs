//! `--output-dir`: placing outputs in another tree, and making its folders.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use crate::files::folder::{Folder, Location};
use crate::report::Failure;
use crate::sys::{Directory, Kind, Stat};

pub struct Mirror {
    root: Arc<Folder>,
    replaces_links: bool,
    /// The copy of each source folder.
    copies: HashMap<Arc<Folder>, Arc<Folder>>,
    /// By their parents and names, as two sources can share a copy.
    folders: HashMap<(Arc<Folder>, OsString), Arc<Folder>>,
    /// Parents come before their children.
    missing: Vec<Missing>,
    /// Whether anything has a place in it.
    is_used: bool,
}

/// A folder that is still to be made.
struct Missing {
    location: Location,
    mode: u32,
}

impl Mirror {
    pub fn new(root: &Path, replaces_links: bool) -> Result<Self> {
        // The way to the root is the user's own choice, links and all.
        let existing = root.ancestors().find(|folder| folder.is_dir()).unwrap_or("".as_ref());
        let (copies, folders, missing) = Default::default();
        let mut mirror = Self {
            root: Folder::named(existing),
            replaces_links: false,
            copies,
            folders,
            missing,
            is_used: false,
        };
        for name in root.strip_prefix(existing)? {
            mirror.root = mirror.child(&Arc::clone(&mirror.root), name, None)?;
        }
        Ok(Self { replaces_links, ..mirror })
    }

    /// The place in the mirror of an output that would otherwise lie `beside` its input.
    pub fn place(&mut self, beside: &Location, is_named: bool) -> Result<Location> {
        self.is_used = true;
        let folder = if is_named { Arc::clone(&self.root) } else { self.copy_of(&beside.folder)? };
        Ok(Location { folder, name: Arc::clone(&beside.name) })
    }

    /// `source` is a folder that is walked, or one below it.
    fn copy_of(&mut self, source: &Arc<Folder>) -> Result<Arc<Folder>> {
        let way = std::iter::successors(Some(source), |folder| folder.parent());
        let unknown: Vec<_> = way.take_while(|folder| !self.copies.contains_key(*folder)).collect();
        for folder in unknown.into_iter().rev() {
            let parent =
                Arc::clone(folder.parent().map_or(&self.root, |parent| &self.copies[parent]));
            let copy = match folder.own_name() {
                Some(name) => self.child(&parent, name, Some(folder))?,
                None => parent,
            };
            self.copies.insert(Arc::clone(folder), copy);
        }
        Ok(Arc::clone(&self.copies[source]))
    }

    /// The root and the way to it have no `source`.
    fn child(
        &mut self,
        parent: &Arc<Folder>,
        name: &OsStr,
        source: Option<&Folder>,
    ) -> Result<Arc<Folder>> {
        let key = (Arc::clone(parent), name.to_owned());
        if let Some(folder) = self.folders.get(&key) {
            return Ok(Arc::clone(folder));
        }
        let (folder, location) = (parent.child(name), parent.join(name));
        if folder.open().is_err() {
            let mode =
                self.mode_for_new(&location, source).with_context(|| location.to_string())?;
            self.missing.push(Missing { location, mode });
        }
        Ok(Arc::clone(self.folders.entry(key).or_insert(folder)))
    }

    /// Fails if something is in the way of a new folder at `location`.
    fn mode_for_new(&self, location: &Location, source: Option<&Folder>) -> Result<u32> {
        let leads_to = |link: Stat, source: &Folder| {
            source
                .path()
                .ancestors()
                .any(|step| Stat::of_name(step).is_ok_and(|step| step.id == link.id))
        };
        match (location.stat(), source) {
            (Ok(link @ Stat { kind: Kind::Link, .. }), Some(source)) if leads_to(link, source) => {
                bail!(Failure::refusal("is a symbolic link on the way to an input"))
            }
            (Ok(Stat { kind: Kind::Link, .. }), Some(_)) if !self.replaces_links => bail!(
                Failure::refusal("is a symbolic link, which --output-dir never follows")
                    .hint("--force replaces it with a directory")
            ),
            (Ok(Stat { kind: Kind::Link, .. }), Some(_)) | (Err(_), _) => {}
            (Ok(Stat { kind: Kind::Directory, .. }), _) => {}
            (Ok(_), _) => bail!(Failure::refusal("is not a directory")),
        }
        // It is never open to more users than its source, and we must be able to fill it.
        source.map_or(Ok(0o777), |source| Ok(source.open()?.stat()?.mode & 0o777 | 0o700))
    }

    /// Makes the folders that the outputs need, and returns what went wrong. If inputs will be
    /// deleted, the folders must be `synced` too.
    pub fn make_folders(&mut self, is_synced: bool) -> Vec<anyhow::Error> {
        let make = |Missing { location, mode }: &Missing| {
            let parent = location.folder.open().context("cannot create")?;
            if self.replaces_links
                && parent.stat_of(&location.name).is_ok_and(|old| old.kind == Kind::Link)
            {
                parent.remove_file(&location.name).context("cannot replace")?;
            }
            make_directory(&parent, &location.name, *mode).context("cannot create")?;
            if is_synced { parent.sync().context("cannot sync") } else { Ok(()) }
        };
        let made = self
            .missing
            .drain(..)
            .filter(|_| self.is_used)
            .map(|folder| make(&folder).context(folder.location));
        made.filter_map(Result::err).collect()
    }
}

/// Another run may be making the same one.
fn make_directory(parent: &Directory, name: &OsStr, mode: u32) -> io::Result<()> {
    let is_directory = || parent.stat_of(name).is_ok_and(|stat| stat.kind == Kind::Directory);
    match parent.make_directory(name, mode) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists && is_directory() => Ok(()),
        result => result,
    }
}
