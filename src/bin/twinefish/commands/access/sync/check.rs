//! `twinefish sync --check`

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use itertools::{Itertools, chain};
use serde_json::{Value, json};
use twinefish::{Encrypted, Options};

use super::survey::{self, Difference, SKIPPED};
use crate::commands::json as line;
use crate::commands::revision::digest::Digest;
use crate::commands::work_tree::{Lists, WorkTree, real_folder};
use crate::files::input::listing::Listing;
use crate::files::input::{Input, Place};
use crate::files::output::{self, Overwrite, plan};
use crate::report::{Failure, Status, Tally, ui};
use crate::secrets::Provenance;
use crate::secrets::carry::Carrier;
use crate::secrets::public_keys::describe;

pub fn run(
    listing: &Listing,
    lists: &Lists,
    carrier: &Carrier,
    is_json: bool,
    options: &Options,
    tally: &Tally,
) -> Result<()> {
    plan::text_target(None, &listing.inputs, Overwrite::Never)?;
    let look = |input: &Input, options: &Options| Findings::of(input, lists, carrier, options);
    let all = survey::each(&listing.inputs, |input| input, options, look);
    let unlisted = listing.failures.iter().map(|it| (&it.place, Err(it.failure.clone().into())));
    let mut twins = Twins::default();
    for (place, found) in chain(unlisted, listing.inputs.iter().map(|it| &it.place).zip(all)) {
        let twin = place.path().map_or(Ok(None), |path| twins.of(&path, lists))?;
        let (findings, error) = match found {
            Ok(findings) => (findings, None),
            Err(error) => (Findings::default(), Some(Failure::of(&error))),
        };
        let findings = Findings { twin, ..findings };
        let failures = chain(error, findings.failures()).collect_vec();
        match is_json {
            true => output::print(ui::json_line(&findings.as_json(place, &failures)))?,
            false => {
                findings.changes().try_for_each(|it| output::print(format!("{place}: {it}\n")))?
            }
        }
        if findings.is_skipped {
            ui::note(format_args!("{place}: {SKIPPED}"));
        } else if failures.is_empty() {
            tally.count_skipped(|| place.name());
        }
        for failure in failures {
            tally.report(&anyhow::Error::new(failure).context(place.name()));
        }
    }
    Ok(())
}

/// What is amiss with one file.
#[derive(Default)]
struct Findings {
    is_skipped: bool,
    gains: Vec<String>,
    losses: Vec<String>,
    has_conflict_markers: bool,
    twin: Option<PathBuf>,
}

impl Findings {
    /// All but the twin.
    fn of(input: &Input, lists: &Lists, carrier: &Carrier, options: &Options) -> Result<Self> {
        let (name, path) =
            (input.place.name(), input.place.path().context("the input is not a named file")?);
        let (carrier, reader) = (lists.carrier_for(&path, carrier)?, input.open()?);
        let file = reader.header(Encrypted::new).map_err(Into::into);
        let file = match file.and_then(|file| survey::open(&carrier, file, &name, options)) {
            Ok(Some(file)) => file,
            Ok(None) => return Ok(Self { is_skipped: true, ..Self::default() }),
            Err(error) if Failure::of(&error).status() == Status::Unreadable => {
                bail!(Failure::new(Status::WrongSecret, Failure::of(&error)))
            }
            Err(error) => return Err(error),
        };
        // A hook asks for a file's passphrase only if a flag says so.
        if carrier.unlocker.keyring().provenance == Provenance::Flags {
            carrier.unlocker.ask_for_passphrase(file.header(), &name)?;
        }
        let difference = Difference::of(&carrier, carrier.unlocker.holders_by_keys(&file)?)?;
        let mut plaintext = Digest::default();
        file.decrypt(&mut plaintext)?;
        Ok(Self {
            gains: difference.missing.iter().map(describe).collect(),
            losses: difference.leaving.iter().map(ToString::to_string).collect(),
            has_conflict_markers: plaintext.has_conflict_markers(),
            ..Self::default()
        })
    }

    fn changes(&self) -> impl Iterator<Item = String> {
        let gains = self.gains.iter().map(|who| format!("{who} would gain access"));
        gains.chain(self.losses.iter().map(|who| format!("{who} would lose access")))
    }

    fn failures(&self) -> impl Iterator<Item = Failure> {
        let differs = self.changes().next().map(|_| {
            Failure::refusal("it differs from its list")
                .hint("run `twinefish sync` to make its recipients match its .twinefish-recipients")
        });
        let markers = self.has_conflict_markers.then(|| {
            Failure::refusal("its plaintext has merge conflict markers")
                .hint("resolve them with `twinefish edit`")
        });
        let twin = self.twin.as_ref().map(|twin| {
            let cause = format!(
                "the unencrypted file {} could be committed, as git does not ignore it",
                ui::escape(twin)
            );
            Failure::refusal(cause).hint(
                "delete that file, or add it to .gitignore and untrack it with `git rm --cached`",
            )
        });
        chain!(differs, markers, twin)
    }

    fn as_json(&self, place: &Place, failures: &[Failure]) -> Value {
        let mut json = json!({
            "path": line::path(place),
            "status": failures.iter().map(Failure::status).max().map_or(0, Status::code),
            "skipped": self.is_skipped,
            "gains": self.gains,
            "losses": self.losses,
            "conflict_markers": self.has_conflict_markers,
            "plaintext_twin": self.twin.as_ref().map(|twin| twin.to_string_lossy()),
        });
        if !failures.is_empty() {
            json["error"] = failures.iter().join("; ").into();
        }
        json
    }
}

/// Finds the plaintext beside an encrypted file. The index counts too: it is what gets committed.
#[derive(Default)]
struct Twins {
    unignored: HashMap<WorkTree, HashSet<PathBuf>>,
    real_folders: HashMap<PathBuf, Option<PathBuf>>,
}

impl Twins {
    fn of(&mut self, file: &Path, lists: &Lists) -> Result<Option<PathBuf>> {
        let (Some(list), Some(folder), Some(name)) =
            (lists.find(file), file.parent(), file.file_stem())
        else {
            return Ok(None);
        };
        if !self.unignored.contains_key(&list.tree) {
            self.unignored.insert(list.tree.clone(), list.tree.unignored_files()?);
        }
        let real = self.real_folders.entry(folder.into()).or_insert_with(|| real_folder(folder));
        let is_twin = |real: &PathBuf| self.unignored[&list.tree].contains(&real.join(name));
        Ok(real.as_ref().is_some_and(is_twin).then(|| folder.join(name)))
    }
}
