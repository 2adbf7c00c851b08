//! An open input.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use twinefish::{Encrypted, Error, Options, ReadAt, Source};

use super::place::Place;
use crate::report::progress;
use crate::sys::{self, Blocking, FileKind, Stat};

pub struct Reader {
    pub place: Place,
    file: File,
    /// As it was when it was opened.
    pub stat: Stat,
    /// Where to start, if it can be read at any offset.
    start: Option<u64>,
    /// How much has been read in order.
    streamed: AtomicU64,
    /// For a terminal that cuts long lines: its limit, and the length of the current line.
    line: Option<(usize, AtomicUsize)>,
    /// Whether a file that has changed ends in an error, so that its end is not sealed.
    pub must_not_change: bool,
}

/// Reads a file at any offset, without counting as progress.
pub struct Uncounted<'a>(pub &'a File);

impl Reader {
    pub fn open(place: &Place) -> io::Result<Self> {
        let file = place.open()?;
        let stat = Stat::of_file(&file)?;
        Self::new(place, file, stat)
    }

    pub(super) fn new(place: &Place, mut file: File, stat: Stat) -> io::Result<Self> {
        // Files in /proc claim to be empty, and must be read in order.
        let is_seekable =
            stat.kind == FileKind::BlockDevice || (stat.kind == FileKind::Regular && stat.len > 0);
        let start = if is_seekable { file.stream_position().ok() } else { None };
        let mut line = None;
        if start.is_none() {
            sys::enlarge_pipe(&file);
            if file.is_terminal() {
                progress::hide();
                line = sys::max_line_len(&file).map(|max_len| (max_len, AtomicUsize::new(0)));
            }
        } else if place.is_stdin() {
            // Whoever shares stdin should find it consumed, as after any other filter.
            file.seek(SeekFrom::End(0))?;
        }
        let (place, streamed) = (place.clone(), AtomicU64::new(0));
        Ok(Self { place, file, stat, start, streamed, line, must_not_change: false })
    }

    /// Puts a regular file's position back, which stdin shares with its next reader.
    pub(super) fn rewind(&mut self) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.start.unwrap_or(0))).map(drop)
    }

    pub fn source(&self) -> Source<'_> {
        match self.start {
            Some(start) => Source::At(self, start),
            None => Source::Stream(Box::new(self)),
        }
    }

    /// Reads the header of a twinefish file with `open`.
    pub fn header<'a>(
        &'a self,
        open: fn(Source<'a>) -> twinefish::Result<Encrypted<'a>>,
    ) -> twinefish::Result<Encrypted<'a>> {
        if self.start.is_some() || !self.file.is_terminal() {
            return open(self.source());
        }
        // Pasted armor is read to its end first, or the prompt would take its next line.
        let mut pasted = Vec::new();
        self.source().read_to_end(&mut pasted).map_err(Error::Read)?;
        open(Source::Stream(Box::new(io::Cursor::new(pasted))))
    }

    /// `options` for this input. On a disk, other bytes may follow the file.
    pub fn adjusted(&self, options: &Options) -> Options {
        let mut options = options.clone();
        options.ignore_trailing_bytes = self.stat.kind == FileKind::BlockDevice;
        options
    }

    /// Its length, or for a stream what has been read of it.
    pub fn known_len(&self) -> u64 {
        self.stat.len.max(self.streamed.load(Ordering::Relaxed))
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn file_mut(&mut self) -> &mut File {
        &mut self.file
    }

    /// For reading a regular file a second time.
    pub fn uncounted(&self) -> Uncounted<'_> {
        Uncounted(&self.file)
    }

    /// Whether a regular file has been written to since it was opened, or may have been.
    pub fn has_changed(&self) -> bool {
        let before = self.stat;
        let is_as_before = |now: Stat| {
            // The change time also catches a writer that puts the modification time back. But
            // removing another hard link moves it too.
            let touched = before.links == 1 && now.changed != before.changed;
            !touched && now.looks_unwritten_since(&before)
        };
        before.kind == FileKind::Regular && !Stat::of_file(&self.file).is_ok_and(is_as_before)
    }

    /// Checks the `bytes` that a read has given, where none is the end.
    fn check(&self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.is_empty() && self.must_not_change && self.has_changed() {
            return Err(io::Error::other("it has changed"));
        }
        // A terminal gives at most one line at a time.
        if let Some((max_len, len)) = &self.line {
            let text = bytes.strip_suffix(b"\n").unwrap_or(bytes);
            let line_len = len.load(Ordering::Relaxed) + text.len();
            len.store(if text == bytes { line_len } else { 0 }, Ordering::Relaxed);
            if line_len >= *max_len {
                let cause =
                    "the terminal has cut a long line short; give the text as a file or a pipe";
                return Err(io::Error::other(cause));
            }
        }
        progress::advance(bytes.len());
        Ok(bytes.len())
    }
}

impl Uncounted<'_> {
    pub fn digest(&self) -> io::Result<blake3::Hash> {
        Ok(blake3::Hasher::new().update_reader(Source::At(self, 0))?.finalize())
    }
}

impl ReadAt for Uncounted<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        loop {
            match sys::read_at(self.0, buffer, offset) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }

    /// By seeking, as a block device's metadata has no size.
    fn size(&self) -> io::Result<u64> {
        { self.0 }.seek(SeekFrom::End(0))
    }
}

impl ReadAt for Reader {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let len = self.uncounted().read_at(buffer, offset)?;
        self.check(&buffer[..len])
    }

    fn size(&self) -> io::Result<u64> {
        self.uncounted().size()
    }
}

impl Read for &Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = Blocking(&self.file).read(buffer)?;
        self.streamed.fetch_add(len as u64, Ordering::Relaxed);
        self.check(&buffer[..len])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_claims_to_be_empty_is_read_in_order() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for len in [0, 1, 2] {
            file.as_file().set_len(len).unwrap();
            let reader = Reader::open(&Place::new(file.path())).unwrap();
            assert_eq!(matches!(reader.source(), Source::Stream(_)), len == 0);
        }
    }
}
