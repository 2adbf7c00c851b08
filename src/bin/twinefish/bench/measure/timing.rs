//! Timing many small tasks fairly.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::clock::{Clock, Elapsed, median, quartiles};

/// Does its work the given number of times.
pub type Task<'a> = Box<dyn FnMut(u64) -> Result<()> + 'a>;

/// A sample is the fastest of this many rounds. Interference only ever slows work down, and on a
/// shared host it comes in spells longer than a task and shorter than a round.
const ROUNDS_PER_SAMPLE: usize = 3;

/// Fewer samples than this have no quartiles to speak of.
const SAMPLES_FOR_SPREAD: usize = 5;

/// Work that takes this long gains nothing from being warmed up.
const WARMS_ITSELF_NS: f64 = 1e6;

/// How long to measure.
#[derive(Clone, Copy)]
pub struct Effort {
    samples: usize,
    /// How long a task is timed for, unless doing its work once takes longer.
    task_ns: f64,
    /// When to settle for fewer samples.
    budget: Duration,
}

impl Effort {
    /// For figures that repeat.
    pub const FULL: Self = Self { samples: 21, task_ns: 100e3, budget: Duration::from_secs(20) };
    /// For a first look.
    pub const QUICK: Self = Self { samples: 5, task_ns: 50e3, budget: Duration::from_secs(8) };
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
        let fastest =
            |rounds: &[Elapsed]| rounds.iter().copied().min_by(|a, b| a.ns.total_cmp(&b.ns));
        let samples: Vec<_> = rounds.chunks(ROUNDS_PER_SAMPLE).filter_map(fastest).collect();
        let [low, cycles, high] = quartiles(samples.iter().map(|sample| sample.cycles));
        let is_known = samples.len() >= SAMPLES_FOR_SPREAD && cycles > 0.0;
        let ns = median(samples.iter().map(|sample| sample.ns));
        Self { cycles, ns, spread: is_known.then(|| (high - low) / cycles) }
    }
}

/// The spread of a row that is made of several measurements.
pub fn widest_spread(parts: &[Measurement]) -> Option<f64> {
    parts.iter().try_fold(0.0, |widest, part| Some(part.spread?.max(widest)))
}

/// Times every task once a round, so that a slow spell of the machine hits them all alike.
///
/// Work on several threads has no `clock`. It is timed by the wall, with nanoseconds for cycles.
/// `progress` is told how much is done, from 0 to 1.
pub fn interleaved(
    mut clock: Option<&mut Clock>,
    tasks: &mut [Task],
    effort: Effort,
    progress: &dyn Fn(f64),
) -> Result<Vec<Measurement>> {
    let start = Instant::now();
    let mut counts = Vec::new();
    for task in tasks.iter_mut() {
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
    for round in 0..rounds {
        let spent = start.elapsed().div_duration_f64(effort.budget);
        if round > 0 && round % ROUNDS_PER_SAMPLE == 0 && spent > 1.0 {
            break;
        }
        progress(spent.max(round as f64 / rounds as f64).min(1.0));
        for (i, (task, &(warm_ups, repeats))) in tasks.iter_mut().zip(&counts).enumerate() {
            if let (0, Some(clock)) = (i % 16, &mut clock) {
                clock.calibrate();
            }
            // The other tasks have had the caches and the branch predictors.
            task(warm_ups)?;
            timings[i].push(time(clock.as_deref_mut(), task, repeats)?);
        }
    }
    Ok(timings.iter().map(|rounds| Measurement::of(rounds)).collect())
}

fn time(clock: Option<&mut Clock>, task: &mut Task, repeats: u64) -> Result<Elapsed> {
    let mut result = Ok(());
    let mut work = || result = task(repeats);
    let Elapsed { cycles, ns } = match clock {
        Some(clock) => clock.time(&mut work),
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
        let rounds = fastest.iter().flat_map(|&cycles| [2.0 * cycles, cycles, 7000.0]);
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
    fn too_few_samples_leave_the_spread_of_the_whole_row_unknown() {
        let (few, enough) = (with_samples(&[100.0; 4]), with_samples(&[100.0; 5]));
        assert_eq!(widest_spread(&[enough]), Some(0.0));
        assert_eq!(widest_spread(&[enough, few]), None);
    }
}
