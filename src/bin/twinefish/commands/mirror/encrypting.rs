//! `encrypt --update`: was this output made from this very version of this input, for these very
//! secrets and settings? When in doubt, it is written again.

use std::collections::HashMap;
use std::fs::File;

use anyhow::{Context, Result, bail};

use super::recipe::{Access, Recipe};
use crate::args::groups::Outputs;
use crate::files::Location;
use crate::files::input::Input;
use crate::files::output::mirror::{
    Entry, Label, Memo, Records, Side, have_same_time, header_digest,
};
use crate::files::output::plan::Updater;
use crate::report::{Failure, Status};
use crate::sys::Stat;

pub struct Encrypting<'a> {
    pub records: Records,
    /// `None` without `--update`: nothing is skipped then.
    recipe: Option<&'a Recipe>,
    is_forced: bool,
    /// What this run's outputs are for.
    label: Label,
    /// Whether each earlier label stands for the same.
    verdicts: HashMap<Label, bool>,
    /// How many outputs will get other secrets or settings, and keep their time.
    pub renewed: usize,
}

impl<'a> Encrypting<'a> {
    pub fn new(recipe: &'a Recipe, outputs: &Outputs) -> Result<Self> {
        Ok(Self {
            records: Records::new(Side::Plain),
            recipe: outputs.update.then_some(recipe),
            is_forced: outputs.force,
            label: Label { settings: recipe.settings(), secrets: getrandom::u64()? },
            verdicts: HashMap::new(),
            renewed: 0,
        })
    }

    fn is_up_to_date(
        &mut self,
        recipe: &Recipe,
        memo: &Memo,
        (input, from): (&Stat, &Location),
        (old, to): (&Stat, &Location),
    ) -> Result<bool> {
        let (entry, encrypted) = (memo.entry(), self.records.version(Side::Encrypted, old, to)?);
        if let Some(entry) =
            entry.filter(|entry| (entry.plain, entry.encrypted) == (memo.input, encrypted))
            && self.is_ours(recipe, entry.label, to)?
        {
            memo.put(Entry { label: self.label, ..entry });
            return Ok(true);
        }
        let file = to.open()?;
        // Nobody has access to a file with no header.
        let Some(header) = header_digest(&file) else { return Ok(false) };
        let has_its_time = have_same_time(input, old);
        // A plaintext that was decrypted is closed to its group and others, unlike its input.
        let compared =
            if entry.is_some_and(|entry| entry.plain != memo.input) { 0o777 } else { 0o700 };
        let has_its_mode = (old.mode ^ input.mode) & compared == 0;
        // Reading both costs less than writing, and spares whatever copies the mirror.
        if has_its_time
            && has_its_mode
            && unless_damaged(recipe.has_made(&file, &from.follow()?))? == Some(true)
        {
            memo.put(Entry { plain: memo.input, encrypted, header, label: self.label });
            return Ok(true);
        }
        if !self.is_forced
            && self.would_undo_a_change(recipe, entry, (&file, header), has_its_time)?
        {
            bail!(
                Failure::refusal("left as it is, because it is not open to those whom this run names, and may have been changed on purpose")
                    .hint("name everyone who should have access, or write it anew with --force")
            );
        }
        self.renewed += usize::from(
            has_its_time
                && entry.is_none_or(|entry| entry.plain == memo.input && entry.header == header),
        );
        Ok(false)
    }

    /// Whether `label` stands for this run's secrets and settings. The output at `sample` has it.
    fn is_ours(&mut self, recipe: &Recipe, label: Label, sample: &Location) -> Result<bool> {
        if label.settings != self.label.settings {
            return Ok(false);
        } else if let Some(&verdict) = self.verdicts.get(&label) {
            return Ok(verdict);
        }
        let Some(access) = unless_damaged(recipe.access_to(&sample.open()?))? else {
            return Ok(false);
        };
        let is_ours = access != Access::Different;
        // Keeping the first such label leaves most of the record as it is.
        if is_ours && !self.verdicts.values().any(|&verdict| verdict) {
            self.label = label;
        }
        self.verdicts.insert(label, is_ours);
        Ok(is_ours)
    }

    /// Whether a `grant`, `revoke` or `rekey` may have changed the output since a mirror wrote it,
    /// and this run does not agree. Those give it another header, and take its input's time from it.
    fn would_undo_a_change(
        &self,
        recipe: &Recipe,
        entry: Option<Entry>,
        (file, header): (&File, u64),
        has_its_time: bool,
    ) -> Result<bool> {
        let written = entry.filter(|entry| entry.label != Label::default());
        if written.is_some_and(|entry| entry.header == header) || (entry.is_none() && has_its_time)
        {
            return Ok(false);
        }
        Ok(match unless_damaged(recipe.access_to(file))? {
            None | Some(Access::Same) => false,
            Some(Access::Different) => true,
            Some(Access::Alike) => {
                !has_its_time
                    && written.is_some_and(|entry| entry.label.settings == self.label.settings)
            }
        })
    }
}

impl Updater for Encrypting<'_> {
    fn judge(
        &mut self,
        input: &Input,
        from: &Location,
        to: &Location,
        old: Option<&Stat>,
    ) -> Result<Option<Memo>> {
        let mut memo = self.records.memo(input, from, to)?;
        if let Some((recipe, old)) = self.recipe.zip(old)
            && self
                .is_up_to_date(recipe, &memo, (&input.stat, from), (old, to))
                .with_context(|| to.to_string())?
        {
            return Ok(None);
        }
        memo.label = self.label;
        Ok(Some(memo))
    }
}

/// A damaged output is simply written again.
fn unless_damaged<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error)
            if matches!(Failure::of(&error).status(), Status::Damaged | Status::Unreadable) =>
        {
            Ok(None)
        }
        result => result.map(Some),
    }
}
