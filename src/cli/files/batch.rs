//! Running a command's jobs: small files side by side, and large ones in turn on all threads.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result, bail};
use twinefish::Options;
use twinefish::internal::{Armor, ReadAt, Sink, affordable_threads, lock, scrubbed};

use super::commit::{self, Fate, Written};
use super::inputs::Input;
use super::plan::{Job, Target};
use super::reader::Reader;
use super::writer::{Content, Writer, blame};
use crate::cli::progress::{self, Measure};
use crate::cli::sys::{self, Kind};
use crate::cli::ui;

/// Below this, a file is done before a second thread could help with it.
const SMALL_LEN: u64 = 1 << 20;

/// The most files that wait for one sync.
const MAX_GROUP: usize = 256;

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

/// Whether the output holds all that the input did.
#[derive(Clone, Copy, PartialEq)]
pub enum Coverage {
    Whole,
    /// The input has other text around its armor.
    OnlyTheArmor,
}

impl Coverage {
    /// For an input that has been read to its end.
    pub fn of(armor: Option<Armor>) -> Self {
        if armor.is_some_and(|armor| armor.has_other_text()) {
            Self::OnlyTheArmor
        } else {
            Self::Whole
        }
    }
}

/// Runs `jobs`, and reports those that fail.
pub fn run<W: Work>(work: &W, jobs: &[Job], content: Content, fate: Fate, options: &Options) {
    let _bar = progress_over(W::LABEL, jobs.iter().map(|job| &job.input));
    // Streams must have their outputs in order.
    let is_small = |job: &Job| is_small(&job.input) && matches!(job.target, Target::File { .. });
    in_groups(jobs, is_small, options, |group, options| {
        let written =
            group.iter().filter_map(|job| ui::or_report(write(work, job, content, fate, options))?);
        commit::all(written, fate, |input, output| work.check(input, output, options));
    });
}

pub fn is_small(input: &Input) -> bool {
    input.stat.kind == Kind::Regular && input.stat.len < SMALL_LEN
}

pub fn progress_over<'a>(
    label: &'static str,
    inputs: impl Iterator<Item = &'a Input>,
) -> progress::Shown {
    let mut sizes =
        inputs.map(|input| (input.stat.kind == Kind::Regular).then_some(input.stat.len));
    progress::start(label, Measure::Bytes(sizes.try_fold(0u64, |sum, size| sum.checked_add(size?))))
}

/// Calls `work` on all `items`: the small ones in groups on one thread each, and then the others
/// one by one with all threads.
pub fn in_groups<T: Sync>(
    items: &[T],
    is_small: impl Fn(&T) -> bool,
    options: &Options,
    work: impl Fn(&[&T], &Options) + Sync,
) {
    let (small, large): (Vec<_>, Vec<_>) =
        items.iter().partition(|item| items.len() > 1 && is_small(item));
    // Each file of a group holds two descriptors until the group is synced, and a few more pass.
    let room = (sys::max_open_files() / 8).max(1);
    let threads = options.threads.get().min(small.len()).min(room).clamp(1, 64);
    let group_len = (small.len() / (4 * threads)).min(room / threads).clamp(1, MAX_GROUP);
    let groups = Mutex::new(small.chunks(group_len));
    let mut one_thread = options.clone();
    one_thread.threads = NonZeroUsize::MIN;
    let take_groups = || {
        let next = || lock(&groups).next();
        scrubbed(|| std::iter::from_fn(next).for_each(|group| work(group, &one_thread)));
    };
    thread::scope(|scope| {
        for _ in 0..affordable_threads(threads - 1) {
            // One that cannot start leaves its share to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, take_groups);
        }
        take_groups();
    });
    for item in large {
        work(&[item], options);
    }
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
    if fate == Fate::Kept && input.has_changed().unwrap_or(true) {
        ui::warn(format_args!("{}: it changed while it was being read", input_name()));
    }
    let Some(output) = pending else { return Ok(None) };
    let written = Written { job, input, output, coverage };
    written.take_attributes(fate, W::MODE_MASK).with_context(|| job.target.name())?;
    Ok(Some(written))
}
