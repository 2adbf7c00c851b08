//! Counting the core's own cycles.
//!
//! The time-stamp counter ticks at a fixed rate that is not the core's. So cycles come from a
//! hardware counter where the system offers one. Elsewhere they are nominal: the thread's time, at
//! a rate found by timing a chain of instructions that take one cycle each.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::cpu::{Core, thread_time};

/// What some work took.
#[derive(Clone, Copy, Default)]
pub struct Elapsed {
    pub cycles: f64,
    pub ns: f64,
}

/// A stopwatch for the calling thread, which it keeps on one core until it is dropped.
pub struct Clock {
    core: Core,
    /// Whether the time that other programs had the core can be left out.
    has_thread_time: bool,
    /// What timing nothing takes.
    overhead: Elapsed,
    /// Every rate found so far, in GHz.
    rates: Vec<f64>,
}

impl Clock {
    /// Picks the best way to count.
    pub fn new() -> Self {
        // Some systems advance a thread's time only once in milliseconds.
        let has_thread_time = (0..5).all(|_| thread_time() < thread_time());
        let (overhead, rates) = (Elapsed::default(), Vec::new());
        let mut clock = Self { core: Core::claim(), has_thread_time, overhead, rates };
        let empty = [(); 101].map(|()| clock.read(|| {}));
        clock.overhead = Elapsed {
            cycles: median(empty.iter().filter_map(|&(cycles, _)| cycles)),
            ns: median(empty.iter().map(|&(_, ns)| ns)),
        };
        (0..RECENT_RATES).for_each(|_| clock.calibrate());
        clock
    }

    /// Finds the core's rate anew, as it drifts with load and heat.
    pub fn calibrate(&mut self) {
        let rates = [(); 3].map(|()| {
            let (cycles, ns) = self.read(run_chain);
            cycles.unwrap_or(CHAIN_CYCLES.into()) / ns.max(1.0)
        });
        // An interruption makes the core look slow, and all work look cheap.
        self.rates.push(rates.into_iter().fold(0.0, f64::max));
    }

    pub fn time(&mut self, work: &mut dyn FnMut()) -> Elapsed {
        let (cycles, ns) = self.read(work);
        let rate = || median(self.rates.iter().rev().take(RECENT_RATES).copied());
        Elapsed { cycles: cycles.unwrap_or_else(|| ns * rate()), ns }
    }

    /// The counted cycles and the nanoseconds of `work`, less the cost of timing it.
    fn read(&mut self, work: impl FnOnce()) -> (Option<f64>, f64) {
        let own_time = || self.has_thread_time.then(thread_time).flatten();
        let (own_start, first_count, start) = (own_time(), self.core.cycles(), Instant::now());
        work();
        let (elapsed, last_count, own_end) = (start.elapsed(), self.core.cycles(), own_time());
        // The thread's time is read outermost, so it is less only if the core was taken away.
        let own = own_start.zip(own_end).map_or(elapsed, |(start, end)| end.saturating_sub(start));
        let cycles = first_count.zip(last_count).map(|(first, last)| last.wrapping_sub(first));
        (
            cycles.map(|cycles| (cycles as f64 - self.overhead.cycles).max(0.0)),
            (elapsed.min(own).as_nanos() as f64 - self.overhead.ns).max(0.0),
        )
    }

    /// The core's median rate.
    pub fn core_ghz(&self) -> f64 {
        median(self.rates.iter().copied())
    }

    /// How cycles are counted.
    pub fn description(&self) -> &'static str {
        self.core.counter_name().unwrap_or(if self.has_thread_time {
            "nominal, from the thread's CPU time and a chain of one-cycle instructions"
        } else {
            "nominal, from elapsed time and a chain of one-cycle instructions"
        })
    }
}

/// The rate in use is the median of this many, so that one bad one changes nothing.
const RECENT_RATES: usize = 5;

const CHAIN_CYCLES: u32 = 1 << 17;
const LINK_CYCLES: u32 = 1 << 10;

fn run_chain() {
    let (mut x, operands) = black_box((3, [5, 7]));
    for _ in 0..CHAIN_CYCLES / LINK_CYCLES {
        x = link(x, operands);
    }
    black_box(x);
}

/// Additions and XORs of registers, each waiting for the last. Multiplications would not do, as
/// they take from 2 to 6 cycles, nor would constants, which recent cores fold.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[allow(unsafe_code)]
fn link(mut x: usize, [a, b]: [usize; 2]) -> usize {
    // SAFETY: these instructions touch only `x`, their operands and the flags.
    unsafe {
        std::arch::asm!(
            ".rept {pairs}",
            #[cfg(target_arch = "x86_64")]
            "add {x}, {a}\nxor {x}, {b}",
            #[cfg(target_arch = "aarch64")]
            "add {x}, {x}, {a}\neor {x}, {x}, {b}",
            ".endr",
            pairs = const LINK_CYCLES / 2,
            x = inout(reg) x,
            a = in(reg) a,
            b = in(reg) b,
            options(nomem, nostack),
        );
    }
    x
}

/// The same, as far as the optimiser makes it so.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn link(x: usize, [a, b]: [usize; 2]) -> usize {
    (0..LINK_CYCLES / 2).fold(x, |x, _| x.wrapping_add(a) ^ b)
}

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
