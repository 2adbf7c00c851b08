//! `decrypt --update`: a plaintext is replaced only if it is older than its input, and nobody has
//! edited it.

use std::fs::File;

use anyhow::{Context, Result, bail};
use twinefish::{Encrypted, FileKey, Options, Source};

use crate::files::Location;
use crate::files::input::{Input, Uncounted};
use crate::files::output::ReadBack;
use crate::files::output::mirror::{Memo, Pairing, Records, Side, header_digest};
use crate::files::output::plan::Updater;
use crate::report::Failure;
use crate::secrets::Unlocker;
use crate::sys::Stat;

pub struct Decrypting<'a> {
    pub records: Records,
    /// Without `--update`, nothing is skipped.
    pub updates: bool,
    pub unlocker: &'a Unlocker,
    pub options: &'a Options,
}

impl Decrypting<'_> {
    fn is_up_to_date(
        &mut self,
        memo: &Memo,
        (input, from): (&Stat, &Location),
        (old, to): (&Stat, &Location),
    ) -> Result<bool> {
        // Only the record can tell which side has changed. Their times cannot: a newer plaintext
        // may have missed a change, and an edit that was copied in looks like a restored file.
        let entry = memo.entry();
        if entry.is_some_and(|entry| entry.encrypted == memo.input) {
            // The record does not say who has signed.
            if self.unlocker.insists_on_a_signer() {
                self.file_key(&from.follow()?, from).with_context(|| from.to_string())?;
            }
            return Ok(true);
        }
        let (plain, file) = (self.records.version(Side::Plain, old, to)?, to.open()?);
        let is_unedited = entry.is_some_and(|entry| entry.plain == plain);
        if is_unedited && old.modified < input.modified {
            return Ok(false);
        }
        // Other secrets, or a change of access, make another input of the same content.
        let encrypted = from.follow()?;
        let header = header_digest(&encrypted).unwrap_or_default();
        if self.decrypts_to((&encrypted, from), &file).with_context(|| from.to_string())? {
            memo.put(Pairing {
                plain,
                encrypted: memo.input,
                header,
                label: memo.label_for(header),
            });
            return Ok(true);
        }
        // A copy of the same input, or one with other permissions, brings no change.
        if !is_unedited && entry.is_some_and(|entry| entry.header == header) {
            return Ok(true);
        }
        let cause = match is_unedited {
            true => "the encrypted file has changed, but is not newer than the decrypted one",
            false => "the encrypted and decrypted files differ, and both may have been changed",
        };
        let hint = "to get the encrypted file's version, move the decrypted file away and run \
            again; you can then copy your changes back into it";
        bail!(Failure::refusal(format_args!("left as it is, because {cause}")).hint(hint))
    }

    /// Damage is an error, so that it does not pass for a difference.
    fn decrypts_to(&self, (encrypted, at): (&File, &Location), plain: &File) -> Result<bool> {
        let read_back = ReadBack::Decrypted(self.file_key(encrypted, at)?);
        match read_back.check(&Uncounted(encrypted), &Uncounted(plain), self.options) {
            Err(error) if error.is::<twinefish::Error>() => Err(error),
            result => Ok(result.is_ok()),
        }
    }

    fn file_key(&self, encrypted: &File, at: &Location) -> Result<FileKey> {
        let content = Uncounted(encrypted);
        self.unlocker.unlock(Encrypted::new(Source::At(&content, 0))?.header(), || at.to_string())
    }
}

impl Updater for Decrypting<'_> {
    fn judge(
        &mut self,
        input: &Input,
        from: &Location,
        to: &Location,
        old: Option<&Stat>,
    ) -> Result<Option<Memo>> {
        let memo = self.records.memo(input, from, to)?;
        if self.updates {
            memo.mark_as_shared();
        }
        let Some(old) = old.filter(|_| self.updates) else { return Ok(Some(memo)) };
        let is_up_to_date = self.is_up_to_date(&memo, (&input.stat, from), (old, to));
        Ok((!is_up_to_date.with_context(|| to.to_string())?).then_some(memo))
    }
}
