//! `twinefish encrypt`

use std::collections::hash_map::{Entry, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use twinefish::{NewFile, Options, Report, Secrets, Sink, Source, encrypt_from};

use super::empty_input::{peek_file, peek_stream};
use super::mirror::{self, Encrypting, Recipe, Request};
use super::work_tree::{Found, LIST_NAME, WorkTree, real_folder};
use super::writing::{Addresser, FewerSlots, secrets_for_writing};
use crate::args::Encrypt;
use crate::args::groups::Outputs;
use crate::files::Location;
use crate::files::batch::{Job, Outcome, Work};
use crate::files::input::listing::Wanted;
use crate::files::input::{Input, Producer, Reader, SUFFIX};
use crate::files::output::mirror::Side;
use crate::files::output::plan::{Naming, Planner};
use crate::files::output::{Content, Overwrite, ReadBack, Writer, shared_stream};
use crate::report::progress::{self, Measure};
use crate::report::{Failure, Tally, ui};
use crate::secrets::{self, Audience, Provenance, SecretReader};

pub fn run(args: &Encrypt, tally: &Tally) -> Result<()> {
    let Encrypt { outputs, mirroring, .. } = args;
    let mut options = args.engine.options(args.secrets.no_kdf_limit)?;
    args.format.apply(&mut options)?;
    let content = if options.armor { Content::Text } else { Content::Binary };
    if (mirroring.delete || mirroring.dry_run) && outputs.output_dir.is_none() {
        bail!(Failure::usage("--delete and --dry-run need --output-dir"));
    }
    if args.from_command {
        return from_command(args, &options, content, tally);
    }
    let naming = Naming::Derived(|name| Ok(Path::new(name).with_added_extension(SUFFIX).into()));
    let request =
        Request { inputs: &args.inputs, outputs, mirroring, side: Side::Plain, naming, content };
    request.check()?;
    if outputs.stdout && args.inputs.may_be_several() {
        bail!(
            Failure::usage("-c takes one input, as encrypted files cannot be joined")
                .hint("join them first, with tar")
        );
    }
    let (audience, mut listing, in_use) = args.inputs.gather_outside(
        outputs.output_dir.as_deref(),
        Wanted::Plain,
        tally,
        |reader| Audience::read(&args.secrets, &options, reader),
    )?;
    let own_key = listing.inputs.iter().find(|input| in_use.came_from(&input.stat));
    if let Some(input) = own_key.filter(|_| audience.own.provenance == Provenance::Variables) {
        let cause = "it would be encrypted to itself, as a variable names it as your key";
        let failure = Failure::refusal(cause).hint("-p protects it with a passphrase");
        return Err(failure).context(input.place.name());
    }
    let addresser = &Addresser::new(audience);
    // Encrypted, or removed, a list would no longer count. Only a mirror takes it as any other file.
    listing.inputs.retain(|input| outputs.output_dir.is_some() || !is_a_walked_list(input));

    let fewer_slots = match FewerSlots::by_flag(args.replacing.drop_slots) {
        FewerSlots::Refuse if outputs.update || outputs.output_dir.is_some() => FewerSlots::Warn,
        by_flag => by_flag,
    };
    if !request.is_recorded() {
        // What would lose data is refused before any prompt.
        let plan = request.plan(listing, &in_use, None, tally)?;
        plan.jobs.iter().try_for_each(|job| shared_stream::keep_for_ciphertext(&job.target))?;
        if !plan.jobs.is_empty() {
            let mut secrets = HashMap::new();
            for list in plan.jobs.iter().map(|job| addresser.list_for(&job.target)).unique() {
                let (audience, list) =
                    (addresser.audience(list.as_ref())?, addresser.if_trusted(list));
                if let Entry::Vacant(entry) = secrets.entry(list) {
                    entry.insert(secrets_for_writing(&args.format, audience, &options)?.into());
                }
            }
            plan.run(&Encryption { addresser, secrets, fewer_slots }, &options, tally);
        }
        return Ok(());
    }
    args.format.warn_of_a_short_key();
    let list = only_list(addresser, outputs, &listing.inputs)?;
    let recipe = Recipe::new(addresser.audience(list.as_ref())?, &options)?;
    let mut updater = Encrypting::new(&recipe, outputs)?;
    let plan = request.plan(listing, &in_use, Some(&mut updater), tally)?;
    updater.check_strays(&plan.strays).context("nothing is written or removed")?;
    if mirroring.dry_run {
        return plan.print();
    }
    if !plan.jobs.is_empty() {
        secrets::prepare(&recipe.secrets, &options)?;
    }
    let secrets = HashMap::from([(addresser.if_trusted(list), Arc::clone(&recipe.secrets))]);
    let work = Encryption { addresser, secrets, fewer_slots };
    plan.run(&work, &options, tally);
    for error in plan.mirror.iter().flat_map(|mirror| updater.check_leftovers(mirror)) {
        tally.report(&error);
    }
    warn_of_renewed(updater.count_renewed());
    mirror::save(updater.records);
    Ok(())
}

fn warn_of_renewed(count: usize) {
    let files = match count {
        0 => return,
        1 => "1 file was".into(),
        _ => format!("{count} files were"),
    };
    ui::warn(format_args!(
        "{files} encrypted again, as the secrets or settings may have changed; only the secrets \
         given now open the new versions. They keep their modification times, so copy them by \
         content, as `rsync --checksum` does"
    ));
}

fn is_a_walked_list(input: &Input) -> bool {
    let is_list = |at: &&Location| !input.is_named && *at.name == *LIST_NAME;
    let folder = input.location().filter(is_list).and_then(|at| real_folder(&at.folder.path()));
    folder.is_some_and(|folder| WorkTree::around(&folder).is_some())
}

/// The list for every output of a run that keeps a record, which knows of one audience.
fn only_list(addresser: &Addresser, outputs: &Outputs, inputs: &[Input]) -> Result<Option<Found>> {
    let list_for = |input| addresser.list_at(&output_path(input, outputs)?);
    let lists = inputs.iter().map(list_for).unique_by(|list| addresser.if_trusted(list.clone()));
    lists.at_most_one().map(Option::flatten).map_err(|lists| {
        let names = lists.map(|list| list.map_or("no list".into(), |it| it.name())).join(" and ");
        let cause = format!("one run writes for one list, and the outputs fall under {names}");
        let hint = "run it once for each list, leaving the other folders out with --exclude";
        Failure::usage(cause).hint(hint).into()
    })
}

/// Where the plan will put the output of `input`.
fn output_path(input: &Input, outputs: &Outputs) -> Option<PathBuf> {
    let location = input.location()?;
    let beside = location.path().with_added_extension(SUFFIX);
    let Some(root) = &outputs.output_dir else { return outputs.output.clone().or(Some(beside)) };
    let top = location.folder.ancestors().last()?;
    let copy = root.join(top.own_name().filter(|_| !input.is_named).unwrap_or_default());
    Some(copy.join(beside.strip_prefix(top.path()).ok()?))
}

fn from_command(args: &Encrypt, options: &Options, content: Content, tally: &Tally) -> Result<()> {
    let mut reader = SecretReader::new(&[]);
    let audience = Audience::read(&args.secrets, options, &mut reader)?;
    let in_use = reader.finish();
    let overwrite = Overwrite::by_flag(args.outputs.force);
    let target =
        Planner::new(&[], &in_use, overwrite, content).target(args.outputs.output.as_deref())?;
    shared_stream::check_apart_from_stderr(&target)?;
    shared_stream::keep_for_ciphertext(&target)?;
    let audience = Addresser::new(audience).audience_for(&target)?;
    // Before the command starts, as that may ask for a password too.
    let secrets = secrets_for_writing(&args.format, audience, options)?;
    let mut output = Writer::open(&target, content).with_context(|| target.name())?;
    FewerSlots::by_flag(args.replacing.drop_slots).check(&target, &secrets)?;

    let _bar = progress::start(Encryption::LABEL, Measure::Bytes(None));
    let mut producer = Producer::start(&args.inputs.files)?;
    let encrypted = peek_stream(Source::stream(&mut producer), &target, 1)
        .and_then(|(_, source)| Ok(encrypt_from(&secrets, options, source, &mut output)?));
    producer.check()?;
    encrypted.map_err(|error| output.explain(error, producer.name.clone()))?;
    output.commit()?;
    tally.count_done(format_args!("{} -> {}", producer.name, target.name()), producer.len);
    Ok(())
}

struct Encryption<'a> {
    addresser: &'a Addresser,
    /// By the list that has chosen them, if one has.
    secrets: HashMap<Option<Found>, Arc<Secrets>>,
    fewer_slots: FewerSlots,
}

impl Work for Encryption<'_> {
    const LABEL: &'static str = "encrypting";
    const MODE_MASK: u32 = 0o777;
    const AUTHENTICATES: bool = false;

    fn transform(
        &self,
        job: &Job,
        input: &Reader,
        output: Sink,
        options: &Options,
    ) -> Result<Outcome> {
        let (head, source) = peek_file(job, input, 32)?;
        if twinefish::looks_encrypted(&head) && (job.input.is_named || job.memo.is_none()) {
            ui::warn(format_args!("{}: it is a twinefish file already", job.input.place.name()));
        }
        let list = self.addresser.if_trusted(self.addresser.list_for(&job.target));
        let secrets = self.secrets.get(&list).context("its output falls under another list")?;
        self.fewer_slots.check(&job.target, secrets)?;
        let file = NewFile::new(secrets, options)?;
        let read_back = ReadBack::Encrypted(file.file_key().clone(), Arc::clone(secrets));
        file.encrypt(source, output)?;
        Ok(Outcome::checked(read_back, Report::default()))
    }
}
