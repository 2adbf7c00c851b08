//! A file that a secret has opened, and all that can be done with it.

use std::fmt;
use std::io::{self, Read, Seek, Write};

use zeroize::Zeroizing;

use super::payload::Payload;
use super::pipeline::{self, Piece, Transform};
use super::sealer::{Envelope, Sealer};
use super::{Body, Range, Sink, Source, range};
use crate::access::Secrets;
#[cfg(feature = "public-keys")]
use crate::access::public_keys::{PublicKey, SignerKey, recipient_slot};
use crate::error::Result;
use crate::format::layout::CHUNK_LEN;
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
        let named_in =
            |slot| PublicKey::with_any_comment(&recipient_slot::note(slot, self.file_key())?).ok();
        self.header.slots().iter().map(named_in).collect()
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

    /// Writes the same plaintext as a new file for `secrets`, under a fresh file key. No thread
    /// holds more than a chunk of plaintext.
    ///
    /// ```
    /// use twinefish::{Encrypted, Key, Options, Source};
    ///
    /// let (old, new, options) = (Key::generate()?.into(), Key::generate()?.into(), Options::default());
    /// let (mut file, mut rekeyed) = (Vec::new(), Vec::new());
    /// twinefish::encrypt(&old, &options, &b"hello"[..], &mut file)?;
    ///
    /// let unlocked = Encrypted::new(Source::At(&file, 0))?.unlock(&old, &options)?;
    /// unlocked.rekey(&new, &options, &mut rekeyed)?;
    /// assert!(twinefish::verify(&new, &options, &rekeyed[..]).is_ok());
    /// assert!(twinefish::verify(&old, &options, &rekeyed[..]).is_err());
    /// # Ok::<(), twinefish::Error>(())
    /// ```
    pub fn rekey(self, secrets: &Secrets, options: &Options, sink: Sink) -> Result<Report> {
        let (sealer, mut envelope) = Sealer::begin(secrets, options, sink)?;
        let report = self.run(&mut envelope, |payload| {
            let (mut seal, mut scratch) = (sealer.transform(), Zeroizing::new(Vec::new()));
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

    /// Copies the file with more slots, for `secrets`. It keeps the file key and every slot,
    /// unknown ones too, and checks each chunk without decrypting it.
    ///
    /// A signature covers the slots, so the copy has none. Only [`rekey`](Self::rekey) can sign.
    ///
    /// ```
    /// use twinefish::{Encrypted, Key, Options, Source};
    ///
    /// let (old, new, options) = (Key::generate()?.into(), Key::generate()?.into(), Options::default());
    /// let (mut file, mut shared) = (Vec::new(), Vec::new());
    /// twinefish::encrypt(&old, &options, &b"hello"[..], &mut file)?;
    ///
    /// let unlocked = Encrypted::new(Source::At(&file, 0))?.unlock(&old, &options)?;
    /// unlocked.grant(&new, &options, &mut shared)?;
    /// twinefish::verify(&old, &options, &shared[..])?;
    /// twinefish::verify(&new, &options, &shared[..])?;
    /// # Ok::<(), twinefish::Error>(())
    /// ```
    pub fn grant(self, secrets: &Secrets, options: &Options, sink: Sink) -> Result<Report> {
        #[cfg(feature = "public-keys")]
        if secrets.signer().is_some() {
            return Err(crate::Error::InvalidArgument("a signature needs a fresh file key"));
        }
        let added = secrets.make_slots(self.file_key(), options)?;
        let slots = [self.header.key_slots(), &added].concat();
        let header = Header::new(self.payload.layout.suite, slots, self.file_key())?;
        let mut envelope = Envelope::begin(&header, options.armor, sink)?;
        let report = self.run(&mut envelope, |payload| {
            payload.transform(|_, chunk, output| {
                output.push(chunk.ciphertext);
                output.push(chunk.tag());
                Ok(())
            })
        })?;
        envelope.finish().map(|_| report)
    }

    fn run<T: Transform>(
        self,
        sink: Sink,
        new_transform: impl Fn(&Payload) -> T + Sync,
    ) -> Result<Report> {
        let Self { payload, mut body, .. } = self;
        let (cut, threads) = (payload.cut(0), payload.options.threads);
        let flow = pipeline::run(&mut body, cut, sink, threads, || new_transform(&payload))?;
        payload.check_end(flow, body.known_len()?, &mut body)?;
        Ok(Report { has_other_text: body.has_other_text() })
    }
}

impl fmt::Debug for Unlocked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unlocked").field("header", &self.header).finish_non_exhaustive()
    }
}
