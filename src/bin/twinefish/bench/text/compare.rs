//! A run's speed over another's, for every table that both have.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Table, describe, number, sweep};
use crate::bench::records::{Report, SweepRow};
use crate::bench::view::{BEST, BEST_CLASSIC, Case, HASH, KDF, KEYING, STREAM, TWINE, View};

/// `name` is what `other` is called.
pub fn tables(report: &Report, other: &Report, name: &str) -> Vec<Table> {
    let by_view = |view| figures(view, report, other, name);
    let mut tables = vec![by_view(&BEST_CLASSIC), by_view(&BEST)];
    tables.extend(every_method(report, other, name));
    tables.extend([&KEYING, &TWINE, &HASH, &STREAM, &KDF].map(by_view));
    tables.retain(Table::has_rows);

    let mut preamble = Table::new(format!("Compared with {name}"));
    preamble.notes.push(format!("The other run: {}.", describe(other)));
    preamble.notes.push(format!("Its cycles: {}.", other.machine.clock));
    preamble.notes.extend(other.sweep.first().map(|row| format!("Its sweep: {}.", row.suite())));
    preamble.notes.extend(other.doubts().iter().map(|doubt| format!("In doubt: {doubt}.")));
    preamble.notes.push(if tables.is_empty() {
        "It has no row in common with this one.".into()
    } else {
        "A ratio is how many times as fast this run is: above 1.00 it is the faster.".into()
    });
    tables.insert(0, preamble);
    tables
}

fn figures(view: &View, report: &Report, other: &Report, name: &str) -> Table {
    let (ours, theirs) = ((view.cases)(report), (view.cases)(other));
    let theirs: HashMap<_, _> =
        theirs.iter().map(|case| ((&case.name, &case.variant), case)).collect();
    let rows: Vec<(&Case, &Case)> = ours
        .iter()
        .filter_map(|case| Some((case, *theirs.get(&(&case.name, &case.variant))?)))
        .collect();
    let mut table = Table::new(format!("{}, against {name}", view.title));
    table.column("", &rows, |(ours, _)| &ours.name);
    table.column("", &rows, |(ours, _)| &ours.variant);
    let mut ratios = Vec::new();
    for (i, (heading, _)) in view.figures.iter().enumerate() {
        let speedup = |(ours, theirs): &(&Case, &Case)| match view.is_rate {
            true => ratio(ours.figures[i], theirs.figures[i]),
            false => ratio(theirs.figures[i], ours.figures[i]),
        };
        let heading = heading.replacen(' ', "\n", 1);
        table.column(&format!("Other:\n{heading}"), &rows, |row| {
            speedup(row).map(|_| number(row.1.figures[i])).unwrap_or_default()
        });
        table.column("Ratio", &rows, |row| cell(speedup(row)));
        ratios.extend(rows.iter().filter_map(speedup));
    }
    table.finding = finding(&ratios, name);
    table
}

fn every_method(report: &Report, other: &Report, name: &str) -> Vec<Table> {
    let theirs: HashMap<_, _> = other
        .sweep
        .iter()
        .map(|row| ((row.method.clone(), row.bytes), row.cycles_per_byte))
        .collect();
    let speedup =
        |row: &SweepRow| ratio(*theirs.get(&(row.method.clone(), row.bytes))?, row.cycles_per_byte);
    let tables =
        sweep::by_length(&format!("Ratio to {name}"), &report.sweep, |row| cell(speedup(row)));
    let finish = |(mut table, rows): (Table, Vec<&SweepRow>)| {
        table.finding = finding(&rows.into_iter().filter_map(speedup).collect_vec(), name);
        table
    };
    tables.into_iter().map(finish).collect()
}

/// `None` where a figure is missing.
fn ratio(above: f64, below: f64) -> Option<f64> {
    (above > 0.0 && below > 0.0).then(|| above / below)
}

fn cell(ratio: Option<f64>) -> String {
    ratio.map(|ratio| number(ratio) + "x").unwrap_or_default()
}

fn finding(ratios: &[f64], name: &str) -> String {
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    format!("By the geometric mean, this run is {} times as fast as {name}.", number(mean))
}
