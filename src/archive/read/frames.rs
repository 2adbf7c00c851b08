//! The tar archive inside our own frames, which are expanded on all cores.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::num::NonZeroUsize;
use std::ops::Range;

use super::plaintext::{Plaintext, drain};
use crate::archive::error::{ArchiveError, Result, malformed};
use crate::archive::format::layout::{MAX_FRAME_LEN, MAX_STORED_LEN, Marker, Skippable};
use crate::archive::frame_buffer::FrameBuffer;
use crate::pool::OrderedPool;

pub struct Frames<'r, 'a> {
    plaintext: &'r mut Plaintext<'a>,
    /// The parts of the plaintext that are still to be read.
    ranges: VecDeque<Range<u64>>,
    /// Reading failed, so the next marker has to be searched for.
    must_search: bool,
    pool: OrderedPool<IncomingFrame>,
    current: Option<IncomingFrame>,
    /// How much of the current frame has been consumed.
    offset: usize,
}

struct IncomingFrame {
    /// `None` if not even that could be read.
    marker: Option<Marker>,
    stored: FrameBuffer,
    tar: FrameBuffer,
    /// What went wrong after the bytes in `tar`.
    failure: Option<ArchiveError>,
}

impl<'r, 'a> Frames<'r, 'a> {
    /// Reads the frames in `ranges`, each of which starts at a marker.
    pub fn new(
        plaintext: &'r mut Plaintext<'a>,
        ranges: Vec<Range<u64>>,
        threads: NonZeroUsize,
    ) -> Self {
        let (ranges, pool) = (ranges.into(), OrderedPool::new(threads));
        Self { plaintext, ranges, must_search: false, pool, current: None, offset: 0 }
    }

    /// Makes `damage` the first thing that is read, as it has cost the first marker.
    pub fn start_with(&mut self, damage: ArchiveError) -> Result<()> {
        self.start(Err(damage), None)
    }

    /// Reads all that is left, so that every byte of the file is authenticated.
    pub fn drain(&mut self) -> Result<()> {
        drain(self)?;
        drain(self.plaintext)
    }

    /// After damage, goes on at the next frame that starts with a header. Returns its position.
    pub fn recover(&mut self) -> Result<Option<u64>> {
        loop {
            if let Some(frame) = &mut self.current
                && let Some(failure) = frame.failure.take_if(|failure| !failure.is_damage())
            {
                return Err(failure);
            }
            self.advance()?;
            match self.current.as_ref().map(|frame| frame.marker) {
                Some(Some(marker)) if marker.starts_with_header => {
                    return Ok(Some(marker.position));
                }
                Some(_) => {}
                None if self.must_search => {
                    let Some(marker) = self.search()? else { return Ok(None) };
                    self.start(Ok(marker), None)?;
                }
                None => return Ok(None),
            }
        }
    }

    fn search(&mut self) -> Result<Option<Marker>> {
        let mut window = [0; Marker::LEN];
        loop {
            window.copy_within(1.., 0);
            match self.plaintext.read(&mut window[Marker::LEN - 1..]).map_err(ArchiveError::from) {
                Ok(0) => return Ok(None),
                Ok(_) if Skippable::Marker.starts(&window) => {
                    let start = self.plaintext.position()?.saturating_sub(Marker::LEN as u64);
                    if let Some(marker) = Marker::parse(&window, start) {
                        return Ok(Some(marker));
                    }
                }
                Err(error) if !error.is_damage() => return Err(error),
                Ok(_) | Err(_) => {}
            }
        }
    }

    /// Makes the next frame the current one, and keeps the pool busy with those after it.
    fn advance(&mut self) -> Result<()> {
        let mut done = self.current.take();
        while !self.must_search
            && !self.pool.is_full()
            && let Some(marker) = self.read_marker().transpose()
        {
            self.start(marker, done.take())?;
        }
        (self.current, self.offset) = (self.pool.take_oldest(), 0);
        Ok(())
    }

    fn read_marker(&mut self) -> Result<Option<Marker>> {
        let position = self.plaintext.position()?;
        self.ranges.pop_front_if(|range| range.end <= position);
        let Some(range) = self.ranges.front() else { return Ok(None) };
        let position = self.plaintext.skip_to(range.start)?;
        let mut bytes = Vec::with_capacity(Marker::LEN);
        self.plaintext.take(Marker::LEN as u64).read_to_end(&mut bytes)?;
        let after_frames = [Skippable::Padding, Skippable::Index, Skippable::Trailer];
        if bytes.is_empty() || after_frames.iter().any(|kind| kind.starts(&bytes)) {
            self.ranges.clear();
            return Ok(None);
        }
        let missing = || malformed(format_args!("expected a compressed frame at byte {position}"));
        Marker::parse(&bytes, position).map(Some).ok_or_else(missing)
    }

    /// Reads a frame and hands it over. A failure waits its turn behind the frames before it.
    fn start(&mut self, marker: Result<Marker>, reused: Option<IncomingFrame>) -> Result<()> {
        let mut frame = reused.map_or_else(IncomingFrame::new, Ok)?;
        (frame.marker, frame.stored.len, frame.tar.len) = (marker.as_ref().ok().copied(), 0, 0);
        let read = marker.and_then(|Marker { stored_len, .. }| {
            frame.stored.fill_from(self.plaintext.take(stored_len.into()))?;
            let is_whole = frame.stored.len == stored_len as usize;
            is_whole.then_some(()).ok_or_else(|| malformed("it ends inside a zstd frame"))
        });
        (self.must_search, frame.failure) = (read.is_err(), read.err());
        self.pool.start(|| frame.expanded());
        Ok(())
    }

    fn buffered(&self) -> &[u8] {
        self.current.as_ref().map_or(&[], |frame| &frame.tar.bytes()[self.offset..])
    }
}

impl BufRead for Frames<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.buffered().is_empty() {
            if let Some(failure) = self.current.as_mut().and_then(|frame| frame.failure.take()) {
                return Err(failure.into());
            }
            self.advance()?;
            if self.current.is_none() {
                break;
            }
        }
        Ok(self.buffered())
    }

    fn consume(&mut self, len: usize) {
        self.offset += len;
    }
}

impl Read for Frames<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&len| self.consume(len))
    }
}

impl IncomingFrame {
    fn new() -> Result<Self> {
        let (stored, tar) = (FrameBuffer::new(MAX_STORED_LEN)?, FrameBuffer::new(MAX_FRAME_LEN)?);
        Ok(Self { marker: None, stored, tar, failure: None })
    }

    fn expanded(mut self) -> Self {
        if self.failure.is_none() {
            self.failure = self.tar.expand(self.stored.bytes()).err().map(Into::into);
        } else {
            // What was read is authentic, and may hold whole members. It has to end in an error.
            let _ = self.expand_start();
        }
        self
    }

    fn expand_start(&mut self) -> io::Result<()> {
        let mut start = zstd::Decoder::with_buffer(self.stored.bytes())?;
        start.window_log_max(MAX_FRAME_LEN.ilog2())?;
        self.tar.fill_from(start)
    }
}
