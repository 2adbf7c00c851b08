//! The tar archive inside our own frames, which are expanded on all cores.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read, SeekFrom};
use std::ops::Range;

use twinefish::Options;
use zstd::zstd_safe::DCtx;

use super::Plaintext;
use super::foreign::Expanded;
use crate::archive::errors;
use crate::archive::format::layout::{MAX_FRAME_LEN, MAX_STORED_LEN, Marker, Skippable};
use crate::archive::workers::{Buffer, Workers};

pub struct Frames<'a> {
    plaintext: Plaintext<'a>,
    /// The parts of the plaintext that are still to be read.
    ranges: VecDeque<Range<u64>>,
    /// Reading failed, so the next marker has to be searched for.
    must_search: bool,
    workers: Workers<Job>,
    current: Option<Job>,
    /// How much of the current frame has been consumed.
    offset: usize,
}

struct Job {
    /// `None` if not even that could be read.
    marker: Option<Marker>,
    stored: Buffer,
    tar: Buffer,
    /// What went wrong after the bytes in `tar`.
    failure: Option<io::Error>,
}

impl<'a> Frames<'a> {
    /// Reads the frames in `ranges`, each of which starts at a marker.
    pub fn new(plaintext: Plaintext<'a>, ranges: Vec<Range<u64>>, options: &Options) -> Self {
        let (ranges, workers) = (ranges.into(), Workers::new(options));
        Self { plaintext, ranges, must_search: false, workers, current: None, offset: 0 }
    }

    /// Reads all that is left, so that every byte of the file is authenticated.
    pub fn drain(&mut self) -> io::Result<()> {
        super::drain(self)?;
        super::drain(&mut self.plaintext)
    }

    /// After an error, goes on at the next frame that starts with a header. Returns its position.
    pub fn recover(&mut self) -> io::Result<Option<u64>> {
        loop {
            self.advance()?;
            match self.current.as_ref().map(|job| job.marker) {
                Some(Some(marker)) if marker.starts_with_header => {
                    return Ok(Some(marker.position));
                }
                Some(_) => {}
                None if self.must_search => {
                    let Some(marker) = self.search()? else { return Ok(None) };
                    self.must_search = false;
                    self.start(Ok(marker), None)?;
                }
                None => return Ok(None),
            }
        }
    }

    fn search(&mut self) -> io::Result<Option<Marker>> {
        let mut window = [0; Marker::LEN];
        loop {
            window.copy_within(1.., 0);
            match self.plaintext.read(&mut window[Marker::LEN - 1..]) {
                Ok(0) => return Ok(None),
                Ok(_) if Skippable::Marker.starts(&window) => {
                    let position = self.plaintext.stream_position()?;
                    let start = position.saturating_sub(Marker::LEN as u64);
                    if let Some(marker) = Marker::parse(&window, start) {
                        return Ok(Some(marker));
                    }
                }
                // A salvaged plaintext fails once for each loss, and goes on.
                Ok(_) | Err(_) => {}
            }
        }
    }

    /// Makes the next frame the current one, and keeps the workers busy with those after it.
    fn advance(&mut self) -> io::Result<()> {
        let mut done = self.current.take();
        while !self.must_search
            && !self.workers.is_full()
            && let Some(marker) = self.read_marker().transpose()
        {
            self.start(marker, done.take())?;
        }
        (self.current, self.offset) = (self.workers.take_oldest(), 0);
        Ok(())
    }

    fn read_marker(&mut self) -> io::Result<Option<Marker>> {
        let mut position = self.plaintext.stream_position()?;
        self.ranges.pop_front_if(|range| range.end <= position);
        let Some(range) = self.ranges.front() else { return Ok(None) };
        if position < range.start {
            position = self.plaintext.seek(SeekFrom::Start(range.start))?;
        }
        let mut bytes = Vec::with_capacity(Marker::LEN);
        self.plaintext.by_ref().take(Marker::LEN as u64).read_to_end(&mut bytes)?;
        let after_frames = [Skippable::Padding, Skippable::Index, Skippable::Trailer];
        if bytes.is_empty() || after_frames.iter().any(|kind| kind.starts(&bytes)) {
            self.ranges.clear();
            return Ok(None);
        }
        let missing = || io::Error::other(format!("no frame starts at byte {position}"));
        Marker::parse(&bytes, position).map(Some).ok_or_else(missing)
    }

    /// Reads a frame and hands it over. A failure waits its turn behind the frames before it.
    fn start(&mut self, marker: io::Result<Marker>, reused: Option<Job>) -> io::Result<()> {
        let mut job = reused.map_or_else(Job::new, Ok)?;
        (job.marker, job.stored.len, job.tar.len) = (marker.as_ref().ok().copied(), 0, 0);
        let read = marker.and_then(|Marker { stored_len, .. }| {
            job.stored.fill_from(self.plaintext.by_ref().take(stored_len.into()))?;
            if job.stored.len == stored_len as usize { Ok(()) } else { Err(errors::cut_short()) }
        });
        (self.must_search, job.failure) = (read.is_err(), read.err());
        self.workers.start(job, Job::expand);
        Ok(())
    }

    fn buffered(&self) -> &[u8] {
        self.current.as_ref().map_or(&[], |job| &job.tar.bytes()[self.offset..])
    }
}

impl BufRead for Frames<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.buffered().is_empty() {
            if let Some(failure) = self.current.as_mut().and_then(|job| job.failure.take()) {
                return Err(failure);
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

impl Read for Frames<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&len| self.consume(len))
    }
}

impl Job {
    fn new() -> io::Result<Self> {
        let (stored, tar) = (Buffer::new(MAX_STORED_LEN)?, Buffer::new(MAX_FRAME_LEN)?);
        Ok(Self { marker: None, stored, tar, failure: None })
    }

    fn expand(&mut self) {
        if self.failure.is_none() {
            self.failure = expand(self.stored.bytes(), &mut self.tar).err();
        } else if let Ok(start) = Expanded::new(self.stored.bytes(), MAX_FRAME_LEN.ilog2()) {
            // What was read is authentic, and may hold whole members. It has to end in an error.
            let _ = self.tar.fill_from(start);
        }
    }
}

/// Expands a frame in one step, which needs no memory but `output`, whatever the frame claims.
pub fn expand(stored: &[u8], output: &mut Buffer) -> io::Result<()> {
    let mut context = DCtx::try_create().ok_or_else(|| errors::out_of_memory(()))?;
    output.len = context.decompress(&mut output.room[..], stored).map_err(errors::from_zstd)?;
    Ok(())
}
