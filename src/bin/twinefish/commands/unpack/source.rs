//! The archive that is being read: unlocking it, and reporting what damage has cost.

use std::cell::Cell;
use std::ops::ControlFlow;

use anyhow::Result;
use twinefish::archive::{Archive, ArchiveError, Ciphertext, Entry, Filter, Member, Members};
use twinefish::{Encrypted, Losses, Options, Source};

use super::spool::Spool;
use crate::commands::decrypt::describe_extra_data;
use crate::files::input::Reader;
use crate::report::{Failure, Status, Tally, progress, ui};
use crate::secrets::Unlocker;
use crate::sys;

/// Enough of a pipe to read a header again, with any text before its armor.
const SPOOL_FOR_HEADER: u64 = 2 << 20;
/// How much of a pipe is kept in case a hard link is asked for without its target.
const SPOOL_FOR_LINKS: u64 = 1 << 30;

/// What messages call the member at `path`.
pub fn name_of(path: &[u8]) -> String {
    ui::escape(sys::os_name(path))
}

/// What keeps the start of `input` if it is a pipe. Taking out only some members may need more.
pub fn spool(input: &Reader, takes_some_members: bool) -> Spool<'_> {
    Spool::new(input, if takes_some_members { SPOOL_FOR_LINKS } else { SPOOL_FOR_HEADER })
}

pub struct ArchiveSource<'a> {
    archive: Archive<'a>,
    name: String,
    tally: &'a Tally,
    has_reported_losses: Cell<bool>,
    has_unnamed_losses: Cell<bool>,
}

impl<'a> ArchiveSource<'a> {
    pub fn open(
        input: &'a Reader,
        spool: &'a Spool,
        is_salvage: bool,
        unlocker: &Unlocker,
        options: &Options,
        tally: &'a Tally,
    ) -> Result<Self> {
        let ciphertext = match input.source() {
            Source::At(file, start) => Ciphertext::in_file(file, start),
            _ => Ciphertext::in_pipe(spool),
        };
        let open = if is_salvage { Encrypted::for_salvage } else { Encrypted::new };
        let (file, name) = (open(ciphertext.source())?, input.place.name());
        let file_key = unlocker.unlock(file.header(), || name.clone())?;
        let archive =
            Archive::new(ciphertext, &file, file_key, input.adjusted(options), is_salvage)?;
        let (has_reported_losses, has_unnamed_losses) = Default::default();
        Ok(Self { archive, name, tally, has_reported_losses, has_unnamed_losses })
    }

    /// Whether some members can be read without the others.
    pub fn can_pick(&self) -> bool {
        self.archive.has_index() && !self.archive.is_salvage()
    }

    /// Whether a member may be met without the folder that it was in, which is damaged.
    pub fn may_lack_folders(&self) -> bool {
        self.archive.has_index() || self.archive.is_salvage()
    }

    /// Whether salvage has passed over members without learning their names.
    pub fn has_unnamed_losses(&self) -> bool {
        self.has_unnamed_losses.get()
    }

    /// Gives `visit` each wanted member's entry: from the index, unchecked, if there is one.
    pub fn list(&self, filter: Filter, mut visit: impl FnMut(&Entry) -> Result<()>) -> Result<()> {
        if !self.can_pick() {
            return self.read(filter, |member, _| visit(&member.entry).map(ControlFlow::Continue));
        }
        self.archive.listed()?.try_for_each(|entry| match entry? {
            entry if admits(filter, &entry) => visit(&entry),
            _ => Ok(()),
        })
    }

    /// Gives `visit` each wanted member, and the means to read its content.
    pub fn read(
        &self,
        filter: Filter,
        mut visit: impl FnMut(&Member, &mut Members) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        progress::set_position(0);
        let mut plaintext = self.archive.plaintext()?;
        let mut members = self.archive.members(&mut plaintext, filter)?;
        if self.archive.is_salvage() {
            self.salvage(members, filter, visit)?;
            if !self.has_reported_losses.replace(true) {
                self.report_losses(&plaintext.into_losses()?);
            }
            return Ok(());
        }
        while let Some(member) = members.next_member()? {
            if admits(filter, &member.entry) && visit(&member, &mut members)?.is_break() {
                return Ok(());
            }
        }
        Ok(members.finish()?)
    }

    /// Visits what it can, and reports the members that damage has cost.
    fn salvage(
        &self,
        mut members: Members,
        filter: Filter,
        mut visit: impl FnMut(&Member, &mut Members) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let lose = |entry: &Entry| {
            if admits(filter, entry) {
                self.report_damage(format_args!("{}: lost", name_of(&entry.path)));
            }
        };
        let mut step = |members: &mut Members, place: &mut String| {
            let Some(member) = members.next_member()? else { return Ok(ControlFlow::Break(())) };
            *place = name_of(&member.entry.path);
            if !admits(filter, &member.entry) {
                return Ok(ControlFlow::Continue(()));
            }
            let flow = visit(&member, members);
            let flow = flow.and_then(|flow| Ok(members.read_content(|_, _| {}).map(|()| flow)?));
            if flow.as_ref().is_err_and(|error| as_damage(error).is_some()) {
                lose(&member.entry);
            }
            flow
        };
        let mut place = "the start".to_owned();
        loop {
            let error = match step(&mut members, &mut place) {
                Ok(ControlFlow::Continue(())) => continue,
                Ok(ControlFlow::Break(())) => return Ok(()),
                Err(error) => error,
            };
            let Some(damage) = as_damage(&error) else { return Err(error) };
            // An index names the members in a lost chunk. Otherwise this says where they were.
            if !(self.archive.has_index() && matches!(damage, ArchiveError::Decryption(_))) {
                self.report_damage(format_args!("members after {place} may be lost: {damage}"));
                self.has_unnamed_losses.set(true);
            }
            if !members.recover(lose)? {
                return Ok(());
            }
        }
    }

    /// Reports what is wrong with the file as a whole.
    fn report_losses(&self, losses: &Losses) {
        let lost_len: u64 = losses.zeroed.iter().map(|range| range.end - range.start).sum();
        let faults = [
            losses.header_is_damaged.then(|| "its header is damaged".into()),
            (lost_len > 0).then(|| format!("{lost_len} bytes of the archive are damaged")),
            losses.end_lost_from.map(|_| "its end is damaged or missing".into()),
            describe_extra_data(losses),
        ];
        for fault in faults.into_iter().flatten() {
            self.report_damage(format_args!("{}: {fault}", self.name));
        }
    }

    fn report_damage(&self, what: impl ToString) {
        self.tally.report(&Failure::new(Status::Damaged, what).into());
    }
}

fn admits(filter: Filter, entry: &Entry) -> bool {
    filter.is_none_or(|is_wanted| is_wanted(&entry.path))
}

fn as_damage(error: &anyhow::Error) -> Option<&ArchiveError> {
    error.downcast_ref().filter(|error| ArchiveError::is_damage(error))
}
