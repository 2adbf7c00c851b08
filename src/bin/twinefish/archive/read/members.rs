//! An archive's members one after another, by tar's own headers, which the index must agree with.

use std::io::{self, BufRead};
use std::iter::Peekable;
use std::ops::Range;
use std::{iter, mem};

use anyhow::Result;
use itertools::Itertools;
use twinefish::Options;

use super::catalog::Catalog;
use super::frames::Frames;
use super::{Plaintext, foreign};
use crate::archive::errors::{self, explain};
use crate::archive::format::header::{self, Extents};
use crate::archive::format::index::Entry;
use crate::archive::format::layout::{Marker, OPENING};
use crate::archive::format::{BLOCK_LEN, Member};
use crate::archive::name_of;

/// The index's entries, each with the position of its first frame.
type Expected<'a> = Peekable<Box<dyn Iterator<Item = io::Result<(u64, Entry)>> + 'a>>;

pub struct Members<'a> {
    tar: Tar<'a>,
    expected: Option<Expected<'a>>,
    /// What is unread of the current member.
    extents: Extents,
    is_partial: bool,
}

enum Tar<'a> {
    Framed(Box<Frames<'a>>),
    Foreign(Box<dyn BufRead + 'a>),
}

/// Whether a plaintext that starts like this is cut into our frames.
pub fn is_framed(start: &[u8]) -> bool {
    start
        .strip_prefix(&OPENING)
        .and_then(|rest| Marker::parse(rest, OPENING.len() as u64))
        .is_some()
}

impl<'a> Members<'a> {
    /// For a plaintext that [`is_framed`]. It reads the frames in `only`, or else everything.
    pub(super) fn framed(
        plaintext: Plaintext<'a>,
        catalog: Option<&'a Catalog>,
        only: Option<Vec<Range<u64>>>,
        options: &Options,
    ) -> io::Result<Self> {
        let is_partial = only.is_some();
        let ranges = only.unwrap_or_else(|| iter::once(OPENING.len() as u64..u64::MAX).collect());
        let starts: Vec<_> = ranges.iter().map(|range| range.start).collect();
        let is_needed =
            move |frames: &Range<u64>| !is_partial || starts.binary_search(&frames.start).is_ok();
        let tables = catalog.map(|catalog| catalog.tables(is_needed)).transpose()?;
        let expected = tables.map(|tables| {
            let entries =
                tables.map_ok(|(frames, entries)| iter::repeat(frames.start).zip(entries));
            (Box::new(entries.flatten_ok()) as Box<dyn Iterator<Item = _>>).peekable()
        });
        let tar = Tar::Framed(Box::new(Frames::new(plaintext, ranges, options)));
        Ok(Self { tar, expected, extents: Extents::new(), is_partial })
    }

    pub(super) fn foreign(plaintext: Plaintext<'a>) -> Result<Self> {
        let tar = Tar::Foreign(foreign::open(plaintext)?);
        Ok(Self { tar, expected: None, extents: Extents::new(), is_partial: false })
    }

    /// Skips what is left of the current member, and reads the next one's headers.
    pub fn next(&mut self) -> Result<Option<Member>> {
        self.read_content(|_, _| {})?;
        let found = header::read(self.tar()).map_err(explain)?;
        self.check(found.as_ref().map(|(member, _)| &member.entry)).map_err(explain)?;
        let Some((member, extents)) = found else { return Ok(None) };
        self.extents = extents;
        Ok(Some(member))
    }

    fn check(&mut self, found: Option<&Entry>) -> io::Result<()> {
        let Some(expected) = &mut self.expected else { return Ok(()) };
        let listed = expected.next().transpose()?.map(|(_, entry)| entry);
        let Some(entry) = found.or(listed.as_ref()).filter(|_| found != listed.as_ref()) else {
            return Ok(());
        };
        let name = name_of(&entry.path);
        Err(io::Error::other(format!("its index and its tar headers disagree about {name}")))
    }

    /// Gives `take` the current member's content, part by part, with each part's offset.
    pub fn read_content(&mut self, mut take: impl FnMut(u64, &[u8])) -> Result<()> {
        let mut stored_len = 0;
        for (offset, len) in mem::take(&mut self.extents) {
            self.read_parts(offset..offset + len, &mut take).map_err(explain)?;
            stored_len += len;
        }
        let zeros_len = stored_len.wrapping_neg() % BLOCK_LEN as u64;
        self.read_parts(0..zeros_len, |_, _| {}).map_err(explain)
    }

    pub fn has_read_content(&self) -> bool {
        self.extents.is_empty()
    }

    fn read_parts(
        &mut self,
        mut at: Range<u64>,
        mut take: impl FnMut(u64, &[u8]),
    ) -> io::Result<()> {
        while !at.is_empty() {
            let buffered = self.tar().fill_buf()?;
            let len = (at.end - at.start).min(buffered.len() as u64) as usize;
            if len == 0 {
                return Err(errors::cut_short());
            }
            take(at.start, &buffered[..len]);
            self.tar().consume(len);
            at.start += len as u64;
        }
        Ok(())
    }

    /// After the last member. If it has read them all, it authenticates the rest of the file too.
    pub fn finish(&mut self) -> Result<()> {
        let drained = match &mut self.tar {
            _ if self.is_partial => Ok(()),
            Tar::Framed(frames) => frames.drain(),
            Tar::Foreign(tar) => super::drain(tar),
        };
        drained.map_err(explain)
    }

    /// After an error, goes on at the next member that can be found, and returns whether there is
    /// one. `lose` is given what the index has before that.
    pub fn recover(&mut self, mut lose: impl FnMut(&Entry)) -> Result<bool> {
        let Tar::Framed(frames) = &mut self.tar else { return Ok(false) };
        self.extents.clear();
        let resumed = frames.recover().map_err(explain)?;
        let is_passed = |listed: &io::Result<(u64, _)>| {
            listed.as_ref().is_ok_and(|&(position, _)| position < resumed.unwrap_or(u64::MAX))
        };
        while let Some(Ok((_, entry))) = self.expected.as_mut().and_then(|e| e.next_if(is_passed)) {
            lose(&entry);
        }
        Ok(resumed.is_some())
    }

    fn tar(&mut self) -> &mut dyn BufRead {
        match &mut self.tar {
            Tar::Framed(frames) => frames,
            Tar::Foreign(tar) => tar,
        }
    }
}
