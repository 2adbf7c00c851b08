//! A window on the text that holds armor, as UTF-8 whatever its encoding.

use std::io::{self, Read};

const READ_LEN: usize = 64 * 1024;

pub struct Text<R> {
    input: R,
    /// How to read a code unit, if the input is UTF-16.
    utf16: Option<fn([u8; 2]) -> u16>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// Half a code unit, kept for the next read.
    odd_byte: Option<u8>,
    pub is_exhausted: bool,
}

impl<R: Read> Text<R> {
    /// `head` was already read from `input`, and is long enough to show a byte order mark.
    pub fn new(head: &[u8], input: R) -> Self {
        let (utf16, head): (Option<fn(_) -> _>, _) = match head {
            [0xFF, 0xFE, rest @ ..] => (Some(u16::from_le_bytes), rest),
            [0xFE, 0xFF, rest @ ..] => (Some(u16::from_be_bytes), rest),
            [0xEF, 0xBB, 0xBF, rest @ ..] | rest => (None, rest),
        };
        let mut buffer = vec![0; READ_LEN];
        buffer[..head.len()].copy_from_slice(head);
        let mut text =
            Self { input, utf16, buffer, start: 0, end: 0, odd_byte: None, is_exhausted: false };
        text.accept(head.len());
        text
    }

    /// What has been read and not consumed.
    pub fn window(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn consume(&mut self, len: usize) {
        self.start += len;
    }

    /// How many bytes of input a byte of the window stands for.
    pub fn unit_len(&self) -> usize {
        if self.utf16.is_some() { 2 } else { 1 }
    }

    /// Reads once, to lengthen a short window.
    pub fn refill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let carried = self.odd_byte.as_slice();
        let (front, space) = self.buffer[self.end..].split_at_mut(carried.len());
        front.copy_from_slice(carried);
        let len = self.input.read(space)?;
        self.is_exhausted = len == 0;
        self.accept(carried.len() + len);
        Ok(())
    }

    /// Adds the `len` bytes after the window to it.
    fn accept(&mut self, len: usize) {
        let Some(unit) = self.utf16 else {
            self.end += len;
            return;
        };
        let new = &mut self.buffer[self.end..][..len];
        self.odd_byte = new.as_chunks::<2>().1.first().copied();
        // Beyond ASCII, all that matters about a character is whether it is white space.
        for i in 0..len / 2 {
            new[i] = match char::from_u32(unit([new[2 * i], new[2 * i + 1]]).into()) {
                Some(c) if c.is_ascii() => c as u8,
                Some(c) if c.is_whitespace() => b' ',
                _ => b'?',
            };
        }
        self.end += len / 2;
    }
}
