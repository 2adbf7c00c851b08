//! `--output-dir`: placing outputs in another tree, and making its folders.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::version::have_same_time;
use crate::files::folder::{Folder, Location};
use crate::files::input::SUFFIX;
use crate::files::input::listing::Entered;
use crate::files::output::claims::Spellings;
use crate::files::output::target::IN_THE_WAY;
use crate::report::Failure;
use crate::sys::{self, FileId, FileKind, Stat};

pub struct Mirror {
    root: Arc<Folder>,
    pub replaces_links: bool,
    /// Whether to refuse an input that is a folder where it was a file, or the reverse. The old
    /// output would be in the way of a restore.
    pub refuses_new_types: bool,
    /// Each source folder as it was listed, and its copy. Parents come before their children.
    pairs: Vec<(Entered, Arc<Folder>)>,
    copies: HashMap<Arc<Folder>, Arc<Folder>>,
    /// By their parents and names, as two sources can share a copy.
    folders: HashMap<(Arc<Folder>, OsString), Arc<Folder>>,
    /// To find two folders that its file system takes for one.
    spellings: Spellings,
    ids: HashSet<FileId>,
    missing: Vec<Missing>,
    /// Whether anything has a place in it.
    is_used: AtomicBool,
    /// Whether every folder that was added has one.
    pub is_complete: bool,
}

/// A folder that is to be made.
struct Missing {
    location: Location,
    folder: Arc<Folder>,
    mode: u32,
}

impl Mirror {
    pub fn new(root: &Path) -> Result<Self> {
        // The way to the root is the user's own choice, links and all.
        let existing = root.ancestors().find(|folder| folder.is_dir()).unwrap_or("".as_ref());
        let (pairs, copies, folders, spellings, ids, missing) = Default::default();
        let mut mirror = Self {
            root: Folder::named(existing),
            replaces_links: false,
            refuses_new_types: false,
            pairs,
            copies,
            folders,
            spellings,
            ids,
            missing,
            is_used: false.into(),
            is_complete: true,
        };
        for name in root.strip_prefix(existing)? {
            mirror.root = mirror.child(&Arc::clone(&mirror.root), name, None)?;
        }
        Ok(mirror)
    }

    pub(super) fn root(&self) -> &Arc<Folder> {
        &self.root
    }

    /// Each source folder with its copy.
    pub(super) fn sources(&self) -> impl Iterator<Item = (&Arc<Folder>, &Arc<Folder>)> {
        self.pairs.iter().map(|(source, copy)| (&source.folder, copy))
    }

    /// Gives `source` a copy, unless its parent has none.
    pub fn add_folder(&mut self, source: &Entered) -> Result<()> {
        let parent =
            source.folder.parent().map_or(Some(&self.root), |parent| self.copies.get(parent));
        let Some(parent) = parent.cloned() else { return Ok(()) };
        let copy = match source.folder.own_name() {
            Some(name) => {
                self.child(&parent, name, Some(source)).inspect_err(|_| self.is_complete = false)?
            }
            None => parent,
        };
        self.copies.insert(Arc::clone(&source.folder), Arc::clone(&copy));
        self.pairs.push((source.clone(), copy));
        self.is_used.store(true, Ordering::Relaxed);
        Ok(())
    }

    /// The place in the mirror of an output that would otherwise lie `beside` its input. `None` if
    /// its folder has been refused.
    pub fn place(&self, beside: &Location, is_named: bool) -> Option<Location> {
        let folder = if is_named { &self.root } else { self.copies.get(&beside.folder)? };
        self.is_used.store(true, Ordering::Relaxed);
        Some(Location { folder: Arc::clone(folder), name: Arc::clone(&beside.name) })
    }

    /// For the `input` of a new output, which a walk has found.
    pub fn check_type(&self, input: &Location, output: &Location) -> Result<()> {
        self.check_absent(&output.folder.join(&input.name), FileKind::Directory)
            .with_context(|| input.to_string())
    }

    fn check_absent(&self, old: &Location, kind: FileKind) -> Result<()> {
        if self.refuses_new_types && old.stat().is_ok_and(|stat| stat.kind == kind) {
            let was = if kind == FileKind::Directory { "folder" } else { "file" };
            let cause = format!("it was a {was}, and {old} would be in the way of restoring it");
            bail!(
                Failure::refusal(cause).hint("remove that from the mirror, or let --delete do so")
            );
        }
        Ok(())
    }

    /// The root and the way to it have no `source`.
    fn child(
        &mut self,
        parent: &Arc<Folder>,
        name: &OsStr,
        source: Option<&Entered>,
    ) -> Result<Arc<Folder>> {
        let key = (Arc::clone(parent), name.to_owned());
        if let Some(folder) = self.folders.get(&key) {
            return Ok(Arc::clone(folder));
        }
        let (folder, location) = (parent.child(name), parent.join(name));
        let id = folder.id().ok();
        if self.spellings.is_taken(&location, false)
            || id.is_some_and(|id| source.is_some() && !self.ids.insert(id))
        {
            let cause = format!("{location}: this file system cannot tell it from another folder");
            bail!(
                Failure::refusal(cause)
                    .hint("rename one of the two, or leave it out with --exclude")
            );
        }
        if id.is_none() {
            self.check_room(&location, source).with_context(|| location.to_string())?;
            // It is never open to more users than its source, and we must be able to fill it.
            let mode = source.map_or(0o777, |source| source.stat.mode & 0o777 | 0o700);
            self.missing.push(Missing { location, folder: Arc::clone(&folder), mode });
        }
        Ok(Arc::clone(self.folders.entry(key).or_insert(folder)))
    }

    /// Fails if something is in the way of a new folder at `location`.
    fn check_room(&self, location: &Location, source: Option<&Entered>) -> Result<()> {
        let leads_to = |link: Stat, source: &Folder| {
            let is_link = |step| Stat::of_name(step).is_ok_and(|step| step.id == link.id);
            source.path().ancestors().any(is_link)
        };
        match (location.stat(), source) {
            (Ok(link @ Stat { kind: FileKind::Link, .. }), Some(source))
                if leads_to(link, &source.folder) =>
            {
                bail!(Failure::refusal("is a symbolic link on the way to an input"))
            }
            (Ok(Stat { kind: FileKind::Link, .. }), Some(_)) if !self.replaces_links => bail!(
                Failure::refusal("is a symbolic link, which --output-dir never follows")
                    .hint("--force replaces it with a folder")
            ),
            (Ok(Stat { kind: FileKind::Link, .. }) | Err(_), Some(_)) => {
                let as_file = Path::new(&location.name).with_added_extension(SUFFIX);
                self.check_absent(&location.folder.join(as_file.as_os_str()), FileKind::Regular)
            }
            (Ok(Stat { kind: FileKind::Directory, .. }) | Err(_), _) => Ok(()),
            (Ok(_), _) => bail!(Failure::refusal("is not a folder").hint(IN_THE_WAY)),
        }
    }

    pub fn missing_folders(&self) -> impl Iterator<Item = &Location> {
        self.missing
            .iter()
            .filter(|_| self.is_used.load(Ordering::Relaxed))
            .map(|missing| &missing.location)
    }

    /// The copies of the folders that the user has named.
    pub fn tops(&self) -> impl Iterator<Item = &Arc<Folder>> {
        self.sources()
            .filter(|(source, _)| source.parent().is_none())
            .map(|(_, copy)| copy)
            .unique()
    }

    /// Makes the missing folders, and returns what went wrong. Before anything is deleted, they
    /// must be synced too.
    pub fn make_folders(&self, is_synced: bool) -> Vec<anyhow::Error> {
        let make = |Missing { location, mode, .. }: &Missing| {
            let (parent, name) =
                (location.folder.open().context("cannot create")?, &*location.name);
            let is_a = |kind| parent.stat_of(name).is_ok_and(|stat| stat.kind == kind);
            if self.replaces_links && is_a(FileKind::Link) {
                parent.remove_file(name).context("cannot replace")?;
            }
            match parent.make_directory(name, *mode) {
                // Another run may be making the same one.
                Err(error)
                    if error.kind() == ErrorKind::AlreadyExists && is_a(FileKind::Directory) => {}
                made => made.context("cannot create")?,
            }
            if is_synced { parent.sync().context("cannot sync") } else { Ok(()) }
        };
        let missing = self.missing.iter().filter(|_| self.is_used.load(Ordering::Relaxed));
        missing.filter_map(|it| make(it).with_context(|| it.location.to_string()).err()).collect()
    }

    /// Gives the folders their sources' times: all, or `only_new` ones. Not every file system can,
    /// and little depends on them.
    pub fn date_folders(&self, only_new: bool) {
        let new: HashSet<_> = self.missing.iter().map(|missing| &missing.folder).collect();
        let pairs = self.pairs.iter().filter(|(source, _)| source.folder.own_name().is_some());
        for (source, copy) in pairs.unique_by(|(_, copy)| copy) {
            if let (Ok(directory), Some(time)) = (copy.open(), source.stat.modified)
                && (!only_new || new.contains(copy))
                && directory.stat().is_ok_and(|stat| !have_same_time(&source.stat, &stat))
            {
                let _ =
                    directory.as_file().and_then(|directory| sys::set_modified(&directory, time));
            }
        }
    }
}
