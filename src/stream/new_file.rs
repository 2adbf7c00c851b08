//! A file whose header has been made, and that waits for its plaintext.

use std::fmt;

use zeroize::Zeroizing;

use super::pipeline::{self, Chunking, Piece};
use super::sealer::{Envelope, Sealer};
use super::{Body, Report, Sink, Source, Unlocked};
use crate::access::Secrets;
use crate::error::Result;
use crate::format::layout::CHUNK_LEN;
use crate::format::{FileKey, Header};
use crate::options::Options;

/// A header under a fresh file key. Every plugin and signer has done its part, and nothing has
/// been written yet.
///
/// Its file key reads the output back, which a public key cannot do:
///
/// ```
/// use twinefish::{Encrypted, Key, NewFile, Options, Source};
///
/// let (secrets, options, mut file) = (Key::generate()?.into(), Options::default(), Vec::new());
/// let new = NewFile::new(&secrets, &options)?;
/// let file_key = new.file_key().clone();
/// new.encrypt(Source::stream(&b"hello"[..]), &mut file)?;
///
/// Encrypted::new(Source::At(&file, 0))?.unlock_with_key(file_key, &options)?.verify()?;
/// # Ok::<(), twinefish::Error>(())
/// ```
#[must_use = "it writes nothing until it is given its plaintext"]
pub struct NewFile {
    sealer: Sealer,
    header: Header,
    options: Options,
}

impl NewFile {
    /// Makes the header, so that any one of `secrets` decrypts the file.
    pub fn new(secrets: &Secrets, options: &Options) -> Result<Self> {
        let (sealer, header) = Sealer::new(secrets, options)?;
        Ok(Self { sealer, header, options: options.clone() })
    }

    /// The header.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The key that its slots hold.
    pub fn file_key(&self) -> &FileKey {
        self.sealer.file_key()
    }

    /// Writes the file, with all of `source` as its plaintext.
    pub fn encrypt(self, source: Source, sink: Sink) -> Result<()> {
        let mut envelope = Envelope::begin(&self.header, self.options.armor, sink)?;
        let (input, chunking) = (&mut Body::binary(source), Chunking::new(CHUNK_LEN));
        pipeline::run(input, chunking, &mut envelope, self.options.threads, || {
            self.sealer.transform()
        })?;
        envelope.finish().map(drop)
    }

    /// Writes the file, with the plaintext of `old`. No thread holds more than a chunk of that.
    pub fn encrypt_again(self, old: Unlocked, sink: Sink) -> Result<Report> {
        let mut envelope = Envelope::begin(&self.header, self.options.armor, sink)?;
        let report = old.run(&mut envelope, |payload| {
            let (mut seal, mut scratch) = (self.sealer.transform(), Zeroizing::new(Vec::new()));
            payload.transform(move |index, chunk, output| {
                // A thread meets chunks in order, so none is longer than its first: it never moves.
                scratch.resize(chunk.len, 0);
                chunk.decrypt(&mut scratch);
                let is_last = chunk.len < CHUNK_LEN;
                seal(Piece { index, bytes: &scratch, before: &[], is_last }, output).map(drop)
            })
        })?;
        envelope.finish().map(|_| report)
    }
}

impl fmt::Debug for NewFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NewFile").field("header", &self.header).finish_non_exhaustive()
    }
}
