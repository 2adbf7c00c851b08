//! Files, readers and settings for the tests.

use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::sync::LazyLock;

use proptest::test_runner::{Config, RngSeed};
use twinefish::{Cipher, Encrypted, Key, Mode, Options, Range, Result, Secrets, Source, Unlocked};

pub use crate::common::{CHUNK, HEADER, file_keys, pattern, test_data};

pub static SECRETS: LazyLock<Secrets> = LazyLock::new(|| Key::from_bytes(&[7; 32]).into());

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1998), failure_persistence: None, ..Config::default() }
}

pub fn options(mode: Mode, threads: usize) -> Options {
    static DEFAULT: LazyLock<Options> = LazyLock::new(Options::default);
    let mut options = DEFAULT.clone();
    (options.cipher, options.mode) = (Cipher::Twine128, mode);
    options.threads = NonZeroUsize::new(threads).unwrap();
    options
}

/// The length of a stored full chunk under [`options`].
pub fn stride(mode: Mode) -> usize {
    CHUNK + 32 + if mode == Mode::Cbc { 8 } else { 0 }
}

pub fn encrypted(plaintext: &[u8], options: &Options) -> Vec<u8> {
    let mut file = Vec::new();
    twinefish::encrypt(&SECRETS, options, plaintext, &mut file).unwrap();
    file
}

/// `text`, and a comment that brings it to `len` bytes.
pub fn padded(text: &str, len: usize) -> Vec<u8> {
    let mut bytes = format!("{text}\n").into_bytes();
    bytes.resize(len, b'#');
    bytes
}

/// Reads `file` at any offset, or else as a stream in reads of `read_len`.
pub fn source(file: &Vec<u8>, read_len: Option<usize>) -> Source<'_> {
    match read_len {
        Some(len) => Source::Stream(Box::new(InPieces::new(file, len))),
        None => Source::At(file, 0),
    }
}

pub fn unlocked<'a>(source: Source<'a>, options: &Options) -> Result<Unlocked<'a>> {
    Encrypted::new(source)?.unlock(&SECRETS, options)
}

/// How decrypting ends, and what it has released by then.
pub fn decrypted(source: Source, options: &Options) -> (Result<()>, Vec<u8>) {
    let mut released = Vec::new();
    let result = unlocked(source, options).and_then(|file| file.decrypt(&mut released));
    (result.map(drop), released)
}

pub fn range_of(source: Source, range: Range, options: &Options) -> Result<Vec<u8>> {
    let mut part = Vec::new();
    unlocked(source, options)?.decrypt_range(range, io::Cursor::new(Vec::new()), &mut part)?;
    Ok(part)
}

/// Gives short reads, with an interruption before each.
pub struct InPieces<'a> {
    rest: &'a [u8],
    len: usize,
    interrupts: bool,
}

impl<'a> InPieces<'a> {
    pub fn new(rest: &'a [u8], len: usize) -> Self {
        Self { rest, len, interrupts: false }
    }
}

impl Read for InPieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupts = !self.interrupts;
        if self.interrupts {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let len = self.len.min(buffer.len());
        self.rest.read(&mut buffer[..len])
    }
}
