//! A run as tables to read, and the cells and notes that they share.

mod ciphers;
mod compare;
mod files;
mod sweep;
mod table;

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
    tables.extend([files::stream(&report.stream), files::kdf(&report.kdf)]);
    tables.retain(Table::has_rows);
    tables.insert(0, preamble(report));
    for (number, other) in (2..).zip(others) {
        tables.extend(compare::tables(report, other, &other.name(number)));
    }
    tables.iter().map(render).join("\n")
}

fn preamble(report: &Report) -> Table {
    let mut table = Table::new(describe(report));
    table.notes.push(format!("Cycles: {}.", report.machine.clock));
    table.notes.push(
        "Figures are medians of samples, each the fastest of three timings. Spread is their \
         interquartile range over the median, or ? where there were too few to tell."
            .into(),
    );
    table.notes.extend(report.unavailable.iter().map(|left| format!("Not measured: {left}.")));
    table
}

/// The run's label, machine, version and date, as far as it has them.
pub fn describe(run: &Report) -> String {
    let label = run.label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
    let machine = &run.machine;
    let parts = [
        Some(format!("{label}{} at {:.2} GHz", machine.cpu, machine.core_ghz)),
        Some(format!("kernel {}", machine.kernel)),
        run.version.as_ref().map(|version| format!("twinefish {version}")),
        run.date.clone(),
    ];
    parts.into_iter().flatten().join(", ")
}

/// Three significant digits, or all those before the point.
fn number(value: f64) -> String {
    let decimals = if value < 9.995 { 2 } else { usize::from(value < 99.95) };
    if value.abs() < 1e12 { format!("{value:.decimals$}") } else { "?".into() }
}

/// The first release saved a spread of zero for a single sample.
fn spread(spread: Option<f64>) -> String {
    match spread {
        Some(share @ 0.01..) => format!("{:.0}%", 100.0 * share),
        Some(share) if share > 0.0 => "<1%".into(),
        _ => "?".into(),
    }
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

/// The row with the least `cost`.
fn least<'a, R>(rows: impl IntoIterator<Item = &'a R>, cost: impl Fn(&R) -> f64) -> Option<&'a R> {
    rows.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))
}
