//! Running a command's jobs, from an open input to a committed output.

pub mod schedule;

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use itertools::izip;
use twinefish::{Options, Report, Sink};

use crate::files::input::{self, Input, Reader};
pub use crate::files::output::InputAction;
use crate::files::output::mirror::Memo;
pub use crate::files::output::plan::Job;
use crate::files::output::{
    CHANGED, Content, ReadBack, Receipt, Remains, Target, Writer, Written, commit,
};
use crate::report::progress::{self, Measure};
use crate::report::{Failure, Tally, ui};
use crate::sys::{self, Stat};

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

/// Runs `jobs`, and reports those that fail. Returns whether none did.
pub fn run<W: Work>(
    work: &W,
    jobs: &[Job],
    content: Content,
    action: InputAction,
    options: &Options,
    tally: &Tally,
) -> bool {
    let _bar = progress_over(W::LABEL, jobs.iter().map(|job| &job.input));
    // Streams must have their outputs in order.
    let is_small =
        |job: &Job| schedule::is_small(&job.input) && matches!(job.target, Target::File(_));
    let (remains, has_failed, has_lost_a_time) = Default::default();
    let batch = Batch { work, content, action, tally, remains, has_failed, has_lost_a_time };
    schedule::in_groups(jobs, is_small, options, |jobs, options| batch.run_group(jobs, options));
    batch.remains.failures().into_iter().for_each(|failure| tally.report(&failure.into()));
    !batch.has_failed.into_inner()
}

struct Batch<'a, W> {
    work: &'a W,
    content: Content,
    action: InputAction,
    tally: &'a Tally,
    remains: Remains,
    has_failed: AtomicBool,
    has_lost_a_time: AtomicBool,
}

impl<W: Work> Batch<'_, W> {
    /// The outputs that need syncs share them.
    fn run_group(&self, jobs: &[&Job], options: &Options) {
        let (mut waiting, mut group) = (Vec::new(), Vec::new());
        for &job in jobs {
            let Some(mut file) = self.or_report(self.write(job, options)).flatten() else {
                continue;
            };
            let left = job.memo.as_ref().and_then(|_| self.pass_on_time(&file));
            let is_done =
                if self.always_syncs(job) { Ok(false) } else { commit::if_new(&mut file.output) };
            match self.or_report(is_done) {
                Some(true) => self.finish(job, &file, left),
                Some(false) => {
                    waiting.push((job, left));
                    group.push(file);
                }
                None => {}
            }
        }
        for (outcome, file, (job, left)) in izip!(commit::together(&mut group), &group, waiting) {
            self.or_report(outcome.map(|()| self.finish(job, file, left)));
        }
        jobs.iter().filter_map(|job| job.memo.as_ref()).for_each(Memo::save);
    }

    /// Whether the job's output is synced even if it replaces nothing.
    fn always_syncs(&self, job: &Job) -> bool {
        self.action != InputAction::Keep || job.needs_sync
    }

    /// Returns the output as that leaves it. Its content matters more, so a failure is only reported.
    fn pass_on_time(&self, Written { input, output, .. }: &Written) -> Option<Stat> {
        let file = output.file().ok()?;
        if let Err(error) = sys::set_modified(file, input.stat.modified?)
            && !self.has_lost_a_time.swap(true, Ordering::Relaxed)
        {
            let cause = format!("the files are written, but not all have their times: {error}");
            let hint = "write to a file system that you have mounted yourself";
            self.tally.report(&Failure::refusal(cause).hint(hint).into());
        }
        Stat::of_file(file).ok()
    }

    fn finish(&self, job: &Job, file: &Written, left: Option<Stat>) {
        file.receipt.note.iter().for_each(ui::note);
        count(self.tally, &file.input, &file.output.target.location);
        if self.action != InputAction::Keep {
            self.remains.note(&file.input);
        }
        job.memo.as_ref().zip(left).and_then(|(memo, left)| memo.note(file, &left));
    }

    fn or_report<T>(&self, result: Result<T>) -> Option<T> {
        self.has_failed.fetch_or(result.is_err(), Ordering::Relaxed);
        self.tally.or_report(result)
    }

    /// Writes a job's output. Returns it if it is a file, which still has to be committed.
    fn write<'a>(&self, job: &Job, options: &'a Options) -> Result<Option<Written<'a>>> {
        let &Self { work, content, action, tally, .. } = self;
        let input_name = || job.input.place.name();
        let mut input = job.input.open().with_context(input_name)?;
        let mut tries_left = tries_for(&job.target);
        input.must_not_change = !W::AUTHENTICATES && tries_left == 1;
        let (output, outcome) = loop {
            let mut output =
                Writer::open(&job.target, content).with_context(|| job.target.name())?;
            if !self.always_syncs(job) {
                output.skip_sync_if_new();
            }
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
        let written = Written { input, output, receipt, action, options };
        written.take_attributes(W::MODE_MASK).with_context(|| job.target.name())?;
        Ok(Some(written))
    }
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

fn keeps_changing(job: &Job) -> Failure {
    let (input, output) = (job.input.place.name(), job.target.name());
    let result = match job.target {
        Target::File(_) => "was not written",
        _ => "is not complete",
    };
    Failure::refusal(format_args!("{input}: {CHANGED}, so {output} {result}"))
        .hint("stop what writes to it, or take it as it comes with `cat FILE | twinefish ...`")
}
