//! The folder that is being filled: the way to each place in it, and what this run has made there.

use std::collections::HashSet;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use twinefish::archive::{MemberKind, names};

use crate::commands::unpack::source::name_of;
use crate::files::output::claims::Spellings;
use crate::files::{Folder, Location};
use crate::report::Failure;
use crate::sys;

pub struct Tree {
    root: Arc<Folder>,
    /// The way to the last place, as the next is usually near it.
    trail: Vec<(Vec<u8>, Arc<Folder>)>,
    /// Keyed hashes in place of paths, so that long names cost no memory.
    made: HashSet<u64>,
    spellings: Spellings,
    hasher: RandomState,
    /// Existing folders that are open to more users than the archive's, and so take no member.
    closed: HashSet<Vec<u8>>,
    is_root_new: bool,
    hides_unknown_folders: bool,
}

/// Refuses a normalized path that could lead out of the folder.
pub fn check_inside(path: &[u8]) -> Result<(), &'static str> {
    match path {
        [b'/', ..] => Err("is an absolute path"),
        _ if names(path).any(|name| name == b"..") => Err("has `..` in it"),
        _ if path.contains(&0) => Err("has a NUL in it"),
        _ => Ok(()),
    }
}

impl Tree {
    pub fn create(path: &Path, hides_unknown_folders: bool) -> Result<Self> {
        let root = Folder::named(path);
        let is_root_new = root.open().is_err();
        fs::create_dir_all(path).context("cannot create")?;
        root.open().context("cannot open")?;
        let (trail, made, spellings, hasher, closed) = Default::default();
        Ok(Self {
            root,
            trail,
            made,
            spellings,
            hasher,
            closed,
            is_root_new,
            hides_unknown_folders,
        })
    }

    /// The folder itself, if this run has made it.
    pub fn new_root(&self) -> Option<&Folder> {
        self.is_root_new.then_some(&self.root)
    }

    /// Refuses a `path` that this file system cannot tell from an earlier member's.
    pub fn claim(&mut self, kind: MemberKind, path: &[u8]) -> Result<()> {
        // One that has no place is refused when it is written.
        if self
            .place(path)
            .is_ok_and(|at| self.spellings.is_taken(&at, kind == MemberKind::Directory))
        {
            let cause = "not extracted, as this file system treats its name and another member's \
                as the same";
            bail!(Failure::refusal(cause).hint("unpack it alone into another folder, with -C"));
        }
        Ok(())
    }

    /// Refuses every place under `folder` from now on.
    pub fn close(&mut self, folder: &[u8]) {
        self.trail.clear();
        self.closed.insert(folder.into());
    }

    /// Where `path` is, in a folder that is made if need be. `path` has passed [`check_inside`].
    pub fn place(&mut self, path: &[u8]) -> Result<Location> {
        let (mut folder, mut start) = (Arc::clone(&self.root), 0);
        for (depth, end) in memchr::memchr_iter(b'/', path).enumerate() {
            let name = &path[start..end];
            if self.trail.get(depth).is_none_or(|(known, _)| known != name) {
                self.trail.truncate(depth);
                let entered = self.enter(&folder.join(&sys::os_name(name)), &path[..end])?;
                self.trail.push((name.into(), entered));
            }
            (folder, start) = (Arc::clone(&self.trail[depth].1), end + 1);
        }
        Ok(folder.join(&sys::os_name(&path[start..])))
    }

    fn enter(&mut self, location: &Location, path: &[u8]) -> Result<Arc<Folder>> {
        if self.closed.contains(path) {
            let folder = name_of(path);
            let cause = format!(
                "not extracted, as the existing folder {folder} has wider permissions than the \
                 archived one"
            );
            bail!(
                Failure::refusal(cause)
                    .hint("restrict that folder with chmod, or add --force to have it restricted")
            );
        }
        let folder = location.as_folder();
        let mut opened = folder.open();
        if opened.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            match location.make_directory(if self.hides_unknown_folders { 0o700 } else { 0o777 }) {
                Ok(()) => self.note(MemberKind::Directory, path)?,
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => {
                    return Err(error).context(format!("cannot create {}", name_of(path)));
                }
            }
            opened = folder.open();
        }
        if opened.is_err() && location.stat().is_ok_and(|stat| stat.kind == sys::FileKind::Link) {
            bail!(Failure::refusal(format!(
                "not extracted, as {} is a symbolic link",
                name_of(path)
            )));
        }
        opened.map(|_| folder).with_context(|| format!("cannot open {}", name_of(path)))
    }

    pub fn note(&mut self, kind: MemberKind, path: &[u8]) -> Result<()> {
        self.made.try_reserve(1).context("not enough memory")?;
        self.made.insert(self.hasher.hash_one((kind, path)));
        Ok(())
    }

    pub fn has_made_file_or_link(&self, path: &[u8]) -> bool {
        self.has_made(MemberKind::File, path) || self.has_made(MemberKind::Symlink, path)
    }

    /// Whether this run has made such a thing at `path`. A hard link counts as a file.
    pub fn has_made(&self, kind: MemberKind, path: &[u8]) -> bool {
        self.made.contains(&self.hasher.hash_one((kind, path)))
    }
}
