//! Finding the members of an archive, and reading them.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, anyhow, bail};
use jiff::SignedDuration;
use twinefish::archive::{
    Attributes, ENTERING, Entry, MAX_PATH_LEN, Member, MemberKind, Packer, TOP, without_holes,
};
use walkdir::{DirEntry, WalkDir};

use crate::files::input::walk::has_own_name;
use crate::files::input::{Excluded, SecretsInUse};
use crate::files::output::commit::CHANGED;
use crate::report::{Failure, Tally, progress, ui};
use crate::sys::{self, Acl, FileId, Stat};

/// What stays out of the archive.
pub struct Omitted<'a> {
    pub excluded: &'a Excluded,
    pub in_use: &'a SecretsInUse,
    /// The output, and the file that it will replace.
    pub outputs: Vec<FileId>,
    /// Fails for a file that must not go in as it is.
    pub check: &'a dyn Fn(&Stat) -> Result<()>,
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

struct Walk<'a, W> {
    packer: &'a mut Packer<W>,
    omitted: &'a Omitted<'a>,
    on_change: OnChange,
    tally: &'a Tally,
    /// The files that have more names than have been met: the first of those, and how many more.
    linked: HashMap<FileId, (Vec<u8>, u64)>,
    /// The members that are in no folder.
    top_names: HashSet<Vec<u8>>,
}

/// Adds each of `roots` under its last name, as `cp -r` would copy it.
pub fn add_all<W: Write>(
    roots: &[PathBuf],
    packer: &mut Packer<W>,
    omitted: &Omitted,
    on_change: OnChange,
    tally: &Tally,
) -> Result<()> {
    let (linked, top_names) = Default::default();
    let mut walk = Walk { packer, omitted, on_change, tally, linked, top_names };
    roots.iter().try_for_each(|root| walk.add_tree(root))
}

/// The name that `root` has in an archive. `.` and `folder/.` have none, so their contents are at the top.
fn top_name(root: &Path) -> Vec<u8> {
    root.file_name().filter(|_| has_own_name(root)).unwrap_or_default().as_encoded_bytes().into()
}

fn is_private(folder: &Path) -> bool {
    cfg!(unix) && Stat::of_path(folder).is_ok_and(|stat| stat.mode & ENTERING != ENTERING)
}

impl<W: Write> Walk<'_, W> {
    fn add_tree(&mut self, root: &Path) -> Result<()> {
        let excluded = self.omitted.excluded;
        if !root.is_dir() && excluded.matches_named_file(root) {
            return Ok(());
        }
        let is_included = |found: &DirEntry| {
            let relative = found.path().strip_prefix(root).unwrap_or(found.path());
            found.depth() == 0 || !excluded.matches(relative, found.file_type().is_dir())
        };
        let by_name = |a: &DirEntry, b: &DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
        // The path in the archive, and the length of each folder's that it starts with.
        let (mut path, mut folder_lens) = (top_name(root), Vec::new());
        let mut walk = WalkDir::new(root).sort_by(by_name).into_iter().filter_entry(is_included);
        while let Some(found) = walk.next() {
            let Some(found) = self.listed(found)? else { continue };
            if found.depth() > 0 {
                folder_lens.resize(found.depth(), path.len());
                path.truncate(folder_lens[found.depth() - 1]);
                path.extend((!path.is_empty()).then_some(b'/'));
                path.extend(found.file_name().as_encoded_bytes());
            }
            // The walk goes by the listing, and would follow a link that has taken a folder's place.
            if found.depth() > 0 && found.file_type().is_dir() && found.path().is_symlink() {
                walk.skip_current_dir();
            }
            if !path.is_empty() {
                self.add(&found, &path)?;
            } else if is_private(root) && !self.top_names.contains(TOP) {
                // Its members' modes may count on that, and a new destination takes it from here.
                self.add(&found, TOP)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, found: &DirEntry, path: &[u8]) -> Result<()> {
        let name = || ui::escape(found.path());
        let Some(Opened { stat, file, target }) = self.unless_gone(open(found), found.path())?
        else {
            return Ok(());
        };
        let kind = match stat.kind {
            _ if self.omitted.outputs.contains(&stat.id) => return Ok(()),
            sys::Kind::Regular if self.omitted.in_use.came_from(&stat) => {
                ui::warn(format_args!("{}: skipped, as it holds a secret in use", name()));
                return Ok(());
            }
            sys::Kind::Regular if file.is_some() => MemberKind::File,
            sys::Kind::Directory => MemberKind::Directory,
            sys::Kind::Link => MemberKind::Symlink,
            sys::Kind::Regular => return self.note(Changed::Written, found.path()),
            _ => {
                ui::warn(format_args!("{}: skipped, as it is a device, FIFO or socket", name()));
                return Ok(());
            }
        };
        (self.omitted.check)(&stat).with_context(name)?;
        if path.len().max(target.len()) > MAX_PATH_LEN {
            bail!("{}: its name is longer than 4,096 bytes", name());
        }
        if !path.contains(&b'/') && !self.top_names.insert(path.into()) {
            let failure = Failure::usage("another input has this name in the archive");
            return Err(failure.hint("pack a folder that holds both")).context(name());
        }
        let entry = match self.first_name(&stat, path) {
            Some(target) => Entry { kind: MemberKind::Hardlink, len: 0, path: path.into(), target },
            None => {
                let len = if kind == MemberKind::File { stat.len } else { 0 };
                Entry { kind, len, path: path.into(), target }
            }
        };
        let attributes = attributes(&stat, file.as_ref(), found.path());
        let (len, file) = (entry.len, file.filter(|_| entry.kind == MemberKind::File));
        let mut has_shrunk = false;
        self.packer.add(Member { entry, attributes }, &without_holes(len), |_, room| {
            let read = file.as_ref().map_or(Ok(0), |file| read_up_to(file, room));
            let len = read.context("cannot read").with_context(name)?;
            // Its header has the length already, so zeros make up for a file that shrank.
            has_shrunk |= len < room.len();
            room[len..].fill(0);
            progress::advance(room.len());
            anyhow::Ok(())
        })?;
        if has_shrunk || file.is_some_and(|file| has_changed(&file, &stat)) {
            return self.note(Changed::Written, found.path());
        }
        self.tally.count_done(name(), len);
        Ok(())
    }

    fn listed(&self, found: walkdir::Result<DirEntry>) -> Result<Option<DirEntry>> {
        let error = match found {
            Ok(found) => return Ok(Some(found)),
            Err(error) => error,
        };
        let path = error.path().unwrap_or(Path::new(".")).to_owned();
        let cause = error.into_io_error().ok_or_else(|| anyhow!("a loop of links"))?;
        self.unless_gone(Err(cause), &path)
    }

    /// A file that was deleted after its folder was listed has changed, and is not unreadable.
    fn unless_gone<T>(&self, result: io::Result<T>, path: &Path) -> Result<Option<T>> {
        if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            return self.note(Changed::Removed, path).map(|()| None);
        }
        result.map(Some).context("cannot read").with_context(|| ui::escape(path))
    }

    fn note(&self, change: Changed, path: &Path) -> Result<()> {
        let error = anyhow::Error::new(change).context(ui::escape(path));
        if self.on_change == OnChange::Stop {
            return Err(error);
        }
        self.tally.report(&error);
        Ok(())
    }

    /// The path under which this file is in the archive already, if it is.
    fn first_name(&mut self, stat: &Stat, path: &[u8]) -> Option<Vec<u8>> {
        if stat.links < 2 || stat.kind == sys::Kind::Directory {
            return None;
        }
        let Some((first, unmet)) = self.linked.remove(&stat.id) else {
            self.linked.insert(stat.id, (path.into(), stat.links - 1));
            return None;
        };
        if unmet > 1 {
            self.linked.insert(stat.id, (first.clone(), unmet - 1));
        }
        Some(first)
    }
}

struct Opened {
    stat: Stat,
    /// If it is a regular file.
    file: Option<File>,
    /// If it is a symbolic link.
    target: Vec<u8>,
}

fn open(found: &DirEntry) -> io::Result<Opened> {
    let path = found.path();
    // A link that the user names is followed, as an archive of the link alone would be no backup.
    let is_named = found.depth() == 0;
    if found.file_type().is_file() || (is_named && path.is_file()) {
        match sys::open_regular(path, is_named) {
            // It has become a link since it was listed, and goes in as one.
            Err(_) if !is_named && path.is_symlink() => {}
            opened => {
                let file = opened?;
                return Ok(Opened {
                    stat: Stat::of_file(&file)?,
                    file: Some(file),
                    target: Vec::new(),
                });
            }
        }
    }
    let stat = if is_named { Stat::of_path(path)? } else { Stat::of_name(path)? };
    let target = if stat.kind == sys::Kind::Link { fs::read_link(path)? } else { PathBuf::new() };
    Ok(Opened { stat, file: None, target: target.into_os_string().into_encoded_bytes() })
}

fn attributes(stat: &Stat, file: Option<&File>, path: &Path) -> Attributes {
    let time = stat.modified.unwrap_or(UNIX_EPOCH);
    let modified = SignedDuration::system_until(UNIX_EPOCH, time).unwrap_or_default();
    // Windows has no modes, and a folder that cannot be entered would be of no use elsewhere.
    let search = if cfg!(windows) && stat.kind == sys::Kind::Directory { 0o100 } else { 0 };
    let acl = match file {
        Some(file) => Acl::of_file(file),
        // The final dot follows a link that the user has named.
        None => {
            (stat.kind == sys::Kind::Directory).then(|| Acl::of_name(&path.join("."))).flatten()
        }
    };
    let mode = acl.map_or(stat.mode, |acl| acl.as_mode(stat.mode));
    Attributes { mode: mode | search, owner: stat.owner, modified }
}

/// Fills `room`, unless the file ends first. Returns how much it has filled.
fn read_up_to(mut file: &File, room: &mut [u8]) -> io::Result<usize> {
    let mut len = 0;
    while len < room.len() {
        match file.read(&mut room[len..]) {
            Ok(0) => break,
            Ok(more) => len += more,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(len)
}

fn has_changed(file: &File, before: &Stat) -> bool {
    let state = |stat: &Stat| (stat.len, stat.modified, stat.changed);
    !Stat::of_file(file).is_ok_and(|now| state(&now) == state(before))
}
