//! Cutting members into frames, which are compressed on all cores.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::mem;
use std::ops::Range;

use zstd::bulk::Compressor;
use zstd::zstd_safe::CParameter;

use super::format::index;
use super::format::layout::{
    self, MAX_FRAME_LEN, MAX_STORED_LEN, Marker, OPENING, SKIPPABLE_LEN, Skippable, Trailer,
};
use super::format::member::{Entry, Member};
use super::format::tar::{self, BLOCK_LEN};
use super::frame_buffer::FrameBuffer;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::pool::OrderedPool;

/// Writes an archive's plaintext. A member lies in one frame, or has its frames to itself: so
/// reading can start at a frame, and damage to one costs no other frame's members.
pub struct Packer<W> {
    output: W,
    position: u64,
    level: i32,
    pool: OrderedPool<Result<OutgoingFrame>>,
    /// The frame that is being filled.
    open: OutgoingFrame,
    index: Vec<u8>,
}

struct OutgoingFrame {
    tar: FrameBuffer,
    /// The members whose headers are in `tar`.
    entries: Vec<Entry>,
    stored: FrameBuffer,
    /// Their table, once it and `stored` are compressed.
    table: Vec<u8>,
}

impl<W: Write> Packer<W> {
    pub fn new(output: W, level: i32, options: &Options) -> Result<Self> {
        let (pool, open) = (OrderedPool::new(options.threads), OutgoingFrame::new()?);
        let mut packer = Self { output, position: 0, level, pool, open, index: Vec::new() };
        packer.write(&OPENING).map(|()| packer)
    }

    /// Adds a member, whose content is `extents` and holes between them. `fill` is given the room
    /// for each part of that, with its offset.
    pub fn add<E: From<Error>>(
        &mut self,
        member: Member,
        extents: &[Range<u64>],
        mut fill: impl FnMut(u64, &mut [u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (headers, len) = (tar::headers_to_bytes(&member, extents), tar::data_len(extents));
        let stored_len = headers.len() as u64 + len + tar::padding_len(len);
        let fits = stored_len <= self.open.tar.spare().len() as u64;
        if self.open.tar.len > 0 && (!fits || self.open.entries.is_empty()) {
            self.end_frame()?;
        }
        self.open.entries.push(member.entry);
        self.append_from(&headers[..], headers.len() as u64)?;
        extents.iter().try_for_each(|extent| self.append(extent.clone(), &mut fill))?;
        Ok(self.append_from(io::repeat(0), tar::padding_len(len))?)
    }

    /// Ends the tar archive, and adds the padding, the index and the trailer.
    pub fn finish(mut self, is_padded: bool) -> Result<W> {
        self.append_from(io::repeat(0), 2 * BLOCK_LEN as u64)?;
        self.end_frame()?;
        while self.write_oldest()?.is_some() {}

        let (frames_end, index) = (self.position, mem::take(&mut self.index));
        if is_padded {
            self.pad(layout::padding_len(frames_end + (index.len() + Trailer::LEN) as u64))?;
        }
        let index_start = self.position;
        self.write(&index)?;
        self.write(&Trailer { position: self.position, frames_end, index_start }.to_bytes())?;
        Ok(self.output)
    }

    fn append<E: From<Error>>(
        &mut self,
        Range { mut start, end }: Range<u64>,
        mut fill: impl FnMut(u64, &mut [u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        while start < end {
            if self.open.tar.spare().is_empty() {
                self.end_frame()?;
            }
            let room = self.open.tar.spare();
            let part_len = (end - start).min(room.len() as u64) as usize;
            fill(start, &mut room[..part_len])?;
            self.open.tar.len += part_len;
            start += part_len as u64;
        }
        Ok(())
    }

    fn append_from(&mut self, mut bytes: impl Read, len: u64) -> Result<()> {
        self.append(0..len, |_, room| Ok(bytes.read_exact(room)?))
    }

    fn end_frame(&mut self) -> Result<()> {
        let reused = if self.pool.is_full() { self.write_oldest()? } else { None };
        let full = mem::replace(&mut self.open, reused.map_or_else(OutgoingFrame::new, Ok)?);
        let level = self.level;
        self.pool.start(move || full.compressed(level));
        Ok(())
    }

    /// Writes the oldest frame, if there is one, and returns it, emptied.
    fn write_oldest(&mut self) -> Result<Option<OutgoingFrame>> {
        let Some(mut frame) = self.pool.take_oldest().transpose()? else { return Ok(None) };
        let (position, starts_with_header) = (self.position, !frame.entries.is_empty());
        if starts_with_header {
            self.index.extend(index::section_to_bytes(position, &frame.table));
        }
        let stored_len = frame.stored.len as u32;
        self.write(&Marker { position, stored_len, starts_with_header }.to_bytes())?;
        self.write(frame.stored.bytes())?;
        frame.tar.len = 0;
        frame.entries.clear();
        Ok(Some(frame))
    }

    fn pad(&mut self, mut len: u64) -> Result<()> {
        /// A frame's length has 32 bits, and long padding is cut well below that.
        const PART_LEN: u64 = 1 << 16;
        static ZEROS: [u8; 2 * PART_LEN as usize] = [0; _];
        while len > 0 {
            let part_len = if len < 2 * PART_LEN { len } else { PART_LEN };
            let zeros = &ZEROS[SKIPPABLE_LEN..part_len as usize];
            self.write(&Skippable::Padding.head(zeros.len() as u32))?;
            self.write(zeros)?;
            len -= part_len;
        }
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.position += bytes.len() as u64;
        Ok(self.output.write_all(bytes)?)
    }
}

impl OutgoingFrame {
    fn new() -> Result<Self> {
        let (tar, stored) = (FrameBuffer::new(MAX_FRAME_LEN)?, FrameBuffer::new(MAX_STORED_LEN)?);
        Ok(Self { tar, entries: Vec::new(), stored, table: Vec::new() })
    }

    fn compressed(mut self, level: i32) -> Result<Self> {
        let table = index::table_to_bytes(&self.entries);
        let table_len = compress(&table, level, &mut self.stored.room)?;
        self.table = self.stored.room[..table_len].to_vec();
        self.stored.len = compress(self.tar.bytes(), level, &mut self.stored.room)?;
        Ok(self)
    }
}

fn compress(bytes: &[u8], level: i32, room: &mut [u8]) -> io::Result<usize> {
    thread_local! {
        /// One for each thread and not each frame, as at high levels it is larger than a frame.
        static ZSTD: RefCell<Option<Compressor<'static>>> = const { RefCell::new(None) };
    }
    ZSTD.with_borrow_mut(|kept| {
        let zstd = kept.take().map_or_else(|| Compressor::new(level), Ok)?;
        let zstd = kept.insert(zstd);
        zstd.set_parameter(CParameter::CompressionLevel(level))?;
        zstd.set_parameter(CParameter::ChecksumFlag(true))?;
        zstd.compress_to_buffer(bytes, room)
    })
}
