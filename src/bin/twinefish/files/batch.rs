//! Running a command's jobs, from an open input to a committed output.

use anyhow::{Context, Result, bail};
use twinefish::{Options, ReadAt, Sink};

use super::inputs::{self, Input};
use super::job::{Coverage, Fate, Job, Target};
use super::reader::Reader;
use super::screen::Content;
use super::writer::{Writer, blame};
use super::written::{CHANGED, Written};
use super::{commit, schedule};
use crate::progress::{self, Measure};
use crate::ui;

/// What a command does to one file.
pub trait Work: Sync {
    /// What the progress bar calls it.
    const LABEL: &'static str;

    /// The permissions that an output may take from its input.
    const MODE_MASK: u32;

    fn transform(
        &self,
        job: &Job,
        input: &Reader,
        output: Sink,
        options: &Options,
    ) -> Result<Coverage>;

    /// Checks the output as it now is on disk. A command that cannot keeps its inputs.
    fn check(&self, _input: &dyn ReadAt, _output: &dyn ReadAt, _: &Options) -> Result<()> {
        bail!("this command cannot check it")
    }
}

/// Runs `jobs`, and reports those that fail.
pub fn run<W: Work>(work: &W, jobs: &[Job], content: Content, fate: Fate, options: &Options) {
    let _bar = progress_over(W::LABEL, jobs.iter().map(|job| &job.input));
    // Streams must have their outputs in order.
    let is_small =
        |job: &Job| schedule::is_small(&job.input) && matches!(job.target, Target::File { .. });
    schedule::in_groups(jobs, is_small, options, |group, options| {
        let written =
            group.iter().filter_map(|job| ui::or_report(write(work, job, content, fate, options))?);
        commit::all(written, fate, |input, output| work.check(input, output, options));
    });
}

pub fn progress_over<'a>(
    label: &'static str,
    inputs: impl Iterator<Item = &'a Input>,
) -> progress::Shown {
    progress::start(label, Measure::Bytes(inputs::total_len(inputs)))
}

/// Writes a job's output. Returns it if it is a file, which still has to be committed.
fn write<'a, W: Work>(
    work: &W,
    job: &'a Job,
    content: Content,
    fate: Fate,
    options: &Options,
) -> Result<Option<Written<'a>>> {
    let input_name = || job.input.place.name();
    let input = Reader::open(&job.input.place).with_context(input_name)?;
    let mut output = Writer::open(&job.target, content).with_context(|| job.target.name())?;
    let finished = work
        .transform(job, &input, &mut output, options)
        .and_then(|coverage| Ok((coverage, output.finish()?)));
    let (coverage, pending) = finished.map_err(|error| blame(error, input_name, &job.target))?;
    if fate == Fate::Kept && input.has_changed() {
        ui::warn(format_args!("{}: {CHANGED}", input_name()));
    }
    let Some(output) = pending else { return Ok(None) };
    let written = Written { job, input, output, coverage };
    written.take_attributes(fate, W::MODE_MASK).with_context(|| job.target.name())?;
    Ok(Some(written))
}
