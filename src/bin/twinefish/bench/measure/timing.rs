//! Timing many small tasks fairly.

use std::time::{Duration, Instant};

use super::clock::{Clock, Elapsed};
pub use super::quartiles::median;
use super::quartiles::quartiles;
use anyhow::Result;

/// Does its work the given number of times.
pub type Task<'a> = Box<dyn FnMut(u64) -> Result<()> + 'a>;

/// A sample is the fastest of this many rounds. Interference only ever slows work down, and on a
/// shared host it comes in spells longer than a task and shorter than a round.
const ROUNDS_PER_SAMPLE: usize = 3;

/// How long to measure.
#[derive(Clone, Copy, PartialEq)]
pub struct Effort {
    /// How often each task is timed.
    rounds: usize,
    /// For how long, unless doing the work once takes longer.
    task_ns: f64,
    /// After this, one sample is enough.
    budget: Duration,
}

impl Effort {
    /// For figures that repeat.
    pub const FULL: Self = Self { rounds: 63, task_ns: 100e3, budget: Duration::from_secs(14) };
    /// For a first look.
    pub const QUICK: Self = Self { rounds: 9, task_ns: 50e3, budget: Duration::from_secs(2) };
}

/// What doing a task's work once takes: the median over all samples.
#[derive(Clone, Copy)]
pub struct Measurement {
    /// Cycles of the core.
    pub cycles: f64,
    /// Nanoseconds.
    pub ns: f64,
    /// The interquartile range of the cycles, over their median.
    pub spread: f64,
}

impl Measurement {
    fn of(rounds: &[Elapsed]) -> Self {
        let fastest =
            |rounds: &[Elapsed]| rounds.iter().copied().min_by(|a, b| a.ns.total_cmp(&b.ns));
        let samples: Vec<_> = rounds.chunks(ROUNDS_PER_SAMPLE).filter_map(fastest).collect();
        let [low, cycles, high] = quartiles(samples.iter().map(|sample| sample.cycles));
        let ns = median(samples.iter().map(|sample| sample.ns));
        Self { cycles, ns, spread: (high - low) / cycles.max(f64::MIN_POSITIVE) }
    }
}

fn time(clock: &mut Clock, task: &mut Task, repeats: u64) -> Result<Elapsed> {
    let mut result = Ok(());
    let Elapsed { cycles, ns } = clock.time(|| result = task(repeats));
    result.map(|()| Elapsed { cycles: cycles / repeats as f64, ns: ns / repeats as f64 })
}

/// Times every task once a round, so that a slow spell of the machine hits them all alike.
pub fn interleaved(
    clock: &mut Clock,
    tasks: &mut [Task],
    effort: Effort,
    progress: &dyn Fn(f64),
) -> Result<Vec<Measurement>> {
    let start = Instant::now();
    let mut repeats = Vec::new();
    for task in tasks.iter_mut() {
        task(1)?;
        repeats.push((effort.task_ns / time(clock, task, 1)?.ns.max(20.0)).ceil() as u64);
    }
    let mut timings = vec![Vec::new(); tasks.len()];
    for round in 0..effort.rounds {
        let spent = start.elapsed().div_duration_f64(effort.budget);
        if round > 0 && round % ROUNDS_PER_SAMPLE == 0 && spent > 1.0 {
            break;
        }
        progress(spent.max(round as f64 / effort.rounds as f64).min(1.0));
        for (i, task) in tasks.iter_mut().enumerate() {
            if i % 16 == 0 {
                clock.calibrate();
            }
            // The other tasks have had the caches and the branch predictors.
            task(repeats[i] / 4)?;
            timings[i].push(time(clock, task, repeats[i])?);
        }
    }
    Ok(timings.iter().map(|rounds| Measurement::of(rounds)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlier_moves_neither_the_median_nor_the_spread() {
        let fastest = [90.0, 5000.0, 100.0, 110.0, 80.0];
        let rounds = fastest.map(|cycles| {
            [2.0 * cycles, cycles, 7000.0].map(|cycles| Elapsed { cycles, ns: cycles / 4.0 })
        });
        let measurement = Measurement::of(rounds.as_flattened());
        assert_eq!((measurement.cycles, measurement.ns, measurement.spread), (100.0, 25.0, 0.2));
    }
}
