//! The textbook modes, with no header and no authentication, for other programs' data.
//!
//! Nothing here detects altered data or, as a rule, a wrong key. To protect data of your own, use
//! [`encrypt`](crate::encrypt).
//!
//! ```
//! use twinefish::ciphers::Family;
//! use twinefish::raw::{Iv, Mode, Padding, Raw};
//! use twinefish::{Options, Source};
//!
//! let key = b"sixteen byte key";
//! let raw = Raw::new(Family::Twofish, key, Mode::Cbc(Padding::Pkcs7), &Options::default())?;
//!
//! let mut ciphertext = Vec::new();
//! raw.encrypt(Iv::Prefix, Source::stream(&b"attack at dawn"[..]), &mut ciphertext)?;
//! assert_eq!(ciphertext.len(), 16 + 16);
//!
//! // The same message, for a program that keeps the IV apart.
//! let (iv, blocks) = ciphertext.split_at(16);
//! let mut plaintext = Vec::new();
//! raw.decrypt(Iv::Given(iv), Source::stream(blocks), &mut plaintext)?;
//! assert_eq!(plaintext, b"attack at dawn");
//! # Ok::<(), twinefish::Error>(())
//! ```

mod last_block;
mod message;

pub use last_block::Padding;
pub use message::Mode;

use std::fmt;
use std::num::NonZeroUsize;

use twinefish_ciphers::wipe::scrubbed;
use twinefish_ciphers::{BlockCipher, Family};

use crate::error::{Damage, Error, Result};
use crate::format::boxed_cipher;
use crate::options::Options;
use crate::stream::{Body, Sink, Source};
use message::Message;

/// Where a message's IV is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Iv<'a> {
    /// There is none, as in ECB.
    None,
    /// This block, which is no part of the data. Never encrypt twice with one key and IV.
    Given(&'a [u8]),
    /// In the block before the ciphertext. Encrypting draws a random one, and writes it there.
    Prefix,
}

/// A cipher with its key, in one mode, for any number of messages. The key is wiped on drop.
pub struct Raw {
    cipher: Box<dyn BlockCipher>,
    mode: Mode,
    threads: NonZeroUsize,
}

impl Raw {
    /// The key's length picks the variant of the cipher. Of `options`, only
    /// [`kernel`](Options::kernel) and [`threads`](Options::threads) count.
    ///
    /// # Errors
    ///
    /// [`Error::KeyLength`], if the cipher has no key of that length.
    pub fn new(family: Family, key: &[u8], mode: Mode, options: &Options) -> Result<Self> {
        let mut cipher = boxed_cipher(family, options.kernel);
        scrubbed(|| cipher.set_key(key))?;
        Ok(Self { cipher, mode, threads: options.threads })
    }

    /// Encrypts all of `source` as one message.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidArgument`] if `iv` does not suit the mode or the cipher, and [`Damage::Raw`]
    /// for a partial block under [`Padding::None`]. Reading and writing may fail too.
    pub fn encrypt(&self, iv: Iv, source: Source, sink: Sink) -> Result<()> {
        let iv = self.resolve(iv, |block_len| {
            let mut iv = vec![0; block_len];
            crate::secret::fill_randomly(&mut iv)?;
            sink.write_all(&iv).map_err(Error::Write)?;
            Ok(iv)
        })?;
        self.message(&iv).encrypt(&mut Body::binary(source), sink)
    }

    /// Decrypts all of `source` as one message.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidArgument`] if `iv` does not suit the mode or the cipher, and [`Damage::Raw`]
    /// if the data does not end as it must. By then `sink` may have most of the output. Reading and
    /// writing may fail too.
    ///
    /// Never tell the sender of the data whether this failed: from that alone, CBC can be decrypted.
    pub fn decrypt(&self, iv: Iv, source: Source, sink: Sink) -> Result<()> {
        let mut input = Body::binary(source);
        let iv = self.resolve(iv, |block_len| {
            let mut iv = Vec::new();
            input.read_up_to(&mut iv, block_len)?;
            (iv.len() == block_len)
                .then_some(iv)
                .ok_or(Damage::Raw("the data ends inside the IV").into())
        })?;
        self.message(&iv).decrypt(&mut input, sink)
    }

    /// The IV's bytes. `prefix` makes or reads one of the length that it is given.
    fn resolve(&self, iv: Iv, prefix: impl FnOnce(usize) -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        let block_len = self.cipher.block_len();
        match (self.mode, iv) {
            (Mode::Ecb(_), Iv::None) => Ok(Vec::new()),
            (Mode::Ecb(_), _) => Err(Error::InvalidArgument("ECB takes no IV")),
            (_, Iv::Prefix) => prefix(block_len),
            (_, Iv::Given(iv)) if iv.len() == block_len => Ok(iv.to_vec()),
            _ => Err(Error::InvalidArgument(
                "the IV must be one block: 16 bytes for Twofish, 8 for TWINE",
            )),
        }
    }

    fn message<'a>(&'a self, iv: &'a [u8]) -> Message<'a> {
        Message { cipher: &*self.cipher, mode: self.mode, iv, threads: self.threads }
    }
}

impl fmt::Debug for Raw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Raw").field("mode", &self.mode).finish_non_exhaustive()
    }
}
