//! The one walk through a tree, for every command.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{io, vec};

use super::exclude::{Excluded, Patterns};
use super::folder::{Folder, Location};
use crate::sys::Kind;

/// More than a path of 4,096 bytes can name.
const MAX_DEPTH: usize = 2048;

type Names = vec::IntoIter<(OsString, Kind)>;

/// Gives what each folder holds, in the order of the names, but for what is excluded. It follows
/// no link, and goes into a folder only when it is told to [`enter`](Self::enter) it.
pub struct Walk {
    patterns: Patterns,
    /// The folders that have been entered, each with what is left of its listing.
    unfinished: Vec<(Arc<Folder>, Names)>,
    path: PathBuf,
    /// How many names `path` has.
    depth: usize,
}

impl Walk {
    /// A walk that is ready to enter `root`.
    pub fn new(root: &Path, excluded: &Excluded) -> Self {
        let patterns = excluded.below(root);
        Self { patterns, unfinished: Vec::new(), path: PathBuf::new(), depth: 0 }
    }

    /// Goes on in the root, or in the folder that was given last. Returns how many names it holds.
    pub fn enter(&mut self, folder: &Arc<Folder>) -> io::Result<usize> {
        if self.depth >= MAX_DEPTH {
            return Err(io::Error::other("it is more than 2,048 folders deep"));
        }
        let names = folder.list()?;
        let count = names.len();
        self.unfinished.push((Arc::clone(folder), names.into_iter()));
        Ok(count)
    }

    /// The way from the root to what was given last.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Iterator for Walk {
    /// The kind is as it was listed, and may have changed since.
    type Item = (Location, Kind);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let depth = self.unfinished.len();
            let (folder, names) = self.unfinished.last_mut()?;
            let Some((name, kind)) = names.next() else {
                self.unfinished.pop();
                continue;
            };
            for _ in depth..=self.depth {
                self.path.pop();
            }
            self.path.push(&name);
            self.depth = depth;
            if !self.patterns.matches(&self.path, kind == Kind::Directory) {
                return Some((folder.join(&name), kind));
            }
        }
    }
}

/// The hint for a folder that [`may_be_unmounted`].
pub const IF_EMPTY: &str =
    "mount it or, if it is meant to be empty, put a file such as .keep in it";

/// Whether a walk would find nothing in `root`, as in the mount point of a disk that is not there.
pub fn may_be_unmounted(root: &Path, excluded: &Excluded) -> bool {
    let mut walk = Walk::new(root, excluded);
    // A file system has this one from the start.
    walk.enter(&Folder::named(root)).is_ok() && walk.all(|(found, _)| *found.name == *"lost+found")
}
