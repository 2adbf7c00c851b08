//! A file's next version, begun before its plaintext is known.
//!
//! The header is made first. So whatever a plugin or a signing key has to ask or refuse comes
//! before anyone has put work into the plaintext. The rest is encrypted into memory, so that
//! after a failed write it can still be saved somewhere else.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use twinefish::{Cipher, Error, FileKey, NewFile, Options, Secrets, Source, Unlocked};

use crate::files::input::Reader;
use crate::files::output::{self, Content, ReadBack, Target, Writer};
use crate::report::Tally;
use crate::{secrets, sys};

/// A header that waits for its plaintext.
pub struct Draft {
    file: NewFile,
    secrets: Secrets,
    options: Options,
}

/// A whole encrypted file.
pub struct NewVersion {
    bytes: Vec<u8>,
    file_key: FileKey,
    secrets: Secrets,
    options: Options,
}

/// The format of `file`. But new text does not go under an 80-bit key just because an old file,
/// perhaps a planted one, had one.
pub fn format_after(file: &Unlocked) -> Options {
    let mut options = file.same_format();
    if options.cipher == Cipher::Twine80 {
        options.cipher = Cipher::Twine128;
    }
    options
}

impl Draft {
    pub fn new(secrets: Secrets, options: Options) -> Result<Self> {
        secrets::prepare(&secrets, &options)?;
        Ok(Self { file: NewFile::new(&secrets, &options)?, secrets, options })
    }

    pub fn finish(self, plaintext: &Path) -> Result<NewVersion> {
        let (file_key, mut bytes) = (self.file.file_key().clone(), Vec::new());
        self.file.encrypt(Source::stream(sys::open_regular(plaintext, true)?), &mut bytes)?;
        Ok(NewVersion { bytes, file_key, secrets: self.secrets, options: self.options })
    }
}

impl NewVersion {
    pub fn stored_len(&self) -> u64 {
        self.bytes.len() as u64
    }

    /// Saves it under a name that is free.
    pub fn create(&self, target: &Target) -> Result<()> {
        self.write(target)?.commit()
    }

    /// Saves it in place of `original`, unless that has changed since it was opened.
    pub fn replace(&self, original: Reader, target: &Target, tally: &Tally) -> Result<()> {
        let read_back = ReadBack::Rewritten(self.file_key.clone(), self.secrets.clone().into());
        output::replace(original, self.write(target)?, read_back, &self.options, tally)
    }

    fn write(&self, target: &Target) -> Result<Writer> {
        let mut writer = Writer::open(target, Content::Binary).with_context(|| target.name())?;
        writer.write_all(&self.bytes).map_err(Error::Write).with_context(|| target.name())?;
        Ok(writer)
    }
}
