//! A run as tables to read, and the cells and notes that they share.

mod ciphers;
mod compare;
mod files;
mod sweep;
mod table;
mod wording;

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
pub use table::Table;

use super::records::{Published, Report};
use crate::args::bench::METHODS;

/// All of a run's tables, then its ratios to the `others`, each laid out by `render`.
pub fn document(report: &Report, others: &[Report], render: fn(&Table) -> String) -> String {
    let mut tables = sweep::tables(&report.sweep);
    tables.extend([ciphers::keying(&report.keying), ciphers::twine(report)]);
    tables.extend([ciphers::twine_paper(report), ciphers::hash(&report.hash)]);
    tables.extend([files::stream(report), files::kdf(report)]);
    tables.retain(Table::has_rows);
    tables.insert(0, preamble(report));
    for (number, other) in (2..).zip(others) {
        tables.extend(compare::tables(report, other, &other.name(number)));
    }
    // Each table explains its own marks, as it may be copied alone.
    for table in &mut tables {
        wording::MARKS.iter().for_each(|&(mark, note)| table.explain(mark, note));
    }
    tables.iter().map(render).join("\n")
}

fn preamble(report: &Report) -> Table {
    let mut table = Table::new(describe(report));
    table.notes.extend(doubts(report));
    table.notes.push(format!("Cycles: {}.", report.machine.clock));
    table.notes.push(
        "Figures are medians of samples, each the fastest of three timings. Spread is their \
         interquartile range over the median, or ? where there were too few to tell."
            .into(),
    );
    table.notes.extend(not_measured(report));
    table
}

pub fn doubts(run: &Report) -> impl Iterator<Item = String> {
    run.doubts().into_iter().map(|doubt| format!("In doubt: {doubt}."))
}

pub fn not_measured(run: &Report) -> impl Iterator<Item = String> {
    run.unavailable.iter().map(|left| format!("Not measured: {left}."))
}

/// The run's label, machine, version and date, as far as it has them.
pub fn describe(run: &Report) -> String {
    let label = run.label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
    let machine = &run.machine;
    let parts = [
        Some(format!("{label}{} at {:.2} GHz", machine.cpu, machine.core_ghz)),
        Some(format!(
            "kernel {}",
            [&machine.kernel].into_iter().chain(&machine.extensions).join("+")
        )),
        run.quick.then(|| "a quick run".into()),
        run.version.as_ref().map(|version| format!("twinefish {version}")),
        run.date.clone(),
    ];
    parts.into_iter().flatten().join(", ")
}

/// A published figure, or nothing.
fn figure(published: Option<&Published>, field: &str) -> String {
    published.and_then(|entry| entry.figures.get(field)).map(f64::to_string).unwrap_or_default()
}

/// Those of `figures` that there are, between slashes.
fn slashed(figures: impl IntoIterator<Item = String>) -> String {
    figures.into_iter().filter(|figure| !figure.is_empty()).join(" / ")
}

/// A line that defines each of `methods`, then one for each source.
fn notes<'a>(
    methods: impl IntoIterator<Item = &'a String>,
    sources: impl IntoIterator<Item = &'a str>,
) -> Vec<String> {
    let shown: HashSet<_> = methods.into_iter().map(String::as_str).collect();
    let known = METHODS.iter().filter(|(name, ..)| shown.contains(name));
    let credits =
        BTreeSet::from_iter(sources).into_iter().map(|source| format!("Published: {source}."));
    known.map(|(name, _, meaning)| format!("{name}: {meaning}.")).chain(credits).collect()
}

fn sources(published: &[Published]) -> impl Iterator<Item = &str> {
    published.iter().map(|entry| entry.source.as_str())
}
