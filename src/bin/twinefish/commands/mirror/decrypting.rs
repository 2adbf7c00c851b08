//! `decrypt --update`: a plaintext is replaced only if it is older than its input, and nobody has
//! edited it.

use anyhow::{Context, Result, bail};
use twinefish::{Encrypted, Options, Source};

use crate::files::Location;
use crate::files::input::{Input, Uncounted};
use crate::files::output::ReadBack;
use crate::files::output::mirror::{Memo, Pairing, Records, Side, have_same_time, header_digest};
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
        let (entry, is_older) = (memo.entry(), old.modified < input.modified);
        let has_no_news = match entry {
            Some(entry) => entry.encrypted == memo.input,
            None => !is_older || have_same_time(input, old),
        };
        if has_no_news {
            return Ok(true);
        }
        let (plain, file) = (self.records.version(Side::Plain, old, to)?, to.open()?);
        // Only the record can tell: an edit that was copied in has times like a restored file's.
        let is_unedited = entry.is_some_and(|entry| entry.plain == plain);
        if is_older && is_unedited {
            return Ok(false);
        }
        // Other secrets, or a change of access, make another input of the same content.
        let encrypted = from.follow()?;
        let content = Uncounted(&encrypted);
        let file_key = self
            .unlocker
            .unlock(Encrypted::new(Source::At(&content, 0))?.header(), || from.to_string())?;
        if ReadBack::Decrypted(file_key).check(&content, &Uncounted(&file), self.options).is_ok() {
            let header = header_digest(&encrypted).unwrap_or_default();
            memo.put(Pairing {
                plain,
                encrypted: memo.input,
                header,
                label: memo.label_for(header),
            });
            return Ok(true);
        }
        let cause = match is_unedited {
            true => "the encrypted file has changed, but is not newer than the decrypted one",
            false => "the encrypted and decrypted files differ, and both may have been changed",
        };
        let hint =
            "to get the encrypted file's version, move the decrypted file away and run again";
        bail!(Failure::refusal(format_args!("left as it is, because {cause}")).hint(hint))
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
        let Some(old) = old.filter(|_| self.updates) else { return Ok(Some(memo)) };
        let is_up_to_date = self.is_up_to_date(&memo, (&input.stat, from), (old, to));
        Ok((!is_up_to_date.with_context(|| to.to_string())?).then_some(memo))
    }
}
