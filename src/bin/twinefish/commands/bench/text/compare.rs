//! A run's speed over another's, for every table that both have.

use std::collections::HashMap;

use itertools::Itertools;

use super::notes::{describe, doubts};
use super::sweep;
use super::table::Table;
use super::wording::{measured, number, percent};
use crate::commands::bench::noise::{Figure, Ratio, Verdict};
use crate::commands::bench::records::{BenchRun, SweepRow};
use crate::commands::bench::view::{
    BEST, BEST_CLASSIC, Case, HASH, KDF, KEYING, STREAM, TWINE, View,
};

/// Two runs, and what the other is called.
#[derive(Clone, Copy)]
struct Pair<'a> {
    report: &'a BenchRun,
    other: &'a BenchRun,
    name: &'a str,
}

/// `name` is what `other` is called.
pub fn tables(report: &BenchRun, other: &BenchRun, name: &str) -> Vec<Table> {
    let pair = Pair { report, other, name };
    let sweeps = Pair { name: &other.sweep_name(name, report), ..pair };
    let mut tables = vec![sweeps.figures(&BEST_CLASSIC), sweeps.figures(&BEST)];
    tables.extend(sweeps.every_method());
    tables.extend([&KEYING, &TWINE, &HASH, &STREAM, &KDF].map(|view| pair.figures(view)));
    tables.retain(Table::has_rows);

    let mut preamble = Table::new(format!("Compared with {name}"));
    preamble.notes.push(format!("The other run: {}.", describe(other)));
    preamble.notes.push(format!("Its cycles: {}.", other.machine.clock));
    preamble.notes.extend(other.sweep.first().map(|row| format!("Its sweep: {}.", row.suite())));
    preamble.notes.extend(doubts(other));
    preamble.notes.push(if tables.is_empty() {
        "It has no row in common with this one.".into()
    } else {
        "A ratio is how many times as fast this run is: above 1.00 it is the faster.".into()
    });
    tables.insert(0, preamble);
    tables
}

impl Pair<'_> {
    fn figures(self, view: &View) -> Table {
        let (ours, theirs) = ((view.cases)(self.report), (view.cases)(self.other));
        let theirs: HashMap<_, _> =
            theirs.iter().map(|case| ((&case.name, &case.variant), case)).collect();
        let rows: Vec<(&Case, &Case)> = ours
            .iter()
            .filter_map(|case| Some((case, *theirs.get(&(&case.name, &case.variant))?)))
            .collect();
        let mut table = Table::new(format!("{}, against {}", view.title, self.name));
        table.column("", &rows, |(ours, _)| &ours.name);
        table.column("", &rows, |(ours, _)| &ours.variant);
        let is_known = |case: &Case| !case.how.is_empty();
        if rows.iter().any(|(a, b)| is_known(a) && is_known(b) && a.how != b.how) {
            table.column("This run", &rows, |(ours, _)| &ours.how);
            table.column("Other", &rows, |(_, theirs)| &theirs.how);
        }
        let was_busy = view.uses_every_core && (self.report.busy || self.other.busy);
        let mut ratios = Vec::new();
        for (i, (heading, _)) in view.figures.iter().enumerate() {
            let speedup = |(ours, theirs): &(&Case, &Case)| {
                let (above, below) = if view.is_rate { (ours, theirs) } else { (theirs, ours) };
                let ratio = self.ratio(view, above.figure(i), below.figure(i))?;
                Some(Ratio { noise: ratio.noise.filter(|_| !was_busy), ..ratio })
            };
            let heading = heading.replacen(' ', "\n", 1);
            table.column(&format!("Other:\n{heading}"), &rows, |row @ (_, theirs)| {
                speedup(row).map(|_| measured(theirs.figures[i], theirs.spread)).unwrap_or_default()
            });
            table.column("Ratio", &rows, |row| cell(speedup(row)));
            ratios.extend(rows.iter().filter_map(speedup));
        }
        self.conclude(table, view, &ratios)
    }

    fn every_method(self) -> Vec<Table> {
        let theirs: HashMap<_, _> =
            self.other.sweep.iter().map(|row| ((&row.method, row.bytes), row.cost())).collect();
        let speedup =
            |row: &SweepRow| self.ratio(&BEST, *theirs.get(&(&row.method, row.bytes))?, row.cost());
        let title = format!("Ratio to {}", self.name);
        let tables = sweep::by_length(&title, &self.report.sweep, |row| cell(speedup(row)));
        let conclude = |(table, rows): (Table, Vec<&SweepRow>)| {
            self.conclude(table, &BEST, &rows.into_iter().filter_map(speedup).collect_vec())
        };
        tables.into_iter().map(conclude).collect()
    }

    /// `None` where a figure is missing.
    fn ratio(self, view: &View, above: Figure, below: Figure) -> Option<Ratio> {
        let is_measured = above.value > 0.0 && below.value > 0.0;
        is_measured.then(|| above.over(below).with_more_noise(self.drift(view)))
    }

    /// By what share one CPU's speed at the same fixed work differed between the runs.
    fn drift(self, view: &View) -> f64 {
        let is_same_cpu = self.report.machine.cpu == self.other.machine.cpu;
        match [self.report, self.other].map(|run| run.control.get(view.table)) {
            [Some(&a), Some(&b)] if is_same_cpu && a.min(b) > 0.0 => a.max(b) / a.min(b) - 1.0,
            _ => 0.0,
        }
    }

    /// Adds the notes on the `ratios` that the table shows, and says which run is faster, if any.
    fn conclude(self, mut table: Table, view: &View, ratios: &[Ratio]) -> Table {
        let count = |verdict| ratios.iter().filter(|ratio| ratio.verdict() == verdict).count();
        if count(Verdict::WithinNoise) > 0 {
            table.notes.push("A ratio in brackets is within the noise of the two runs.".into());
        }
        if count(Verdict::NoiseUnknown) > 0 {
            let note =
                "A ratio with ? has unknown noise: a run had too few samples, or busy cores.";
            table.notes.push(note.into());
        }
        if let drift @ 0.01.. = self.drift(view) {
            table.notes.push(format!(
                "The machine's own speed at a fixed task differed by {} between the runs, which \
                 counts as noise.",
                percent(Some(drift))
            ));
        }

        let (mean, name) = (Ratio::mean(ratios), self.name);
        let (times, noise) = (number(mean.value), percent(mean.noise));
        table.finding = match mean.verdict() {
            Verdict::Above | Verdict::Below => format!(
                "By the geometric mean, this run is {times} times as fast as {name}, which is \
                 beyond their noise of {noise}."
            ),
            Verdict::WithinNoise => format!(
                "No winner: the geometric mean of the ratios, {times}, is within the two runs' \
                 noise of {noise}."
            ),
            Verdict::NoiseUnknown => format!(
                "No winner: the geometric mean of the ratios is {times}, but the noise is unknown."
            ),
        };
        // A mean can hide one figure that moved far.
        let (higher, lower) = (count(Verdict::Above), count(Verdict::Below));
        if higher + lower > 0 && higher.max(lower) < ratios.len() {
            table.finding += &format!(
                " Beyond the noise, this run is faster in {higher} of the {} figures and slower in \
                 {lower}.",
                ratios.len()
            );
        }
        table
    }
}

fn cell(ratio: Option<Ratio>) -> String {
    let Some(ratio) = ratio else { return String::new() };
    let times = number(ratio.value);
    match ratio.verdict() {
        Verdict::Above | Verdict::Below => format!("{times}x"),
        Verdict::WithinNoise => format!("({times})"),
        Verdict::NoiseUnknown => format!("{times}?"),
    }
}
