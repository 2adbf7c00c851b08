//! A window on the text that holds armor, as UTF-8 whatever its encoding.

use std::io::{Read, Seek};

use encoding_rs::{Decoder, UTF_8};

use crate::error::{Error, Result};

const READ_LEN: usize = 64 * 1024;

pub struct Text<R> {
    input: R,
    /// How many bytes have come from it.
    read_len: u64,
    encoded: Vec<u8>,
    decoder: Decoder,
    decoded: String,
    consumed: usize,
    pub is_exhausted: bool,
}

impl<R: Read> Text<R> {
    /// `head` was already read from `input`.
    pub fn new(head: &[u8], input: R) -> Self {
        let mut text = Self {
            input,
            read_len: 0,
            encoded: vec![0; READ_LEN],
            decoder: UTF_8.new_decoder(),
            decoded: String::new(),
            consumed: 0,
            is_exhausted: false,
        };
        text.encoded[..head.len()].copy_from_slice(head);
        text.decode(head.len());
        text
    }

    /// What has been read and not consumed.
    pub fn window(&self) -> &str {
        &self.decoded[self.consumed..]
    }

    /// `len` ends on a whole character.
    pub fn consume(&mut self, len: usize) {
        self.consumed += len;
    }

    /// Reads once, to lengthen a short window.
    pub fn refill(&mut self) -> Result<()> {
        if !self.is_exhausted {
            let len = self.input.read(&mut self.encoded).map_err(Error::Read)?;
            self.is_exhausted = len == 0;
            self.decode(len);
        }
        Ok(())
    }

    pub fn rewind(&mut self) -> Result<()>
    where
        R: Seek,
    {
        self.input.seek_relative(-(self.read_len as i64)).map_err(Error::Read)?;
        (self.read_len, self.consumed, self.is_exhausted) = (0, self.decoded.len(), false);
        self.decoder = UTF_8.new_decoder();
        Ok(())
    }

    /// Adds the `len` bytes that were just read to the window.
    fn decode(&mut self, len: usize) {
        self.read_len += len as u64;
        self.decoded.drain(..std::mem::take(&mut self.consumed));
        self.decoded.reserve(self.decoder.max_utf8_buffer_length(len).unwrap_or(0));
        // With that much room it takes all of them.
        let _ = self.decoder.decode_to_string(
            &self.encoded[..len],
            &mut self.decoded,
            self.is_exhausted,
        );
    }
}
