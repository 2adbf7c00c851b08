//! `decrypt --update`: a plaintext is replaced only if it is older than its input, and nobody has
//! edited it.

use anyhow::{Context, Result, bail};

use crate::files::Location;
use crate::files::input::Input;
use crate::files::output::mirror::{Memo, Records, Side, have_same_time};
use crate::files::output::plan::Updater;
use crate::report::Failure;
use crate::sys::Stat;

pub struct Decrypting {
    pub records: Records,
    /// Without `--update`, nothing is skipped.
    updates: bool,
}

impl Decrypting {
    pub fn new(updates: bool) -> Self {
        Self { records: Records::new(Side::Encrypted), updates }
    }

    fn is_up_to_date(
        &mut self,
        memo: &Memo,
        input: &Stat,
        old: &Stat,
        to: &Location,
    ) -> Result<bool> {
        let entry = memo.entry();
        if entry.is_some_and(|entry| entry.encrypted == memo.input) {
            return Ok(true);
        }
        let is_unedited = match entry {
            Some(entry) => entry.plain == self.records.version(Side::Plain, old, to)?,
            None => is_dated_before_its_making(to),
        };
        let (is_older, has_its_time) = (old.modified < input.modified, have_same_time(input, old));
        let cause = match entry {
            Some(_) if is_older && is_unedited => return Ok(false),
            _ if has_its_time => return Ok(true),
            None if is_older && is_unedited => return Ok(false),
            _ if is_older => "it is older than its input, but may have been edited",
            Some(_) if is_unedited => "its input has changed to a version that is older",
            _ => return Ok(true),
        };
        let hint = "to take the encrypted version, move this one away and run again";
        bail!(Failure::refusal(format_args!("left as it is, because {cause}")).hint(hint))
    }
}

impl Updater for Decrypting {
    fn judge(
        &mut self,
        input: &Input,
        from: &Location,
        to: &Location,
        old: Option<&Stat>,
    ) -> Result<Option<Memo>> {
        let memo = self.records.memo(input, from, to)?;
        let Some(old) = old.filter(|_| self.updates) else { return Ok(Some(memo)) };
        let is_up_to_date =
            self.is_up_to_date(&memo, &input.stat, old, to).with_context(|| to.to_string())?;
        Ok((!is_up_to_date).then_some(memo))
    }
}

/// Such a file was put there whole, with the time of its original, and not written to since.
fn is_dated_before_its_making(location: &Location) -> bool {
    let is_so = || {
        let about = location.open()?.metadata()?;
        std::io::Result::Ok(about.modified()? < about.created()?)
    };
    is_so().unwrap_or(false)
}
