//! The map of a file with holes, in GNU's own form and in its three forms for pax.

use std::io::{BufRead, Read};
use std::iter;
use std::ops::Range;

use super::block::{BLOCK_LEN, Block, Field, padding_len};
use super::pax::{SparseRecords, decimal};
use crate::archive::error::{ArchiveError, Result, malformed};

/// Where the data that follows a member's headers belongs in its file, in order. The rest is holes.
pub type Extents = Vec<Range<u64>>;

/// The most that a map may have. They take 8 MiB.
pub const MAX_EXTENTS: usize = 1 << 19;

// In GNU's form a map is a list of offsets and lengths. It starts in the header, and goes on in
// blocks after that for as long as the byte behind the list is set.
const LIST_IN_HEADER: Field = 386..482;
const LIST_IN_LATER_BLOCK: Field = 0..504;
const FILE_LEN: Field = 483..495;
const NUMBER_LEN: usize = 12;

/// The extents of a file of `len` bytes that has no holes.
pub fn without_holes(len: u64) -> Extents {
    iter::once(0..len).collect()
}

pub fn data_len(extents: &[Range<u64>]) -> u64 {
    extents.iter().map(|extent| extent.end - extent.start).sum()
}

/// Extents that a map can hold and that cover `data`, the ordered parts of a file that are no
/// holes. If those are too many, the shortest holes count as data.
pub fn storable_extents(data: impl IntoIterator<Item = Range<u64>>, file_len: u64) -> Extents {
    let join = |next: &Range<u64>, last: &mut Range<u64>, min_hole_len: u64| {
        let is_near = next.start.saturating_sub(last.end) < min_hole_len;
        last.end = if is_near { next.end.max(last.end) } else { last.end };
        is_near
    };
    let (mut extents, mut min_hole_len) = (Extents::new(), BLOCK_LEN as u64);
    for Range { start, end } in data.into_iter().take_while(|part| part.start < file_len) {
        let end = end.saturating_add(padding_len(end)).min(file_len);
        let blocks = start - start % BLOCK_LEN as u64..end;
        if !extents.last_mut().is_some_and(|last| join(&blocks, last, min_hole_len)) {
            extents.push(blocks);
        }
        // One place stays free for the entry that ends a map.
        while extents.len() >= MAX_EXTENTS {
            min_hole_len *= 2;
            extents.dedup_by(|next, last| join(next, last, min_hole_len));
        }
    }
    extents
}

/// Puts the map into `header` in GNU's form, and returns the blocks that have to follow that.
pub fn write_gnu_map(header: &mut Block, extents: &[Range<u64>], file_len: u64) -> Vec<u8> {
    // GNU tar takes the file's length from a last, empty extent.
    let mut rest = extents.iter().cloned().chain(iter::once(file_len..file_len)).peekable();
    let mut fill = |block: &mut Block, list: Field| {
        for ([offset, len], extent) in entries(list.clone()).zip(&mut rest) {
            block.set_number(offset, extent.start);
            block.set_number(len, extent.end - extent.start);
        }
        let goes_on = rest.peek().is_some();
        block.0[list.end] = goes_on.into();
        goes_on
    };
    header.set_number(FILE_LEN, file_len);
    let (mut goes_on, mut later_blocks) = (fill(header, LIST_IN_HEADER), Vec::new());
    while goes_on {
        let mut block = Block::ZEROS;
        goes_on = fill(&mut block, LIST_IN_LATER_BLOCK);
        later_blocks.extend(block.0);
    }
    later_blocks
}

/// The fields of each offset and length in `list`.
fn entries(list: Field) -> impl Iterator<Item = [Field; 2]> {
    let field = |start| start..start + NUMBER_LEN;
    list.step_by(2 * NUMBER_LEN).map(move |start| [field(start), field(start + NUMBER_LEN)])
}

/// A map that is being read. Each extent is checked as it comes.
pub struct SparseMap {
    pub file_len: u64,
    pub extents: Extents,
    /// How much of the member's data no extent has claimed yet.
    unclaimed_len: u64,
}

impl SparseMap {
    /// Reads the map that starts in `header`, whose member has `size` bytes of data.
    pub fn read_gnu(header: &Block, tar: &mut dyn BufRead, size: u64) -> Result<Self> {
        let mut map = Self::new(header.number(FILE_LEN), size)?;
        let mut goes_on = map.add_list(header, LIST_IN_HEADER)?;
        while goes_on {
            goes_on = map.add_list(&Block::read(tar)?.ok_or_else(bad_map)?, LIST_IN_LATER_BLOCK)?;
        }
        map.finish()
    }

    /// Versions 0.0 and 0.1, whose map is in the records.
    pub fn from_records(records: &SparseRecords, size: u64) -> Result<Self> {
        let mut map = Self::new(records.file_len, size)?;
        for pair in records.map.chunks(2) {
            map.add(pair.first().copied(), pair.get(1).copied())?;
        }
        map.finish()
    }

    /// Reads the map of version 1.0, which takes the first blocks of the data. It has a number on
    /// each line: the count of extents, and then offsets and lengths in turn.
    pub fn read_lines(records: &SparseRecords, tar: &mut dyn BufRead, size: u64) -> Result<Self> {
        const MAX_LINE_LEN: u64 = 21;
        let (mut map, mut data) = (Self::new(records.file_len, size)?, tar.take(size));
        let mut read_number = || {
            let mut line = Vec::new();
            (&mut data).take(MAX_LINE_LEN).read_until(b'\n', &mut line)?;
            Result::<_>::Ok(line.strip_suffix(b"\n").and_then(decimal::<u64>))
        };
        let count = read_number()?.ok_or_else(bad_map)?;
        check_count(count)?;
        for _ in 0..count {
            map.add(read_number()?, read_number()?)?;
        }
        let zeros_len = padding_len(size - data.limit());
        (&mut data).take(zeros_len).read_to_end(&mut Vec::new())?;
        map.claim(size - data.limit())?;
        map.finish()
    }

    fn new(file_len: Option<u64>, size: u64) -> Result<Self> {
        let file_len = file_len.ok_or_else(bad_map)?;
        Ok(Self { file_len, extents: Extents::new(), unclaimed_len: size })
    }

    /// Returns whether the list goes on in the next block, which only a full one may.
    fn add_list(&mut self, block: &Block, list: Field) -> Result<bool> {
        let goes_on = block.0[list.end] != 0;
        for [offset, len] in entries(list) {
            if block.0[len.start] == 0 {
                return if goes_on { Err(bad_map()) } else { Ok(false) };
            }
            self.add(block.number(offset), block.number(len))?;
        }
        Ok(goes_on)
    }

    fn add(&mut self, offset: Option<u64>, len: Option<u64>) -> Result<()> {
        let (offset, len) = offset.zip(len).ok_or_else(bad_map)?;
        let is_in_order = self.extents.last().is_none_or(|last| last.end <= offset);
        let end = offset.checked_add(len).filter(|&end| is_in_order && end <= self.file_len);
        check_count(self.extents.len() as u64 + 1)?;
        self.extents.try_reserve(1).map_err(|_| ArchiveError::OutOfMemory)?;
        self.extents.push(offset..end.ok_or_else(bad_map)?);
        self.claim(len)
    }

    fn claim(&mut self, len: u64) -> Result<()> {
        self.unclaimed_len = self.unclaimed_len.checked_sub(len).ok_or_else(bad_map)?;
        Ok(())
    }

    fn finish(mut self) -> Result<Self> {
        self.extents.retain(|extent| !extent.is_empty());
        // After an extent that ends inside a block, GNU tar and bsdtar look for the next in
        // different places.
        let mut all_but_last = self.extents.iter().rev().skip(1);
        let is_clear = all_but_last.all(|extent| padding_len(extent.end - extent.start) == 0);
        if is_clear && self.unclaimed_len == 0 { Ok(self) } else { Err(bad_map()) }
    }
}

fn check_count(count: u64) -> Result<()> {
    if count > MAX_EXTENTS as u64 {
        return Err(ArchiveError::TooLarge("its sparse map has more than 524,288 extents".into()));
    }
    Ok(())
}

fn bad_map() -> ArchiveError {
    malformed("its sparse map is malformed")
}
