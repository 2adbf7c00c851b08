//! Counting the core's own cycles.
//!
//! The time-stamp counter ticks at a fixed rate that is not the core's. So cycles come from a
//! hardware counter where the system offers one. Elsewhere they are elapsed time, at a rate found
//! by timing a chain of instructions whose latency is known.

use std::hint::black_box;
use std::time::Instant;

use super::counter::Counter;
use super::quartiles::median;

/// What some work took.
#[derive(Clone, Copy, Default)]
pub struct Elapsed {
    /// Cycles of the core.
    pub cycles: f64,
    /// Nanoseconds.
    pub ns: f64,
}

/// A stopwatch for the calling thread.
pub struct Clock {
    counter: Option<Counter>,
    /// What timing nothing takes.
    overhead: Elapsed,
    /// Every rate found so far, in GHz.
    rates: Vec<f64>,
}

#[cfg(target_arch = "x86_64")]
mod chain {
    pub const DESCRIPTION: &str = "elapsed time, at the rate of a chain of multiplications";
    pub const LINK_CYCLES: f64 = 3.0;

    /// Additions of a constant would not do: recent Intel cores fold them.
    pub fn link(x: u64, _: [u64; 2]) -> u64 {
        x.wrapping_mul(x)
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod chain {
    pub const DESCRIPTION: &str = "elapsed time, at the rate of a chain of additions and XORs";
    pub const LINK_CYCLES: f64 = 2.0;

    /// Multiplications would not do: their latency differs between Arm cores.
    pub fn link(x: u64, [a, b]: [u64; 2]) -> u64 {
        x.wrapping_add(a) ^ b
    }
}

impl Clock {
    /// Picks the best way to count.
    pub fn new() -> Self {
        let mut clock =
            Self { counter: Counter::open(), overhead: Elapsed::default(), rates: Vec::new() };
        clock.calibrate();
        let empty: Vec<_> = (0..101).map(|_| clock.time(|| {})).collect();
        clock.overhead = Elapsed {
            cycles: median(empty.iter().map(|elapsed| elapsed.cycles)),
            ns: median(empty.iter().map(|elapsed| elapsed.ns)),
        };
        clock
    }

    /// Finds the core's rate anew, as it drifts with load and heat.
    pub fn calibrate(&mut self) {
        const LINKS: u32 = 30_000;
        let mut rate = || {
            let (x, operands) = black_box((3, [5, 7]));
            let (cycles, ns) = self.raw_time(|| {
                black_box((0..LINKS).fold(x, |x, _| chain::link(x, operands)));
            });
            cycles.unwrap_or(f64::from(LINKS) * chain::LINK_CYCLES) / ns.max(1.0)
        };
        let rate = median([(); 5].map(|()| rate()));
        self.rates.push(rate);
    }

    /// Times `work`, less the cost of timing.
    pub fn time(&mut self, work: impl FnOnce()) -> Elapsed {
        let (cycles, ns) = self.raw_time(work);
        let cycles = cycles.unwrap_or(ns * self.rates.last().unwrap_or(&0.0));
        Elapsed {
            cycles: (cycles - self.overhead.cycles).max(0.0),
            ns: (ns - self.overhead.ns).max(0.0),
        }
    }

    fn raw_time(&mut self, work: impl FnOnce()) -> (Option<f64>, f64) {
        let before = self.counter.as_mut().and_then(Counter::read);
        let start = Instant::now();
        work();
        let ns = start.elapsed().as_nanos() as f64;
        let after = self.counter.as_mut().and_then(Counter::read);
        (before.zip(after).map(|(before, after)| after.wrapping_sub(before) as f64), ns)
    }

    /// The core's median rate.
    pub fn core_ghz(&self) -> f64 {
        median(self.rates.iter().copied())
    }

    /// How cycles are counted.
    pub fn description(&self) -> &'static str {
        self.counter.as_ref().map_or(chain::DESCRIPTION, |counter| counter.description)
    }
}
