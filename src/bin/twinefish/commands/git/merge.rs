//! `twinefish git merge-driver`: a three-way merge of plaintexts.
//!
//! The result holds text of both sides, so it is only for those who could open both. The base has
//! no say: none of its text gets into the result, and after a cherry-picked join, a comparison
//! with it would take a leaver for someone newly added.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use itertools::{Itertools, chain};
use twinefish::{Encrypted, Options, Unlocked};

use crate::args::repository::MergeDriver;
use crate::commands::revision::decrypt_to_replace;
use crate::commands::revision::digest::Digest;
use crate::commands::revision::folder::PrivateFolder;
use crate::commands::revision::new_version::{self, Draft};
use crate::commands::work_tree::{Lists, git};
use crate::files::input::{Input, Place, Reader};
use crate::files::output::plan;
use crate::report::{Failure, Status, Tally, ui};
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
    let path = args.name.as_ref().unwrap_or(&args.ours);
    let name = ui::escape(path);
    let has_lost_base = holds_no_base(&args.base);
    let conflicts = match merge(args, path, has_lost_base, tally) {
        Ok(conflicts) => conflicts,
        // git goes on after this refusal, and would take one of the bases for the result.
        Err(error) if is_merging_bases(args) => {
            fs::write(&args.ours, NO_BASE).context(name.clone())?;
            return Err(error)
                .context(format!("{name}: cannot merge its common ancestors into one merge base"));
        }
        Err(error) => {
            let context = "not merged; `git add` or `git commit -a` would now discard the other \
                side's changes";
            let error = error.context(format!("{name}: {context}"));
            bail!(Failure::of(&error).hint(remedy(&error, &name)));
        }
    };
    let cause = match (has_lost_base, conflicts) {
        (false, 0) => return Ok(()),
        (false, _) => "merge conflicts are marked in its plaintext",
        (true, _) => {
            "there is no usable merge base, so every difference between the two sides is marked \
             as a conflict in its plaintext"
        }
    };
    bail!(
        Failure::refusal(format_args!("{name}: {cause}"))
            .hint("resolve them with `twinefish edit`, and then `git add` the file")
    );
}

#[derive(Debug, thiserror::Error)]
#[error("its plaintext is binary, and only text can be merged")]
struct Binary;

/// What to do after a refusal. None of it needs a commit, so it works in a rebase too.
fn remedy(error: &anyhow::Error, name: &str) -> String {
    let path = format!(":(top,literal){name}");
    let path = shlex::try_quote(&path).unwrap_or_default();
    if error.is::<Binary>() {
        return format!("choose a version: `git checkout --ours -- {path}`, or `--theirs`");
    }
    let failure = Failure::of(error);
    let first = match failure.status() {
        Status::WrongSecret | Status::Usage => {
            "give a secret that opens every version, or abort and leave the merge to someone \
             who has one"
        }
        _ => failure.next_step().unwrap_or("fix the cause above"),
    };
    format!(
        "{first}. To add a flag, run `twinefish git setup` again with it and your earlier flags. \
         Then merge the file again: `git checkout --merge -- {path}`"
    )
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
fn merge(args: &MergeDriver, path: &Path, has_lost_base: bool, tally: &Tally) -> Result<i32> {
    let (name, options) = (&ui::escape(path), args.flags.options()?);
    let places = [&args.ours, &args.base, &args.theirs].map(|path| Place::Path(path.clone()));
    let mut reader = SecretReader::new(&places);
    let (carrier, in_use) = (args.flags.carrier(&options, &mut reader)?, reader.finish());
    let carrier = Lists::default().carrier_for(path, &carrier)?;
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
    let holders = |file, side| known_holders(file, &carrier, name).context(side);
    let (kept, left_out) = divide(holders(&ours, OURS)?, holders(&theirs, THEIRS)?, &carrier)?;
    carrier.signatures.check_change(&theirs).context(THEIRS)?;
    carrier.signatures.check_change(&ours)?;
    let carried = carrier.carry(kept, &Audience::default())?;
    let draft = Draft::new(carried.secrets, new_version::format_after(&ours))?;

    let _hold = SignalHold::new();
    let folder = PrivateFolder::new()?;
    let write = |file, side| write_text(file, &folder.path().join(side)).context(side);
    let texts = [write(Some(ours), OURS)?, write(base, BASE)?, write(Some(theirs), THEIRS)?];
    let conflicts = merge_file(&texts, args.marker_size)?;
    draft.save(&texts[0], Some(original), &target, tally)?;
    if !left_out.is_empty() && !is_merging_bases(args) {
        ui::note(format_args!(
            "{name}: the merged file cannot be opened by {}; `twinefish sync` adds those who are \
             on the recipients list",
            left_out.iter().join(", ")
        ));
    }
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

/// Fails for a slot that might be anyone's, as the other side may be open to them too.
fn known_holders(file: &Unlocked, carrier: &Carrier, name: &str) -> Result<Vec<Holder>> {
    let holders = carrier.unlocker.holders(file, name)?;
    if let Some(holder) = holders.iter().find(|holder| !holder.is_known()) {
        let cause = format!("none of the given secrets opens slot {} ({holder})", holder.number());
        bail!(
            Failure::refusal(cause).hint("also give the passphrase, key or identity for that slot")
        );
    }
    Ok(holders)
}

/// Those who are on both sides and on the allowed list, and all others of either side.
fn divide(
    ours: Vec<Holder>,
    theirs: Vec<Holder>,
    carrier: &Carrier,
) -> Result<(Vec<Holder>, Vec<Holder>)> {
    let only_theirs = theirs.iter().filter(|it| !it.is_among(&ours)).cloned().collect_vec();
    let is_allowed = |holder: &Holder| holder.key.as_ref().is_none_or(|key| carrier.allows(key));
    let (kept, only_ours): (Vec<_>, Vec<_>) =
        ours.into_iter().partition(|holder| holder.is_among(&theirs) && is_allowed(holder));
    if !kept.iter().any(|holder| carrier.may_be_user(holder)) {
        let cause = "you could not open the merged file: it is encrypted only for those who can \
            open both sides and are on the allowed list";
        let hint = "abort and leave the merge to one of those people, or add your key to the list";
        bail!(Failure::refusal(cause).hint(hint));
    }
    Ok((kept, chain(only_ours, only_theirs).collect()))
}

/// Writes the plaintext of `file`, or an empty one, and returns its path.
fn write_text(file: Option<Unlocked>, path: &Path) -> Result<PathBuf> {
    let mut text = sys::create_private(path)?;
    file.map_or(Ok(()), |file| decrypt_to_replace(file, &mut text))?;
    ensure!(!Digest::of_file(path)?.is_binary, Binary);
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
