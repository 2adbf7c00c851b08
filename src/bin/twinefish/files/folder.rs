//! Folders and the names in them, reached so that no renaming can redirect the work.
//!
//! A run may know more folders than it can keep open. So each remembers the way to it, and is
//! opened again when needed: from its parent, by no link, and only if it is still the same folder.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display};
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf, is_separator};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, Weak};
use std::{io, iter, ptr};

use crate::report::{Failure, ui};
use crate::sync::lock;
use crate::sys::{self, Directory, FileId, Kind, Stat};

/// For a whole run, a path that the user has named stands for one folder.
static NAMED: Mutex<BTreeMap<OsString, Arc<Folder>>> = Mutex::new(BTreeMap::new());

/// The handles that stay open while nobody uses them: of the first folders that the user has
/// named, and of the latest others.
static FIRST: Mutex<Vec<Arc<Directory>>> = Mutex::new(Vec::new());
static LATEST: Mutex<VecDeque<Arc<Directory>>> = Mutex::new(VecDeque::new());
static MAX_KEPT: LazyLock<usize> = LazyLock::new(|| (sys::max_open_files() / 16).min(32));

/// It need not exist until it is opened.
pub struct Folder {
    /// `None` if the user has named it, and `name` is a whole path.
    parent: Option<Arc<Folder>>,
    name: OsString,
    id: OnceLock<FileId>,
    handle: Mutex<Weak<Directory>>,
}

impl Folder {
    /// The most descriptors that idle folders hold.
    pub fn max_idle_handles() -> usize {
        2 * *MAX_KEPT
    }

    /// The links in `path` are the user's own choice, and are followed.
    pub fn named(path: &Path) -> Arc<Self> {
        let mut named = lock(&NAMED);
        Arc::clone(named.entry(path.into()).or_insert_with(|| Self::new(None, path.as_os_str())))
    }

    pub fn child(self: &Arc<Self>, name: &OsStr) -> Arc<Self> {
        Self::new(Some(Arc::clone(self)), name)
    }

    fn new(parent: Option<Arc<Self>>, name: &OsStr) -> Arc<Self> {
        Arc::new(Self { parent, name: name.into(), id: OnceLock::new(), handle: Mutex::default() })
    }

    pub fn join(self: &Arc<Self>, name: &OsStr) -> Location {
        Location { folder: Arc::clone(self), name: name.into() }
    }

    pub fn parent(&self) -> Option<&Arc<Self>> {
        self.parent.as_ref()
    }

    /// Itself and the folders above it, up to one that the user has named.
    pub fn ancestors(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |folder| folder.parent.as_deref())
    }

    /// The name that `cp -r` gives a copy of it. `.`, `..` and `folder/.` have none, and only
    /// their content is copied.
    pub fn own_name(&self) -> Option<&OsStr> {
        let mut names = self.name.as_encoded_bytes().rsplit(|&byte| is_separator(byte.into()));
        Path::new(&self.name).file_name().filter(|_| names.find(|n| !n.is_empty()) != Some(b"."))
    }

    /// For messages, and not for reaching it.
    pub fn path(&self) -> PathBuf {
        let names: Vec<_> = self.ancestors().map(|folder| &folder.name).collect();
        names.into_iter().rev().collect()
    }

    pub fn id(&self) -> io::Result<FileId> {
        self.id.get().copied().map_or_else(|| Ok(self.open()?.stat()?.id), Ok)
    }

    pub fn open(&self) -> io::Result<Arc<Directory>> {
        let handle = |folder: &Self| lock(&folder.handle).upgrade();
        if let Some(directory) = handle(self) {
            return Ok(directory);
        }
        // With no recursion, as a tree may be thousands of folders deep.
        let (mut closed, mut above) = (Vec::new(), None);
        for folder in self.ancestors().skip(1) {
            above = handle(folder);
            if above.is_some() {
                break;
            }
            closed.push(folder);
        }
        for folder in closed.into_iter().rev() {
            above = Some(folder.open_in(above.as_deref())?);
        }
        self.open_in(above.as_deref())
    }

    fn open_in(&self, parent: Option<&Directory>) -> io::Result<Arc<Directory>> {
        let directory = Arc::new(match parent {
            Some(parent) => parent.child(&self.name)?,
            None => Directory::open(self.name.as_ref())?,
        });
        let id = directory.stat()?.id;
        if *self.id.get_or_init(|| id) != id && !sys::may_change_id(&directory.as_file()?) {
            return Err(io::Error::other("another folder has taken the place of its folder"));
        }
        *lock(&self.handle) = Arc::downgrade(&directory);
        let (mut first, mut latest) = (lock(&FIRST), lock(&LATEST));
        if parent.is_none() && first.len() < *MAX_KEPT {
            first.push(Arc::clone(&directory));
        } else {
            latest.push_front(Arc::clone(&directory));
            latest.truncate(*MAX_KEPT);
        }
        Ok(directory)
    }

    /// What it holds, in the order of the names' bytes.
    pub fn list(&self) -> io::Result<Vec<(OsString, Kind)>> {
        let mut names = self.open()?.list()?;
        names.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Ok(names)
    }
}

/// Each value is a key of its own, whichever directory it leads to.
impl Hash for Folder {
    fn hash<H: Hasher>(&self, state: &mut H) {
        ptr::hash(self, state);
    }
}

impl PartialEq for Folder {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

impl Eq for Folder {}

/// A name in a folder. It displays as messages call it.
#[derive(Clone)]
pub struct Location {
    pub folder: Arc<Folder>,
    pub name: Arc<OsStr>,
}

impl Location {
    /// The last name of a path that the user has given.
    pub fn named(path: &Path) -> Result<Self, Failure> {
        let name = last_name(path)?;
        Ok(Folder::named(path.parent().unwrap_or(path)).join(name))
    }

    /// Another `name` in the same folder.
    pub fn sibling(&self, name: &OsStr) -> Result<Self, Failure> {
        last_name(name.as_ref()).map(|name| self.folder.join(name))
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join(&*self.name)
    }

    pub fn as_folder(&self) -> Arc<Folder> {
        self.folder.child(&self.name)
    }

    /// It gets no more permissions than `mode`.
    pub fn make_directory(&self, mode: u32) -> io::Result<()> {
        self.folder.open()?.make_directory(&self.name, mode)
    }

    /// Does not follow a symbolic link.
    pub fn stat(&self) -> io::Result<Stat> {
        self.folder.open()?.stat_of(&self.name)
    }

    /// Opens a regular file, and fails for a link or anything else.
    pub fn open(&self) -> io::Result<File> {
        Ok(self.folder.open()?.open_regular(&self.name, false)?.0)
    }

    /// Like `open`, but a symbolic link may lead to the file.
    pub fn follow(&self) -> io::Result<File> {
        Ok(self.folder.open()?.open_regular(&self.name, true)?.0)
    }
}

impl Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        ui::escape(self.path()).fmt(formatter)
    }
}

/// `Path::file_name` overlooks a final `/` or `/.`, and the system does not.
fn last_name(path: &Path) -> Result<&OsStr, Failure> {
    let is_last =
        |name: &&OsStr| path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes());
    path.file_name().filter(is_last).ok_or_else(|| Failure::refusal("is not a name for a file"))
}
