//! A run as tables to read.

mod ciphers;
mod compare;
mod files;
mod notes;
mod sweep;
mod table;
mod wording;

use itertools::Itertools;
pub use notes::{describe, doubts, not_measured};
pub use table::Table;

use super::records::BenchRun;

/// All of a run's tables, then its ratios to the `others`, each laid out by `render`.
pub fn document(report: &BenchRun, others: &[BenchRun], render: fn(&Table) -> String) -> String {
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

fn preamble(report: &BenchRun) -> Table {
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
