//! An archive's index, in memory and still compressed.

use std::io::{self, Read, Seek, SeekFrom};
use std::iter;
use std::ops::Range;

use itertools::Itertools;

use crate::archive::error::{ArchiveError, Result, malformed};
use crate::archive::format::index::{self, Section};
use crate::archive::format::layout::{MAX_FRAME_LEN, Trailer};
use crate::archive::format::member::Entry;
use crate::archive::frame_buffer::FrameBuffer;

pub struct Catalog {
    index: Vec<u8>,
    frames_end: u64,
}

impl Catalog {
    /// `None` if the plaintext does not end in a trailer.
    pub fn read(plaintext: &mut (impl Read + Seek)) -> Result<Option<Self>> {
        let len = plaintext.seek(SeekFrom::End(0))?;
        let Some(position) = len.checked_sub(Trailer::LEN as u64) else { return Ok(None) };
        let trailer = Trailer::parse(&read_range(plaintext, position..len)?, position);
        let Some(Trailer { frames_end, index_start, .. }) = trailer else { return Ok(None) };
        if ![frames_end, index_start, position].is_sorted() {
            return Err(malformed_index());
        }
        Ok(Some(Self { index: read_range(plaintext, index_start..position)?, frames_end }))
    }

    /// Each member in order, with the frames that its table covers. With `only`, which is sorted,
    /// the tables of all other frames are not even expanded.
    pub fn entries(
        &self,
        only: Option<Vec<Range<u64>>>,
    ) -> Result<impl Iterator<Item = Result<(Range<u64>, Entry)>>> {
        let mut room = FrameBuffer::new(MAX_FRAME_LEN)?;
        let is_needed = move |section: &Section| {
            let find = |only: &Vec<Range<_>>| {
                only.binary_search_by_key(&section.frames.start, |frames| frames.start).is_ok()
            };
            only.as_ref().is_none_or(find)
        };
        let sections = index::sections(&self.index, self.frames_end);
        let sections = sections.map(|section| section.ok_or_else(malformed_index));
        let tables = sections.filter_ok(is_needed).map(move |section| {
            let Section { frames, table } = section?;
            Ok(iter::repeat(frames).zip(expand_table(table, &mut room)?))
        });
        Ok(tables.flatten_ok())
    }

    /// The frames that hold the members which pass `is_wanted`.
    pub fn frames_of(&self, is_wanted: &dyn Fn(&[u8]) -> bool) -> Result<Vec<Range<u64>>> {
        let wanted = self.entries(None)?.filter_ok(|(_, entry)| is_wanted(&entry.path));
        wanted.process_results(|wanted| wanted.map(|(frames, _)| frames).dedup().collect())
    }
}

fn expand_table(stored: &[u8], table: &mut FrameBuffer) -> Result<Vec<Entry>> {
    match table.expand(stored) {
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => Err(error.into()),
        expanded => {
            expanded.ok().and(index::parse_table(table.bytes())).ok_or_else(malformed_index)
        }
    }
}

fn read_range(plaintext: &mut (impl Read + Seek), range: Range<u64>) -> Result<Vec<u8>> {
    let len = usize::try_from(range.end - range.start).unwrap_or(usize::MAX);
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len).map_err(|_| ArchiveError::OutOfMemory)?;
    plaintext.seek(SeekFrom::Start(range.start))?;
    plaintext.take(len as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn malformed_index() -> ArchiveError {
    malformed("its index is malformed")
}
