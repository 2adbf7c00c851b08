//! The folder that is being filled: the way to each place in it, and what this run has made there.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use twinefish::archive::{MemberKind, names};

use crate::commands::unpack::source::name_of;
use crate::commands::unpack::system::Directory;
use crate::files::output::claims::{folded, ignores_case};
use crate::report::Failure;
use crate::sys;

/// How many of the directories on the way to a place stay open: the deepest.
pub const MAX_TRAIL_LEN: usize = 24;

pub struct Tree {
    root: Arc<Directory>,
    /// The way to the last place, as the next is usually near it.
    trail: Vec<(Vec<u8>, Option<Arc<Directory>>)>,
    /// Keyed hashes in place of paths, so that long names cost no memory.
    made: HashSet<u64>,
    /// The first spelling of each path, by the path with its case folded. Both are hashed too.
    spellings: HashMap<u64, u64>,
    hasher: RandomState,
    /// Existing folders that are open to more users than the archive's, and so take no member.
    closed: HashSet<Vec<u8>>,
    is_root_new: bool,
    hides_unknown_folders: bool,
}

/// Refuses a normalized path that could lead out of the folder.
pub fn check_inside(path: &[u8]) -> Result<(), &'static str> {
    match path {
        [b'/', ..] => Err("is absolute"),
        _ if names(path).any(|name| name == b"..") => Err("has `..` in it"),
        _ if path.contains(&0) => Err("has a NUL in it"),
        _ => Ok(()),
    }
}

impl Tree {
    pub fn create(path: &Path, hides_unknown_folders: bool) -> Result<Self> {
        let is_root_new = !path.exists();
        fs::create_dir_all(path).context("cannot create")?;
        let root = Arc::new(Directory::open(path).context("cannot open")?);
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
    pub fn new_root(&self) -> Option<&Directory> {
        self.is_root_new.then_some(&self.root)
    }

    /// Refuses a `path` that this file system cannot tell from an earlier member's.
    pub fn claim(&mut self, kind: MemberKind, path: &[u8]) -> Result<()> {
        let folded = self.hasher.hash_one(folded(sys::os_name(path).as_ref()));
        // Two folders can be one, and lose nothing.
        let spelling =
            if kind == MemberKind::Directory { folded } else { self.hasher.hash_one(path) };
        self.spellings.try_reserve(1).context("not enough memory")?;
        if *self.spellings.entry(folded).or_insert(spelling) != spelling
            && ignores_case(self.place(path)?.0.path())
        {
            let cause =
                "not written, as this file system cannot tell its name from another member's";
            bail!(Failure::refusal(cause).hint("unpack it alone into another folder, with -C"));
        }
        Ok(())
    }

    /// Refuses every place under `folder` from now on.
    pub fn close(&mut self, folder: &[u8]) {
        self.trail.clear();
        self.closed.insert(folder.into());
    }

    /// The directory that `path` is in, made if need be, and its last name. `path` has passed
    /// [`check_inside`].
    pub fn place<'p>(&mut self, path: &'p [u8]) -> Result<(Arc<Directory>, &'p [u8])> {
        let ends: Vec<_> = memchr::memchr_iter(b'/', path).collect();
        let name =
            |depth: usize| &path[depth.checked_sub(1).map_or(0, |up| ends[up] + 1)..ends[depth]];
        let is_known =
            |&depth: &usize| self.trail.get(depth).is_some_and(|(known, _)| known == name(depth));
        let known = (0..ends.len()).take_while(is_known).count();
        let nearest = known.checked_sub(1).and_then(|depth| self.trail[depth].1.clone());
        let (start, mut directory) =
            nearest.map_or((0, Arc::clone(&self.root)), |open| (known, open));
        for (depth, &end) in ends.iter().enumerate().skip(start) {
            self.trail.truncate(depth);
            directory = Arc::new(self.enter(&directory, name(depth), &path[..end])?);
            self.trail.push((name(depth).into(), Some(Arc::clone(&directory))));
            if let Some(far) = depth.checked_sub(MAX_TRAIL_LEN) {
                self.trail[far].1 = None;
            }
        }
        Ok((directory, &path[ends.last().map_or(0, |end| end + 1)..]))
    }

    fn enter(&mut self, parent: &Directory, name: &[u8], path: &[u8]) -> Result<Directory> {
        if self.closed.contains(path) {
            let folder = name_of(path);
            let cause = format!("refused, as {folder} is open to more users here than it was");
            bail!(
                Failure::refusal(cause).hint("close it to them with chmod, or let --force do so")
            );
        }
        let mut opened = parent.child(name);
        if opened.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            match parent.make_directory(name, self.hides_unknown_folders) {
                Ok(()) => self.note(MemberKind::Directory, path)?,
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => {
                    return Err(error).context(format!("cannot create {}", name_of(path)));
                }
            }
            opened = parent.child(name);
        }
        if opened.is_err() && parent.kind_of(name).is_ok_and(|kind| kind == sys::Kind::Link) {
            bail!(Failure::refusal(format!("refused, as {} is a symbolic link", name_of(path))));
        }
        opened.with_context(|| format!("cannot open {}", name_of(path)))
    }

    pub fn note(&mut self, kind: MemberKind, path: &[u8]) -> Result<()> {
        self.made.try_reserve(1).context("not enough memory")?;
        self.made.insert(self.hasher.hash_one((kind, path)));
        Ok(())
    }

    /// Whether this run has made such a thing at `path`. A hard link counts as a file.
    pub fn has_made(&self, kind: MemberKind, path: &[u8]) -> bool {
        self.made.contains(&self.hasher.hash_one((kind, path)))
    }
}
