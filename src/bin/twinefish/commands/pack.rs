//! `twinefish pack`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use twinefish::{Encryptor, Error};

use super::writing::{secrets_for_writing, warn_of_fewer_slots};
use crate::archive::write::Packer;
use crate::archive::write::walk::{self, Omitted};
use crate::args::pack::Pack;
use crate::failure::Failure;
use crate::input::{Input, Place, SUFFIX};
use crate::output::plan::Planner;
use crate::output::{Content, Overwrite, Target, Writer, commit};
use crate::progress::{self, Measure};
use crate::secrets::{ChosenSecrets, SecretReader};
use crate::sys::Stat;
use crate::tally::Tally;
use crate::ui;

pub fn run(args: &Pack, tally: &Tally) -> Result<()> {
    let mut options = args.engine.options(args.secrets.no_kdf_limit)?;
    args.format.apply(&mut options)?;
    let excluded = args.exclusions.compile()?;
    let inputs = args.folders.iter().map(|path| input(path)).collect::<Result<Vec<_>>>()?;
    let path = output_path(args)?;
    let mut reader = SecretReader::new(&[]);
    let chosen = ChosenSecrets::read(&args.secrets, &mut reader)?;
    let in_use = reader.finish();

    let content = if options.armor { Content::Text } else { Content::Binary };
    let target = Planner::new(&inputs, &in_use, Overwrite::by_flag(args.force), content)
        .target(path.as_deref())?;
    let secrets = secrets_for_writing(&args.format, chosen, &options)?;
    warn_of_fewer_slots(&target, &secrets);

    let _bar = progress::start("packing", Measure::Bytes(None));
    let mut output = Writer::open(&target, content).with_context(|| target.name())?;
    let old = if let Target::File { path, .. } = &target { Stat::of_name(path).ok() } else { None };
    let outputs = old.into_iter().chain(Stat::of_file(output.file())).map(|stat| stat.id).collect();
    let omitted = Omitted { excluded, in_use: &in_use, outputs };
    let mut write = || {
        let encryptor = Encryptor::new(&secrets, &options, &mut output)?;
        let mut packer = Packer::new(encryptor, args.level, &options)?;
        walk::add_all(&args.folders, &mut packer, &omitted, tally)?;
        anyhow::Ok(packer.finish(!args.no_pad)?.finish().map(drop)?)
    };
    write().map_err(|error| match error.downcast_ref() {
        Some(Error::Write(_)) => error.context(target.name()),
        _ => error,
    })?;
    commit_archive(output).with_context(|| target.name())
}

fn input(path: &Path) -> Result<Input> {
    let place = Place::new(path);
    if place == Place::Stdin {
        bail!(Failure::usage("stdin cannot be packed").hint("`twinefish encrypt` takes a stream"));
    }
    Ok(Input { stat: place.stat().with_context(|| place.name())?, place, folders: None })
}

/// `None` is stdout.
fn output_path(args: &Pack) -> Result<Option<PathBuf>> {
    if args.stdout || args.output.is_some() {
        return Ok(args.output.clone());
    }
    let hint = "name the output with -o, or write to stdout with -c";
    let [folder] = &args.folders[..] else {
        bail!(Failure::usage("several inputs suggest no name for the archive").hint(hint))
    };
    let stem = match folder.file_name() {
        Some(name) => folder.with_file_name(name),
        // `.` and `..` have names too.
        None => match folder.canonicalize().with_context(|| ui::escape(folder))?.file_name() {
            Some(name) => name.into(),
            None => bail!(Failure::usage("the root suggests no name for the archive").hint(hint)),
        },
    };
    Ok(Some(stem.with_added_extension("tar.zst").with_added_extension(SUFFIX)))
}

/// An output that destroys nothing needs no sync.
fn commit_archive(output: Writer) -> Result<()> {
    let Some(mut pending) = output.finish()? else { return Ok(()) };
    pending.name().or_else(|_| commit::alone(pending))
}
