//! Running a command's jobs, from an open input to a committed output.

pub mod schedule;

use std::fmt::Display;

use anyhow::{Context, Result};
use twinefish::{Options, Report, Sink};

use crate::files::input::{self, Input, Reader};
pub use crate::files::output::InputAction;
pub use crate::files::output::plan::Job;
use crate::files::output::{
    CHANGED, Content, ReadBack, Receipt, Remains, Target, Writer, Written, commit, update,
};
use crate::report::progress::{self, Measure};
use crate::report::{Failure, Tally, ui};

/// How often an input is read that changes each time. What has gone into a stream cannot be taken back.
pub fn tries_for(target: &Target) -> usize {
    if matches!(target, Target::File(_)) { 3 } else { 1 }
}

/// What came of the work on one file.
pub enum Outcome {
    Written(Receipt),
    /// The file is as it should be already. It stays untouched, and the output is dropped.
    AlreadyDone,
}

impl Outcome {
    /// For an output that its input must outlive.
    pub fn unchecked() -> Self {
        Self::Written(Receipt::default())
    }

    pub fn checked(read_back: ReadBack, report: Report) -> Self {
        Self::Written(Receipt::checked(read_back, report))
    }
}

/// What a command does to one file.
pub trait Work: Sync {
    /// What the progress bar calls it.
    const LABEL: &'static str;

    /// The permissions that an output may take from its input.
    const MODE_MASK: u32;

    /// Whether the input is authenticated as it is read, so that no change to it goes unnoticed.
    const AUTHENTICATES: bool = true;

    fn transform(
        &self,
        job: &Job,
        input: &Reader,
        output: Sink,
        options: &Options,
    ) -> Result<Outcome>;
}

/// Runs `jobs`, and reports those that fail.
pub fn run<W: Work>(
    work: &W,
    jobs: &[Job],
    content: Content,
    action: InputAction,
    options: &Options,
    tally: &Tally,
) {
    let _bar = progress_over(W::LABEL, jobs.iter().map(|job| &job.input));
    // Streams must have their outputs in order.
    let is_small =
        |job: &Job| schedule::is_small(&job.input) && matches!(job.target, Target::File(_));
    let remains = Remains::default();
    let finished = |Written { input, output, receipt, .. }: &Written| {
        receipt.note.iter().for_each(ui::note);
        count(tally, input, &output.target.location);
        if action != InputAction::Keep {
            remains.note(input);
        }
    };
    schedule::in_groups(jobs, is_small, options, |jobs, options| {
        let mut group = Vec::new();
        for job in jobs {
            let written = write(work, job, content, action, options, tally);
            let Some(mut file) = tally.or_report(written).flatten() else { continue };
            // Later runs will trust an update, so a crash must not leave it half written.
            let needs_sync = action != InputAction::Keep || job.is_update;
            match if needs_sync { Ok(false) } else { commit::if_new(&mut file.output) } {
                Ok(true) => finished(&file),
                Ok(false) => group.push(file),
                Err(error) => tally.report(&error),
            }
        }
        for (outcome, file) in commit::together(&mut group).into_iter().zip(&group) {
            tally.or_report(outcome.map(|()| finished(file)));
        }
    });
    remains.failures().into_iter().for_each(|failure| tally.report(&failure.into()));
}

fn count(tally: &Tally, input: &Reader, output: impl Display) {
    tally.count_done(format_args!("{} -> {output}", input.place), input.known_len());
}

pub fn progress_over<'a>(
    label: &'static str,
    inputs: impl Iterator<Item = &'a Input>,
) -> progress::Shown {
    progress::start(label, Measure::Bytes(input::total_len(inputs)))
}

/// Writes a job's output. Returns it if it is a file, which still has to be committed.
fn write<'a, W: Work>(
    work: &W,
    job: &Job,
    content: Content,
    action: InputAction,
    options: &'a Options,
    tally: &Tally,
) -> Result<Option<Written<'a>>> {
    let input_name = || job.input.place.name();
    let time = job.is_update.then(update::reading_begins);
    let mut input = job.input.open().with_context(input_name)?;
    let mut tries_left = tries_for(&job.target);
    input.must_not_change = !W::AUTHENTICATES && tries_left == 1;
    let (output, outcome) = loop {
        let mut output = Writer::open(&job.target, content).with_context(|| job.target.name())?;
        let outcome = work.transform(job, &input, &mut output, options);
        if W::AUTHENTICATES || !input.has_changed() {
            let outcome = outcome.map_err(|error| output.explain(error, input_name()))?;
            break (output, outcome);
        }
        tries_left -= 1;
        let again = (tries_left > 0).then(|| job.input.open_at_rest(input)).transpose();
        input = again.with_context(input_name)?.flatten().ok_or_else(|| keeps_changing(job))?;
    };
    let Outcome::Written(receipt) = outcome else {
        tally.count_skipped(input_name);
        return Ok(None);
    };
    let pending = output.finish().with_context(|| job.target.name())?;
    let Some(output) = pending else {
        count(tally, &input, job.target.name());
        return Ok(None);
    };
    if let Some(time) = time {
        output
            .file()?
            .set_modified(time)
            .context("cannot set its time")
            .with_context(|| job.target.name())?;
    }
    let written = Written { input, output, receipt, action, options };
    written.take_attributes(W::MODE_MASK).with_context(|| job.target.name())?;
    Ok(Some(written))
}

fn keeps_changing(job: &Job) -> Failure {
    let (input, output) = (job.input.place.name(), job.target.name());
    let result = match job.target {
        Target::File(_) => "was not written",
        _ => "is not complete",
    };
    Failure::refusal(format_args!("{input}: {CHANGED}, so {output} {result}"))
        .hint("stop what writes to it, or take it as it comes with `cat FILE | twinefish ...`")
}
