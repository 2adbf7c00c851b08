//! `.twinefish-recipients`: who may open the `.twf` files in a folder and below.
//!
//! Anything that one clones can hold a list. So one is trusted only in a clone that `git setup`
//! has marked, and until then it only narrows access.

use std::collections::HashMap;
use std::hash::Hash;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::{WorkTree, real_folder};
use crate::files::input::has_suffix;
use crate::report::{Failure, ui};
use crate::secrets::AllowedList;
use crate::secrets::carry::Carrier;
use crate::secrets::public_keys::Listed;
use crate::sync::lock;
use crate::sys::Stat;

pub const LIST_NAME: &str = ".twinefish-recipients";

pub const RUN_SETUP: &str = "if you trust this repository, run `twinefish git setup` (if you have \
    run it here before, repeat its flags)";

/// Reads each list once, so that all of a run goes by the same people.
#[derive(Default)]
pub struct Lists {
    by_folder: Cache<PathBuf, Option<Found>>,
    is_marked: Cache<WorkTree, bool>,
    by_path: Cache<PathBuf, Result<Arc<AllowedList>, Failure>>,
}

/// A list that has not been read.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Found {
    pub path: PathBuf,
    pub tree: WorkTree,
}

impl Found {
    /// The nearest one, from `folder` up to the top of its work tree.
    fn nearest(folder: &Path) -> Option<Self> {
        let folder = real_folder(folder)?;
        let tree = WorkTree::around(&folder)?;
        let within = folder.ancestors().take_while(|folder| folder.starts_with(&tree.top));
        // One that cannot be read must not give way to a wider one above it.
        let is_there = |path: &PathBuf| {
            !Stat::of_name(path).is_err_and(|error| error.kind() == ErrorKind::NotFound)
        };
        let path = within.map(|folder| folder.join(LIST_NAME)).find(is_there)?;
        Some(Self { path, tree })
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        let here = real_folder(".".as_ref()).unwrap_or_default();
        ui::escape(self.path.strip_prefix(here).unwrap_or(&self.path))
    }
}

impl Lists {
    /// The list for `file`, which need not exist.
    pub fn find(&self, file: &Path) -> Option<Found> {
        self.find_in(file.parent().filter(|_| has_suffix(file))?)
    }

    /// The list for the files of `folder`.
    pub fn find_in(&self, folder: &Path) -> Option<Found> {
        self.by_folder.get(&folder.into(), || Found::nearest(folder))
    }

    pub fn is_trusted(&self, list: &Found) -> bool {
        self.is_marked.get(&list.tree, || list.tree.is_marked())
    }

    pub fn read(&self, list: &Found) -> Result<Arc<AllowedList>> {
        let read = || {
            let name = list.name();
            let listed =
                Listed::found_at(&list.path, &name).map_err(|error| Failure::of(&error))?;
            Ok(AllowedList { listed, name: Some(name), is_trusted: self.is_trusted(list) }.into())
        };
        Ok(self.by_path.get(&list.path, read)?)
    }

    /// `carrier`, with the list for `file` as its allowed list unless flags give one.
    pub fn carrier_for(&self, file: &Path, carrier: &Carrier) -> Result<Carrier> {
        let mut carrier = carrier.clone();
        if carrier.allowed.as_ref().is_none_or(|list| list.name.is_some()) {
            carrier.allowed = self.find(file).map(|list| self.read(&list)).transpose()?;
        }
        Ok(carrier)
    }
}

struct Cache<K, V>(Mutex<HashMap<K, V>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Cache<K, V> {
    fn get(&self, key: &K, make: impl FnOnce() -> V) -> V {
        lock(&self.0).entry(key.clone()).or_insert_with(make).clone()
    }
}
