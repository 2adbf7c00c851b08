//! The cells and notes that every table has.

use std::collections::BTreeSet;

use super::records::{Published, SweepRow};

use super::table::Table;

/// Three significant digits, or all those before the point.
pub fn number(value: f64) -> String {
    let decimals = if value < 9.995 { 2 } else { usize::from(value < 99.95) };
    format!("{value:.decimals$}")
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub fn figure(published: Option<&Published>, field: &str) -> String {
    published
        .and_then(|published| published.figures.get(field))
        .map(f64::to_string)
        .unwrap_or_default()
}

/// A sweep's cipher and mode.
pub fn suite(rows: &[SweepRow]) -> String {
    rows.first()
        .map(|row| format!("{} in {}", row.cipher, row.mode.to_uppercase()))
        .unwrap_or_default()
}

pub fn credits<'a>(published: impl Iterator<Item = &'a Published>) -> Vec<String> {
    let sources: BTreeSet<_> = published.map(|published| &published.source).collect();
    sources.into_iter().map(|source| format!("Published: {source}.")).collect()
}

/// Adds a column for each earlier run: `value` of its row that is the `same` as each of `rows`.
pub fn compare<'a, R: 'a>(
    table: &mut Table,
    rows: &[&R],
    earlier: impl Iterator<Item = &'a Vec<R>>,
    same: impl Fn(&R, &R) -> bool,
    (heading, value): (&str, fn(&R) -> f64),
) {
    for (run, theirs) in (2..).zip(earlier) {
        table.headings.push(format!("Run {run}\n{heading}"));
        for (cells, row) in table.rows.iter_mut().zip(rows) {
            cells.push(
                theirs
                    .iter()
                    .find(|other| same(row, other))
                    .map(value)
                    .map(number)
                    .unwrap_or_default(),
            );
        }
    }
}
