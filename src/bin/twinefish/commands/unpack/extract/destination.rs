//! Giving members their places, so that nothing is written outside and nothing is lost.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;
use std::{iter, mem};

use anyhow::{Context, Result, anyhow, bail};
use twinefish::Options;
use twinefish::archive::{Attributes, ENTERING, Entry, MemberKind, is_under};

use super::small_files::{FinishedFile, SmallFile, SmallFiles};
use super::staged::{self, Staged};
use super::tree::{MAX_TRAIL_LEN, Tree};
use crate::commands::unpack::source::name_of;
use crate::commands::unpack::system::{self, Directory, Kept};
use crate::report::{Failure, Tally, ui};
use crate::sys::{self, Stat};

/// How many replacements share a sync.
const MAX_REPLACEMENTS: usize = 256;

/// For the small files that are on their way, and the file system's own needs.
const ROOM_TO_SPARE: u64 = 8 << 20;

/// The memory for directories that are waiting for their attributes.
const MAX_UNFINISHED_LEN: usize = 12 << 20;

/// What may be replaced.
pub struct Policy<'a> {
    pub force: bool,
    /// The archive and the secrets' files, which not even `force` replaces.
    pub is_in_use: &'a dyn Fn(&Path, &Stat) -> bool,
    /// Whether a folder that the archive does not describe is made private, as it may have been.
    pub hides_unknown_folders: bool,
}

pub struct Destination<'a> {
    tree: Tree,
    policy: Policy<'a>,
    tally: &'a Tally,
    small_files: SmallFiles,
    /// What will take the place of something else, once it is safely on disk.
    replacements: Vec<(MemberKind, Vec<u8>, Staged)>,
    max_replacements: usize,
    /// A directory gets its attributes last: filling it changes its time, and needs permission.
    unfinished: BTreeMap<Vec<u8>, Attributes>,
    unfinished_len: usize,
    sets_owners: bool,
    has_lost_an_attribute: Cell<bool>,
}

impl<'a> Destination<'a> {
    pub fn create(
        path: &Path,
        policy: Policy<'a>,
        options: &Options,
        tally: &'a Tally,
    ) -> Result<Self> {
        // Half are for small files, and half for replacements, which hold two each.
        let descriptors = sys::max_open_files().saturating_sub(MAX_TRAIL_LEN + 16) / 2;
        let sets_owners = system::can_set_owners();
        Ok(Self {
            tree: Tree::create(path, policy.hides_unknown_folders)
                .with_context(|| ui::escape(path))?,
            policy,
            tally,
            small_files: SmallFiles::new(options, descriptors, sets_owners),
            replacements: Vec::new(),
            max_replacements: MAX_REPLACEMENTS.min(descriptors / 2),
            unfinished: BTreeMap::new(),
            unfinished_len: 0,
            sets_owners,
            has_lost_an_attribute: Cell::new(false),
        })
    }

    /// Sees to it that `entry` has a name of its own here, and room.
    pub fn prepare_for(&mut self, entry: &Entry) -> Result<()> {
        // Until they have their names, replacements take room beside what they replace.
        let needed = entry.len.saturating_mul(2).saturating_add(ROOM_TO_SPARE);
        if self
            .replacements
            .last()
            .and_then(|(.., last)| last.free_space())
            .is_some_and(|free| free < needed)
        {
            self.replace_all();
        }
        self.tree.claim(entry.kind, &entry.path)
    }

    /// The directory that `path` is in, if nothing is at `path`.
    pub fn vacancy(&mut self, path: &[u8]) -> Option<Arc<Directory>> {
        let (directory, name) = self.place(path).ok()?;
        let is_vacant = directory.kind_of(name).is_err_and(|e| e.kind() == ErrorKind::NotFound);
        is_vacant.then_some(directory)
    }

    /// Fills a [`vacancy`](Self::vacancy), and reports later how that went.
    pub fn add_small_file(&mut self, file: SmallFile) {
        let done = self.small_files.add(file);
        self.report_small_files(done);
    }

    /// An empty file that [`name_file`](Self::name_file) will put at `path`.
    pub fn stage_file(&mut self, path: &[u8], attributes: Attributes) -> Result<Staged> {
        let (directory, name) = self.place(path)?;
        // Naming checks again. This saves writing a file in vain.
        if directory.kind_of(name).is_ok() {
            self.check_replaceable(MemberKind::File, path)?;
        }
        Staged::file(directory, attributes).context("cannot create")
    }

    pub fn name_file(&mut self, path: &[u8], mut file: Staged) -> Result<()> {
        self.note_lost(file.seal(self.sets_owners).context("cannot write")?);
        let named = file.name(self.tree.place(path)?.1);
        self.note_or_replace(named, MemberKind::File, path, || Ok(file))
    }

    pub fn symlink(&mut self, path: &[u8], target: &[u8], attributes: &Attributes) -> Result<()> {
        let (directory, name) = self.place(path)?;
        let (sets_owners, Attributes { owner, modified, .. }) = (self.sets_owners, *attributes);
        let create = |name: &[u8]| {
            directory.symlink(target, name)?;
            // Not every file system keeps these for a link, and little depends on them.
            let _ = sets_owners.then(|| directory.set_link_owner(name, owner));
            let _ = directory.set_link_time(name, modified);
            Ok(())
        };
        let stage = || Staged::link(Arc::clone(&directory), create);
        self.note_or_replace(create(name), MemberKind::Symlink, path, stage)
    }

    /// Whether this run has put a file or a symbolic link at `path`.
    pub fn has_made(&mut self, path: &[u8]) -> bool {
        self.settle(path);
        [MemberKind::File, MemberKind::Symlink].iter().any(|&kind| self.tree.has_made(kind, path))
    }

    /// Links `path` to a `target` that this run [`has_made`](Self::has_made).
    pub fn hard_link(&mut self, path: &[u8], target: &[u8]) -> Result<()> {
        let (from, old) = self.tree.place(target)?;
        let (directory, name) = self.place(path)?;
        let create = |name: &[u8]| directory.hard_link((&from, old), name);
        let stage = || {
            // The old file goes for this one, which may not have been synced.
            from.open_file(old).map_or(Ok(()), |file| file.sync_all())?;
            Staged::link(Arc::clone(&directory), create)
        };
        self.note_or_replace(create(name), MemberKind::File, path, stage)
    }

    /// The folder that is being filled is the user's, unless this run has made it.
    pub fn root(&mut self, attributes: &Attributes) -> Result<()> {
        let Some(root) = self.tree.new_root() else { return Ok(()) };
        let narrowed = narrowed(&root.stat()?, attributes);
        narrowed.map_or(Ok(()), |mode| root.set_mode(mode)).context("cannot set its mode")
    }

    pub fn has_made_directory(&self, path: &[u8]) -> bool {
        self.tree.has_made(MemberKind::Directory, path)
    }

    /// A folder that was not asked for itself. If it is there, it is changed no more than it must be.
    pub fn directory_on_the_way(&mut self, path: &[u8], attributes: Attributes) -> Result<()> {
        let (parent, name) = self.place(path)?;
        match parent.kind_of(name) {
            Ok(sys::Kind::Directory) if !self.has_made_directory(path) => {
                self.guard_existing(path, &attributes)
            }
            Ok(sys::Kind::Directory) | Err(_) => self.directory(path, attributes),
            // The members below it will be refused.
            Ok(_) => Ok(()),
        }
    }

    /// Sees to it that no member goes into an existing folder that lets more users in than the
    /// archive's does, as the member's own mode may count on that.
    fn guard_existing(&mut self, path: &[u8], attributes: &Attributes) -> Result<()> {
        let (parent, name) = self.tree.place(path)?;
        // One that cannot be opened takes no member either.
        let Ok(directory) = parent.child(name) else { return Ok(()) };
        if let Some(mode) = narrowed(&directory.stat()?, attributes)
            && !(self.policy.force && directory.set_mode(mode).is_ok())
        {
            self.tree.close(path);
        }
        Ok(())
    }

    pub fn directory(&mut self, path: &[u8], attributes: Attributes) -> Result<()> {
        self.settle(path);
        let (parent, name) = self.place(path)?;
        match parent.kind_of(name) {
            Ok(sys::Kind::Directory) if self.has_made_directory(path) => {}
            Ok(sys::Kind::Directory) => {
                self.guard_existing(path, &attributes)?;
                // One that was there before keeps its attributes, unless it may be replaced.
                if !self.policy.force {
                    return Ok(());
                }
            }
            existing => {
                if existing.is_ok() {
                    self.check_replaceable(MemberKind::Directory, path)?;
                    parent.remove_file(name).context("cannot replace")?;
                }
                parent.make_directory(name, true).context("cannot create")?;
            }
        }
        self.unfinished.insert(path.into(), attributes);
        self.unfinished_len += memory_for(path);
        if self.unfinished_len > MAX_UNFINISHED_LEN {
            self.finish_all_but_the_way_to(path);
        }
        Ok(())
    }

    pub fn finish(mut self) {
        self.finish_all_but_the_way_to(b"");
    }

    /// Where `path` is, once no small file is on its way there.
    fn place<'p>(&mut self, path: &'p [u8]) -> Result<(Arc<Directory>, &'p [u8])> {
        if self.small_files.holds(path) {
            self.wait_for_small_files();
        }
        self.tree.place(path)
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
        self.check_replaceable(kind, path)?;
        self.replacements.push((kind, path.into(), stage().context("cannot replace")?));
        if self.replacements.len() >= self.max_replacements {
            self.replace_all();
        }
        Ok(())
    }

    /// Whether a new thing of this `kind` may take the place of what is at `path`.
    fn check_replaceable(&mut self, kind: MemberKind, path: &[u8]) -> Result<()> {
        let (directory, name) = self.tree.place(path)?;
        let is_in_use = || {
            let path = directory.path().join(sys::os_name(name));
            let opened = directory.open_file(name).and_then(|file| Stat::of_file(&file));
            let stat = opened.or_else(|_| Stat::of_name(&path));
            stat.is_ok_and(|stat| (self.policy.is_in_use)(&path, &stat))
        };
        // `tar -r` adds a file's newer version after the older.
        let is_newer_version =
            kind == MemberKind::File && self.tree.has_made(MemberKind::File, path);
        bail!(match directory.kind_of(name).context("cannot replace")? {
            sys::Kind::Directory => Failure::refusal("is a directory"),
            sys::Kind::Link if is_in_use() => {
                Failure::refusal("is a link on the way to a passphrase or key file in use")
            }
            sys::Kind::Regular if is_in_use() => {
                Failure::refusal("is the archive, or a passphrase or key file in use")
            }
            _ if self.policy.force || is_newer_version => return Ok(()),
            _ => Failure::refusal("already exists")
                .hint("--force replaces it, and -C names another folder"),
        })
    }

    /// Sees to it that nothing is still on its way to `path`.
    fn settle(&mut self, path: &[u8]) {
        if self.small_files.holds(path) {
            self.wait_for_small_files();
        }
        if self.replacements.iter().any(|(_, waiting, _)| waiting == path) {
            self.replace_all();
        }
    }

    fn replace_all(&mut self) {
        let mut replacements = mem::take(&mut self.replacements);
        let synced = staged::sync(replacements.iter().map(|(.., staged)| staged));
        for (kind, path, staged) in &mut replacements {
            let mut replace = || {
                synced.as_ref().map_err(|error| anyhow!("cannot sync: {error}"))?;
                staged.replace(self.tree.place(path)?.1).context("cannot replace")?;
                self.tree.note(*kind, path)
            };
            self.tally.or_report(replace().with_context(|| name_of(path)));
        }
        let synced = synced.map_or(Ok(()), |()| staged::sync(replacements.iter().map(|r| &r.2)));
        self.tally.or_report(synced.context("cannot sync the new files"));
    }

    fn finish_all_but_the_way_to(&mut self, current: &[u8]) {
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
        let (parent, name) = self.tree.place(path)?;
        let directory = parent.child(name).context("cannot open")?;
        let kept = directory.set_attributes(attributes, self.sets_owners);
        kept.map(|kept| self.note_lost(kept)).context("cannot set its mode")
    }

    /// In a container or on FAT, not even root can set them all. The content matters more.
    fn note_lost(&self, Kept { owner, time }: Kept) {
        let (what, error, hint) = match (owner, time) {
            (Err(error), _) => ("owners", error, "that keeps owners, or as an ordinary user"),
            (_, Err(error)) => ("times", error, "that you have mounted yourself"),
            _ => return,
        };
        if !self.has_lost_an_attribute.replace(true) {
            let cause = format!("the files are written, but not all have their {what}: {error}");
            let hint = format!("unpack to a file system {hint}");
            self.tally.report(&Failure::refusal(cause).hint(hint).into());
        }
    }
}

/// The mode with which an `existing` folder lets in nobody whom the archive's keeps out. `None`
/// if it has such a mode.
fn narrowed(existing: &Stat, archived: &Attributes) -> Option<u32> {
    let has_group = existing.owner.1 == archived.owner.1;
    let mode = if has_group { archived.mode } else { sys::mode_for_another_group(archived.mode) };
    let intruders = existing.mode & !mode & ENTERING;
    (intruders != 0).then_some(existing.mode & !(intruders * 0o7))
}

/// About the memory that an unfinished directory takes.
fn memory_for(path: &[u8]) -> usize {
    path.len() + 128
}
