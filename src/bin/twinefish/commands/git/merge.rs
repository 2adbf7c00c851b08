//! `twinefish git merge-driver`: a three-way merge of plaintexts.
//!
//! The result holds text of both sides, so both must be open to the same people. The base need
//! not be, as none of its text gets into the result.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use twinefish::{Encrypted, Options, Unlocked};

use super::clone::git;
use crate::args::repository::MergeDriver;
use crate::commands::revision::decrypt_to_replace;
use crate::commands::revision::digest::Digest;
use crate::commands::revision::folder::PrivateFolder;
use crate::commands::revision::new_version::{self, Draft};
use crate::files::input::{Input, Place, Reader};
use crate::files::output::plan;
use crate::report::{Failure, Tally, ui};
use crate::secrets::carry::Carrier;
use crate::secrets::{Audience, Holder, SecretReader};
use crate::sys::{self, DependentChild, SignalHold, Stat};

/// What messages and conflict markers call the versions.
const OURS: &str = "ours";
const BASE: &str = "base";
const THEIRS: &str = "theirs";

/// What stands in for a base that git could not make by merging others.
const NO_BASE: &[u8] = b"twinefish: the merge bases could not be merged\n";

pub fn run(args: &MergeDriver, tally: &Tally) -> Result<()> {
    let name = ui::escape(args.name.as_ref().unwrap_or(&args.ours));
    let has_lost_base = holds_no_base(&args.base);
    let conflicts = match merge(args, has_lost_base, &name, tally) {
        Ok(conflicts) => conflicts,
        // git goes on after this refusal, and would take one of the bases for the result.
        Err(error) if is_merging_bases(args) => {
            fs::write(&args.ours, NO_BASE).context(name.clone())?;
            return Err(error).context(format!("{name}: its merge bases cannot be merged"));
        }
        Err(error) => {
            let context = "not merged, so `git add` would discard the other side's changes";
            return Err(error).context(format!("{name}: {context}"));
        }
    };
    let cause = match (has_lost_base, conflicts) {
        (false, 0) => return Ok(()),
        (false, _) => "conflicts are marked in its plaintext",
        (true, _) => "with no base to go by, the sides' differences are marked in its plaintext",
    };
    bail!(
        Failure::refusal(format_args!("{name}: {cause}"))
            .hint("resolve them with `twinefish edit`, and then `git add` the file")
    );
}

/// Whether git is making one base out of several. It then asks for markers that are longer by two
/// or more, which is the only sign that it gives.
fn is_merging_bases(args: &MergeDriver) -> bool {
    const USUAL_MARKER_SIZE: u16 = 7;
    let is_from_git = args.ours.to_str().is_some_and(|path| path.starts_with(".merge_file_"));
    let Some(path) = args.name.as_deref().filter(|_| is_from_git) else { return false };
    let answer = git(&["check-attr", "conflict-marker-size", "--", &path.to_string_lossy()]);
    let size = answer.ok().and_then(|line| line.split_whitespace().last()?.parse().ok());
    let size = size.filter(|&size| size > 0).unwrap_or(USUAL_MARKER_SIZE);
    args.marker_size.saturating_sub(size) >= 2
}

fn holds_no_base(path: &Path) -> bool {
    Stat::of_path(path).is_ok_and(|stat| stat.len == NO_BASE.len() as u64)
        && fs::read(path).is_ok_and(|content| content == NO_BASE)
}

/// Replaces our version with the result, and returns the number of conflicts in that.
fn merge(args: &MergeDriver, has_lost_base: bool, name: &str, tally: &Tally) -> Result<i32> {
    let options = args.flags.options()?;
    let places = [&args.ours, &args.base, &args.theirs].map(|path| Place::Path(path.clone()));
    let mut reader = SecretReader::new(&places);
    let (carrier, in_use) = (args.flags.carrier(&options, &mut reader)?, reader.finish());
    let [our_input, base_input, their_input] = places.map(Input::new);
    let our_input = our_input?;
    let target = plan::in_place(&our_input, &in_use)?;
    let (original, base_file, their_file) =
        (our_input.open()?, base_input?.open()?, their_input?.open()?);

    let open = |reader, side| unlock(reader, &carrier, name, &options).context(side);
    let (ours, theirs) = (open(&original, OURS)?, open(&their_file, THEIRS)?);
    // When both sides added the file, git gives an empty one for the base.
    let has_base = base_file.stat.len > 0 && !has_lost_base;
    let base = has_base.then(|| open(&base_file, BASE)).transpose()?;
    let holders = carrier.unlocker.holders(&ours, name)?;
    check_same_access(&holders, &carrier.unlocker.holders(&theirs, name)?)?;
    carrier.signatures.check_change(&theirs).context(THEIRS)?;
    carrier.signatures.check_change(&ours)?;
    let carried = carrier.carry(holders, &Audience::default())?;
    let draft = Draft::new(carried.secrets, new_version::format_after(&ours))?;

    let (merged, conflicts) = {
        let _hold = SignalHold::new();
        let folder = PrivateFolder::new()?;
        let write = |file, side| write_text(file, &folder.path().join(side)).context(side);
        let texts = [write(Some(ours), OURS)?, write(base, BASE)?, write(Some(theirs), THEIRS)?];
        let conflicts = merge_file(&texts, args.marker_size)?;
        (draft.finish(&texts[0])?, conflicts)
    };
    merged.replace(original, &target, tally)?;
    tally.count_done(name, merged.stored_len());
    Ok(conflicts)
}

/// Even the base decides which lines the result has, so our signature needs all three vouched for.
fn unlock<'a>(
    reader: &'a Reader,
    carrier: &Carrier,
    name: &str,
    options: &Options,
) -> Result<Unlocked<'a>> {
    let file = carrier.unlocker.open(reader.header(Encrypted::new)?, name, options)?;
    carrier.signatures.check_vouched_for(&file)?;
    Ok(file)
}

fn check_same_access(ours: &[Holder], theirs: &[Holder]) -> Result<()> {
    let sides = [(OURS, ours, theirs), (THEIRS, theirs, ours)].into_iter();
    let unmatched = sides.flat_map(|(side, own, others)| {
        let is_unmatched = |holder: &&Holder| !others.iter().any(|other| other.is_same(holder));
        own.iter().filter(is_unmatched).map(move |holder| (side, holder))
    });
    let (known, unknown): (Vec<_>, Vec<_>) = unmatched.partition(|(_, holder)| holder.is_known());
    match (known.first(), unknown.first()) {
        (Some((side, holder)), _) => bail!(
            Failure::refusal(format_args!(
                "the versions differ in who has access: only {side} is open to {holder}"
            ))
            .hint("make it the same on both branches with `grant` or `revoke`, and merge again")
        ),
        (_, Some((side, holder))) => bail!(
            Failure::refusal(format_args!(
                "the versions may differ in who has access: \
                 none of the given secrets opens slot {} ({holder}) of {side}",
                holder.number()
            ))
            .hint("give its secret to `twinefish git setup` too")
        ),
        (None, None) => Ok(()),
    }
}

/// Writes the plaintext of `file`, or an empty one, and returns its path.
fn write_text(file: Option<Unlocked>, path: &Path) -> Result<PathBuf> {
    let mut text = sys::create_private(path)?;
    file.map_or(Ok(()), |file| decrypt_to_replace(file, &mut text))?;
    if Digest::of_file(path)?.is_binary {
        bail!(
            Failure::refusal("its plaintext is binary")
                .hint("choose a version with `git checkout --ours` or `--theirs`")
        );
    }
    Ok(path.into())
}

/// Merges into the first of the `texts`, and returns the number of conflicts.
fn merge_file(texts: &[PathBuf; 3], marker_size: u16) -> Result<i32> {
    let mut git = Command::new("git");
    // Whatever `merge.conflictStyle` says, a conflict must not show the base.
    git.args(["merge-file", "--no-diff3", &format!("--marker-size={marker_size}")]);
    git.args(["-L", OURS, "-L", BASE, "-L", THEIRS]).args(texts);
    let status =
        DependentChild::spawn(&mut git, Stdio::null()).context("cannot run git")?.wait()?;
    let conflicts = status.code().filter(|code| (0..=127).contains(code));
    conflicts.with_context(|| format!("`git merge-file` failed with {status}"))
}
