//! `twinefish sync`
//!
//! Whoever can push can change a list, or copy a file into a folder that they can read. So it first
//! makes the plan for every file, gets a yes to that, and then changes only the files that it saw.

mod check;
mod survey;

use std::collections::HashMap;
use std::io::{self, IsTerminal};

use anyhow::{Context, Result, bail};
use itertools::{Itertools, chain};
use twinefish::{Encrypted, FileKey, Options, Unlocked};

use super::{Approved, Change, Driver, Plan};
use crate::args::repository::SyncArgs;
use crate::commands::work_tree::{Lists, RUN_SETUP};
use crate::files::batch::Job;
use crate::files::input::places;
use crate::files::output::{self, plan};
use crate::report::{Failure, Tally, ui};
use crate::secrets::carry::Carrier;
use crate::secrets::{Audience, SecretReader, prompt};
use survey::{Difference, SKIPPED};

pub fn run(args: &SyncArgs, tally: &Tally) -> Result<()> {
    let options = args.engine.options(args.secrets.reading.no_kdf_limit)?;
    let (places, lists) = (places(&args.paths)?, Lists::default());
    let mut reader = SecretReader::new(&places);
    let carrier = Carrier::with_no_list(&args.secrets, args.drop_slots, &options, &mut reader)?;
    let in_use = reader.finish();
    let listing = survey::files_under_lists(args, &places, &lists, &in_use)?;
    if args.check {
        return check::run(&listing, &lists, &carrier, args.json, &options, tally);
    }
    for unlisted in &listing.failures {
        tally.report(&anyhow::Error::new(unlisted.failure.clone()).context(unlisted.place.name()));
    }
    let mut found = listing.inputs.iter().filter_map(|input| lists.find(&input.place.path()?));
    if let Some(list) = found.find(|list| !lists.is_trusted(list)) {
        let cause = format!(
            "{} is not trusted yet: `twinefish git setup` has not been run in this clone",
            list.name()
        );
        bail!(Failure::usage(cause).hint(RUN_SETUP));
    }
    let mut driver = Driver { change: Syncing::default(), carrier: &carrier, lists };
    let jobs = plan::jobs_in_place(listing, &in_use, tally);
    let steps = survey::each(
        &jobs,
        |job| &job.input,
        &options,
        |job, options| Step::of(job, &driver, options).with_context(|| job.input.place.name()),
    );
    let planned = jobs.into_iter().zip(steps);
    let (jobs, steps): (Vec<_>, Vec<_>) =
        planned.filter_map(|(job, step)| Some((job, tally.or_report(step)??))).unzip();

    let lines = steps.iter().flat_map(|step| step.lines.clone()).collect_vec();
    output::print(lines.iter().map(|line| format!("{line}\n")).join(""))?;
    let unseen = if io::stdout().is_terminal() { &[][..] } else { &lines };
    if steps.iter().any(|step| step.needs_consent)
        && !(args.yes || prompt::confirm(unseen, "Make these changes?")?)
    {
        let cause = "nothing was changed: adding people, or removing you, needs your confirmation";
        bail!(
            Failure::usage(cause)
                .hint("review the changes listed, then confirm them on a terminal or add --yes")
        );
    }
    driver.change.agreed = Some(steps.into_iter().map(|step| step.version).collect());
    driver.apply(&jobs, &options, tally);
    Ok(())
}

/// A file's name, and the hash of its header.
type PlannedFile = (String, blake3::Hash);

/// What is to happen to one file.
struct Step {
    /// Who gains and who loses access.
    lines: Vec<String>,
    needs_consent: bool,
    /// With its key, so that a token is touched once.
    version: (PlannedFile, FileKey),
}

impl Step {
    /// `None` if the file is to stay as it is.
    fn of(job: &Job, driver: &Driver<Syncing>, options: &Options) -> Result<Option<Self>> {
        let (name, input) = (job.input.place.name(), job.input.open()?);
        let Some((file, approved)) = driver.approve(&input, &name, options)? else {
            return Ok(None);
        };
        let (Approved::Adding(plan) | Approved::Renewing(plan, _)) = &approved;
        let gains =
            super::newcomers(&plan.joining).map(|who| format!("{name}: {who} gains access"));
        let losses = plan.leaving.iter().map(|who| format!("{name}: {who} loses access"));
        Ok(Some(Self {
            lines: chain(gains, losses).collect(),
            needs_consent: !plan.joining.is_empty()
                || plan.leaving.iter().any(|holder| driver.carrier.may_be_user(holder)),
            version: ((name, blake3::hash(file.header().as_bytes())), file.file_key().clone()),
        }))
    }
}

#[derive(Default)]
struct Syncing {
    /// `None` while the plan is being made.
    agreed: Option<HashMap<PlannedFile, FileKey>>,
}

impl Change for Syncing {
    const LABEL: &'static str = "syncing";
    const SHOWS_PLAN: bool = true;

    fn open<'a>(
        &self,
        carrier: &Carrier,
        file: Encrypted<'a>,
        name: &str,
        options: &Options,
    ) -> Result<Option<Unlocked<'a>>> {
        let Some(agreed) = &self.agreed else {
            let file = survey::open(carrier, file, name, options)?;
            if file.is_none() {
                ui::note(format_args!("{name}: {SKIPPED}"));
            }
            return Ok(file);
        };
        let file_key = agreed.get(&(name.into(), blake3::hash(file.header().as_bytes())));
        let file_key = file_key
            .context("left as it is, because it was modified after `sync` listed its changes")?;
        Ok(Some(file.unlock_with_key(file_key.clone(), options)?))
    }

    fn plan(&self, carrier: &Carrier, file: &Unlocked, name: &str) -> Result<Plan> {
        let Difference { staying, leaving, missing } =
            Difference::of(carrier, carrier.unlocker.holders(file, name)?)?;
        for holder in leaving.iter().filter(|holder| !holder.is_known()) {
            carrier.check_droppable(holder, "none of the given secrets opens it")?;
        }
        let joining = Audience { recipients: missing, ..Audience::default() };
        Ok(Plan { staying, leaving, joining, options: file.same_format() })
    }
}
