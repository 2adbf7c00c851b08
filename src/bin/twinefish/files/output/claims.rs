//! The names that a run will write, so that no output takes the place of another.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use unicode_normalization::UnicodeNormalization;

use crate::files::folder::{Folder, Location};
use crate::report::Failure;
use crate::sys::{Directory, FileId, TemporaryName};

#[derive(Default)]
pub struct Claims {
    folders: HashMap<Arc<Folder>, Claimed>,
    names: HashSet<(u32, Arc<OsStr>)>,
    /// Two spellings of a folder share a number.
    numbers: HashMap<FileId, u32>,
    spellings: Spellings,
}

struct Claimed {
    number: u32,
    is_writable: bool,
}

impl Claims {
    pub fn add(&mut self, location: &Location) -> Result<()> {
        if self.is_repeat(location) {
            bail!(Failure::refusal("is the output of another input too"));
        }
        Ok(())
    }

    /// Claims `location`, and tells whether it had been claimed before.
    pub fn is_repeat(&mut self, location: &Location) -> bool {
        let number = self.about(&location.folder).number;
        !self.names.insert((number, Arc::clone(&location.name)))
            || self.spellings.is_taken(location, false)
    }

    pub fn check_writable(&mut self, folder: &Arc<Folder>) -> Result<()> {
        let claimed = self.about(folder);
        if !claimed.is_writable {
            let checked = nearest_existing(folder).and_then(|directory| directory.check_writable());
            checked.context("cannot write in its folder")?;
            claimed.is_writable = true;
        }
        Ok(())
    }

    fn about(&mut self, folder: &Arc<Folder>) -> &mut Claimed {
        let new = self.folders.len() as u32;
        self.folders.entry(Arc::clone(folder)).or_insert_with(|| {
            let number = folder.id().map_or(new, |id| *self.numbers.entry(id).or_insert(new));
            Claimed { number, is_writable: false }
        })
    }
}

/// The first spelling of each path, by the path with its case folded. Both are kept as keyed
/// hashes, so that long names cost no memory.
#[derive(Default)]
pub struct Spellings {
    first: HashMap<u64, u64>,
    hasher: RandomState,
}

impl Spellings {
    /// Notes `location`, and tells whether its file system cannot tell it from an earlier one that
    /// is spelled otherwise. Two folders can be one, and lose nothing.
    pub fn is_taken(&mut self, location: &Location, is_folder: bool) -> bool {
        let path = location.path();
        let folded = self.hasher.hash_one(folded(path.as_os_str()));
        let spelling = if is_folder { folded } else { self.hasher.hash_one(path.as_os_str()) };
        *self.first.entry(folded).or_insert(spelling) != spelling
            && nearest_existing(&location.folder).is_ok_and(|directory| ignores_case(&directory))
    }
}

/// `name` as a file system that ignores case sees it.
pub fn folded(name: &OsStr) -> String {
    let lower = name.to_string_lossy().to_lowercase();
    if lower.is_ascii() { lower } else { lower.nfc().collect() }
}

/// No system call tells, so this makes a file there and looks for its name in capitals.
fn ignores_case(directory: &Arc<Directory>) -> bool {
    let is_found_in_capitals = |name: &OsStr| {
        directory.create(name)?;
        Ok(directory.stat_of(&name.to_ascii_uppercase()).is_ok())
    };
    TemporaryName::make(directory, is_found_in_capitals).is_ok_and(|(is_found, _)| is_found)
}

/// `folder` or, if that is still to be made, the folder that it will be made in.
fn nearest_existing(mut folder: &Folder) -> io::Result<Arc<Directory>> {
    let is_missing =
        |error: &io::Error| matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory);
    loop {
        match (folder.open(), folder.parent()) {
            (Err(error), Some(parent)) if is_missing(&error) => folder = parent,
            (opened, _) => return opened,
        }
    }
}
