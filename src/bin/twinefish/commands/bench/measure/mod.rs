//! Measuring. It yields plain records, and prints nothing but progress.

mod ciphers;
mod clock;
#[cfg(all(feature = "compiled", target_arch = "x86_64"))]
mod compiled;
mod cpu;
mod fixed_work;
mod huge;
mod kdf;
mod meter;
mod methods;
mod openssl;
mod stream;
mod sweep;
mod timing;

use anyhow::Result;
use twinefish::Options;
use twinefish_ciphers::Kernel;

use self::clock::{Clock, with_one_clock};
use self::cpu::Core;
use self::meter::Meter;
use super::records::{BenchRun, Machine};
use crate::args::bench::{Bench, BenchTable};
use crate::report::progress::{self, Measure};

/// Measures the tables that `args` ask for.
pub fn run(args: &Bench, options: &Options) -> Result<BenchRun> {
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
    Ok(BenchRun {
        date: Some(date),
        version: Some(env!("CARGO_PKG_VERSION").into()),
        quick: args.quick,
        debug_build: cfg!(debug_assertions),
        busy: busy || is_busy(BenchTable::Kdf),
        ..report
    })
}

/// The tables that are in cycles.
fn count_cycles(args: &Bench, kernel: Kernel, clock: Clock) -> Result<BenchRun> {
    let (control, shared_core, unavailable) = Default::default();
    let mut meter = Meter { args, kernel, clock, control, shared_core, unavailable };
    Ok(BenchRun {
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
        ..BenchRun::default()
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
