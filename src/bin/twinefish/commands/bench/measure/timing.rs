//! Timing many small tasks fairly.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::clock::{Clock, Elapsed, median, quartiles};
use super::fixed_work::run_control;
use crate::commands::bench::noise::Figure;

/// Does its work the given number of times.
pub type TimedTask<'a> = Box<dyn FnMut(u64) -> Result<()> + 'a>;

/// A task, and whether it spends time in the system.
pub struct Timed<'a> {
    pub task: TimedTask<'a>,
    pub calls_system: bool,
}

impl<'a> From<TimedTask<'a>> for Timed<'a> {
    fn from(task: TimedTask<'a>) -> Self {
        Self { task, calls_system: false }
    }
}

/// A sample is the fastest of this many rounds, which lie far apart. Interference only ever slows
/// work down, and on a shared host it comes in spells of up to a second or so.
const ROUNDS_PER_SAMPLE: usize = 3;

/// Fewer samples than this have no quartiles to speak of.
pub const SAMPLES_FOR_SPREAD: usize = 5;

/// Work that takes this long gains nothing from being warmed up.
const WARMS_ITSELF_NS: f64 = 1e6;

/// How long to measure.
#[derive(Clone, Copy)]
pub struct Effort {
    samples: usize,
    /// How long a task is timed for, unless doing its work once takes longer.
    task_ns: f64,
    /// How long to go on taking samples at least, so that they do not all fall in one slow spell.
    least: Duration,
    /// When to settle for fewer samples.
    budget: Duration,
}

impl Effort {
    /// For figures that repeat.
    pub const FULL: Self = Self {
        samples: 21,
        task_ns: 100e3,
        least: Duration::from_secs(4),
        budget: Duration::from_secs(20),
    };
    /// For a first look.
    pub const QUICK: Self = Self {
        samples: 5,
        task_ns: 50e3,
        least: Duration::from_secs(1),
        budget: Duration::from_secs(8),
    };
}

/// What doing a task's work once takes: the median over all samples.
#[derive(Clone, Copy)]
pub struct Measurement {
    pub cycles: f64,
    pub ns: f64,
    /// The interquartile range over the median, if there were enough samples.
    pub spread: Option<f64>,
}

impl Measurement {
    fn of(rounds: &[Elapsed]) -> Self {
        let count = rounds.len() / ROUNDS_PER_SAMPLE;
        let fastest =
            |sample| rounds.iter().skip(sample).step_by(count).min_by(|a, b| a.ns.total_cmp(&b.ns));
        let samples: Vec<_> = (0..count).filter_map(fastest).collect();
        let Figure { value: cycles, spread } = summary(samples.iter().map(|sample| sample.cycles));
        Self { cycles, ns: median(samples.iter().map(|sample| sample.ns)), spread }
    }
}

/// What the control took, in turns with a table's tasks.
pub struct Control {
    pub cycles: f64,
    /// Whether that is well above what it took at its best, so that most samples were slowed.
    pub was_slowed: bool,
}

impl Control {
    fn of(rounds: &[Elapsed]) -> Self {
        const TOLERANCE: f64 = 1.25;
        let cycles = Measurement::of(rounds).cycles;
        // One fast round could be an error of the clock.
        let fast_rounds = rounds.iter().filter(|round| TOLERANCE * round.cycles < cycles).count();
        Self { cycles, was_slowed: fast_rounds > 1 }
    }
}

/// The median of `samples`, and their spread if there are enough.
pub fn summary(samples: impl ExactSizeIterator<Item = f64>) -> Figure {
    let are_enough = samples.len() >= SAMPLES_FOR_SPREAD;
    let [low, value, high] = quartiles(samples);
    // Samples that agree exactly still have a spread, which zero would deny.
    let spread = || ((high - low) / value).max(f64::EPSILON);
    Figure { value, spread: (are_enough && value > 0.0).then(spread) }
}

/// The spread of a row that is made of several measurements.
pub fn widest_spread(parts: &[Measurement]) -> Option<f64> {
    parts.iter().try_fold(0.0, |widest, part| Some(part.spread?.max(widest)))
}

/// Times every task once a round, so that a slow spell of the machine hits them all alike.
///
/// Work on several threads has no `clock`. It is timed by the wall, with nanoseconds for cycles.
/// `progress` is told how much is done, from 0 to 1. The control takes its turn with the tasks.
pub fn interleaved(
    mut clock: Option<&mut Clock>,
    mut tasks: Vec<Timed>,
    effort: Effort,
    progress: &dyn Fn(f64),
) -> Result<(Vec<Measurement>, Control)> {
    let control: TimedTask = Box::new(|repeats| {
        (0..repeats).for_each(|_| run_control());
        Ok(())
    });
    tasks.push(control.into());
    let start = Instant::now();
    let mut counts = Vec::new();
    for task in &mut tasks {
        // A cold or interrupted try would make a short task pass for a long one.
        let mut once_ns = f64::MAX;
        for _ in 0..ROUNDS_PER_SAMPLE {
            once_ns = once_ns.min(time(clock.as_deref_mut(), task, 1)?.ns.max(20.0));
        }
        let repeats = (effort.task_ns / once_ns).ceil() as u64;
        counts.push((if once_ns < WARMS_ITSELF_NS { repeats.div_ceil(4) } else { 0 }, repeats));
    }
    let rounds = effort.samples * ROUNDS_PER_SAMPLE;
    let mut timings = vec![Vec::new(); tasks.len()];
    for round in 0.. {
        let share_of = |time| start.elapsed().div_duration_f64(time);
        let wanted = (round as f64 / rounds as f64).min(share_of(effort.least));
        let done = wanted.max(share_of(effort.budget));
        if round > 0 && round % ROUNDS_PER_SAMPLE == 0 && done >= 1.0 {
            break;
        }
        progress(done.min(1.0));
        for (i, (task, &(warm_ups, repeats))) in tasks.iter_mut().zip(&counts).enumerate() {
            if let (0, Some(clock)) = (i % 16, &mut clock) {
                clock.calibrate()?;
            }
            // The other tasks have had the caches and the branch predictors.
            (task.task)(warm_ups)?;
            timings[i].push(time(clock.as_deref_mut(), task, repeats)?);
        }
    }
    let control = Control::of(&timings.pop().unwrap_or_default());
    Ok((timings.iter().map(|rounds| Measurement::of(rounds)).collect(), control))
}

fn time(clock: Option<&mut Clock>, timed: &mut Timed, repeats: u64) -> Result<Elapsed> {
    let Timed { task, calls_system } = timed;
    let mut result = Ok(());
    let mut work = || result = task(repeats);
    let Elapsed { cycles, ns } = match clock {
        Some(clock) => clock.time(&mut work, *calls_system)?,
        None => {
            let start = Instant::now();
            work();
            let ns = start.elapsed().as_nanos() as f64;
            Elapsed { cycles: ns, ns }
        }
    };
    result.map(|()| Elapsed { cycles: cycles / repeats as f64, ns: ns / repeats as f64 })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_samples(fastest: &[f64]) -> Measurement {
        // A slow spell takes up the first and the last third of the run.
        let rounds = [2.0, 1.0, 70.0]
            .into_iter()
            .flat_map(|slowness| fastest.iter().map(move |cycles| slowness * cycles));
        Measurement::of(
            &rounds.map(|cycles| Elapsed { cycles, ns: cycles / 4.0 }).collect::<Vec<_>>(),
        )
    }

    #[test]
    fn an_outlier_moves_neither_the_median_nor_the_spread() {
        let Measurement { cycles, ns, spread } = with_samples(&[90.0, 5000.0, 100.0, 110.0, 80.0]);
        assert_eq!((cycles, ns, spread), (100.0, 25.0, Some(0.2)));
    }

    #[test]
    fn a_few_fast_rounds_show_that_all_the_others_were_slowed() {
        let was_slowed = |fast_rounds, slowness: f64| {
            let cycles = (0..63).map(|round| if round < fast_rounds { 1.0 } else { slowness });
            let rounds: Vec<_> = cycles.map(|cycles| Elapsed { cycles, ns: cycles }).collect();
            Control::of(&rounds).was_slowed
        };
        assert!(was_slowed(2, 1.5));
        // One round is too few, a fifth is too little, and with a third every sample has a fast one.
        assert!(!was_slowed(1, 1.5) && !was_slowed(2, 1.2) && !was_slowed(21, 1.5));
    }

    #[test]
    fn too_few_samples_leave_the_spread_of_the_whole_row_unknown() {
        let (few, enough) = (with_samples(&[100.0; 4]), with_samples(&[100.0; 5]));
        assert_eq!(widest_spread(&[enough]), Some(f64::EPSILON));
        assert_eq!(widest_spread(&[enough, few]), None);
    }
}
