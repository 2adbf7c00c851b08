//! Measuring. It yields plain records, and prints nothing but progress.

mod ciphers;
mod clock;
#[cfg(all(feature = "compiled", target_arch = "x86_64"))]
mod compiled;
mod cpu;
mod huge;
mod kdf;
mod methods;
mod openssl;
mod stream;
mod sweep;
mod timing;

use anyhow::Result;
use twinefish::Options;
use twinefish_ciphers::{Family, Kernel};

use self::clock::Clock;
use self::methods::Method;
use self::timing::{Effort, Measurement, Task};
use super::records::{Machine, Report, Unavailable};
use crate::args::bench::{Bench, BenchTable, METHODS, MethodGroup};
use crate::progress::{self, Measure};
use crate::sys;

/// Measures the tables that `args` ask for.
pub fn run(args: &Bench, options: &Options) -> Result<Report> {
    let mut report = Report {
        date: Some(format!("{:.0}", jiff::Timestamp::now())),
        version: Some(env!("CARGO_PKG_VERSION").into()),
        ..Report::default()
    };
    let kernel = options.kernel;
    let mut meter = Meter { args, kernel, clock: Clock::new(), unavailable: Vec::new() };
    report.sweep = table(args, BenchTable::Sweep, "sweep", || sweep::measure(&mut meter))?;
    report.keying = table(args, BenchTable::Keying, "keying", || ciphers::keying(&mut meter))?;
    report.twine = table(args, BenchTable::Twine, "twine", || ciphers::twine(&mut meter))?;
    report.aes = table(args, BenchTable::Twine, "openssl", || Ok(openssl::aes(&mut meter)))?;
    report.hash = table(args, BenchTable::Hash, "hash", || ciphers::hash(&mut meter))?;

    let Meter { clock, mut unavailable, .. } = meter;
    let (core_ghz, how) = (clock.core_ghz(), clock.description());
    report.machine =
        Machine { cpu: cpu::name(), core_ghz, kernel: kernel.name().into(), clock: how.into() };
    // The other tables need every core.
    drop(clock);
    if args.wants(BenchTable::Stream) || args.wants(BenchTable::Kdf) {
        report.busy = clock::are_cores_busy(options.threads.min(Options::default().threads).get());
    }
    report.stream = table(args, BenchTable::Stream, "stream", || stream::measure(args, options))?;
    report.kdf =
        table(args, BenchTable::Kdf, "kdf", || kdf::measure(args, options, &mut unavailable))?;
    Ok(Report { unavailable, ..report })
}

/// The rows of one table, if it is wanted.
fn table<R>(
    args: &Bench,
    table: BenchTable,
    label: &'static str,
    rows: impl FnOnce() -> Result<Vec<R>>,
) -> Result<Vec<R>> {
    if !args.wants(table) {
        return Ok(Vec::new());
    }
    let _bar = progress::start(label, Measure::Permille);
    rows()
}

fn show_progress(done: f64) {
    progress::set_position((done * 1000.0) as u64);
}

fn effort(args: &Bench) -> Effort {
    if args.quick { Effort::QUICK } else { Effort::FULL }
}

/// The bytes that a measurement can fill without being killed for it.
fn spare_memory() -> u64 {
    const REST_OF_THE_PROGRAM: u64 = 16 << 20;
    sys::memory_limit().map_or(u64::MAX, |limit| limit.saturating_sub(REST_OF_THE_PROGRAM))
}

/// Counts cycles on one core, for the methods that were asked for.
struct Meter<'a> {
    args: &'a Bench,
    /// The highest to use.
    kernel: Kernel,
    clock: Clock,
    unavailable: Vec<Unavailable>,
}

impl Meter<'_> {
    /// The wanted methods of `family` that can run, at each of `key_lens`.
    fn methods(&mut self, family: Family, key_lens: &[usize]) -> Result<Vec<Method>> {
        let mut found = Vec::new();
        for (&key_len, &(name, group, _)) in itertools::iproduct!(key_lens, METHODS) {
            let is_usual = match group {
                // For Twofish it is full keying again, on a few blocks at once.
                MethodGroup::Kernel if name == "portable" => family == Family::Twine,
                MethodGroup::Kernel => methods::kernels(self.kernel).any(|has| has.name() == name),
                _ => name != "full-huge",
            };
            let is_wanted =
                if self.args.methods.is_empty() { is_usual } else { self.args.allows(name) };
            if !is_wanted || !group.implements(family) {
                continue;
            }
            if name == "full-huge" && key_len != 16 {
                if !key_lens.contains(&16) {
                    self.leave_out(name, "it takes only 128-bit keys".into());
                }
                continue;
            }
            match methods::build(name, family, self.kernel) {
                Ok(cipher) => found.push(Method::checked(name, cipher, family, key_len)?),
                Err(reason) => self.leave_out(name, reason),
            }
        }
        Ok(found)
    }

    fn leave_out(&mut self, method: &str, reason: String) {
        if self.unavailable.iter().all(|known| known.method != method) {
            self.unavailable.push(Unavailable { method: method.into(), reason });
        }
    }

    /// Times the `tasks` of `methods`, which must still work afterwards.
    fn time(&mut self, methods: &[Method], mut tasks: Vec<Task>) -> Result<Vec<Measurement>> {
        let effort = effort(self.args);
        let measured =
            timing::interleaved(Some(&mut self.clock), &mut tasks, effort, &show_progress);
        methods.iter().try_for_each(Method::check).and(measured)
    }
}
