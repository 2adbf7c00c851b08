//! Reading armor after mail, chat and editors have had their way with it.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use base64::Engine;
use memchr::{memchr_iter, memmem};

use super::alphabet::{filler_len, is_symbol, symbol_run};
use super::text::Text;
use super::{BEGIN, END, base64};
use crate::error::{Damage, Error, Result};
use crate::format::foreign::{self, SIGNATURE_LEN};

/// The most input that may come before the BEGIN marker.
const MAX_PREAMBLE_LEN: usize = 1 << 20;

/// Yields the bytes between the markers, in constant memory.
///
/// It reports the end only after checking all that follows the END marker, and damage only after
/// yielding all that comes before it.
pub struct ArmorReader<R> {
    text: Text<R>,
    state: State,
    line: u64,
    /// Base64 symbols that are not decoded yet.
    symbols: Vec<u8>,
    decoded: Vec<u8>,
    yielded: usize,
    has_other_text: Arc<AtomicBool>,
}

enum State {
    Body,
    /// After a `=` on this line, where only another may follow.
    Padding(u64),
    Trailer,
    Done,
    Damaged(Damage),
    SecondArmor,
}

impl<R: Read> ArmorReader<R> {
    /// Finds the BEGIN marker in `head`, which was already read from `input`, and what follows it.
    pub fn new(head: &[u8], input: R) -> Result<Self> {
        let mut reader = Self {
            text: Text::new(head, input),
            state: State::Body,
            line: 1,
            symbols: Vec::new(),
            decoded: Vec::new(),
            yielded: 0,
            has_other_text: Arc::default(),
        };
        let (mut signature, mut skipped) = (Vec::new(), 0);
        loop {
            let window = reader.text.window();
            if skipped == 0 {
                signature = window[..window.len().min(SIGNATURE_LEN)].to_vec();
            }
            // Until the signature is whole, nothing is skipped.
            let can_skip = window.len() >= SIGNATURE_LEN || reader.text.is_exhausted;
            let (len, found) = if can_skip { reader.skip_to_begin() } else { (0, false) };
            skipped += len * reader.text.unit_len();
            if skipped > MAX_PREAMBLE_LEN || (reader.text.is_exhausted && !found) {
                return Err(Error::NotTwinefish(foreign::identify(&signature)));
            }
            if found {
                reader.text.consume(BEGIN.len());
                reader.decode_window();
                return Ok(reader);
            }
            match reader.text.refill() {
                Err(error) if error.kind() != io::ErrorKind::Interrupted => {
                    return Err(Error::Read(error));
                }
                _ => {}
            }
        }
    }

    /// Becomes true when there proves to be more than white space around the armor.
    pub fn has_other_text(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.has_other_text)
    }

    /// Skips the window up to a BEGIN marker, or to where one might start. Returns how much it
    /// skipped, and whether it found one.
    fn skip_to_begin(&mut self) -> (usize, bool) {
        let window = self.text.window();
        let found = memmem::find(window, BEGIN);
        let undecided = if self.text.is_exhausted { 0 } else { BEGIN.len() };
        let skipped = &window[..found.unwrap_or(window.len().saturating_sub(undecided))];
        self.line += memchr_iter(b'\n', skipped).count() as u64;
        if !skipped.trim_ascii().is_empty() {
            self.has_other_text.store(true, Ordering::Relaxed);
        }
        let len = skipped.len();
        self.text.consume(len);
        (len, found.is_some())
    }

    fn decode_window(&mut self) {
        self.decoded.clear();
        self.yielded = 0;
        if matches!(self.state, State::Body | State::Padding(_)) {
            let scanned = self.gather_symbols();
            match scanned.and(self.decode_symbols(scanned == Ok(true))) {
                Ok(()) if scanned == Ok(true) => self.state = State::Trailer,
                Ok(()) => {}
                Err((line, cause)) => self.state = State::Damaged(Damage::Armor { line, cause }),
            }
        }
        if matches!(self.state, State::Trailer) {
            if self.skip_to_begin().1 {
                self.state = State::SecondArmor;
            } else if self.text.is_exhausted {
                self.state = State::Done;
            }
        }
    }

    /// Moves the window's symbols to `self.symbols`. True if it reached the END marker.
    fn gather_symbols(&mut self) -> Result<bool, (u64, &'static str)> {
        loop {
            let window = self.text.window();
            let len = match (window, &self.state) {
                ([b'\n', ..], _) => {
                    self.line += 1;
                    1
                }
                // The usual fillers, without the cost of decoding a character.
                ([b' ' | b'\r' | b'>', ..], _) => 1,
                ([first, ..], State::Body) if is_symbol(*first) => {
                    let run = symbol_run(window);
                    self.symbols.extend_from_slice(&window[..run]);
                    run
                }
                ([b'=', ..], _) if self.symbols.len() % 4 >= 2 => {
                    self.symbols.push(b'=');
                    self.state = State::Padding(self.line);
                    1
                }
                _ if window.starts_with(END) => {
                    self.text.consume(END.len());
                    return Ok(true);
                }
                // A marker or a character may be only partly here.
                _ if window.len() < END.len() && !self.text.is_exhausted => return Ok(false),
                _ if END.starts_with(window) => {
                    return Err((self.line, "the END marker is missing"));
                }
                _ => filler_len(window).ok_or((self.line, "a character that does not belong"))?,
            };
            self.text.consume(len);
        }
    }

    /// Decodes the whole groups of symbols, or at the end all of them.
    fn decode_symbols(&mut self, at_end: bool) -> Result<(), (u64, &'static str)> {
        let (line, undecided) = match self.state {
            State::Padding(line) => (line, self.symbols.len().min(1)),
            _ => (self.line, 0),
        };
        let whole = (self.symbols.len() - undecided) / 4 * 4;
        let (groups, last) = self.symbols.split_at(whole);
        let engine = base64();
        let mut result = engine.decode_vec(groups, &mut self.decoded);
        if at_end {
            let len = self.decoded.len();
            result = engine
                .decode_vec(last, &mut self.decoded)
                .inspect_err(|_| self.decoded.truncate(len));
        }
        self.symbols.drain(..whole);
        result.map_err(|_| (line, "the Base64 does not end as it must"))
    }
}

impl<R: Read> Read for ArmorReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.yielded == self.decoded.len() {
            match &self.state {
                State::Done => return Ok(0),
                State::Damaged(damage) => return Err(Error::from(damage.clone()).into_io()),
                State::SecondArmor => return Err(Error::SecondArmor.into_io()),
                State::Body | State::Padding(_) | State::Trailer => self.text.refill()?,
            }
            self.decode_window();
        }
        let len = (&self.decoded[self.yielded..]).read(buffer)?;
        self.yielded += len;
        Ok(len)
    }
}
