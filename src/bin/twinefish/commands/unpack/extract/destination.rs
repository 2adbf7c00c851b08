//! Giving members their places, so that nothing is written outside and nothing is lost.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::{iter, mem};

use anyhow::{Context, Result, bail};
use twinefish::Options;
use twinefish::archive::{Attributes, ENTERING, Entry, LOOKING_IN, MemberKind, is_under};

use super::restore::{self, Kept};
use super::small_files::{FinishedFile, SmallFile, SmallFiles};
use super::tree::Tree;
use crate::commands::unpack::source::name_of;
use crate::files::output::{FileTarget, Guard, Overwrite, Staged, commit};
use crate::files::{Folder, Location};
use crate::report::{Failure, Tally, ui};
use crate::sys::{self, Stat};

/// How many replacements share a sync.
const MAX_REPLACEMENTS: usize = 256;

/// For the small files that are on their way, and the file system's own needs.
const ROOM_TO_SPARE: u64 = 8 << 20;

/// The memory for directories that are waiting for their attributes.
const MAX_UNFINISHED_LEN: usize = 12 << 20;

/// A new directory is private until it is finished. The sticky bit, which means nothing on a
/// private one, marks it as such, so that a later run finishes what an interrupted one has left.
const UNFINISHED_MODE: u32 = 0o1700;

/// What may be replaced.
pub struct Policy {
    pub force: bool,
    /// Keeps the archive and the secrets' files, even from `force`.
    pub guard: Guard,
    /// Whether a folder that the archive does not describe is made private, as it may have been.
    pub hides_unknown_folders: bool,
}

pub struct Destination<'a> {
    tree: Tree,
    policy: Policy,
    tally: &'a Tally,
    small_files: SmallFiles,
    /// What will take the place of something else, once it is safely on disk.
    replacements: Vec<Staged>,
    /// The member that each of those is.
    replaced: Vec<(MemberKind, Vec<u8>)>,
    max_replacements: usize,
    /// A directory gets its attributes last: filling it changes its time, and needs permission.
    unfinished: BTreeMap<Vec<u8>, Attributes>,
    unfinished_len: usize,
    has_lost_an_attribute: Cell<bool>,
}

impl<'a> Destination<'a> {
    pub fn create(
        path: &Path,
        policy: Policy,
        options: &Options,
        tally: &'a Tally,
    ) -> Result<Self> {
        // A replacement holds two descriptors, and the small files need a few.
        let descriptors = sys::max_open_files().saturating_sub(Folder::max_idle_handles() + 24);
        Ok(Self {
            tree: Tree::create(path, policy.hides_unknown_folders)
                .with_context(|| ui::escape(path))?,
            policy,
            tally,
            small_files: SmallFiles::new(options),
            replacements: Vec::new(),
            replaced: Vec::new(),
            max_replacements: MAX_REPLACEMENTS.min(descriptors / 2),
            unfinished: BTreeMap::new(),
            unfinished_len: 0,
            has_lost_an_attribute: Cell::new(false),
        })
    }

    /// Sees to it that `entry` has a name of its own here, and room.
    pub fn prepare_for(&mut self, entry: &Entry) -> Result<()> {
        // Until they have their names, replacements take room beside what they replace.
        let needed = entry.len.saturating_mul(2).saturating_add(ROOM_TO_SPARE);
        let free = self.replacements.last().and_then(|last| last.directory.free_space());
        if free.is_some_and(|free| free < needed) {
            self.replace_all();
        }
        self.tree.claim(entry.kind, &entry.path)
    }

    /// Where `path` is, if nothing is there.
    pub fn location_if_absent(&mut self, path: &[u8]) -> Option<Location> {
        let is_absent = |at: &Location| at.stat().is_err_and(|e| e.kind() == ErrorKind::NotFound);
        self.place(path).ok().filter(is_absent)
    }

    /// Takes a file whose location is absent, and reports later how that went.
    pub fn add_small_file(&mut self, file: SmallFile) {
        let done = self.small_files.add(file);
        self.report_small_files(done);
    }

    /// An empty file that [`name_file`](Self::name_file) will put at `path`, and its handle.
    pub fn stage_file(&mut self, path: &[u8]) -> Result<(Staged, File)> {
        let location = self.place(path)?;
        // Naming checks again. This saves writing a file in vain.
        if location.stat().is_ok() {
            self.check_replaceable(path)?;
        }
        Staged::create(self.target(location)).context("cannot create")
    }

    pub fn name_file(
        &mut self,
        path: &[u8],
        (mut staged, file): (Staged, File),
        attributes: &Attributes,
    ) -> Result<()> {
        self.note_lost(restore::finish(file, attributes).context("cannot write")?);
        self.note_or_replace(staged.name(), MemberKind::File, path, || Ok(staged))
    }

    pub fn symlink(&mut self, path: &[u8], target: &[u8], attributes: &Attributes) -> Result<()> {
        let location = self.place(path)?;
        let directory = location.folder.open()?;
        let kept = Cell::new(None);
        let create = |name: &OsStr| {
            directory.symlink(&sys::os_name(target), name)?;
            kept.set(Some(restore::finish_link(&directory, name, attributes)));
            Ok(())
        };
        let (created, target) = (create(&location.name), self.target(location));
        self.note_or_replace(created, MemberKind::Symlink, path, || {
            Staged::link(target, None, create)
        })?;
        kept.take().into_iter().for_each(|kept| self.note_lost(kept));
        Ok(())
    }

    /// Whether this run has put a file or a symbolic link at `path`.
    pub fn has_made(&mut self, path: &[u8]) -> bool {
        self.settle(path);
        self.tree.has_made_file_or_link(path)
    }

    /// Links `path` to a `target` that this run [`has_made`](Self::has_made).
    pub fn hard_link(&mut self, path: &[u8], target: &[u8]) -> Result<()> {
        // An archive that was given a name twice has it the second time as a link to itself.
        if path == target {
            return Ok(());
        }
        let (old, location) = (self.tree.place(target)?, self.place(path)?);
        let (from, directory) = (old.folder.open()?, location.folder.open()?);
        let create = |name: &OsStr| directory.hard_link((&from, &old.name), name);
        let (created, target) = (create(&location.name), self.target(location));
        // The old file goes for this one, which may not have been synced.
        let stage = || Staged::link(target, from.open_to_sync(&old.name).ok(), create);
        self.note_or_replace(created, MemberKind::File, path, stage)
    }

    /// The folder that is being filled is the user's, unless this run has made it.
    pub fn root(&mut self, attributes: &Attributes) -> Result<()> {
        let Some(root) = self.tree.new_root() else { return Ok(()) };
        narrow(root, attributes, LOOKING_IN, true).map(drop).context("cannot set its permissions")
    }

    pub fn has_made_directory(&self, path: &[u8]) -> bool {
        self.tree.has_made(MemberKind::Directory, path)
    }

    /// A folder that was not asked for itself. If it is there, it is changed no more than it must be.
    pub fn directory_on_the_way(&mut self, path: &[u8], attributes: Attributes) -> Result<()> {
        let location = self.place(path)?;
        match location.stat() {
            // The members below it will be refused.
            Ok(stat) if stat.kind != sys::FileKind::Directory => Ok(()),
            Ok(stat) if !self.is_ours(path, &stat) => {
                self.guard_existing(path, &attributes)?;
                if let Some(before) = self.policy.force.then(|| make_writable(&location)).flatten()
                {
                    self.finish_later(
                        path,
                        Attributes { mode: before.mode, owner: before.owner, ..attributes },
                    );
                }
                Ok(())
            }
            _ => self.directory(path, attributes),
        }
    }

    /// Whether the directory at `path` was made by this run, or left unfinished by an earlier one.
    fn is_ours(&self, path: &[u8], directory: &Stat) -> bool {
        // It may have inherited the set-group-ID bit.
        self.has_made_directory(path) || directory.mode & 0o1777 == UNFINISHED_MODE
    }

    /// Sees to it that no member goes into an existing folder that lets more users in than the
    /// archive's does, as the member's own mode may count on that.
    fn guard_existing(&mut self, path: &[u8], attributes: &Attributes) -> Result<()> {
        let folder = self.tree.place(path)?.as_folder();
        // One that cannot be opened takes no member either.
        if folder.open().is_ok()
            && !narrow(&folder, attributes, ENTERING, self.policy.force).unwrap_or(false)
        {
            self.tree.close(path);
        }
        Ok(())
    }

    pub fn directory(&mut self, path: &[u8], attributes: Attributes) -> Result<()> {
        self.settle(path);
        let location = self.place(path)?;
        match location.stat() {
            Ok(stat @ Stat { kind: sys::FileKind::Directory, .. }) if self.is_ours(path, &stat) => {
            }
            Ok(Stat { kind: sys::FileKind::Directory, .. }) => {
                self.guard_existing(path, &attributes)?;
                // One that was there before keeps its attributes, unless it may be replaced.
                if !self.policy.force {
                    return Ok(());
                }
                make_writable(&location);
            }
            existing => {
                if existing.is_ok() {
                    self.check_replaceable(path)?;
                    location
                        .folder
                        .open()?
                        .remove_file(&location.name)
                        .context("cannot replace")?;
                }
                make_unfinished(&location).context("cannot create")?;
            }
        }
        self.finish_later(path, attributes);
        Ok(())
    }

    fn finish_later(&mut self, path: &[u8], attributes: Attributes) {
        self.unfinished.insert(path.into(), attributes);
        self.unfinished_len += memory_for(path);
        if self.unfinished_len > MAX_UNFINISHED_LEN {
            self.finish_directories_except_ancestors_of(path);
        }
    }

    pub fn finish(mut self) {
        self.finish_directories_except_ancestors_of(b"");
    }

    /// Where `path` is, once no small file is on its way there.
    fn place(&mut self, path: &[u8]) -> Result<Location> {
        if self.small_files.holds(path) {
            self.wait_for_small_files();
        }
        self.tree.place(path)
    }

    /// For something that has passed, or will have to pass, `check_replaceable`.
    fn target(&self, location: Location) -> FileTarget {
        FileTarget { location, overwrite: Overwrite::Forced, guard: self.policy.guard.clone() }
    }

    fn wait_for_small_files(&mut self) {
        let done = self.small_files.take_all();
        self.report_small_files(done);
    }

    fn report_small_files(&mut self, done: Vec<FinishedFile>) {
        for (SmallFile { path, content, .. }, written) in done {
            let written = written.map(|attributes| self.note_lost(attributes));
            match written
                .context("cannot write")
                .and_then(|()| self.tree.note(MemberKind::File, &path))
            {
                Ok(()) => self.tally.count_done(name_of(&path), content.len() as u64),
                Err(error) => self.tally.report(&error.context(name_of(&path))),
            }
        }
    }

    fn note_or_replace(
        &mut self,
        created: io::Result<()>,
        kind: MemberKind,
        path: &[u8],
        stage: impl FnOnce() -> io::Result<Staged>,
    ) -> Result<()> {
        if !created.as_ref().is_err_and(|error| error.kind() == ErrorKind::AlreadyExists) {
            created.context("cannot create")?;
            return self.tree.note(kind, path);
        }
        self.check_replaceable(path)?;
        self.replacements.push(stage().context("cannot replace")?);
        self.replaced.push((kind, path.into()));
        if self.replacements.len() >= self.max_replacements {
            self.replace_all();
        }
        Ok(())
    }

    /// Whether a member may take the place of what is at `path`.
    fn check_replaceable(&mut self, path: &[u8]) -> Result<()> {
        let location = self.tree.place(path)?;
        let old = location.stat().context("cannot replace")?;
        self.policy.guard.check(Some(&location), &old)?;
        // `tar -r` adds a newer version after the older.
        let is_newer_version = self.tree.has_made_file_or_link(path);
        bail!(match old.kind {
            sys::FileKind::Directory => Failure::refusal("is a folder"),
            sys::FileKind::Stream | sys::FileKind::BlockDevice =>
                Failure::refusal("is not a regular file"),
            _ if self.policy.force || is_newer_version => return Ok(()),
            _ => Failure::refusal("already exists")
                .hint("add --force to replace it, or choose another folder with -C"),
        })
    }

    /// Sees to it that nothing is still on its way to `path`.
    fn settle(&mut self, path: &[u8]) {
        if self.small_files.holds(path) {
            self.wait_for_small_files();
        }
        if self.replaced.iter().any(|(_, waiting)| waiting == path) {
            self.replace_all();
        }
    }

    fn replace_all(&mut self) {
        let outcomes = commit::together(&mut mem::take(&mut self.replacements));
        for ((kind, path), outcome) in mem::take(&mut self.replaced).into_iter().zip(outcomes) {
            self.tally.or_report(outcome.and_then(|()| self.tree.note(kind, &path)));
        }
    }

    fn finish_directories_except_ancestors_of(&mut self, current: &[u8]) {
        self.wait_for_small_files();
        self.replace_all();
        let is_left = |path: &Vec<u8>, _: &mut _| path != current && !is_under(current, path);
        let mut left: Vec<_> = self.unfinished.extract_if(.., is_left).collect();
        // Children first, as a parent's mode may close the way to them.
        for (path, attributes) in iter::from_fn(|| left.pop()) {
            let finished = self.finish_directory(&path, &attributes);
            self.tally.or_report(finished.with_context(|| name_of(&path)));
        }
        self.unfinished_len = self.unfinished.keys().map(|path| memory_for(path)).sum();
    }

    fn finish_directory(&mut self, path: &[u8], attributes: &Attributes) -> Result<()> {
        let directory = self.tree.place(path)?.as_folder().open().and_then(|it| it.as_file());
        let kept = restore::finish(directory.context("cannot open")?, attributes);
        kept.map(|kept| self.note_lost(kept)).context("cannot set its permissions")
    }

    /// In a container or on FAT, not even root can set them all. The content matters more.
    fn note_lost(&self, Kept { owner, time }: Kept) {
        let (what, error, hint) = match (owner, time) {
            (Err(error), _) => ("owners", error, "that keeps owners, or as an ordinary user"),
            (_, Err(error)) => ("times", error, "that you have mounted yourself"),
            _ => return,
        };
        if !self.has_lost_an_attribute.replace(true) {
            let cause = format!(
                "the files were extracted, but some of their {what} could not be set: {error}"
            );
            let hint = format!("unpack to a file system {hint}");
            self.tally.report(&Failure::refusal(cause).hint(hint).into());
        }
    }
}

fn make_unfinished(location: &Location) -> io::Result<()> {
    location.make_directory(UNFINISHED_MODE)?;
    // Only Linux sets the sticky bit in making a directory.
    if cfg!(all(unix, not(target_os = "linux"))) {
        sys::set_mode(&location.as_folder().open()?.as_file()?, UNFINISHED_MODE)?;
    }
    Ok(())
}

/// Lets the owner of a read-only directory fill it. Returns how it was, if that has changed it.
/// If not, each member that cannot be written says why.
fn make_writable(location: &Location) -> Option<Stat> {
    let directory = location.as_folder().open().ok()?;
    directory.check_writable().err()?;
    let before = directory.stat().ok()?;
    sys::set_mode(&directory.as_file().ok()?, before.mode | 0o200).ok()?;
    directory.check_writable().ok().map(|()| before)
}

/// Whether an existing `folder` has none of these `bits` that the archive's lacks, once its mode has been
/// narrowed if it `may_change`.
fn narrow(folder: &Folder, archived: &Attributes, bits: u32, may_change: bool) -> io::Result<bool> {
    let directory = folder.open()?;
    let intruders = |Stat { mode, owner, .. }| {
        let has_group = owner.1 == archived.owner.1;
        let allowed =
            if has_group { archived.mode } else { sys::mode_for_another_group(archived.mode) };
        mode & !allowed & bits
    };
    let before = directory.stat()?;
    if intruders(before) == 0 || !may_change {
        return Ok(intruders(before) == 0);
    }
    // Whoever may not enter gets no right at all.
    let lost = intruders(before) | ((intruders(before) & ENTERING) * 0o7);
    sys::set_mode(&directory.as_file()?, before.mode & !lost)?;
    Ok(intruders(directory.stat()?) == 0)
}

/// About the memory that an unfinished directory takes.
fn memory_for(path: &[u8]) -> usize {
    path.len() + 128
}
