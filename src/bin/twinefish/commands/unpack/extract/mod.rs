//! Writing an archive's members into a folder.
//!
//! An error in reading the archive ends the work. One in writing a member is reported under that
//! member's name, and the work goes on.

mod destination;
mod restore;
mod small_files;
mod tree;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::mem;
use std::ops::ControlFlow;

use anyhow::{Context, Result, bail};
use twinefish::archive::{Attributes, Entry, Member, MemberKind, Members, TOP};

pub use destination::{Destination, Policy};

use super::selection::Selection;
use crate::commands::unpack::source::{ArchiveSource, name_of};
use crate::report::{Failure, Tally};
use small_files::SmallFile;

/// Set-user-ID and set-group-ID.
const SET_ID: u32 = 0o6000;

/// The memory for hard links that are waiting for their content.
const MAX_ORPHANS_LEN: usize = 8 << 20;

struct Extraction<'a> {
    archive: &'a ArchiveSource<'a>,
    destination: Destination<'a>,
    tally: &'a Tally,
    /// Hard links that were asked for without their targets: each target, then its link.
    orphans: BTreeSet<(Vec<u8>, Vec<u8>)>,
    /// The target of each, by its link.
    targets: HashMap<Vec<u8>, Vec<u8>>,
    orphans_len: usize,
    /// The folders above the members that were asked for, until one of those needs them.
    way: BTreeMap<Vec<u8>, Attributes>,
}

/// How writing a member went, after it was read without an error.
type WriteResult = Result<()>;

pub fn run<'a>(
    archive: &'a ArchiveSource,
    selection: Option<&Selection>,
    destination: Destination<'a>,
    tally: &'a Tally,
) -> Result<()> {
    let (orphans, targets, way) = Default::default();
    let mut work =
        Extraction { archive, destination, tally, orphans, targets, orphans_len: 0, way };
    let is_asked = |path: &[u8]| selection.is_none_or(|selection| selection.admits(path));
    let is_on_the_way = |path: &[u8]| selection.is_some_and(|asked| asked.is_on_the_way(path));
    let reads_way_first = selection.is_some() && archive.can_pick();
    if reads_way_first {
        // Damage there need not cost a member: a folder whose mode is unknown is made private.
        let _ = archive.read(Some(&is_on_the_way), |member, _| {
            work.note_way(member);
            Ok(ControlFlow::Continue(()))
        });
    }
    let is_read = |path: &[u8]| is_asked(path) || (!reads_way_first && is_on_the_way(path));
    let outcome = archive.read(selection.and(Some(&is_read)), |member, members| {
        let Entry { kind, path, target, .. } = &member.entry;
        members.check_extractable()?;
        if !is_asked(path) {
            work.note_way(member);
            return Ok(ControlFlow::Continue(()));
        }
        // The later member of a name wins, over a link that is still waiting too.
        if let Some(target) = work.targets.remove(path) {
            work.orphans.remove(&(target, path.clone()));
        }
        work.make_way_to(path);
        let checked = check(&member.entry).map_err(Into::into);
        match checked.and_then(|()| work.destination.prepare_for(&member.entry)) {
            Err(refusal) => work.report(path, member, Err(refusal)),
            Ok(()) if *kind == MemberKind::Hardlink && !is_asked(target) => {
                work.postpone(path, target)?
            }
            Ok(()) if work.hand_over(member, members)? => {}
            Ok(()) => work.write(path, member, members).map(|w| work.report(path, member, w))?,
        }
        Ok(ControlFlow::Continue(()))
    });
    let outcome = outcome.and_then(|()| work.fill_orphans());
    work.destination.finish();
    outcome
}

fn check(entry: &Entry) -> Result<(), Failure> {
    let refusal = |what, why| Failure::refusal(format_args!("not extracted, as {what} {why}"));
    tree::check_inside(&entry.path).map_err(|why| refusal("its name", why))?;
    match entry.kind {
        MemberKind::Other(cause) => {
            Err(Failure::refusal(format_args!("not extracted, as {cause}")))
        }
        MemberKind::Hardlink => {
            tree::check_inside(&entry.target).map_err(|why| refusal("its link target", why))
        }
        _ => Ok(()),
    }
}

impl Extraction<'_> {
    fn note_way(&mut self, member: &Member) {
        let Member { entry: entry @ Entry { kind: MemberKind::Directory, path, .. }, attributes } =
            member
        else {
            return;
        };
        if path == TOP {
            self.tally.or_report(self.destination.root(attributes));
        } else if check(entry).is_ok() {
            self.way.insert(path.clone(), *attributes);
            // Some archives have a folder after what is in it.
            if self.destination.has_made_directory(path) {
                self.make_way_to(&[path, &b"/"[..]].concat());
            }
        }
    }

    fn make_way_to(&mut self, path: &[u8]) {
        if self.way.is_empty() {
            return;
        }
        for folder in memchr::memchr_iter(b'/', path).map(|end| &path[..end]) {
            if let Some(attributes) = self.way.remove(folder) {
                let made = self.destination.directory_on_the_way(folder, attributes);
                self.tally.or_report(made.with_context(|| name_of(folder)));
            }
        }
    }

    /// Leaves `member` to another thread, if it is a small file that needs no decision.
    fn hand_over(&mut self, member: &Member, members: &mut Members) -> Result<bool> {
        let Member { entry: Entry { kind, len, path, .. }, attributes } = member;
        let is_small = *kind == MemberKind::File && *len <= small_files::MAX_LEN;
        let has_holes = members.unread_len() < *len;
        if !is_small || has_holes || attributes.mode & SET_ID != 0 {
            return Ok(false);
        }
        let Some(location) = self.destination.location_if_absent(path) else { return Ok(false) };
        let mut content = Vec::with_capacity(*len as usize);
        members.read_content(|_, bytes| content.extend_from_slice(bytes))?;
        let (path, attributes) = (path.clone(), *attributes);
        self.destination.add_small_file(SmallFile { location, path, attributes, content });
        Ok(true)
    }

    /// Writes `member` at `path`.
    fn write(
        &mut self,
        path: &[u8],
        member: &Member,
        members: &mut Members,
    ) -> Result<WriteResult> {
        let Member { entry: Entry { kind, target, .. }, attributes } = member;
        Ok(match kind {
            MemberKind::Directory if path == TOP => self.destination.root(attributes),
            MemberKind::Directory => self.destination.directory(path, *attributes),
            MemberKind::Symlink => self.destination.symlink(path, target, attributes),
            MemberKind::Hardlink if self.destination.has_made(target) => {
                self.destination.hard_link(path, target)
            }
            MemberKind::Hardlink | MemberKind::Other(_) => Err(no_target(target)),
            MemberKind::File => return self.write_file(path, member, members),
        })
    }

    fn write_file(
        &mut self,
        path: &[u8],
        member: &Member,
        members: &mut Members,
    ) -> Result<WriteResult> {
        let Member { entry, attributes } = member;
        let harmless = Attributes { mode: attributes.mode & !SET_ID, ..*attributes };
        let staged = match self.destination.stage_file(path) {
            Ok(staged) => staged,
            Err(error) => return Ok(Err(error)),
        };
        let (file, mut end) = (&staged.1, Ok(0));
        members.read_content(|offset, bytes| {
            end = mem::replace(&mut end, Ok(0)).and_then(|end| write_at(file, end, offset, bytes));
        })?;
        // A sparse file may end in a hole.
        let extend = |end| if end < entry.len { file.set_len(entry.len) } else { Ok(()) };
        Ok(end.and_then(extend).context("cannot write").and_then(|()| {
            self.destination.name_file(path, staged, &harmless)?;
            if harmless != *attributes {
                bail!(Failure::refusal("written without its set-user-ID or set-group-ID bit"));
            }
            Ok(())
        }))
    }

    fn report(&self, path: &[u8], member: &Member, written: WriteResult) {
        match written {
            Ok(()) => self.tally.count_done(name_of(path), member.entry.len),
            Err(error) => self.tally.report(&error.context(name_of(path))),
        }
    }

    fn postpone(&mut self, link: &[u8], target: &[u8]) -> Result<()> {
        self.orphans.insert((target.into(), link.into()));
        self.targets.insert(link.into(), target.into());
        self.orphans_len += 2 * (link.len() + target.len() + 128);
        if self.orphans_len > MAX_ORPHANS_LEN { self.fill_orphans() } else { Ok(()) }
    }

    /// Reads the archive again, to give the orphans their targets' content. A link takes the last
    /// member of its target's name that comes before it.
    fn fill_orphans(&mut self) -> Result<()> {
        let mut waiting = mem::take(&mut self.orphans);
        self.targets.clear();
        self.orphans_len = 0;
        if waiting.is_empty() {
            return Ok(());
        }
        let paths: BTreeSet<_> = waiting.iter().cloned().flat_map(<[_; 2]>::from).collect();
        let mut unmet = waiting.clone();
        let outcome = self.archive.read(Some(&|path| paths.contains(path)), |member, members| {
            let Entry { kind, path, target, .. } = &member.entry;
            if *kind == MemberKind::Hardlink {
                waiting.remove(&(target.clone(), path.clone()));
            } else if matches!(kind, MemberKind::File | MemberKind::Symlink) {
                let orphans = waiting.range((path.clone(), Vec::new())..);
                let orphans: Vec<_> = orphans.take_while(|(target, _)| target == path).collect();
                self.fill(orphans.iter().map(|(_, link)| &link[..]), member, members)?;
                orphans.into_iter().for_each(|orphan| _ = unmet.remove(orphan));
            }
            Ok(if waiting.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        for (target, link) in &unmet {
            self.tally.report(&no_target(target).context(name_of(link)));
        }
        outcome.or_else(|error| if unmet.is_empty() { Ok(()) } else { Err(error) })
    }

    /// Writes `member` at the first of `links` that will take it, and links the rest to that.
    fn fill<'p>(
        &mut self,
        links: impl Iterator<Item = &'p [u8]>,
        member: &Member,
        members: &mut Members,
    ) -> Result<()> {
        let mut filled = None;
        for link in links {
            let written = match filled {
                Some(first) if self.destination.has_made(first) => {
                    self.destination.hard_link(link, first)
                }
                Some(first) => Err(no_target(first)),
                None => {
                    let written = self.write(link, member, members)?;
                    filled = (written.is_ok() || members.has_read_content()).then_some(link);
                    written
                }
            };
            self.report(link, member, written);
        }
        Ok(())
    }
}

fn no_target(target: &[u8]) -> anyhow::Error {
    let cause = format!("it is a hard link to {}, which was not extracted", name_of(target));
    Failure::refusal(cause).into()
}

/// Writes to a `file` whose position is `end`, and returns its new position.
fn write_at(mut file: &File, end: u64, offset: u64, bytes: &[u8]) -> io::Result<u64> {
    if offset != end {
        file.seek(SeekFrom::Start(offset))?;
    }
    file.write_all(bytes).map(|()| offset + bytes.len() as u64)
}
