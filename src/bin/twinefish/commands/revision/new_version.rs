//! A file's next version, begun before its plaintext is known.
//!
//! The header is made first. So whatever a plugin or a signing key has to ask or refuse comes
//! before anyone has put work into the plaintext.

use std::path::Path;

use anyhow::{Context, Result};
use twinefish::{Cipher, NewFile, Options, Secrets, Source, Unlocked};

use crate::files::input::Reader;
use crate::files::output::{self, Content, ReadBack, Target, Writer};
use crate::report::Tally;
use crate::secrets;
use crate::sys::{self, Stat};

/// A header that waits for its plaintext.
pub struct Draft {
    file: NewFile,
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

    /// Encrypts the file at `plaintext` to `target`. That is a free name, or else the name of an
    /// `original`, which must not have changed since it was opened.
    pub fn save(
        self,
        plaintext: &Path,
        original: Option<Reader>,
        target: &Target,
        tally: &Tally,
    ) -> Result<()> {
        let Self { file, secrets, options } = self;
        let unreadable = || format!("{}: cannot read the new plaintext", target.name());
        let plaintext = sys::open_regular(plaintext, true).with_context(unreadable)?;
        let len = Stat::of_file(&plaintext)?.len;
        let read_back = ReadBack::Rewritten(file.file_key().clone(), secrets.into());
        let mut writer = Writer::open(target, Content::Binary).with_context(|| target.name())?;
        let written = file.encrypt(Source::stream(plaintext), &mut writer);
        written.map_err(|error| writer.explain(error.into(), unreadable()))?;
        match original {
            Some(original) => output::replace(original, writer, read_back, &options, tally)?,
            None => writer.commit()?,
        }
        tally.count_done(target.name(), len);
        Ok(())
    }
}
