//! `twinefish pack`

mod members;
mod not_kept;

use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, bail};
use twinefish::archive::Packer;
use twinefish::{Encryptor, Error};

use super::empty_input;
use super::writing::{Addresser, FewerSlots, secrets_for_writing};
use crate::args::pack::Pack;
use crate::files::batch;
use crate::files::input::{self, Input, Place, SUFFIX};
use crate::files::output::plan::Planner;
use crate::files::output::{Content, Overwrite, Target, Writer, shared_stream};
use crate::report::progress::{self, Measure};
use crate::report::{Failure, Tally, ui};
use crate::secrets::{Audience, SecretReader};
use crate::sys::Stat;
use members::{Changed, Omitted, OnChange};

pub fn run(args: &Pack, tally: &Tally) -> Result<()> {
    let mut options = args.engine.options(args.secrets.no_kdf_limit)?;
    args.format.apply(&mut options)?;
    let excluded = args.exclusions.compile(&args.folders)?;
    if args.folders.iter().all(|path| excluded.matches_argument(path, path.is_dir())) {
        bail!(Failure::usage("--exclude leaves out every input, so there is nothing to pack"));
    }
    let inputs = args.folders.iter().map(|path| input(path)).collect::<Result<Vec<_>>>()?;
    let path = output_path(args)?;
    let mut reader = SecretReader::new(&[]);
    let chosen = Audience::read(&args.secrets, &options, &mut reader)?;
    let in_use = reader.finish();

    let content = if options.armor { Content::Text } else { Content::Binary };
    let target = Planner::new(&inputs, &in_use, Overwrite::by_flag(args.force), content)
        .target(path.as_deref())?;
    for (path, input) in args.folders.iter().zip(&inputs) {
        empty_input::check_packed(path, &input.stat, &excluded, &target)
            .with_context(|| input.place.name())?;
    }
    shared_stream::keep_for_ciphertext(&target)?;
    let audience = Addresser::new(chosen).audience_for(&target)?;
    let secrets = secrets_for_writing(&args.format, audience, &options)?;
    FewerSlots::by_flag(args.replacing.drop_slots).check(&target, &secrets)?;

    let _bar = progress::start("packing", Measure::Bytes(None));
    let old = if let Target::File(file) = &target { file.location.stat().ok() } else { None };
    let replaces_data = empty_input::holds_data(&target);
    let check = &|member: &Stat| match replaces_data {
        true => empty_input::check_not_emptied(member),
        false => Ok(()),
    };
    let check_empty = &|| empty_input::check_may_be_empty(&target);
    let write = |on_change| {
        let mut output = Writer::open(&target, content).with_context(|| target.name())?;
        output.skip_sync_if_new();
        let outputs = old.into_iter().chain(Stat::of_file(output.file())).map(|stat| stat.id);
        let outputs = outputs.collect();
        let omitted = Omitted { excluded: &excluded, in_use: &in_use, outputs, check, check_empty };
        let encryptor = Encryptor::new(&secrets, &options, &mut output)?;
        let mut packer = Packer::new(encryptor, args.level, &options)?;
        let not_kept = members::add_all(&args.folders, &mut packer, &omitted, on_change, tally)?;
        packer.finish(!args.no_pad)?.finish()?;
        not_kept.lines().for_each(ui::warn);
        anyhow::Ok(output)
    };
    let is_change =
        |result: &Result<Writer>| result.as_ref().is_err_and(|error| error.is::<Changed>());
    let mut tries_left = batch::tries_for(&target);
    let output = loop {
        tries_left -= 1;
        // An archive with a bad member is better than none, but not than a good one.
        let keeps_it = tries_left == 0 && old.is_none();
        let written = write(if keeps_it { OnChange::Report } else { OnChange::Stop });
        if tries_left == 0 || !is_change(&written) {
            break written.map_err(|error| explain(error, &target))?;
        }
        thread::sleep(input::REST);
        tally.start_again();
        progress::set_position(0);
    };
    output.commit()
}

fn explain(error: anyhow::Error, target: &Target) -> anyhow::Error {
    match error.downcast_ref() {
        Some(Error::Write(_)) => error.context(target.name()),
        _ if error.is::<Changed>() => {
            Failure::refusal(format_args!("{error:#}, so {} was left unchanged", target.name()))
                .hint(
                    "stop the program that changes the file, leave the file out with --exclude, \
                     or pack to a new name",
                )
                .into()
        }
        _ => error,
    }
}

fn input(path: &Path) -> Result<Input> {
    let place = Place::new(path);
    if place.is_stdin() {
        bail!(
            Failure::usage("stdin cannot be packed")
                .hint("to encrypt a stream, use `twinefish encrypt`")
        );
    }
    Ok(Input { stat: place.stat().with_context(|| place.name())?, place, is_named: true })
}

/// `None` is stdout.
fn output_path(args: &Pack) -> Result<Option<PathBuf>> {
    if args.stdout || args.output.is_some() {
        return Ok(args.output.clone());
    }
    let hint = "name the output with -o, or write to stdout with -c";
    let [folder] = &args.folders[..] else {
        bail!(Failure::usage("cannot choose a name for an archive of several inputs").hint(hint))
    };
    let stem = match folder.file_name() {
        Some(name) => folder.with_file_name(name),
        // `.` and `..` have names too.
        None => match folder.canonicalize().with_context(|| ui::escape(folder))?.file_name() {
            Some(name) => name.into(),
            None => bail!(
                Failure::usage("cannot choose a name for an archive of the root folder").hint(hint)
            ),
        },
    };
    Ok(Some(stem.with_added_extension("tar.zst").with_added_extension(SUFFIX)))
}
