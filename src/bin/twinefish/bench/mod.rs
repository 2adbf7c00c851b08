//! `twinefish bench`: checks its arguments, measures or loads a run, and shows it.

mod cells;
mod chart;
mod data;
mod measure;
mod records;
mod sweep_tables;
mod table;
mod tables;

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use twinefish::{Cipher, Error, Mode, Options};

use self::measure::{BOOK_LENGTHS, Meter, SweepMode};
use self::records::Report;
use crate::args::bench::{Bench, BenchFormat, BenchTable};
use crate::args::values::TextbookMode;
use crate::failure::Failure;
use crate::files::inputs::Input;
use crate::files::job::{Overwrite, Target};
use crate::files::screen::Content;
use crate::files::writer::{self, Writer};
use crate::files::{Place, commit, plan};
use crate::progress::{self, Measure};
use crate::{sys, ui};

/// Far more than any run writes.
const MAX_SAVED_LEN: u64 = 16 << 20;

pub fn run(args: &Bench) -> Result<()> {
    check_flags(args)?;
    let options = args.engine.options(false)?;
    let mut earlier = args.compare.iter().map(|path| load(path)).collect::<Result<Vec<_>>>()?;
    let saved = args.from.as_deref().map(load).transpose()?;
    let plot = open_plot(args)?;

    let mut report = saved.map_or_else(|| measure(args, &options), Ok)?;
    for run in earlier.iter_mut().chain([&mut report]) {
        keep_wanted(run, args);
    }
    ensure!(has_tables(&report), "the saved run does not have that table");
    if report.is_noisy() {
        ui::warn("the machine was noisy: over a tenth of the rows have a spread above 10%");
    }
    let plotted = plot.map_or(Ok(()), |(output, target)| {
        write_plot(&chart::sweep(&report, &earlier)?, output, &target)
            .with_context(|| target.name())
    });
    writer::print(match args.format {
        BenchFormat::Table => tables::document(&report, &earlier, table::Table::to_terminal),
        BenchFormat::Markdown => tables::document(&report, &earlier, table::Table::to_markdown),
        BenchFormat::Csv => data::to_csv(&report, &earlier)?,
        BenchFormat::Json => data::to_json(&report, &earlier)?,
    })?;
    plotted
}

impl Bench {
    /// With no table named, a measured run has the sweep and a saved one all that it holds.
    fn wants(&self, table: BenchTable) -> bool {
        let default = if self.from.is_some() { BenchTable::All } else { BenchTable::Sweep };
        [table, BenchTable::All].contains(&self.table.unwrap_or(default))
    }

    fn sweep_cipher(&self) -> Cipher {
        self.cipher.unwrap_or(Cipher::Twofish128)
    }
}

fn check_flags(args: &Bench) -> Result<()> {
    let (sweep, stream) = (args.wants(BenchTable::Sweep), args.wants(BenchTable::Stream));
    let block_len = measure::family(args.sweep_cipher()).block_len();
    let misuse = if !sweep && (args.plot.is_some() || !args.lengths.is_empty()) {
        "--plot and --lengths are for the sweep".into()
    } else if !sweep && !stream && (args.cipher.is_some() || args.mode.is_some()) {
        "--cipher and --mode are for the sweep and the stream table".into()
    } else if !sweep && args.mode == Some(TextbookMode::Ecb) {
        "files have no ECB mode".into()
    } else if !args.wants(BenchTable::Kdf) && args.target.is_some() {
        "--target is for the kdf table".into()
    } else if args.mode != Some(TextbookMode::Ctr)
        && args.lengths.iter().any(|len| len % block_len != 0)
    {
        format!("in ECB and CBC, --lengths are whole blocks of {block_len} bytes")
    } else {
        return Ok(());
    };
    bail!(Failure::usage(misuse))
}

fn load(path: &Path) -> Result<Report> {
    let place = Place::new(path);
    let read = || {
        let mut json = Vec::new();
        place.open()?.take(MAX_SAVED_LEN).read_to_end(&mut json)?;
        let not_a_run = |cause: &dyn std::fmt::Display| {
            Failure::refusal(format_args!("not a saved run: {cause}"))
                .hint("save one with `twinefish bench --format json`")
        };
        let report = data::from_json(&json).map_err(|error| not_a_run(&error))?;
        ensure!(has_tables(&report), not_a_run(&"it has no table"));
        Ok(report)
    };
    read().with_context(|| place.name())
}

/// Opened before measuring, so that a bad path costs no time. Only an old chart is replaced.
fn open_plot(args: &Bench) -> Result<Option<(Writer, Target)>> {
    let Some(path) = &args.plot else { return Ok(None) };
    let saved =
        args.compare.iter().chain(&args.from).filter_map(|path| Input::new(Place::new(path)).ok());
    let is_svg = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    let overwrite = if is_svg { Overwrite::Forced } else { Overwrite::Never };
    let target = plan::text_target(Some(path), &saved.collect::<Vec<_>>(), overwrite)?;
    Ok(Some((Writer::open(&target, Content::Text).with_context(|| target.name())?, target)))
}

fn write_plot(svg: &str, mut output: Writer, target: &Target) -> Result<()> {
    output.write_all(svg.as_bytes()).map_err(Error::Write)?;
    let Some(pending) = output.finish()? else { return Ok(()) };
    sys::set_mode(pending.file(), 0o644)?;
    commit::alone(pending, target)
}

fn measure(args: &Bench, options: &Options) -> Result<Report> {
    let on_progress = |done: f64| progress::set_position((done * 1000.0) as u64);
    let mut bench = Meter::new(options, args.quick, &on_progress);
    let (sweep_mode, file_modes) = match args.mode {
        None | Some(TextbookMode::Ecb) => (SweepMode::Ecb, Mode::ALL),
        Some(TextbookMode::Ctr) => (SweepMode::Ctr, &[Mode::Ctr][..]),
        Some(TextbookMode::Cbc) => (SweepMode::Cbc, &[Mode::Cbc][..]),
    };
    let mut lengths =
        if args.lengths.is_empty() { BOOK_LENGTHS.to_vec() } else { args.lengths.clone() };
    lengths.sort_unstable();
    lengths.dedup();
    let ciphers = if args.cipher.is_some() { args.cipher.as_slice() } else { Cipher::ALL };

    let mut step = |table, label, measure: &dyn Fn(&mut Meter) -> Result<()>| {
        let _bar = progress::start(label, Measure::Permille);
        if args.wants(table) { measure(&mut bench) } else { Ok(()) }
    };
    step(BenchTable::Sweep, "sweep", &|bench| {
        bench.sweep(args.sweep_cipher(), sweep_mode, &lengths)
    })?;
    step(BenchTable::Keying, "keying", &|bench| bench.keying())?;
    step(BenchTable::Twine, "twine", &|bench| bench.twine())?;
    step(BenchTable::Stream, "stream", &|bench| bench.stream(ciphers, file_modes))?;
    step(BenchTable::Kdf, "kdf", &|bench| bench.kdf(args.target))?;
    Ok(bench.finish())
}

fn keep_wanted(report: &mut Report, args: &Bench) {
    report.sweep.retain(|_| args.wants(BenchTable::Sweep));
    report.keying.retain(|_| args.wants(BenchTable::Keying));
    report.twine.retain(|_| args.wants(BenchTable::Twine));
    report.stream.retain(|_| args.wants(BenchTable::Stream));
    report.kdf.retain(|_| args.wants(BenchTable::Kdf));
}

fn has_tables(report: &Report) -> bool {
    report.sweep.len()
        + report.keying.len()
        + report.twine.len()
        + report.stream.len()
        + report.kdf.len()
        > 0
}
