//! Counting the core's own cycles.
//!
//! The time-stamp counter ticks at a fixed rate that is not the core's. So cycles come from a
//! hardware counter where the system offers one. Elsewhere they are nominal: the thread's time, at
//! a rate found by timing a chain of instructions that take one cycle each.

use std::time::{Duration, Instant};

use super::cpu::{Counter, thread_time};
use super::fixed_work::{CHAIN_CYCLES, run_chain};
use crate::commands::bench::records::USER_MODE_COUNTER;

/// What some work took.
#[derive(Clone, Copy, Default)]
pub struct Elapsed {
    pub cycles: f64,
    pub ns: f64,
}

/// The hardware counter stopped counting, so its figures so far cannot be completed.
#[derive(Debug, thiserror::Error)]
#[error("the hardware cycle counter became unavailable during the run")]
pub struct CounterLost;

/// Calls `measure` with a clock on `counter`. If that is lost, everything is measured again
/// without it, so that all figures of a run are counted in the way that it says.
pub fn with_one_clock<T>(
    counter: Option<Counter>,
    mut measure: impl FnMut(Clock) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let mut on = |counter| measure(Clock::new(counter)?);
    match on(counter) {
        Err(error) if error.is::<CounterLost>() => on(None),
        result => result,
    }
}

/// A stopwatch for the calling thread.
pub struct Clock {
    counter: Option<Counter>,
    /// Whether the time that other programs had the core can be left out.
    has_thread_time: bool,
    /// What timing nothing takes.
    overhead: Elapsed,
    /// Every rate found so far, in GHz.
    rates: Vec<f64>,
}

impl Clock {
    fn new(counter: Option<Counter>) -> Result<Self, CounterLost> {
        // Some systems advance a thread's time only once in milliseconds.
        let has_thread_time = (0..5).all(|_| thread_time() < thread_time());
        let (overhead, rates) = (Elapsed::default(), Vec::new());
        let mut clock = Self { counter, has_thread_time, overhead, rates };
        let empty = (0..101).map(|_| clock.read(|| {})).collect::<Result<Vec<_>, _>>()?;
        clock.overhead = Elapsed {
            cycles: median(empty.iter().filter_map(|&(cycles, _)| cycles)),
            ns: median(empty.iter().map(|&(_, ns)| ns)),
        };
        (0..RECENT_RATES).try_for_each(|_| clock.calibrate())?;
        Ok(clock)
    }

    /// Finds the core's rate anew, as it drifts with load and heat.
    pub fn calibrate(&mut self) -> Result<(), CounterLost> {
        // An interruption makes the core look slow, and all work look cheap.
        let mut fastest = 0.0;
        for _ in 0..3 {
            let (cycles, ns) = self.read(run_chain)?;
            fastest = (cycles.unwrap_or(CHAIN_CYCLES.into()) / ns.max(1.0)).max(fastest);
        }
        self.rates.push(fastest);
        Ok(())
    }

    /// Work that `calls_system` is not left to a counter that would miss those calls.
    pub fn time(
        &mut self,
        work: &mut dyn FnMut(),
        calls_system: bool,
    ) -> Result<Elapsed, CounterLost> {
        let (cycles, ns) = self.read(work)?;
        let counts_all = |counter: &Counter| counter.counts_system || !calls_system;
        let cycles = cycles.filter(|_| self.counter.as_ref().is_some_and(counts_all));
        let rate = || median(self.rates.iter().rev().take(RECENT_RATES).copied());
        Ok(Elapsed { cycles: cycles.unwrap_or_else(|| ns * rate()), ns })
    }

    /// The counted cycles and the nanoseconds of `work`, less the cost of timing it.
    fn read(&mut self, work: impl FnOnce()) -> Result<(Option<f64>, f64), CounterLost> {
        let own_time = || self.has_thread_time.then(thread_time).flatten();
        let mut count = || self.counter.as_mut().map(|counter| (counter.read)());
        let (own_start, first_count, start) = (own_time(), count(), Instant::now());
        work();
        let (elapsed, last_count, own_end) = (start.elapsed(), count(), own_time());
        // The thread's time is read outermost, so it is less only if the core was taken away.
        let own = own_start.zip(own_end).map_or(elapsed, |(start, end)| end.saturating_sub(start));
        let cycles = match first_count.zip(last_count) {
            None => None,
            Some((Some(first), Some(last))) if first < last => Some(last - first),
            // Even reading it takes cycles, so a counter that stands still has stopped.
            Some(_) => return Err(CounterLost),
        };
        Ok((
            cycles.map(|cycles| (cycles as f64 - self.overhead.cycles).max(0.0)),
            (elapsed.min(own).as_nanos() as f64 - self.overhead.ns).max(0.0),
        ))
    }

    /// The core's median rate.
    pub fn core_ghz(&self) -> f64 {
        median(self.rates.iter().copied())
    }

    /// How cycles are counted.
    pub fn description(&self) -> String {
        match self.counter {
            Some(Counter { counts_system: true, .. }) => "hardware counter".into(),
            Some(_) => format!("{USER_MODE_COUNTER}; nominal for compiled keying"),
            None => format!(
                "nominal, from {} and a chain of one-cycle instructions",
                if self.has_thread_time { "the thread's CPU time" } else { "elapsed time" }
            ),
        }
    }
}

/// The rate in use is the median of this many, so that one bad one changes nothing.
const RECENT_RATES: usize = 5;

/// Whether other programs would take over a quarter of the time of `threads` busy threads.
pub fn are_cores_busy(threads: usize) -> bool {
    const SPIN: Duration = Duration::from_millis(100);
    let spin = || {
        let (own_start, start) = (thread_time()?, Instant::now());
        while start.elapsed() < SPIN {
            run_chain();
        }
        Some(thread_time()?.saturating_sub(own_start).div_duration_f64(start.elapsed()))
    };
    std::thread::scope(|scope| {
        let start = |_| std::thread::Builder::new().spawn_scoped(scope, spin).ok();
        let spinners: Vec<_> = (0..threads).filter_map(start).collect();
        let shares: Vec<_> =
            spinners.into_iter().filter_map(|thread| thread.join().ok()?).collect();
        shares.iter().sum::<f64>() < 0.75 * shares.len() as f64
    })
}

/// The lower quartile, the median and the upper quartile, or zeros of no values.
pub fn quartiles(values: impl IntoIterator<Item = f64>) -> [f64; 3] {
    let mut sorted: Vec<_> = values.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarters| sorted.get(sorted.len() * quarters / 4).copied().unwrap_or(0.0))
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    quartiles(values)[1]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts a thousand cycles from each read to the next for `reads`, and then gives `afterwards`.
    fn counter(reads: u64, afterwards: Option<u64>, counts_system: bool) -> Option<Counter> {
        let mut counts = (0..reads).map(|read| 1000 * read);
        Some(Counter { read: Box::new(move || counts.next().or(afterwards)), counts_system })
    }

    /// The description of the clock that finished a hundred timings, and how many clocks began.
    fn outcome(counter: Option<Counter>) -> (String, usize) {
        let mut clocks = 0;
        let description = with_one_clock(counter, |mut clock| {
            clocks += 1;
            (0..100).try_for_each(|_| clock.time(&mut || {}, false).map(drop))?;
            Ok(clock.description())
        });
        (description.unwrap(), clocks)
    }

    #[test]
    fn a_counter_that_is_evicted_or_stops_is_not_reported_and_all_is_measured_again() {
        assert_eq!(outcome(counter(u64::MAX, None, true)), ("hardware counter".into(), 1));
        // Setting up a clock takes 232 reads.
        for (reads, afterwards, expected_clocks) in
            [(300, None, 2), (301, None, 2), (300, Some(300_000), 2), (10, None, 1)]
        {
            let (description, clocks) = outcome(counter(reads, afterwards, true));
            assert!(description.starts_with("nominal"), "{description}");
            assert_eq!(clocks, expected_clocks);
        }
    }

    #[test]
    fn work_that_calls_the_system_is_not_left_to_a_counter_of_user_mode() {
        for (counts_system, calls_system, is_counted) in
            [(true, true, true), (false, false, true), (false, true, false)]
        {
            let mut clock = Clock::new(counter(u64::MAX, None, counts_system)).unwrap();
            clock.rates = vec![2.0];
            let Elapsed { cycles, ns } = clock.time(&mut run_chain, calls_system).unwrap();
            // This counter puts every cycle down to the cost of reading it.
            assert_eq!(cycles, if is_counted { 0.0 } else { 2.0 * ns });
        }
    }
}
