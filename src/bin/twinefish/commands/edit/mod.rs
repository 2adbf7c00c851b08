//! `twinefish edit`

mod consent;
mod editor;
mod known_editors;
mod rescue;

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::Path;
use std::slice;

use anyhow::{Context, Result, anyhow, bail};
use itertools::Itertools;
use twinefish::{Encrypted, Unlocked};

use super::revision::decrypt_to_replace;
use super::revision::digest::Digest;
use super::revision::folder::PrivateFolder;
use super::revision::new_version::{self, Draft};
use super::work_tree::{Lists, RUN_SETUP, check_within_setup_list};
use crate::args::repository::Edit;
use crate::files::input::{self, Input, Place, Reader, SUFFIX, SecretsInUse};
use crate::files::output::{Content, Overwrite, Target, Writer, attributes, plan};
use crate::report::{Failure, Tally, ui};
use crate::secrets::SecretReader;
use crate::secrets::carry::{Carried, Carrier};
use crate::secrets::public_keys::describe;
use crate::sys::{self, FileKind, SignalHold, Stat};
use rescue::Rescue;

pub fn run(args: &Edit, tally: &Tally) -> Result<()> {
    let mut options = args.engine.options(args.secrets.change.reading.no_kdf_limit)?;
    args.format.apply(&mut options)?;
    let place = Place::new(&args.file);
    let mut reader = SecretReader::new(slice::from_ref(&place));
    let (carrier, in_use) = (Carrier::read(&args.secrets, &options, &mut reader)?, reader.finish());
    let name = place.name();
    let (original, target) = open(place, &in_use)?;
    let lists = Lists::default();
    let mut carrier = lists.carrier_for(&args.file, &carrier).context(name.clone())?;

    // All that can prompt comes before the hold, which would keep Ctrl-C from ending a prompt.
    let unlock = |original| {
        carrier.unlocker.open(Reader::header(original, Encrypted::new)?, &name, &options)
    };
    let file = original.as_ref().map(unlock).transpose().context(name.clone())?;
    let carried =
        readers(file.as_ref(), &mut carrier, &lists, args, &name).context(name.clone())?;
    let mut format = file.as_ref().map_or(options.clone(), new_version::format_after);
    args.format.apply(&mut format)?;
    let draft = Draft::new(carried.secrets.clone(), format.clone()).context(name.clone())?;

    let hold = SignalHold::new();
    let mut folder = PrivateFolder::new()?;
    let plaintext = folder.path().join(plain_name(&args.file));
    let mut copy = sys::create_private(&plaintext)
        .context("cannot create the temporary file for the editor")?;
    file.map_or(Ok(()), |file| decrypt_to_replace(file, &mut copy)).context(name.clone())?;
    drop(copy);
    let before = Digest::of_file(&plaintext)?;

    let is_unchanged = || Digest::of_file(&plaintext).is_ok_and(|now| now.hash() == before.hash());
    let session = editor::run(&plaintext, is_unchanged, &hold).context(name.clone());
    let has_ended_well = session.is_ok();
    let (outcome, has_edits) = match Digest::of_file(&plaintext) {
        Ok(after) if after.hash() == before.hash() => (session, false),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let cause =
                anyhow!("{name}: left as it is, because the editor removed its temporary file");
            (session.and(Err(cause)), false)
        }
        _ => (session.and_then(|()| draft.save(&plaintext, original, &target, tally)), true),
    };
    let is_saved = has_edits && outcome.is_ok();
    let mut texts = rescue::texts_left(&plaintext, &before, has_ended_well);
    texts.retain(|text| !(is_saved && *text == plaintext));
    if texts.is_empty() {
        if outcome.is_ok() && !is_saved {
            ui::note(format_args!("{name}: nothing changed"));
        }
        return outcome;
    }
    // Dying of a signal now would hide where the edits are.
    hold.keep();
    let cause = match outcome {
        Ok(()) if is_saved => {
            format!("{name}: saved, but the editor also saved under another name")
        }
        Ok(()) => format!("{name}: left as it is, because the editor saved under another name"),
        Err(error) => Failure::of(&error).to_string(),
    };
    let edits = if is_saved { "the other edits" } else { "the edits" };
    let rescue = Rescue::new(&args.file, &carrier, carried, format, &options);
    let saved: Option<Vec<_>> =
        texts.iter().map(|text| rescue.save(text, &folder, tally)).collect();
    if let Some(paths) = saved {
        bail!("{cause}; {edits} are saved in {}", paths.iter().map(ui::escape).join(" and "));
    }
    folder.keep();
    let texts = texts.iter().map(ui::escape).join(" and ");
    bail!(
        Failure::refusal(format_args!("{cause}; {edits} remain as plaintext in {texts}"))
            .hint("encrypt the edits, and then delete the folder that holds them")
    )
}

/// The file unless it is missing, and where its next version goes.
fn open(place: Place, in_use: &SecretsInUse) -> Result<(Option<Reader>, Target)> {
    let name = place.name();
    if let Place::Path(path) = &place {
        match Stat::of_name(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let suffixed = path.with_added_extension(SUFFIX);
                if !input::has_suffix(path) && suffixed.exists() {
                    let hint = format!("the encrypted file is {}", ui::escape(suffixed));
                    bail!(Failure::refusal(format_args!("{name}: no such file")).hint(hint));
                }
                return Ok((None, plan::text_target(Some(path), &[], Overwrite::Never)?));
            }
            Ok(stat) if stat.kind == FileKind::Directory => bail!("{name}: is a folder"),
            _ => {}
        }
    }
    let input = Input::new(place)?;
    let target = plan::in_place(&input, in_use).context(name.clone())?;
    let original = input.open().context(name.clone())?;
    // A trial, so that a file that cannot be replaced is known before the editor opens.
    let trial = Writer::open(&target, Content::Binary).context(name.clone())?;
    attributes::keep_access(original.file(), trial.file()).context(name)?;
    Ok((Some(original), target))
}

/// Whom the next version of `file` is for, or the first. It tells the user too.
fn readers(
    file: Option<&Unlocked>,
    carrier: &mut Carrier,
    lists: &Lists,
    args: &Edit,
    name: &str,
) -> Result<Carried> {
    args.format.warn_of_a_short_key();
    let folder_list = carrier.allowed.clone().filter(|list| list.name.is_some());
    let Some(file) = file else {
        if let Some(list) = folder_list.as_ref().filter(|list| !list.is_trusted) {
            ui::warn(format_args!(
                "{name} will not be encrypted for the people in {}: {RUN_SETUP}",
                list.name()
            ));
        }
        if carrier.allowed.is_none()
            && let Some(list) = lists.find(&args.file.with_added_extension(SUFFIX))
        {
            ui::warn(format_args!(
                "{name} will not be encrypted for the people in {}, which applies only to names \
                 that end in .{SUFFIX}",
                list.name()
            ));
        }
        folder_list.iter().try_for_each(|list| check_within_setup_list(&args.file, list))?;
        let secrets = carrier.for_new_file()?;
        let (whom, user) = (folder_list.filter(|list| list.is_trusted), carrier.unlocker.keyring());
        if let Some(list) = &whom
            && !list.listed.keys.iter().any(|key| user.may_own(key) || user.may_keep_locked(key))
        {
            ui::warn(format_args!(
                "you will not be able to open {name}: {} has none of your keys",
                list.name()
            ));
        }
        let whom = whom.map(|list| format!(", encrypted for everyone in {}", list.name()));
        ui::note(format_args!("{name}: a new file{}", whom.unwrap_or_default()));
        return Ok(Carried { secrets, ..Carried::default() });
    };
    let carried = consent::carry(carrier, file, &args.file, name)?;
    ui::note(format_args!("{name}: can be opened by {}", carried.holders.iter().join(", ")));
    let missing = folder_list.iter().flat_map(|list| list.missing_from(&carried.holders));
    let missing = missing.map(|key| describe(&key)).join(", ");
    if !missing.is_empty() {
        ui::note(format_args!(
            "{name}: cannot yet be opened by {missing}; `twinefish sync` adds them"
        ));
    }
    Ok(carried)
}

/// The file's own name less `.twf`, by which an editor chooses its highlighting.
fn plain_name(file: &Path) -> &OsStr {
    let name = if input::has_suffix(file) { file.file_stem() } else { file.file_name() };
    name.filter(|&name| name != "." && name != "..").unwrap_or("plaintext".as_ref())
}
