//! Running a command's jobs, from an open input to a committed output.

pub mod schedule;

use anyhow::{Context, Result};
use twinefish::{Options, Report, Sink};

use crate::files::input::{self, Input, Reader};
pub use crate::files::output::commit::InputAction;
use crate::files::output::commit::{self, CHANGED, Receipt, Written};
pub use crate::files::output::plan::Job;
use crate::files::output::{Content, HardLinks, ReadBack, Target, Writer, update};
use crate::report::progress::{self, Measure};
use crate::report::{Failure, Tally, ui};

/// How often an input is read that changes each time. What has gone into a stream cannot be taken back.
pub fn tries_for(target: &Target) -> usize {
    if matches!(target, Target::File { .. }) { 3 } else { 1 }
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
        |job: &Job| schedule::is_small(&job.input) && matches!(job.target, Target::File { .. });
    let links = HardLinks::default();
    let finished = |file: Result<&Written>| {
        let Some(Written { input, output, receipt, .. }) = tally.or_report(file) else { return };
        receipt.note.iter().for_each(ui::note);
        count(tally, input, &ui::escape(&output.target));
        if action != InputAction::Keep {
            links.note(input);
        }
    };
    schedule::in_groups(jobs, is_small, options, |group, options| {
        let write =
            |job: &&Job| tally.or_report(write(work, job, content, action, options, tally))?;
        commit::all(group.iter().filter_map(write), action, options, finished);
    });
    links.report(tally);
}

fn count(tally: &Tally, input: &Reader, output_name: &str) {
    tally.count_done(format_args!("{} -> {output_name}", input.place.name()), input.known_len());
}

pub fn progress_over<'a>(
    label: &'static str,
    inputs: impl Iterator<Item = &'a Input>,
) -> progress::Shown {
    progress::start(label, Measure::Bytes(input::total_len(inputs)))
}

/// Writes a job's output. Returns it if it is a file, which still has to be committed.
fn write<W: Work>(
    work: &W,
    job: &Job,
    content: Content,
    action: InputAction,
    options: &Options,
    tally: &Tally,
) -> Result<Option<Written>> {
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
        count(tally, &input, &job.target.name());
        return Ok(None);
    };
    if let Some(time) = time {
        output
            .file()
            .set_modified(time)
            .context("cannot set its time")
            .with_context(|| job.target.name())?;
    }
    let written = Written { input, output, receipt, is_update: job.is_update };
    written.take_attributes(action, W::MODE_MASK).with_context(|| job.target.name())?;
    Ok(Some(written))
}

fn keeps_changing(job: &Job) -> Failure {
    let (input, output) = (job.input.place.name(), job.target.name());
    let result = match job.target {
        Target::File { .. } => "was not written",
        _ => "is not complete",
    };
    Failure::refusal(format_args!("{input}: {CHANGED}, so {output} {result}"))
        .hint("stop what writes to it, or take it as it comes with `cat FILE | twinefish ...`")
}
