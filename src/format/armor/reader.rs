//! Reading armor, which mail, chat or an editor may have wrapped, quoted or re-encoded.

use std::io::{Read, Seek};

use base64::Engine;
use memchr::{memchr_iter, memmem};

use super::alphabet::{filler_len, is_symbol, symbol_run};
use super::text::Text;
use super::{BEGIN, END, base64};
use crate::error::{Damage, Error, Result};

/// The most characters that may come before the BEGIN marker.
const MAX_PREAMBLE_LEN: usize = 1 << 20;

/// Yields the bytes between the markers, in constant memory.
///
/// It reports the end only after checking all that follows the END marker, and damage only after
/// yielding all that comes before it.
pub struct ArmorReader<R> {
    text: Text<R>,
    state: ArmorPart,
    line: u64,
    /// Base64 symbols that are not decoded yet.
    symbols: Vec<u8>,
    decoded: Vec<u8>,
    yielded: usize,
    /// Whether there has been more than white space around the armor so far.
    pub has_other_text: bool,
}

enum ArmorPart {
    Body,
    /// After a `=` on this line, where only another may follow.
    Padding(u64),
    Trailer,
    Done,
    Damaged(Damage),
    SecondArmor,
}

impl<R: Read> ArmorReader<R> {
    /// Looks for the BEGIN marker in `head`, which was already read from `input`, and after it.
    pub fn new(head: &[u8], input: R) -> Result<Option<Self>> {
        let mut reader = Self {
            text: Text::new(head, input),
            state: ArmorPart::Body,
            line: 1,
            symbols: Vec::new(),
            decoded: Vec::new(),
            yielded: 0,
            has_other_text: false,
        };
        Ok(reader.enter_body()?.then_some(reader))
    }

    /// Like [`Read::read`].
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        while self.yielded == self.decoded.len() {
            match &self.state {
                ArmorPart::Done => return Ok(0),
                ArmorPart::Damaged(damage) => return Err(damage.clone().into()),
                ArmorPart::SecondArmor => return Err(Error::SecondArmor),
                ArmorPart::Body | ArmorPart::Padding(_) | ArmorPart::Trailer => {
                    self.text.refill()?
                }
            }
            self.decode_window();
        }
        let len = (&self.decoded[self.yielded..]).read(buffer).map_err(Error::Read)?;
        self.yielded += len;
        Ok(len)
    }

    /// Goes back to the first byte.
    pub fn rewind(&mut self) -> Result<()>
    where
        R: Seek,
    {
        self.text.rewind()?;
        (self.state, self.line) = (ArmorPart::Body, 1);
        self.symbols.clear();
        let gone = Damage::Armor { line: 1, cause: "the BEGIN marker is gone" };
        self.enter_body()?.then_some(()).ok_or(gone.into())
    }

    /// Reads past the BEGIN marker. False if there is none.
    fn enter_body(&mut self) -> Result<bool> {
        let mut skipped = 0;
        loop {
            let (characters, found) = self.skip_to_begin();
            skipped += characters;
            if skipped > MAX_PREAMBLE_LEN || (self.text.is_exhausted && !found) {
                return Ok(false);
            }
            if found {
                self.text.consume(BEGIN.len());
                self.decode_window();
                return Ok(true);
            }
            match self.text.refill() {
                Err(error) if !error.is_interruption() => return Err(error),
                _ => {}
            }
        }
    }

    /// Skips the window up to a BEGIN marker, or to where one might start. Returns how many
    /// characters it skipped, and whether it found one.
    fn skip_to_begin(&mut self) -> (usize, bool) {
        let window = self.text.window();
        let found = memmem::find(window.as_bytes(), BEGIN);
        let undecided = if self.text.is_exhausted { 0 } else { BEGIN.len() };
        let decided = window.floor_char_boundary(window.len().saturating_sub(undecided));
        let skipped = &window[..found.unwrap_or(decided)];
        self.line += memchr_iter(b'\n', skipped.as_bytes()).count() as u64;
        self.has_other_text |= !skipped.trim().is_empty();
        let characters = skipped.chars().count();
        self.text.consume(skipped.len());
        (characters, found.is_some())
    }

    fn decode_window(&mut self) {
        self.decoded.clear();
        self.yielded = 0;
        if matches!(self.state, ArmorPart::Body | ArmorPart::Padding(_)) {
            let scanned = self.gather_symbols();
            match scanned.and(self.decode_symbols(scanned == Ok(true))) {
                Ok(()) if scanned == Ok(true) => self.state = ArmorPart::Trailer,
                Ok(()) => {}
                Err((line, cause)) => {
                    self.state = ArmorPart::Damaged(Damage::Armor { line, cause })
                }
            }
        }
        if matches!(self.state, ArmorPart::Trailer) {
            if self.skip_to_begin().1 {
                self.state = ArmorPart::SecondArmor;
            } else if self.text.is_exhausted {
                self.state = ArmorPart::Done;
            }
        }
    }

    /// Moves the window's symbols to `self.symbols`. True if it reached the END marker.
    fn gather_symbols(&mut self) -> Result<bool, (u64, &'static str)> {
        loop {
            let window = self.text.window().as_bytes();
            let len = match (window, &self.state) {
                ([b'\n', ..], _) => {
                    self.line += 1;
                    1
                }
                // The usual fillers, without the cost of decoding a character.
                ([b' ' | b'\r' | b'>', ..], _) => 1,
                ([first, ..], ArmorPart::Body) if is_symbol(*first) => {
                    let run = symbol_run(window);
                    self.symbols.extend_from_slice(&window[..run]);
                    run
                }
                ([b'=', ..], _) if self.symbols.len() % 4 >= 2 => {
                    self.symbols.push(b'=');
                    self.state = ArmorPart::Padding(self.line);
                    1
                }
                _ if window.starts_with(END) => {
                    self.text.consume(END.len());
                    return Ok(true);
                }
                // A marker may be only partly here.
                _ if window.len() < END.len() && !self.text.is_exhausted => return Ok(false),
                _ if END.starts_with(window) => {
                    return Err((self.line, "the END marker is missing"));
                }
                ([b'\\', b'n' | b'r', ..], _) => {
                    return Err((
                        self.line,
                        "the text has a literal `\\n` in place of each line break; `jq -r` \
                         undoes that",
                    ));
                }
                ([first, ..], _) if is_symbol(*first) || *first == b'=' => {
                    return Err((self.line, "an `=` is out of place in the Base64"));
                }
                _ => filler_len(self.text.window())
                    .ok_or((self.line, "a character that is not valid Base64"))?,
            };
            self.text.consume(len);
        }
    }

    /// Decodes the whole groups of symbols, or at the end all of them.
    fn decode_symbols(&mut self, at_end: bool) -> Result<(), (u64, &'static str)> {
        let (line, undecided) = match self.state {
            ArmorPart::Padding(line) => (line, self.symbols.len().min(1)),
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
        result.map_err(|_| (line, "the Base64 has an invalid ending"))
    }
}
