//! Reading an encrypted archive: by its index where it has one and can seek, and otherwise
//! straight through.

mod catalog;
mod ciphertext;
mod foreign;
mod frames;
mod members;
mod salvage;

use std::io::{self, BufRead, Seek};
use std::ops::ControlFlow;

use anyhow::{Result, bail};
use twinefish::{Decryptor, Encrypted, FileKey, Header, Losses, Options, Sink};

pub use members::Members;

use super::errors::{explain, pointing_to_salvage};
use super::format::Member;
use super::format::index::Entry;
use super::name_of;
use crate::files::input::Reader;
use crate::files::output::CHANGED;
use crate::report::{Failure, Status, Tally, progress};
use crate::secrets::Unlocker;
use catalog::Catalog;
use ciphertext::{Ciphertext, Cursor};

/// Enough to read a header again, with any text before its armor.
const SPOOL_FOR_HEADER: u64 = 2 << 20;
/// How much of a pipe is kept in case a hard link is asked for without its target.
const SPOOL_FOR_LINKS: u64 = 1 << 30;

trait SeekableBufRead: BufRead + Seek {}
impl<T: BufRead + Seek> SeekableBufRead for T {}
type Plaintext<'a> = Box<dyn SeekableBufRead + 'a>;

/// Which members are wanted, by their paths. `None` is all of them.
pub type Filter<'a> = Option<&'a dyn Fn(&[u8]) -> bool>;

/// What an archive is opened for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    OnePass,
    SomeMembers,
    Salvage,
}

/// An archive that a secret has opened.
pub struct Archive<'a> {
    ciphertext: Ciphertext<'a>,
    header: Header,
    file_key: FileKey,
    options: Options,
    catalog: Option<Catalog>,
    /// `Some` when salvaging.
    losses: Option<Losses>,
    tally: &'a Tally,
}

impl<'a> Archive<'a> {
    pub fn open(
        input: &'a Reader,
        purpose: Purpose,
        unlocker: &Unlocker,
        options: &Options,
        tally: &'a Tally,
    ) -> Result<Self> {
        let (max_spool_len, open): (_, fn(_) -> _) = match purpose {
            Purpose::OnePass => (SPOOL_FOR_HEADER, Encrypted::new),
            Purpose::SomeMembers => (SPOOL_FOR_LINKS, Encrypted::new),
            Purpose::Salvage => (u64::MAX, Encrypted::for_salvage),
        };
        let ciphertext = Ciphertext::new(input, max_spool_len);
        let file = open(ciphertext.source())?;
        let file_key = unlocker.unlock(file.header(), || input.place.name())?;
        let can_seek = ciphertext.is_seekable() && !file.is_armored();
        let header = file.header().clone();
        drop(file);

        let options = input.adjusted(options);
        let mut archive =
            Self { ciphertext, header, file_key, options, catalog: None, losses: None, tally };
        if purpose == Purpose::Salvage {
            let losses = archive.salvage(&mut io::sink())?;
            for fault in salvage::describe(&losses) {
                archive.report_damage(format_args!("{}: {fault}", input.place.name()));
            }
            archive.losses = Some(losses);
            archive.catalog = archive.read_catalog().unwrap_or(None);
        } else if can_seek {
            archive.catalog = archive.read_catalog()?;
        }
        Ok(archive)
    }

    /// Whether some members can be read without the others.
    pub fn can_pick(&self) -> bool {
        self.catalog.is_some() && self.losses.is_none()
    }

    /// Whether a member may be met without the folder that it was in, which is damaged.
    pub fn may_lack_folders(&self) -> bool {
        self.catalog.is_some() || self.losses.is_some()
    }

    /// Gives `visit` each wanted member's entry: from the index, unchecked, if there is one.
    pub fn list(&self, filter: Filter, mut visit: impl FnMut(&Entry) -> Result<()>) -> Result<()> {
        let (Some(catalog), None) = (&self.catalog, &self.losses) else {
            return self.read(filter, |member, _| visit(&member.entry).map(ControlFlow::Continue));
        };
        for table in catalog.tables(|_| true).map_err(explain)? {
            let (_, entries) = table.map_err(explain)?;
            entries.iter().filter(|entry| admits(filter, entry)).try_for_each(&mut visit)?;
        }
        Ok(())
    }

    /// Gives `visit` each wanted member, and the means to read its content.
    pub fn read(
        &self,
        filter: Filter,
        mut visit: impl FnMut(&Member, &mut Members) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        progress::set_position(0);
        if let Some(losses) = &self.losses {
            return salvage::with_plaintext(
                |sink| self.salvage(sink),
                losses,
                |plaintext| self.rescue(self.members(plaintext, None)?, filter, visit),
            );
        }
        let mut members = self.members(Box::new(self.decryptor()?), filter)?;
        while let Some(member) = members.next()? {
            if admits(filter, &member.entry) && visit(&member, &mut members)?.is_break() {
                return Ok(());
            }
        }
        members.finish()
    }

    /// Visits what it can, and reports the members that damage has cost.
    fn rescue(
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
        let mut last_path = None;
        loop {
            let step = members.next().and_then(|member| {
                let Some(member) = member else { return Ok(ControlFlow::Break(())) };
                last_path = Some(name_of(&member.entry.path));
                if !admits(filter, &member.entry) {
                    return Ok(ControlFlow::Continue(()));
                }
                let visited = visit(&member, &mut members);
                let flow = visited.and_then(|flow| members.read_content(|_, _| {}).map(|()| flow));
                if flow.as_ref().is_err_and(is_damage) {
                    lose(&member.entry);
                }
                flow
            });
            let error = match step {
                Ok(ControlFlow::Continue(())) => continue,
                Ok(ControlFlow::Break(())) => return Ok(()),
                Err(error) if is_damage(&error) => error,
                Err(error) => return Err(error),
            };
            // With no index to name the lost members, this says where they were.
            let place = last_path.as_deref().unwrap_or("the start");
            if self.catalog.is_none() || self.losses == Some(Losses::default()) {
                self.report_damage(format_args!("members after {place} may be lost: {error}"));
            }
            if !members.recover(lose)? {
                return Ok(());
            }
        }
    }

    fn members<'s>(&'s self, mut plaintext: Plaintext<'s>, filter: Filter) -> Result<Members<'s>> {
        // With its start lost, only an archive in frames has anything to give.
        let first_loss = self.losses.as_ref().and_then(|losses| losses.zeroed.first());
        let is_framed = self.catalog.is_some()
            || first_loss.is_some_and(|loss| loss.start == 0)
            || members::is_framed(plaintext.fill_buf().map_err(explain)?);
        if !is_framed {
            return Members::foreign(plaintext);
        }
        let catalog = self.catalog.as_ref();
        let only = catalog.zip(filter).map(|(catalog, is_wanted)| catalog.frames_of(is_wanted));
        let members = |only| Members::framed(plaintext, catalog, only, &self.options);
        only.transpose().and_then(members).map_err(explain)
    }

    fn read_catalog(&self) -> Result<Option<Catalog>> {
        Catalog::read(&mut self.decryptor()?).map_err(explain)
    }

    fn decryptor(&self) -> Result<Decryptor<Cursor<'_>>> {
        Decryptor::unlocked_by(
            |header| self.key_for(header),
            &self.options,
            self.ciphertext.reader(),
        )
        .map_err(pointing_to_salvage)
    }

    fn salvage(&self, sink: Sink) -> Result<Losses> {
        let file = Encrypted::for_salvage(self.ciphertext.source())?;
        let file_key = self.key_for(file.header())?;
        Ok(file.salvage(file_key, &self.options, sink)?)
    }

    /// Each reading starts at the header again, and only the first was checked for its signer.
    fn key_for(&self, header: &Header) -> Result<FileKey> {
        if header.as_bytes() != self.header.as_bytes() {
            bail!(Failure::new(Status::Damaged, CHANGED));
        }
        Ok(self.file_key.clone())
    }

    fn report_damage(&self, what: impl ToString) {
        self.tally.report(&Failure::new(Status::Damaged, what).into());
    }
}

fn admits(filter: Filter, entry: &Entry) -> bool {
    filter.is_none_or(|is_wanted| is_wanted(&entry.path))
}

fn is_damage(error: &anyhow::Error) -> bool {
    Failure::of(error).status() == Status::Damaged
}

fn drain(input: &mut impl BufRead) -> io::Result<()> {
    while let len @ 1.. = input.fill_buf()?.len() {
        input.consume(len);
    }
    Ok(())
}
