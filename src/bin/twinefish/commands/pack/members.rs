//! Finding the members of an archive, and reading them.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use jiff::SignedDuration;
use twinefish::archive::{
    Attributes, Entry, LOOKING_IN, MAX_PATH_LEN, Member, MemberKind, Packer, TOP, storable_extents,
    without_holes,
};

use super::not_kept::NotKept;
use crate::files::input::SecretsInUse;
use crate::files::output::CHANGED;
use crate::files::{Excluded, Folder, Location, Walk};
use crate::report::{Failure, Tally, progress, ui};
use crate::sys::{self, Acl, FileId, Special, Stat};

/// What stays out of the archive.
pub struct Omitted<'a> {
    pub excluded: &'a Excluded,
    pub in_use: &'a SecretsInUse,
    /// The output, and the file that it will replace.
    pub outputs: Vec<FileId>,
    /// Fails for a file that must not go in as it is.
    pub check: &'a dyn Fn(&Stat) -> Result<()>,
    /// Fails if an argument must not turn out to have nothing to pack.
    pub check_empty: &'a dyn Fn() -> Result<()>,
}

/// A member did not stay as it was, so the archive does not hold it as it ever was.
#[derive(Debug, thiserror::Error)]
pub enum Changed {
    #[error("{CHANGED}")]
    Written,
    #[error("it was removed before it could be read")]
    Removed,
}

#[derive(Clone, Copy, PartialEq)]
pub enum OnChange {
    /// Fail with [`Changed`].
    Stop,
    /// Report the member, and go on.
    Report,
}

struct Packing<'a, W> {
    packer: &'a mut Packer<W>,
    omitted: &'a Omitted<'a>,
    on_change: OnChange,
    tally: &'a Tally,
    /// The files that have more names than have been met.
    linked: HashMap<FileId, Linked>,
    /// The members that are in no folder.
    top_names: HashSet<Vec<u8>>,
    not_kept: NotKept,
    members: u64,
}

struct Linked {
    first_path: Vec<u8>,
    version: LengthAndTimes,
    unmet_names: u64,
}

/// A file's length and times, which differ after any change to it.
type LengthAndTimes = (u64, Option<SystemTime>, (i64, i64));

fn version(stat: &Stat) -> LengthAndTimes {
    (stat.len, stat.modified, stat.changed)
}

/// Adds each of `roots` under its last name, as `cp -r` would copy it.
pub fn add_all<W: Write>(
    roots: &[PathBuf],
    packer: &mut Packer<W>,
    omitted: &Omitted,
    on_change: OnChange,
    tally: &Tally,
) -> Result<NotKept> {
    let (linked, top_names, not_kept) = Default::default();
    let mut packing =
        Packing { packer, omitted, on_change, tally, linked, top_names, not_kept, members: 0 };
    roots.iter().try_for_each(|root| packing.add_tree(root)).map(|()| packing.not_kept)
}

impl<W: Write> Packing<'_, W> {
    /// A link that the user names is followed, as an archive of the link alone would be no backup.
    fn add_tree(&mut self, root: &Path) -> Result<()> {
        let (is_directory, name) = (root.is_dir(), ui::escape(root));
        if self.omitted.excluded.matches_argument(root, is_directory) {
            return Ok(());
        }
        if !is_directory {
            let path = root.file_name().unwrap_or_default().as_encoded_bytes();
            let found = self.unless_gone(OpenedMember::named(root), &name)?;
            return found.map_or(Ok(()), |found| self.add(found, path, &name));
        }
        let (folder, mut walk) = (Folder::named(root), Walk::new(root, self.omitted.excluded));
        let Some(found) = self.unless_gone(OpenedMember::entered(&folder, &mut walk), &name)?
        else {
            return Ok(());
        };
        let mode = attributes(&found.stat, found.file.as_ref()).mode;
        let is_private = cfg!(unix) && mode & LOOKING_IN != LOOKING_IN;
        match folder.own_name() {
            Some(top) => self.add(found, top.as_encoded_bytes(), &name)?,
            // Its members' modes may count on that, and a new destination takes it from here.
            None if is_private && !self.top_names.contains(TOP) => self.add(found, TOP, &name)?,
            None => found.file.iter().for_each(|top| self.not_kept.add_attributes_of(top, &name)),
        }
        let members_before = self.members;
        while let Some((location, kind)) = walk.next() {
            let found = OpenedMember::listed(&location, kind, &mut walk);
            let Some(found) = self.unless_gone(found, &location)? else { continue };
            let names = folder.own_name().into_iter().chain(walk.path());
            let path = names.map(|name| name.as_encoded_bytes()).collect_vec().join(&b'/');
            self.add(found, &path, &location)?;
        }
        if self.members == members_before {
            (self.omitted.check_empty)().context(name)?;
        }
        Ok(())
    }

    /// Adds what has been `found` at `place` as the member `path`.
    fn add(&mut self, found: OpenedMember, path: &[u8], place: &dyn Display) -> Result<()> {
        let (OpenedMember { stat, file, target }, name) = (found, || place.to_string());
        let kind = match stat.kind {
            _ if self.omitted.outputs.contains(&stat.id) => return Ok(()),
            sys::FileKind::Regular if self.omitted.in_use.came_from(&stat) => {
                ui::warn(format_args!(
                    "{}: skipped, as it is a passphrase or key file in use",
                    name()
                ));
                return Ok(());
            }
            sys::FileKind::Regular => MemberKind::File,
            sys::FileKind::Directory => MemberKind::Directory,
            sys::FileKind::Link => MemberKind::Symlink,
            _ => {
                self.not_kept.add_file(stat.special.unwrap_or(Special::Device), place);
                return Ok(());
            }
        };
        (self.omitted.check)(&stat).with_context(name)?;
        if path.len().max(target.len()) > MAX_PATH_LEN {
            bail!("{}: its name is longer than 4,096 bytes", name());
        }
        if !path.contains(&b'/') && !self.top_names.insert(path.into()) {
            let failure = Failure::usage("another input would have the same name in the archive");
            return Err(failure.hint("pack a folder that holds both")).context(name());
        }
        // A file system has this folder from the start.
        self.members += u64::from(!path.ends_with(b"lost+found"));
        let entry = match self.first_name(&stat, path) {
            Some(target) => Entry { kind: MemberKind::Hardlink, len: 0, path: path.into(), target },
            None => {
                let len = if kind == MemberKind::File { stat.len } else { 0 };
                Entry { kind, len, path: path.into(), target }
            }
        };
        if let Some(file) = file.as_ref().filter(|_| entry.kind != MemberKind::Hardlink) {
            self.not_kept.add_attributes_of(file, place);
        }
        let attributes = attributes(&stat, file.as_ref());
        let (len, file) = (entry.len, file.filter(|_| entry.kind == MemberKind::File));
        let extents = match file.as_ref().filter(|_| stat.may_have_holes) {
            Some(file) => storable_extents(sys::data_ranges(file, len), len),
            None => without_holes(len),
        };
        let mut has_shrunk = false;
        self.packer.add(Member { entry, attributes }, &extents, |offset, room| {
            let read = file.as_ref().map_or(Ok(0), |file| read_up_to(file, offset, room));
            let len = read.context("cannot read").with_context(name)?;
            // Its header has the length already, so zeros make up for a file that shrank.
            has_shrunk |= len < room.len();
            room[len..].fill(0);
            progress::advance(room.len());
            anyhow::Ok(())
        })?;
        if has_shrunk || file.is_some_and(|file| has_changed(&file, &stat)) {
            return self.note(Changed::Written, place);
        }
        self.tally.count_done(place, len);
        Ok(())
    }

    /// A file that was deleted after its folder was listed has changed, and is not unreadable.
    fn unless_gone<T>(&self, result: io::Result<T>, place: &dyn Display) -> Result<Option<T>> {
        if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            return self.note(Changed::Removed, place).map(|()| None);
        }
        result.map(Some).context("cannot read").with_context(|| place.to_string())
    }

    fn note(&self, change: Changed, place: &dyn Display) -> Result<()> {
        let error = anyhow::Error::new(change).context(place.to_string());
        if self.on_change == OnChange::Stop {
            return Err(error);
        }
        self.tally.report(&error);
        Ok(())
    }

    /// The path under which this file is in the archive already, if it is.
    fn first_name(&mut self, stat: &Stat, path: &[u8]) -> Option<Vec<u8>> {
        if stat.links < 2 || stat.kind == sys::FileKind::Directory {
            return None;
        }
        // If it has changed, it may be another file that has been given a deleted one's inode.
        let known = self.linked.get_mut(&stat.id).filter(|known| known.version == version(stat));
        let Some(known) = known else {
            let (first_path, unmet_names) = (path.into(), stat.links - 1);
            self.linked.insert(stat.id, Linked { first_path, version: version(stat), unmet_names });
            return None;
        };
        known.unmet_names -= 1;
        if known.unmet_names > 0 {
            return Some(known.first_path.clone());
        }
        self.linked.remove(&stat.id).map(|known| known.first_path)
    }
}

struct OpenedMember {
    stat: Stat,
    /// If it is a regular file or a folder.
    file: Option<File>,
    /// If it is a symbolic link.
    target: Vec<u8>,
}

impl OpenedMember {
    fn of(file: File) -> io::Result<Self> {
        Ok(Self { stat: Stat::of_file(&file)?, file: Some(file), target: Vec::new() })
    }

    fn named(path: &Path) -> io::Result<Self> {
        match Stat::of_path(path)? {
            Stat { kind: sys::FileKind::Regular, .. } => Self::of(sys::open_regular(path, true)?),
            stat => Ok(Self { stat, file: None, target: Vec::new() }),
        }
    }

    fn entered(folder: &Arc<Folder>, walk: &mut Walk) -> io::Result<Self> {
        let opened = Self::of(folder.open()?.as_file()?)?;
        walk.enter(folder).map(|_| opened)
    }

    /// It is taken as what it is now, which need not be the `kind` that it was listed as.
    fn listed(location: &Location, kind: sys::FileKind, walk: &mut Walk) -> io::Result<Self> {
        let Location { folder, name } = location;
        let directory = folder.open()?;
        if kind == sys::FileKind::Regular
            && let Ok((file, stat)) = directory.open_regular(name, false)
        {
            return Ok(Self { stat, file: Some(file), target: Vec::new() });
        }
        let stat = directory.stat_of(name)?;
        let target = match stat.kind {
            sys::FileKind::Regular => return Self::of(location.open()?),
            sys::FileKind::Directory => return Self::entered(&location.as_folder(), walk),
            sys::FileKind::Link => directory.read_link(name)?.into_encoded_bytes(),
            _ => Vec::new(),
        };
        Ok(Self { stat, file: None, target })
    }
}

fn attributes(stat: &Stat, file: Option<&File>) -> Attributes {
    let time = stat.modified.unwrap_or(UNIX_EPOCH);
    let modified = SignedDuration::system_until(UNIX_EPOCH, time).unwrap_or_default();
    // Windows has no modes, and a folder that cannot be entered would be of no use elsewhere.
    let search = if cfg!(windows) && stat.kind == sys::FileKind::Directory { 0o100 } else { 0 };
    let acl = file.and_then(Acl::of_file);
    let mode = acl.map_or(stat.mode, |acl| acl.as_mode(stat.mode));
    Attributes { mode: mode | search, owner: stat.owner, modified }
}

/// Fills `room` from `offset` on, unless the file ends first. Returns how much it has filled.
fn read_up_to(file: &File, offset: u64, room: &mut [u8]) -> io::Result<usize> {
    let mut len = 0;
    while len < room.len() {
        match sys::read_at(file, &mut room[len..], offset + len as u64) {
            Ok(0) => break,
            Ok(more) => len += more,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(len)
}

fn has_changed(file: &File, before: &Stat) -> bool {
    !Stat::of_file(file).is_ok_and(|now| version(&now) == version(before))
}
