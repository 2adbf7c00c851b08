//! An archive's index, in memory and still compressed.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use itertools::Itertools;

use super::frames::expand;
use crate::archive::errors;
use crate::archive::format::index::{self, Entry, Section};
use crate::archive::format::layout::{MAX_FRAME_LEN, Trailer};
use crate::archive::workers::Buffer;

pub struct Catalog {
    index: Vec<u8>,
    frames_end: u64,
}

/// The frames that some members lie in, and those members.
pub type Table = (Range<u64>, Vec<Entry>);

impl Catalog {
    /// `None` if the plaintext does not end in a trailer.
    pub fn read(plaintext: &mut (impl Read + Seek)) -> io::Result<Option<Self>> {
        let len = plaintext.seek(SeekFrom::End(0))?;
        let Some(position) = len.checked_sub(Trailer::LEN as u64) else { return Ok(None) };
        let trailer = Trailer::parse(&read_range(plaintext, position..len)?, position);
        let Some(Trailer { frames_end, index_start, .. }) = trailer else { return Ok(None) };
        if ![frames_end, index_start, position].is_sorted() {
            return Err(malformed());
        }
        Ok(Some(Self { index: read_range(plaintext, index_start..position)?, frames_end }))
    }

    /// The tables whose frames pass `is_needed`, in order. No other is expanded.
    pub fn tables(
        &self,
        is_needed: impl Fn(&Range<u64>) -> bool,
    ) -> io::Result<impl Iterator<Item = io::Result<Table>>> {
        let mut table = Buffer::new(MAX_FRAME_LEN)?;
        let sections = index::sections(&self.index, self.frames_end);
        let sections = sections.map(|section| section.ok_or_else(malformed));
        Ok(sections.filter_ok(move |section| is_needed(&section.frames)).map(move |section| {
            let Section { frames, table: stored } = section?;
            let entries = expand(stored, &mut table).ok().and(index::parse_table(table.bytes()));
            Ok((frames, entries.ok_or_else(malformed)?))
        }))
    }

    /// The frames that hold the members which pass `is_wanted`.
    pub fn frames_of(&self, is_wanted: &dyn Fn(&[u8]) -> bool) -> io::Result<Vec<Range<u64>>> {
        let tables = self.tables(|_| true)?;
        let tables = tables.filter_ok(|(_, entries)| entries.iter().any(|e| is_wanted(&e.path)));
        tables.map_ok(|(frames, _)| frames).collect()
    }
}

fn read_range(plaintext: &mut (impl Read + Seek), range: Range<u64>) -> io::Result<Vec<u8>> {
    let len = usize::try_from(range.end - range.start).map_err(errors::out_of_memory)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len).map_err(errors::out_of_memory)?;
    plaintext.seek(SeekFrom::Start(range.start))?;
    plaintext.take(len as u64).read_to_end(&mut bytes).map(|_| bytes)
}

fn malformed() -> io::Error {
    io::Error::other("its index is malformed")
}
