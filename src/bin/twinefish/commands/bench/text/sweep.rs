//! The sweep's tables.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::notes::{figure, notes, sources};
use super::table::Table;
use super::wording::{Fastest, measured, number, percent, reservation};
use crate::args::size::format_size;
use crate::commands::bench::published::AS_PRINTED;
use crate::commands::bench::records::{CLASSIC, SweepRow};

/// As many lengths as fit a terminal beside the methods' names.
const LENGTHS_PER_TABLE: usize = 7;

pub fn tables(sweep: &[SweepRow]) -> Vec<Table> {
    let mut tables = vec![book(sweep), best(sweep)];
    for (mut table, rows) in by_length("Cycles a byte with key setup", sweep, per_byte) {
        table.finding = range_at_longest(&rows).unwrap_or_default();
        tables.push(table);
    }
    if let Some(last) = tables.last_mut() {
        last.notes.splice(..0, notes(sweep.iter().map(|row| &row.method), []));
    }
    tables
}

fn per_byte(row: &SweepRow) -> String {
    measured(row.cycles_per_byte, row.spread) + if row.inconsistent { "!" } else { "" }
}

fn fastest(rows: &[&SweepRow]) -> Option<Fastest> {
    Fastest::of(rows.iter().map(|row| (&row.method, row.cost())))
}

/// A sentence on the fastest and the slowest method at the last length of `rows`.
fn range_at_longest(rows: &[&SweepRow]) -> Option<String> {
    let rows = rows.chunk_by(|a, b| a.bytes == b.bytes).next_back()?;
    let slow = rows.iter().max_by(|a, b| a.cycles_per_byte.total_cmp(&b.cycles_per_byte))?;
    let (length, fast) = (format_size(slow.bytes), fastest(rows)?);
    let ratio = slow.cost().over(fast.cost);
    Some(if rows.len() == 1 {
        format!("At {length}, {} takes {} cycles a byte.", slow.method, per_byte(slow))
    } else {
        format!(
            "At {length}, {} is the fastest, and {} takes {} times as long{}.",
            fast.name,
            slow.method,
            number(ratio.value),
            reservation(ratio)
        )
    })
}

/// What the tables of winners have in common: `rows` are the best of `field`, at each length.
fn winners(rows: &[&SweepRow], field: &[&SweepRow], among: &str, method_heading: &str) -> Table {
    let at_length = field.iter().copied().into_group_map_by(|row| row.bytes);
    let fastest: HashMap<_, _> =
        at_length.iter().filter_map(|(&len, rows)| Some((len, fastest(rows)?))).collect();
    let suite = rows.first().map(|row| row.suite()).unwrap_or_default();
    let mut table = Table::new(format!("A new key and one message, {suite}: the best of {among}"));
    table.column("Length", rows, |row| format_size(row.bytes));
    table.column(method_heading, rows, |row| match fastest.get(&row.bytes) {
        Some(Fastest { is_tied: true, .. }) => format!("({})", row.method),
        _ => row.method.clone(),
    });
    table.explain('(', "A method in brackets is no clear winner: another is within the noise.");
    table.column("Cycles\nto key", rows, |row| number(row.key_cycles));
    table.column("To\nencrypt", rows, |row| number(row.encrypt_cycles));
    table.column("Per\nbyte", rows, |row| per_byte(row));
    let mut changes = (rows.iter())
        .filter_map(|row| Some((&fastest.get(&row.bytes)?.name, row.bytes)))
        .dedup_by(|a, b| a.0 == b.0)
        .map(|(name, len)| format!("{name} from {}", format_size(len)));
    let ends =
        [rows.first(), rows.last()].into_iter().flatten().dedup_by(|a, b| a.bytes == b.bytes);
    let costs =
        ends.map(|row| format!("{} at {}", per_byte(row), format_size(row.bytes))).join(" and ");
    table.finding = format!("Winner: {}. The cycles a byte come to {costs}.", changes.join(", "));
    table
}

fn method_count(rows: &[&SweepRow]) -> usize {
    rows.iter().map(|row| &row.method).unique().count()
}

/// The book's Table 5.3, measured.
fn book(sweep: &[SweepRow]) -> Table {
    let rows: Vec<_> = sweep.iter().filter(|row| row.best_classic).collect();
    let options: Vec<_> = sweep.iter().filter(|row| CLASSIC.contains(&&*row.method)).collect();
    let among = match method_count(&options) {
        count if count < CLASSIC.len() => {
            format!("{count} of the book's {} options", CLASSIC.len())
        }
        _ => "the book's options".into(),
    };
    let mut table = winners(&rows, &options, &among, "Keying");
    table.column("Book:\nkeying", &rows, |row| {
        row.published.first().and_then(|book| book.method.as_deref()).unwrap_or_default()
    });
    let published = |row: &SweepRow, field| figure(row.published.first(), field);
    table.column("To\nkey", &rows, |row| published(row, "key_cycles"));
    table.column("To\nencrypt", &rows, |row| {
        let is_recomputed = !published(row, AS_PRINTED).is_empty();
        published(row, "encrypt_cycles") + if is_recomputed { "*" } else { "" }
    });
    table.column("Per\nbyte", &rows, |row| published(row, "cycles_per_byte"));
    table.notes.extend(recomputed(&rows));
    let credits = rows.iter().flat_map(|row| sources(&row.published));
    table.notes.extend(notes(options.iter().map(|row| &row.method), credits));
    table
}

/// A note on the book's cells that we recomputed, if `rows` have any.
fn recomputed(rows: &[&SweepRow]) -> Option<String> {
    let misprint = |row: &&SweepRow| {
        let field = |name| row.published.first()?.figures.get(name).copied();
        let mut text = format!("{} at {}", field(AS_PRINTED)?, format_size(row.bytes));
        let total = (field("key_cycles")? + field("encrypt_cycles")?) / row.bytes as f64;
        if (total - field("cycles_per_byte")?).abs() > 0.1 {
            text += &format!(" (where the recomputed row adds up to {total:.2})");
        }
        Some(text)
    };
    let misprints = rows.iter().filter_map(misprint).join(", ");
    (!misprints.is_empty()).then(|| {
        format!(
            "A figure with * is recomputed from the book's cycles a block. What the book prints \
             disagrees with its last column: {misprints}."
        )
    })
}

fn best(sweep: &[SweepRow]) -> Table {
    let rows: Vec<_> = sweep.iter().filter(|row| row.best).collect();
    let book: HashMap<_, _> = sweep.iter().filter_map(SweepRow::book_point).collect();
    let mut table = winners(&rows, &sweep.iter().collect_vec(), "all methods measured", "Method");
    table.column("Spread", &rows, |row| percent(row.spread));
    table.column("Times as fast\nas the book", &rows, |row| {
        book.get(&row.bytes)
            .map(|book| measured(book / row.cycles_per_byte, row.spread))
            .unwrap_or_default()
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
