//! `twinefish bench`: checks its arguments, measures or loads a run, and shows it.
//!
//! [`measure`] yields plain [`records`]. [`text`], [`chart`] and [`data`] show those and know
//! nothing of clocks, so they are tested from fixed numbers. [`noise`] decides
//! which differences count.

mod chart;
mod data;
mod measure;
mod noise;
mod published;
mod records;
mod text;
mod view;

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use twinefish::Error;
use twinefish_ciphers::Family;

use self::records::BenchRun;
use self::text::Table;
use crate::args::bench::BenchTable::{Hash, Kdf, Keying, Stream, Sweep, Twine};
use crate::args::bench::{Bench, BenchFormat, METHODS, MethodGroup};
use crate::args::values::TextbookMode;
use crate::files::input::{Input, Place};
use crate::files::output::{self, Content, Overwrite, Target, Writer, plan};
use crate::report::{Failure, ui};
use crate::sys;

pub fn run(args: &Bench) -> Result<()> {
    if let Some(misuse) = misuse(args) {
        bail!(Failure::usage(misuse));
    }
    let options = args.engine.options(false)?;
    let others = args.compare.iter().map(|path| load(path, args)).collect::<Result<Vec<_>>>()?;
    let saved = args.from.as_deref().map(|path| load(path, args)).transpose()?;
    let plot = args.plot.as_deref().map(|path| open_plot(path, args)).transpose()?;

    let mut report = saved.map_or_else(|| measure::run(args, &options), Ok)?;
    report.label = args.label.clone().or(report.label);
    if !report.has_rows() {
        ensure!(
            args.from.is_some(),
            "nothing could be measured: {}",
            report.unavailable.iter().join("; ")
        );
        ensure!(args.methods.is_empty(), "the saved run does not have those methods in that table");
        bail!("the saved run does not have that table");
    }
    report.doubts().into_iter().for_each(ui::warn);
    for method in args.methods.iter().unique().filter(|method| !report.has_method(method)) {
        ui::warn(format_args!("the run has no figures for {method}"));
    }
    // A chart that fails must not cost the figures.
    let plotted = plot.map_or(Ok(()), |(output, target)| {
        write_plot(&chart::draw(&report, &others)?, output, &target)
    });
    output::print(match args.format {
        BenchFormat::Table => text::document(&report, &others, Table::to_terminal),
        BenchFormat::Markdown => text::document(&report, &others, Table::to_markdown),
        BenchFormat::Csv => data::to_csv(&report, &others)?,
        BenchFormat::Json => data::to_json(&report, &others)?,
    })?;
    plotted
}

fn misuse(args: &Bench) -> Option<String> {
    let (sweep, stream) = (args.wants(Sweep), args.wants(Stream));
    let block_len = args.sweep_cipher().family().block_len();
    let mut named = METHODS.iter().filter(|(name, ..)| args.methods.iter().any(|own| own == name));
    Some(if !sweep && !args.lengths.is_empty() {
        "--lengths applies only to the sweep table".into()
    } else if args.plot.is_some() && matches!(args.table, Some(Stream | Kdf)) {
        "--plot applies only to the sweep, keying, twine and hash tables".into()
    } else if !sweep && !stream && (args.cipher.is_some() || args.mode.is_some()) {
        "--cipher and --mode apply only to the sweep and stream tables".into()
    } else if !sweep && args.mode == Some(TextbookMode::Ecb) {
        "the stream table times file encryption, and files have no ECB mode".into()
    } else if !args.wants(Kdf) && args.target.is_some() {
        "--target applies only to the kdf table".into()
    } else if args.mode != Some(TextbookMode::Ctr)
        && args.lengths.iter().any(|len| len % block_len != 0)
    {
        format!("in ECB and CBC, each of --lengths must be whole blocks of {block_len} bytes")
    } else {
        let (name, _, meaning) = named.find(|&&(_, group, _)| !has_a_table(group, args))?;
        format!("that table has no method {name} ({meaning})")
    })
}

fn has_a_table(group: MethodGroup, args: &Bench) -> bool {
    // A saved sweep may be of either cipher.
    let is_swept = args.from.is_some() || group.implements(args.sweep_cipher().family());
    matches!(group, MethodGroup::Yardstick(table) if args.wants(table))
        || (args.wants(Sweep) && is_swept)
        || ((args.wants(Keying) || args.wants(Hash)) && group.implements(Family::Twofish))
        || (args.wants(Twine) && group.implements(Family::Twine))
}

/// A saved run, with only the tables and methods that are wanted.
fn load(path: &Path, args: &Bench) -> Result<BenchRun> {
    let place = Place::new(path);
    let read = || data::from_json(place.open()?);
    let mut run = read().with_context(|| place.name())?;
    let mut book: HashMap<_, _> = (run.sweep.iter())
        .filter(|row| !row.published.is_empty())
        .map(|row| (row.bytes, row.published.clone()))
        .collect();
    run.sweep.retain(|row| args.wants(Sweep) && args.allows(&row.method));
    run.keying.retain(|row| args.wants(Keying) && args.allows(&row.method));
    run.twine.retain(|row| args.wants(Twine) && args.allows(&row.method));
    run.aes.retain(|row| args.wants(Twine) && args.allows(&row.method));
    run.hash.retain(|row| args.wants(Hash) && args.allows(&row.method));
    run.stream.retain(|_| args.wants(Stream));
    run.kdf.retain(|_| args.wants(Kdf));
    if !args.methods.is_empty() {
        records::mark_winners(&mut run.sweep, |len| book.remove(&len).unwrap_or_default());
    }
    Ok(run)
}

/// Opened before measuring, so that a bad path costs no time. An old chart is replaced.
fn open_plot(path: &Path, args: &Bench) -> Result<(Writer, Target)> {
    let saved =
        args.compare.iter().chain(&args.from).filter_map(|path| Input::new(Place::new(path)).ok());
    let target = plan::text_target(Some(path), &saved.collect::<Vec<_>>(), Overwrite::Forced)?;
    Ok((Writer::open(&target, Content::Text).with_context(|| target.name())?, target))
}

fn write_plot(svg: &str, mut output: Writer, target: &Target) -> Result<()> {
    output.write_all(svg.as_bytes()).map_err(Error::Write).with_context(|| target.name())?;
    if let Target::File(_) = target {
        sys::set_mode(output.file(), 0o644).with_context(|| target.name())?;
    }
    output.commit()
}
