//! `encrypt --update`: was this output made from this very version of this input, for these very
//! secrets and settings? When in doubt, it is written again.

use std::collections::HashMap;
use std::fs::File;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::recipe::{Likeness, Recipe};
use crate::args::groups::Outputs;
use crate::files::input::{Input, has_suffix};
use crate::files::output::mirror::{
    Label, Memo, Mirror, Pairing, Records, Side, Stray, has_own_time, have_same_time, header_digest,
};
use crate::files::output::plan::Updater;
use crate::files::{Excluded, Folder, Location, Walk};
use crate::report::{Failure, Status};
use crate::sys::{FileKind, Stat};

pub struct Encrypting<'a> {
    pub records: Records,
    recipe: &'a Recipe,
    /// Without `--update`, nothing is skipped.
    updates: bool,
    is_forced: bool,
    /// What this run's outputs are for.
    label: Label,
    /// Whether each earlier label stands for the same.
    verdicts: HashMap<Label, bool>,
    /// The outputs that may get other secrets or settings and keep their time, with their old headers.
    renewals: Vec<(Memo, u64)>,
}

impl<'a> Encrypting<'a> {
    pub fn new(recipe: &'a Recipe, outputs: &Outputs) -> Result<Self> {
        Ok(Self {
            records: Records::new(Side::Plain),
            recipe,
            updates: outputs.update,
            is_forced: outputs.force,
            label: Label { settings: recipe.settings(), secrets: getrandom::u64()? | 1 },
            verdicts: HashMap::new(),
            renewals: Vec::new(),
        })
    }

    fn is_up_to_date(
        &mut self,
        memo: &Memo,
        (input, from): (&Stat, &Location),
        (old, to): (&Stat, &Location),
    ) -> Result<bool> {
        let (entry, encrypted) = (memo.entry(), self.records.version(Side::Encrypted, old, to)?);
        if let Some(entry) =
            entry.filter(|entry| (entry.plain, entry.encrypted) == (memo.input, encrypted))
            && self.is_ours(entry.label, to)?
        {
            memo.put(Pairing { label: self.label, ..entry });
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
            && unless_damaged(self.recipe.has_made(&file, &from.follow()?))? == Some(true)
        {
            memo.put(Pairing { plain: memo.input, encrypted, header, label: self.label });
            return Ok(true);
        }
        self.check_access_unchanged(entry, (&file, header), has_its_time)?;
        if memo.is_shared() {
            self.check_already_seen(entry, header)?;
        }
        if has_its_time && entry.is_none_or(|it| it.plain == memo.input && it.header == header) {
            self.renewals.push((memo.clone(), header));
        }
        Ok(false)
    }

    /// After the run: how many outputs were written again although their inputs look unchanged.
    pub fn count_renewed(&self) -> usize {
        let is_renewed =
            |(memo, old): &&(Memo, u64)| memo.entry().is_some_and(|entry| entry.header != *old);
        self.renewals.iter().filter(is_renewed).count()
    }

    /// Whether `label` stands for this run's secrets and settings. The output at `sample` has it.
    fn is_ours(&mut self, label: Label, sample: &Location) -> Result<bool> {
        if !label.is_known() || label.settings != self.label.settings {
            return Ok(false);
        } else if let Some(&verdict) = self.verdicts.get(&label) {
            return Ok(verdict);
        }
        let Some(access) = unless_damaged(self.recipe.access_to(&sample.open()?))? else {
            return Ok(false);
        };
        let is_ours = access != Likeness::Different;
        // Keeping the first such label leaves most of the record as it is.
        if is_ours && !self.verdicts.values().any(|&verdict| verdict) {
            self.label = label;
        }
        self.verdicts.insert(label, is_ours);
        Ok(is_ours)
    }

    /// Fails if a `grant`, `revoke` or `rekey` may have changed the output since a mirror wrote it,
    /// and this run does not agree. Those give it another header, and a time of its own.
    fn check_access_unchanged(
        &self,
        entry: Option<Pairing>,
        (file, header): (&File, u64),
        has_its_time: bool,
    ) -> Result<()> {
        let is_from_a_mirror = has_own_time(file).map_or(has_its_time, |has_own| !has_own);
        let is_unchanged = match entry {
            Some(entry) => entry.label.is_known() && entry.header == header,
            None => has_its_time && is_from_a_mirror,
        };
        if self.is_forced || is_unchanged {
            return Ok(());
        }
        let had_these_flags =
            entry.is_some_and(|entry| entry.label.settings == self.label.settings);
        match unless_damaged(self.recipe.access_to(file))? {
            Some(Likeness::Different) => bail!(
                Failure::refusal(
                    "left as it is, because its access differs from the secrets and recipients \
                     given, and may have been changed on purpose"
                )
                .hint("name everyone who should have access, or add --force to encrypt it again")
            ),
            Some(Likeness::Alike) if had_these_flags && !is_from_a_mirror => bail!(
                Failure::refusal(
                    "left as it is, because its access may have been changed on purpose, and its \
                     recipients cannot be read to check"
                )
                .hint("if its recipients were changed, give the new ones; if not, add --force")
            ),
            _ => Ok(()),
        }
    }

    /// Fails if the output may hold someone else's work that was never decrypted here. Their next
    /// `decrypt --update` would take ours for a later version of theirs.
    fn check_already_seen(&self, entry: Option<Pairing>, header: u64) -> Result<()> {
        if self.is_forced || entry.is_some_and(|entry| entry.header == header) {
            return Ok(());
        }
        let hint = "get their changes first, with `twinefish decrypt --update`, or add --force to \
            replace them with yours";
        bail!(
            Failure::refusal("left as it is, because someone else may have changed it").hint(hint)
        )
    }

    /// A change of access must not be lost by moving its input either.
    pub fn check_strays(&self, strays: &[Stray]) -> Result<()> {
        for location in strays.iter().filter_map(Stray::location) {
            if let Ok(file) = location.open()
                && has_own_time(&file) == Some(true)
                && let Some(header) = header_digest(&file)
            {
                self.check_access_unchanged(None, (&file, header), false)
                    .with_context(|| location.to_string())?;
            }
        }
        Ok(())
    }

    /// Finds the outputs that this run has had no input for, and that earlier secrets still open.
    /// It also tidies the record. The mirror is searched only if the record calls for either.
    pub fn check_leftovers(&mut self, mirror: &Mirror) -> Vec<anyhow::Error> {
        let (unmet, met) = self.records.unmet();
        let is_doubtful = |entry: &Pairing| entry.label.is_known() && entry.label != self.label;
        if mirror.tops().next().is_none() || (unmet.len() <= met && !unmet.iter().any(is_doubtful))
        {
            return Vec::new();
        }
        let labels: HashMap<_, _> = unmet.iter().map(|entry| (entry.header, entry.label)).collect();
        let (mut found, mut errors) = (HashMap::new(), Vec::new());
        for location in mirror.tops().flat_map(outputs_in) {
            let Some(header) = location.open().ok().as_ref().and_then(header_digest) else {
                continue;
            };
            let Some(&label) = labels.get(&header) else { continue };
            let is_ours = self.is_ours(label, &location).unwrap_or(false);
            found.insert(header, if is_ours { self.label } else { label });
            if label.is_known() && !is_ours {
                let failure = Failure::refusal(
                    "still encrypted with the secrets or settings of an earlier run, as its \
                     source file is gone or was left out",
                );
                errors.push(
                    anyhow::Error::new(
                        failure.hint("delete this file, or update it with `twinefish rekey`"),
                    )
                    .context(location),
                );
            }
        }
        self.records.revise_unmet(&found);
        errors
    }
}

/// What cannot be read is left out.
fn outputs_in(top: &Arc<Folder>) -> Vec<Location> {
    let (mut walk, mut outputs) = (Walk::new(&top.path(), &Excluded::default()), Vec::new());
    let _ = walk.enter(top);
    while let Some((location, kind)) = walk.next() {
        match kind {
            FileKind::Directory => drop(walk.enter(&location.as_folder())),
            FileKind::Regular if has_suffix(&*location.name) => outputs.push(location),
            _ => {}
        }
    }
    outputs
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
        if let Some(old) = old.filter(|_| self.updates)
            && self
                .is_up_to_date(&memo, (&input.stat, from), (old, to))
                .with_context(|| to.to_string())?
        {
            return Ok(None);
        }
        memo.label = Some(self.label);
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
