//! The sweep's tables.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::{Table, figure, notes, number, sources, spread};
use crate::args::size::format_size;
use crate::bench::records::{CLASSIC, SweepRow};

/// As many lengths as fit a terminal beside the methods' names.
const LENGTHS_PER_TABLE: usize = 7;

const FLAG_NOTE: &str =
    "A figure with ! is in doubt: it is not the sum of the cycles to key and to encrypt.";

pub fn tables(sweep: &[SweepRow]) -> Vec<Table> {
    let mut tables = vec![book(sweep), best(sweep)];
    for (mut table, rows) in by_length("Cycles a byte with key setup", sweep, per_byte) {
        table.notes.extend(rows.iter().any(|row| row.inconsistent).then(|| FLAG_NOTE.into()));
        let longest =
            rows.iter().filter(|row| Some(row.bytes) == rows.last().map(|last| last.bytes));
        if let Some((fast, slow)) = longest.minmax_by_key(|row| row.cycles_per_byte).into_option() {
            table.finding = format!("At {}, {} ", format_size(fast.bytes), fast.method);
            table.finding += &match number(slow.cycles_per_byte / fast.cycles_per_byte) {
                _ if slow.method == fast.method => {
                    format!("takes {} cycles a byte.", per_byte(fast))
                }
                ratio => {
                    format!("is the fastest, and {} takes {ratio} times as long.", slow.method)
                }
            };
        }
        tables.push(table);
    }
    if let Some(last) = tables.last_mut() {
        last.notes.splice(..0, notes(sweep.iter().map(|row| &row.method), []));
    }
    tables
}

fn per_byte(row: &SweepRow) -> String {
    number(row.cycles_per_byte) + if row.inconsistent { "!" } else { "" }
}

/// What the tables of winners have in common.
fn winners(rows: &[&SweepRow], among: &str, method_heading: &str) -> Table {
    let suite = rows.first().map(|row| row.suite()).unwrap_or_default();
    let mut table = Table::new(format!("A new key and one message, {suite}: the best of {among}"));
    table.column("Length", rows, |row| format_size(row.bytes));
    table.column(method_heading, rows, |row| &row.method);
    table.column("Cycles\nto key", rows, |row| number(row.key_cycles));
    table.column("To\nencrypt", rows, |row| number(row.encrypt_cycles));
    table.column("Per\nbyte", rows, |row| per_byte(row));
    table.notes.extend(rows.iter().any(|row| row.inconsistent).then(|| FLAG_NOTE.into()));
    let mut changes = rows
        .chunk_by(|a, b| a.method == b.method)
        .map(|run| format!("{} from {}", run[0].method, format_size(run[0].bytes)));
    let ends =
        [rows.first(), rows.last()].into_iter().flatten().dedup_by(|a, b| a.bytes == b.bytes);
    let costs =
        ends.map(|row| format!("{} at {}", per_byte(row), format_size(row.bytes))).join(" and ");
    table.finding = format!("Winner: {}. The cycles a byte come to {costs}.", changes.join(", "));
    table
}

/// The book's Table 5.3, measured.
fn book(sweep: &[SweepRow]) -> Table {
    let rows: Vec<_> = sweep.iter().filter(|row| row.best_classic).collect();
    let mut table = winners(&rows, "the book's options", "Keying");
    table.column("Book:\nkeying", &rows, |row| {
        row.published.first().and_then(|book| book.method.as_deref()).unwrap_or_default()
    });
    for (heading, field) in [
        ("To\nkey", "key_cycles"),
        ("To\nencrypt", "encrypt_cycles"),
        ("Per\nbyte", "cycles_per_byte"),
    ] {
        table.column(heading, &rows, |row| figure(row.published.first(), field));
    }
    let options =
        sweep.iter().map(|row| &row.method).filter(|name| CLASSIC.contains(&name.as_str()));
    table.notes.extend(notes(options, rows.iter().flat_map(|row| sources(&row.published))));
    table
}

fn best(sweep: &[SweepRow]) -> Table {
    let rows: Vec<_> = sweep.iter().filter(|row| row.best).collect();
    let book: HashMap<_, _> = sweep.iter().filter_map(SweepRow::book_point).collect();
    let mut table = winners(&rows, "all methods", "Method");
    table.column("Spread", &rows, |row| spread(row.spread));
    table.column("Times as fast\nas the book", &rows, |row| {
        book.get(&row.bytes).map(|book| number(book / row.cycles_per_byte)).unwrap_or_default()
    });
    let credits = sweep.iter().flat_map(|row| sources(&row.published));
    table.notes.extend(notes(rows.iter().map(|row| &row.method), credits));
    table
}

/// Tables of a `cell` for each method and length, each with the rows that it shows, shortest first.
pub fn by_length<'a>(
    title: &str,
    sweep: &'a [SweepRow],
    cell: impl Fn(&SweepRow) -> String,
) -> Vec<(Table, Vec<&'a SweepRow>)> {
    let at_length = BTreeMap::from_iter(sweep.iter().into_group_map_by(|row| row.bytes));
    let for_lengths = |lengths: &[&u64]| {
        let range = [lengths[0], lengths[lengths.len() - 1]].map(|&len| format_size(len));
        let mut table =
            Table::new(format!("{title}, every method, {}", range.iter().dedup().join(" to ")));
        let rows: Vec<_> = lengths.iter().flat_map(|len| &at_length[len]).copied().collect();
        let cells: HashMap<_, _> =
            rows.iter().map(|&row| ((&row.method, row.bytes), cell(row))).collect();
        let shown = rows.iter().filter(|row| !cells[&(&row.method, row.bytes)].is_empty());
        let methods: Vec<_> = shown.map(|row| &row.method).unique().collect();
        table.column("Method", &methods, |&method| method);
        for &&len in lengths {
            let cell = |&method| cells.get(&(method, len)).map_or("", String::as_str);
            table.column(&format_size(len), &methods, cell);
        }
        (table, rows)
    };
    at_length.keys().collect_vec().chunks(LENGTHS_PER_TABLE).map(for_lengths).collect()
}
