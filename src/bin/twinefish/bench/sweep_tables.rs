//! The sweep's tables.

use super::records::{Report, SweepRow};
use itertools::Itertools;

use super::cells::{compare, credits, figure, number, percent, suite};
use super::table::Table;
use crate::args::size::format_size;

/// As many lengths as fit a terminal beside the methods' names.
const LENGTHS_PER_TABLE: usize = 7;

fn winners(rows: &[&SweepRow]) -> String {
    let mut changes = rows
        .chunk_by(|a, b| a.method == b.method)
        .map(|run| format!("{} from {}", run[0].method, format_size(run[0].bytes)));
    format!("Winner: {}.", changes.join(", "))
}

fn sweep_cells(row: &SweepRow) -> Vec<String> {
    let cycles = [row.key_cycles, row.encrypt_cycles].map(|cycles| format!("{cycles:.0}"));
    [[format_size(row.bytes), row.method.clone()], cycles]
        .concat()
        .into_iter()
        .chain([number(row.cycles_per_byte)])
        .collect()
}

/// The book's Table 5.3, measured.
pub fn book(sweep: &[SweepRow]) -> Table {
    let rows: Vec<_> = sweep.iter().filter(|row| row.best_classic).collect();
    let title =
        format!("A new key and one message, {}: the best of the book's options", suite(sweep));
    let mut table =
        Table::new(title, &["Length", "Keying", "Cycles\nto key", "To\nencrypt", "Per\nbyte"]);
    table.rows = rows.iter().map(|row| sweep_cells(row)).collect();
    if rows.iter().any(|row| !row.published.is_empty()) {
        table
            .headings
            .extend(["Book:\nkeying", "To\nkey", "To\nencrypt", "Per\nbyte"].map(String::from));
        for (cells, row) in table.rows.iter_mut().zip(&rows) {
            let published = row.published.first();
            cells
                .push(published.and_then(|published| published.method.clone()).unwrap_or_default());
            cells.extend(
                ["key_cycles", "encrypt_cycles", "cycles_per_byte"]
                    .map(|field| figure(published, field)),
            );
        }
    }
    table.notes.push(winners(&rows));
    table.notes.extend(credits(rows.iter().flat_map(|row| &row.published)));
    table
}

pub fn best(report: &Report, earlier: &[Report]) -> Table {
    let rows: Vec<_> = report.sweep.iter().filter(|row| row.best).collect();
    let title =
        format!("A new key and one message, {}: the best of all methods", suite(&report.sweep));
    let mut table = Table::new(
        title,
        &["Length", "Method", "Cycles\nto key", "To\nencrypt", "Per\nbyte", "Spread"],
    );
    let has_book = report.sweep.iter().any(|row| !row.published.is_empty());
    table.headings.extend(has_book.then(|| "Times as fast\nas the book".into()));
    for row in &rows {
        let at_length = report.sweep.iter().filter(|other| other.bytes == row.bytes);
        let book = at_length
            .flat_map(|other| &other.published)
            .find_map(|book| book.figures.get("cycles_per_byte"));
        let mut cells = sweep_cells(row);
        cells.push(percent(row.spread));
        cells.extend(has_book.then(|| {
            book.map(|book| format!("{:.1}", book / row.cycles_per_byte)).unwrap_or_default()
        }));
        table.rows.push(cells);
    }
    let same = |a: &SweepRow, b: &SweepRow| b.best && a.bytes == b.bytes;
    compare(
        &mut table,
        &rows,
        earlier.iter().map(|run| &run.sweep),
        same,
        ("per byte", |row| row.cycles_per_byte),
    );
    table.notes.push(winners(&rows));
    for (run, other) in (2..).zip(earlier).filter(|(_, other)| !other.sweep.is_empty()) {
        table.notes.push(format!("Run {run} measured {}.", suite(&other.sweep)));
    }
    table
}

pub fn every_method(sweep: &[SweepRow]) -> Vec<Table> {
    let for_lengths = |lengths: &[u64]| {
        let (first, last) = (format_size(lengths[0]), format_size(lengths[lengths.len() - 1]));
        let mut table = Table::new(
            format!("Cycles a byte with key setup, every method, {first} to {last}"),
            &["Method"],
        );
        table.headings.extend(lengths.iter().copied().map(format_size));
        for method in sweep.iter().map(|row| &row.method).unique() {
            let at =
                |&len: &u64| sweep.iter().find(|row| row.bytes == len && row.method == *method);
            let cells = lengths
                .iter()
                .map(|len| at(len).map(|row| number(row.cycles_per_byte)).unwrap_or_default());
            table.rows.push([method.clone()].into_iter().chain(cells).collect());
        }
        table
    };
    let lengths: Vec<_> = sweep.iter().map(|row| row.bytes).unique().collect();
    lengths.chunks(LENGTHS_PER_TABLE).map(for_lengths).collect()
}
