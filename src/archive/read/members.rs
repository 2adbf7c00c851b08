//! An archive's members one after another, by tar's own headers, which the index must agree with.

use std::io::BufRead;
use std::iter::Peekable;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::{iter, mem};

use super::catalog::Catalog;
use super::foreign;
use super::frames::Frames;
use super::plaintext::{Plaintext, drain};
use crate::archive::error::{ArchiveError, Result, malformed, printable};
use crate::archive::format::layout::{Marker, OPENING};
use crate::archive::format::member::{Entry, Member};
use crate::archive::format::tar::{self, Extents, HeaderReader};

/// Which members are wanted, by their paths. `None` is all of them.
pub type Filter<'a> = Option<&'a dyn Fn(&[u8]) -> bool>;

/// The index's entries, each with the frames that its table covers.
type IndexEntries<'a> = Box<dyn Iterator<Item = Result<(Range<u64>, Entry)>> + 'a>;

pub struct Members<'r, 'a> {
    tar: Tar<'r, 'a>,
    listed: Option<Peekable<IndexEntries<'r>>>,
    header_reader: HeaderReader,
    /// The current member's path, for messages.
    path: Vec<u8>,
    /// What is unread of it.
    extents: Extents,
    renames_directories: bool,
    is_partial: bool,
}

enum Tar<'r, 'a> {
    Framed(Box<Frames<'r, 'a>>),
    Foreign(Box<dyn BufRead + 'r>),
}

impl<'r, 'a> Tar<'r, 'a> {
    /// All of `plaintext`, which is told apart by its start, as no index says what it is.
    fn detect(plaintext: &'r mut Plaintext<'a>, threads: NonZeroUsize) -> Result<Self> {
        let is_salvaged = matches!(plaintext, Plaintext::Salvaged(_));
        let first_marker =
            |start: &[u8]| Marker::parse(start.strip_prefix(&OPENING)?, OPENING.len() as u64);
        let damage = match plaintext.fill_buf().map(first_marker).map_err(ArchiveError::from) {
            Ok(Some(_)) => None,
            Ok(None) => return foreign::open(plaintext).map(Self::Foreign),
            // With its start lost, only an archive in frames has anything to give.
            Err(damage) if is_salvaged && damage.is_damage() => Some(damage),
            Err(error) => return Err(error),
        };
        let mut frames = Box::new(Frames::new(plaintext, all_frames(), threads));
        damage.map_or(Ok(()), |damage| frames.start_with(damage))?;
        Ok(Self::Framed(frames))
    }

    fn bytes(&mut self) -> &mut dyn BufRead {
        match self {
            Self::Framed(frames) => frames,
            Self::Foreign(tar) => tar,
        }
    }
}

fn all_frames() -> Vec<Range<u64>> {
    iter::once(OPENING.len() as u64..u64::MAX).collect()
}

impl<'r, 'a> Members<'r, 'a> {
    /// With a `catalog`, it reads only the frames that hold a member which passes `filter`.
    pub(super) fn new(
        plaintext: &'r mut Plaintext<'a>,
        catalog: Option<&'r Catalog>,
        filter: Filter,
        threads: NonZeroUsize,
    ) -> Result<Self> {
        let only = catalog.zip(filter).map(|(catalog, is_wanted)| catalog.frames_of(is_wanted));
        let (is_partial, only) = (only.is_some(), only.transpose()?);
        let listed = catalog.map(|catalog| catalog.entries(only.clone())).transpose()?;
        let tar = if catalog.is_some() {
            Tar::Framed(Box::new(Frames::new(plaintext, only.unwrap_or_else(all_frames), threads)))
        } else {
            Tar::detect(plaintext, threads)?
        };
        Ok(Self {
            tar,
            listed: listed.map(|entries| (Box::new(entries) as IndexEntries).peekable()),
            header_reader: HeaderReader::default(),
            path: Vec::new(),
            extents: Extents::new(),
            renames_directories: false,
            is_partial,
        })
    }

    /// Skips what is left of the current member, and reads the next one's headers.
    pub fn next_member(&mut self) -> Result<Option<Member>> {
        self.read_content(|_, _| {})?;
        let found = self.header_reader.read(self.tar.bytes())?;
        self.check(found.as_ref().map(|found| &found.member.entry))?;
        let Some(found) = found else { return Ok(None) };
        self.path.clone_from(&found.member.entry.path);
        (self.extents, self.renames_directories) = (found.extents, found.renames_directories);
        Ok(Some(found.member))
    }

    /// Fails if the current member asks for more than its own extraction.
    pub fn check_extractable(&self) -> Result<()> {
        if self.renames_directories { Err(ArchiveError::Renames) } else { Ok(()) }
    }

    fn check(&mut self, found: Option<&Entry>) -> Result<()> {
        let Some(listed) = &mut self.listed else { return Ok(()) };
        let listed = listed.next().transpose()?.map(|(_, entry)| entry);
        let Some(entry) = found.or(listed.as_ref()).filter(|_| found != listed.as_ref()) else {
            return Ok(());
        };
        let name = printable(&entry.path);
        Err(malformed(format_args!("its index and its tar headers disagree about {name}")))
    }

    /// Gives `take` the current member's content, part by part, with each part's offset.
    pub fn read_content(&mut self, take: impl FnMut(u64, &[u8])) -> Result<()> {
        let read = tar::read_parts(self.tar.bytes(), &mem::take(&mut self.extents), take);
        read.map_err(|error| error.about(&self.path))
    }

    /// How many bytes [`read_content`](Self::read_content) would give. Holes do not count.
    pub fn unread_len(&self) -> u64 {
        tar::data_len(&self.extents)
    }

    pub fn has_read_content(&self) -> bool {
        self.extents.is_empty()
    }

    /// After the last member. If it has read them all, it authenticates the rest of the file too.
    pub fn finish(&mut self) -> Result<()> {
        match &mut self.tar {
            _ if self.is_partial => Ok(()),
            Tar::Framed(frames) => frames.drain(),
            Tar::Foreign(tar) => drain(tar),
        }
    }

    /// After damage, goes on at the next member that can be found, and returns whether there is
    /// one. `lose` is given what the index has before that.
    pub fn recover(&mut self, mut lose: impl FnMut(&Entry)) -> Result<bool> {
        let Tar::Framed(frames) = &mut self.tar else { return Ok(false) };
        self.extents.clear();
        let resumed = frames.recover()?;
        let is_passed = |listed: &Result<(Range<u64>, _)>| {
            listed.as_ref().is_ok_and(|(frames, _)| frames.start < resumed.unwrap_or(u64::MAX))
        };
        while let Some(Ok((_, entry))) = self.listed.as_mut().and_then(|e| e.next_if(is_passed)) {
            lose(&entry);
        }
        Ok(resumed.is_some())
    }
}
