//! Measuring. It yields plain records, and prints nothing but progress.

mod ciphers;
mod clock;
#[cfg(all(feature = "compiled", target_arch = "x86_64"))]
mod compiled;
mod cpu;
mod fixed_work;
mod huge;
mod kdf;
mod methods;
mod openssl;
mod stream;
mod sweep;
mod timing;

use std::collections::BTreeMap;

use anyhow::Result;
use twinefish::Options;
use twinefish_ciphers::{Family, Kernel};

use self::clock::{Clock, with_one_clock};
use self::cpu::Core;
use self::methods::Method;
use self::timing::{Effort, Measurement, Task, Timed};
use super::records::{Machine, Report, Unavailable};
use crate::args::bench::{Bench, BenchTable, METHODS, MethodGroup};
use crate::report::progress::{self, Measure};
use crate::sys;

/// Measures the tables that `args` ask for.
pub fn run(args: &Bench, options: &Options) -> Result<Report> {
    let date = format!("{:.0}", jiff::Timestamp::now());
    let (core, counter) = Core::claim();
    let mut report = with_one_clock(counter, |clock| count_cycles(args, options.kernel, clock))?;
    // The other tables need every core.
    drop(core);
    let threads = options.threads.min(Options::default().threads).get();
    let is_busy = |table| args.wants(table) && clock::are_cores_busy(threads);
    let mut busy = is_busy(BenchTable::Stream);
    report.stream =
        table(args, BenchTable::Stream, "stream", || stream::measure(args, options, &mut report))?;
    busy = busy || is_busy(BenchTable::Stream) || is_busy(BenchTable::Kdf);
    report.kdf = table(args, BenchTable::Kdf, "kdf", || {
        kdf::measure(args, options, &mut report.unavailable)
    })?;
    Ok(Report {
        date: Some(date),
        version: Some(env!("CARGO_PKG_VERSION").into()),
        quick: args.quick,
        debug_build: cfg!(debug_assertions),
        busy: busy || is_busy(BenchTable::Kdf),
        ..report
    })
}

/// The tables that are in cycles.
fn count_cycles(args: &Bench, kernel: Kernel, clock: Clock) -> Result<Report> {
    let (control, shared_core, unavailable) = Default::default();
    let mut meter = Meter { args, kernel, clock, control, shared_core, unavailable };
    Ok(Report {
        sweep: table(args, BenchTable::Sweep, "sweep", || sweep::measure(&mut meter))?,
        keying: table(args, BenchTable::Keying, "keying", || ciphers::keying(&mut meter))?,
        twine: table(args, BenchTable::Twine, "twine", || ciphers::twine(&mut meter))?,
        aes: table(args, BenchTable::Twine, "openssl", || Ok(openssl::aes(&mut meter)))?,
        hash: table(args, BenchTable::Hash, "hash", || ciphers::hash(&mut meter))?,
        machine: Machine {
            cpu: cpu::name(),
            core_ghz: meter.clock.core_ghz(),
            kernel: kernel.name().into(),
            extensions: format!("{kernel:?}").split_once('+').map(|(_, names)| names.into()),
            clock: meter.clock.description(),
        },
        control: meter.control,
        shared_core: meter.shared_core,
        unavailable: meter.unavailable,
        ..Report::default()
    })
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

/// One of the tasks that time `method`.
fn timed<'a>(method: &Method, task: Task<'a>) -> Timed<'a> {
    // It has the system make its code executable.
    Timed { task, calls_system: method.name.starts_with("compiled") }
}

/// How many samples to take of what needs a second or so for each.
fn slow_samples(args: &Bench) -> usize {
    if args.quick { 1 } else { timing::SAMPLES_FOR_SPREAD }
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
    control: BTreeMap<String, f64>,
    shared_core: bool,
    unavailable: Vec<Unavailable>,
}

impl Meter<'_> {
    /// The wanted methods of `family` that can run, at each of `key_lens`.
    fn methods(&mut self, family: Family, key_lens: &[usize]) -> Result<Vec<Method>> {
        let mut found = Vec::new();
        for (&key_len, &(name, group, _)) in itertools::iproduct!(key_lens, METHODS) {
            let is_usual = match group {
                MethodGroup::Kernel => methods::kernels(self.kernel).any(|has| has.name() == name),
                _ => !["full-huge", "full-interleaved"].contains(&name),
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

    /// Times, for `table`, the `tasks` of `methods`, which must still work afterwards.
    fn time(
        &mut self,
        table: &str,
        methods: &[Method],
        tasks: Vec<Timed>,
    ) -> Result<Vec<Measurement>> {
        let measured =
            timing::interleaved(Some(&mut self.clock), tasks, effort(self.args), &show_progress);
        let (measured, control) = methods.iter().try_for_each(Method::check).and(measured)?;
        self.shared_core |= control.was_slowed;
        // Any later call is for a few rows that are measured again.
        self.control.entry(table.into()).or_insert(control.cycles);
        Ok(measured)
    }
}
