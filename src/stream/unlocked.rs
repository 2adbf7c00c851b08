//! A file that a secret has opened, and all that can be done with it.

use std::fmt;
use std::io::{self, Read, Seek, Write};

use super::payload::Payload;
use super::pipeline::{self, Transform};
use super::{Body, Range, Sink, Source, range};
#[cfg(feature = "public-keys")]
use crate::access::public_keys::{PublicKey, SignerKey, notes};
use crate::access::{Holder, Secrets};
use crate::error::Result;
use crate::format::{FileKey, Header};
use crate::options::Options;

/// A file whose header is authentic, from [`Encrypted::unlock`](super::Encrypted::unlock).
///
/// Each method writes only what it has authenticated, but as it comes: after an error the sink
/// may hold the start of the output.
pub struct Unlocked<'a> {
    header: Header,
    payload: Payload,
    body: Body<Source<'a>>,
}

/// What reading a whole file showed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Whether there is other text around its armor, which the output does not hold.
    pub has_other_text: bool,
}

impl<'a> Unlocked<'a> {
    pub(super) fn new(header: Header, payload: Payload, body: Body<Source<'a>>) -> Self {
        Self { header, payload, body }
    }

    /// The header.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The key that its slots hold.
    pub fn file_key(&self) -> &FileKey {
        &self.payload.file_key
    }

    /// Whether it is text.
    pub fn is_armored(&self) -> bool {
        self.body.is_armored()
    }

    /// Who signed it. That holds for each chunk that is then read.
    #[cfg(feature = "public-keys")]
    pub fn signer(&self) -> Option<&SignerKey> {
        self.payload.signature.as_ref().map(|signature| &signature.signer)
    }

    /// For each slot, the public key that its note names, if it has a note that can be read.
    ///
    /// A note is the word of whoever wrote the file, and no proof.
    #[cfg(feature = "public-keys")]
    pub fn recipients(&self) -> Vec<Option<PublicKey>> {
        notes::keys_in(&self.header, self.file_key())
    }

    /// Who has each slot but the signature, as far as its note and `secrets` tell.
    pub fn holders(&self, secrets: &Secrets) -> Result<Vec<Holder>> {
        let slots = self.header.key_slots();
        #[cfg(feature = "public-keys")]
        let mut notes = self.recipients();
        #[cfg(not(feature = "public-keys"))]
        let notes = vec![None::<()>; slots.len()];
        let has_no_note = |index: usize| index < slots.len() && notes[index].is_none();
        let openers =
            secrets.openers(&self.header, self.file_key(), &self.payload.options, has_no_note)?;
        let holders = slots.iter().zip(openers).enumerate().map(|(index, (slot, opener))| Holder {
            index,
            kind: slot.kind(),
            #[cfg(feature = "public-keys")]
            note: notes[index].take(),
            opener,
        });
        Ok(holders.collect())
    }

    /// The options that it was unlocked with, but with its own cipher, mode, armor and cost.
    pub fn same_format(&self) -> Options {
        let (header, options) = (&self.header, self.payload.options.clone());
        let cost = header.cost().unwrap_or(options.cost);
        Options {
            cipher: header.cipher(),
            mode: header.mode(),
            armor: self.is_armored(),
            cost,
            ..options
        }
    }

    /// Writes the plaintext.
    pub fn decrypt(self, sink: Sink) -> Result<Report> {
        self.run(sink, Payload::decryption)
    }

    /// Fails exactly where [`decrypt`](Self::decrypt) would, without making the plaintext.
    pub fn verify(self) -> Result<Report> {
        self.run(&mut io::sink(), |payload| payload.transform(|_, _, _| Ok(())))
    }

    /// Writes `range` of the plaintext. It vouches for no more than that.
    ///
    /// If the range counts from the end of a stream, the last chunks wait in `spool`, still
    /// encrypted.
    ///
    /// ```
    /// use twinefish::{Encrypted, Key, Offset, Options, Range, Source};
    ///
    /// let (secrets, options, mut file) = (Key::generate()?.into(), Options::default(), Vec::new());
    /// twinefish::encrypt(&secrets, &options, &b"a long log"[..], &mut file)?;
    ///
    /// let (tail, mut text) = (Range { offset: Offset::FromEnd(3), len: None }, Vec::new());
    /// let unlocked = Encrypted::new(Source::At(&file, 0))?.unlock(&secrets, &options)?;
    /// unlocked.decrypt_range(tail, std::io::Cursor::new(Vec::new()), &mut text)?;
    /// assert_eq!(text, b"log");
    /// # Ok::<(), twinefish::Error>(())
    /// ```
    pub fn decrypt_range(
        self,
        range: Range,
        spool: impl Read + Write + Seek + Send,
        sink: Sink,
    ) -> Result<()> {
        range::run(&self.payload, self.body, range, spool, sink)
    }

    pub(super) fn run<T: Transform>(
        self,
        sink: Sink,
        new_transform: impl Fn(&Payload) -> T + Sync,
    ) -> Result<Report> {
        let Self { payload, mut body, .. } = self;
        let (chunking, threads) = (payload.chunking(0), payload.options.threads);
        let flow = pipeline::run(&mut body, chunking, sink, threads, || new_transform(&payload))?;
        payload.check_end(flow, body.known_len()?, &mut body)?;
        Ok(Report { has_other_text: body.has_other_text() })
    }
}

impl fmt::Debug for Unlocked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unlocked").field("header", &self.header).finish_non_exhaustive()
    }
}
