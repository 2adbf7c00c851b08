//! `twinefish edit`

mod consent;
mod editor;
mod known_editors;

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, slice};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use twinefish::{Encrypted, Options, Unlocked};

use super::revision::decrypt_to_replace;
use super::revision::digest::Digest;
use super::revision::folder::PrivateFolder;
use super::revision::new_version::{self, Draft, NewVersion};
use crate::args::repository::Edit;
use crate::files::input::{self, Input, Place, Reader, SUFFIX, SecretsInUse};
use crate::files::output::{Content, Overwrite, Target, Writer, attributes, plan};
use crate::report::{Failure, Tally, ui};
use crate::secrets::SecretReader;
use crate::secrets::carry::Carrier;
use crate::sys::{self, FileKind, SignalHold, Stat};

pub fn run(args: &Edit, tally: &Tally) -> Result<()> {
    let mut options = args.engine.options(args.secrets.change.reading.no_kdf_limit)?;
    args.format.apply(&mut options)?;
    let place = Place::new(&args.file);
    let mut reader = SecretReader::new(slice::from_ref(&place));
    let (mut carrier, in_use) =
        (Carrier::read(&args.secrets, &options, &mut reader)?, reader.finish());
    let name = place.name();
    let (original, target) = open(place, &in_use)?;

    // All that can prompt comes before the hold, which would keep Ctrl-C from ending a prompt.
    let unlock = |original| {
        carrier.unlocker.open(Reader::header(original, Encrypted::new)?, &name, &options)
    };
    let file = original.as_ref().map(unlock).transpose().context(name.clone())?;
    let draft = begin(file.as_ref(), &mut carrier, args, &name, &options);
    let draft = draft.context(name.clone())?;

    let hold = SignalHold::new();
    let mut folder = PrivateFolder::new()?;
    let plaintext = folder.path().join(plain_name(&args.file));
    let mut copy = sys::create_private(&plaintext).context("cannot create the editor's copy")?;
    file.map_or(Ok(()), |file| decrypt_to_replace(file, &mut copy)).context(name.clone())?;
    drop(copy);
    let before = Digest::of_file(&plaintext)?;

    let is_unchanged = || Digest::of_file(&plaintext).is_ok_and(|now| now.hash() == before.hash());
    let session = editor::run(&plaintext, is_unchanged, &hold).context(name.clone());
    let edits = match Digest::of_file(&plaintext) {
        Ok(after) if after.hash() == before.hash() => {
            return session.map(|()| ui::note(format_args!("{name}: nothing changed")));
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {
            session?;
            bail!("{name}: left as it is, because the editor removed its copy");
        }
        _ => draft.finish(&plaintext).context("cannot read the edits").context(name.clone()),
    };
    let (error, rescued) = match edits {
        Err(error) => (error, None),
        Ok(edits) => match session.and_then(|()| save(&edits, original, &target, tally)) {
            Err(error) => (error, rescue(&edits, &args.file, &folder)),
            Ok(()) => {
                tally.count_done(&name, edits.stored_len());
                return Ok(());
            }
        },
    };
    // Dying of a signal now would hide where the edits are.
    hold.keep();
    if let Some(path) = rescued {
        bail!("{error:#}; the edits are saved in {}", ui::escape(path));
    }
    folder.keep();
    bail!(
        Failure::refusal(format_args!(
            "{error:#}; the edits remain as plaintext in {}",
            ui::escape(plaintext)
        ))
        .hint("encrypt them, and then remove that folder")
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
            Ok(stat) if stat.kind == FileKind::Directory => bail!("{name}: is a directory"),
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

/// Begins the next version of `file`, or the first, and says whom that is for.
fn begin(
    file: Option<&Unlocked>,
    carrier: &mut Carrier,
    args: &Edit,
    name: &str,
    options: &Options,
) -> Result<Draft> {
    args.format.warn_of_a_short_key();
    let Some(file) = file else {
        let secrets = carrier.for_new_file()?;
        ui::note(format_args!("{name}: a new file"));
        return Draft::new(secrets, options.clone());
    };
    let carried = consent::carry(carrier, file, &args.file, name)?;
    let mut options = new_version::format_after(file);
    args.format.apply(&mut options)?;
    ui::note(format_args!("{name}: open to {}", carried.holders.iter().join(", ")));
    Draft::new(carried.secrets, options)
}

fn save(
    edits: &NewVersion,
    original: Option<Reader>,
    target: &Target,
    tally: &Tally,
) -> Result<()> {
    match original {
        Some(original) => edits.replace(original, target, tally),
        None => edits.create(target),
    }
}

/// Saves `edits` under a new name: beside `file`, or else wherever that can be done.
fn rescue(edits: &NewVersion, file: &Path, folder: &PrivateFolder) -> Option<PathBuf> {
    /// A longer name might leave no room for what is added.
    const MAX_NAME_LEN: usize = 200;
    let name = Some(plain_name(file)).filter(|name| name.len() <= MAX_NAME_LEN);
    let numbered = |number| {
        let mut name = name.unwrap_or("edits".as_ref()).to_owned();
        name.push(format!(".rescued-{number}.{SUFFIX}"));
        name
    };
    let (home, temporary) = (env::home_dir(), env::temp_dir());
    let places = [file.parent(), home.as_deref(), Some(&temporary), folder.path().parent()];
    places.into_iter().flatten().find_map(|place| {
        let mut paths = (1..u32::MAX).map(|number| place.join(numbered(number)));
        let path = paths.find(|path| Stat::of_name(path).is_err())?;
        edits.create(&plan::text_target(Some(&path), &[], Overwrite::Never).ok()?).ok()?;
        Some(path)
    })
}

/// The file's own name less `.twf`, by which an editor chooses its highlighting.
fn plain_name(file: &Path) -> &OsStr {
    let name = if input::has_suffix(file) { file.file_stem() } else { file.file_name() };
    name.filter(|&name| name != "." && name != "..").unwrap_or("plaintext".as_ref())
}
