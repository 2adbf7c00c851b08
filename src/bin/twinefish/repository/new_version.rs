//! A file's next version, begun before its plaintext is known.
//!
//! The header is made first. So whatever a plugin or a signing key has to ask or refuse comes
//! before anyone has put work into the plaintext. The rest is encrypted into memory, so that
//! after a failed write it can still be saved somewhere else.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use twinefish::{Cipher, Encrypted, Encryptor, Error, Options, ReadAt, Secrets, Source};

use crate::input::Reader;
use crate::output::{Content, Target, Writer, commit};
use crate::sys;
use crate::tally::Tally;

/// A header that waits for its plaintext.
pub struct Draft {
    encryptor: Encryptor<Vec<u8>>,
    secrets: Secrets,
    options: Options,
}

/// A whole encrypted file.
pub struct NewVersion {
    bytes: Vec<u8>,
    secrets: Secrets,
    options: Options,
}

/// New text does not go under an 80-bit key just because an old file, perhaps a planted one, had one.
pub fn strengthen(options: &mut Options) {
    if options.cipher == Cipher::Twine80 {
        options.cipher = Cipher::Twine128;
    }
}

impl Draft {
    pub fn new(secrets: Secrets, options: Options) -> Result<Self> {
        Ok(Self { encryptor: Encryptor::new(&secrets, &options, Vec::new())?, secrets, options })
    }

    pub fn finish(self, plaintext: &Path) -> Result<NewVersion> {
        let Self { mut encryptor, secrets, options } = self;
        io::copy(&mut sys::open_regular(plaintext, true)?, &mut encryptor)?;
        Ok(NewVersion { bytes: encryptor.finish()?, secrets, options })
    }
}

impl NewVersion {
    pub fn stored_len(&self) -> u64 {
        self.bytes.len() as u64
    }

    /// Saves it under a name that is free.
    pub fn create(&self, target: &Target) -> Result<()> {
        self.write(target)?.commit().with_context(|| target.name())
    }

    /// Saves it in place of `original`, unless that has changed since it was opened.
    pub fn replace(&self, original: Reader, target: &Target, tally: &Tally) -> Result<()> {
        commit::replace(original, self.write(target)?, |written| self.verify(written), tally)
    }

    fn write(&self, target: &Target) -> Result<Writer> {
        let mut writer = Writer::open(target, Content::Binary).with_context(|| target.name())?;
        writer.write_all(&self.bytes).map_err(Error::Write).with_context(|| target.name())?;
        Ok(writer)
    }

    fn verify(&self, written: &dyn ReadAt) -> Result<()> {
        Encrypted::new(Source::At(written, 0))?.unlock(&self.secrets, &self.options)?.verify()?;
        Ok(())
    }
}
