//! What each table of a run says.

use std::collections::BTreeSet;

use twinefish::bench::records::{
    KdfRow, KeyingRow, Published, Report, StreamRow, SweepRow, TwineRow,
};

use super::table::Table;
use crate::cli::args::size::format_size;

/// As many lengths as fit a terminal beside the methods' names.
const LENGTHS_PER_TABLE: usize = 7;

/// All of a run's tables, each laid out by `render`.
pub fn document(report: &Report, earlier: &[Report], render: fn(&Table) -> String) -> String {
    let mut tables = vec![machines(report, earlier), book(&report.sweep), best(report, earlier)];
    tables.extend(every_method(&report.sweep));
    tables.extend([keying(report, earlier), twine(report, earlier), twine_paper(&report.twine)]);
    tables.extend([stream(report, earlier), kdf(report, earlier)]);
    let has_content = |table: &&Table| !table.rows.is_empty() || table.headings.is_empty();
    tables.iter().filter(has_content).map(render).collect::<Vec<_>>().join("\n")
}

/// Three significant digits, or all those before the point.
fn number(value: f64) -> String {
    let decimals = if value < 9.995 { 2 } else { usize::from(value < 99.95) };
    format!("{value:.decimals$}")
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn figure(published: Option<&Published>, field: &str) -> String {
    published
        .and_then(|published| published.figures.get(field))
        .map(f64::to_string)
        .unwrap_or_default()
}

fn credits<'a>(published: impl Iterator<Item = &'a Published>) -> Vec<String> {
    let sources: BTreeSet<_> = published.map(|published| &published.source).collect();
    sources.into_iter().map(|source| format!("Published: {source}.")).collect()
}

/// Adds a column for each earlier run: `value` of its row that is the `same` as each of `rows`.
fn compare<'a, R: 'a>(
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

fn machines(report: &Report, earlier: &[Report]) -> Table {
    let describe = |run: &Report| {
        format!(
            "{} at {:.2} GHz, kernel {}",
            run.machine.cpu, run.machine.core_ghz, run.machine.kernel
        )
    };
    let mut table = Table::new(describe(report), &[]);
    table.notes.push(format!("Cycles: {}.", report.machine.clock));
    table
        .notes
        .push("Figures are medians of samples, each the fastest of three timings. Spread is their interquartile range over the median.".into());
    table.notes.extend(
        report
            .unavailable
            .iter()
            .map(|left| format!("Not measured: {}, as {}.", left.method, left.reason)),
    );
    table
        .notes
        .extend((2..).zip(earlier).map(|(run, other)| format!("Run {run}: {}.", describe(other))));
    table
}

fn suite(rows: &[SweepRow]) -> String {
    rows.first()
        .map(|row| format!("{} in {}", row.cipher, row.mode.to_uppercase()))
        .unwrap_or_default()
}

fn winners(rows: &[&SweepRow]) -> String {
    let changes = rows
        .chunk_by(|a, b| a.method == b.method)
        .map(|run| format!("{} from {}", run[0].method, format_size(run[0].bytes)));
    format!("Winner: {}.", changes.collect::<Vec<_>>().join(", "))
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
fn book(sweep: &[SweepRow]) -> Table {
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

fn best(report: &Report, earlier: &[Report]) -> Table {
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

/// The distinct values of `key`, in order of appearance.
pub fn distinct<'a, K: PartialEq>(rows: &'a [SweepRow], key: impl Fn(&'a SweepRow) -> K) -> Vec<K> {
    let mut keys = Vec::new();
    for key in rows.iter().map(key) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    keys
}

fn every_method(sweep: &[SweepRow]) -> Vec<Table> {
    let for_lengths = |lengths: &[u64]| {
        let (first, last) = (format_size(lengths[0]), format_size(lengths[lengths.len() - 1]));
        let mut table = Table::new(
            format!("Cycles a byte with key setup, every method, {first} to {last}"),
            &["Method"],
        );
        table.headings.extend(lengths.iter().copied().map(format_size));
        for method in distinct(sweep, |row| &row.method) {
            let at =
                |&len: &u64| sweep.iter().find(|row| row.bytes == len && row.method == *method);
            let cells = lengths
                .iter()
                .map(|len| at(len).map(|row| number(row.cycles_per_byte)).unwrap_or_default());
            table.rows.push([method.clone()].into_iter().chain(cells).collect());
        }
        table
    };
    distinct(sweep, |row| row.bytes).chunks(LENGTHS_PER_TABLE).map(for_lengths).collect()
}

fn keying(report: &Report, earlier: &[Report]) -> Table {
    let headings = [
        "Method",
        "Key\nbits",
        "Cycles\nto key",
        "Per\nblock",
        "State\nbytes",
        "Spread",
        "Published:\nkey / block",
        "In C:\nkey / block",
    ];
    let mut table = Table::new("Twofish: keying options and kernels", &headings);
    let pair = |published: Option<&Published>| {
        let figures = ["key_cycles", "block_cycles"].map(|field| figure(published, field));
        figures.join(" / ").trim_end_matches([' ', '/']).to_owned()
    };
    for row in &report.keying {
        table.rows.push(vec![
            row.method.clone(),
            row.key_bits.to_string(),
            format!("{:.0}", row.key_cycles),
            number(row.block_cycles),
            row.state_bytes.to_string(),
            percent(row.spread),
            pair(row.published.first()),
            pair(row.published.get(1)),
        ]);
    }
    let rows: Vec<_> = report.keying.iter().collect();
    let same = |a: &KeyingRow, b: &KeyingRow| (&a.method, a.key_bits) == (&b.method, b.key_bits);
    compare(
        &mut table,
        &rows,
        earlier.iter().map(|run| &run.keying),
        same,
        ("to key", |row| row.key_cycles),
    );
    compare(
        &mut table,
        &rows,
        earlier.iter().map(|run| &run.keying),
        same,
        ("block", |row| row.block_cycles),
    );
    table.notes = credits(rows.iter().flat_map(|row| &row.published));
    table
}

fn twine(report: &Report, earlier: &[Report]) -> Table {
    let headings = [
        "Method",
        "Key\nbits",
        "Cycles\nto key",
        "Encrypt,\nper byte",
        "Decrypt,\nper byte",
        "Spread",
    ];
    let mut table = Table::new("TWINE", &headings);
    for row in &report.twine {
        let speeds = [row.encrypt_cycles_per_byte, row.decrypt_cycles_per_byte].map(number);
        let key = [row.method.clone(), row.key_bits.to_string(), format!("{:.0}", row.key_cycles)];
        table.rows.push(key.into_iter().chain(speeds).chain([percent(row.spread)]).collect());
    }
    let rows: Vec<_> = report.twine.iter().collect();
    let same = |a: &TwineRow, b: &TwineRow| (&a.method, a.key_bits) == (&b.method, b.key_bits);
    compare(
        &mut table,
        &rows,
        earlier.iter().map(|run| &run.twine),
        same,
        ("encrypt", |row| row.encrypt_cycles_per_byte),
    );
    table
}

/// The paper's Table 14. Its sources read "paper: processor".
fn twine_paper(rows: &[TwineRow]) -> Table {
    let headings = [
        "Method",
        "Processor",
        "Encrypt,\nper byte",
        "Decrypt,\nper byte",
        "Cycles to key,\n80 / 128 bits",
    ];
    let mut table = Table::new("TWINE, as published", &headings);
    for row in rows.iter().filter(|row| row.key_bits == 80) {
        let longer = rows.iter().find(|other| other.method == row.method && other.key_bits == 128);
        for (i, published) in row.published.iter().enumerate() {
            let (paper, processor) =
                published.source.rsplit_once(": ").unwrap_or((&published.source, ""));
            let keys = [Some(published), longer.and_then(|row| row.published.get(i))]
                .map(|entry| figure(entry, "key_cycles"));
            let speeds = ["encrypt_cycles_per_byte", "decrypt_cycles_per_byte"]
                .map(|field| figure(Some(published), field));
            let keys = keys.join(" / ").trim_matches([' ', '/']).into();
            table.rows.push(
                [row.method.clone(), processor.into()]
                    .into_iter()
                    .chain(speeds)
                    .chain([keys])
                    .collect(),
            );
            table.notes = vec![format!("Published: {paper}.")];
        }
    }
    table
}

fn stream(report: &Report, earlier: &[Report]) -> Table {
    let headings = ["Cipher", "Mode", "Threads", "Encrypt,\nGB/s", "Decrypt,\nGB/s", "Spread"];
    let mut table = Table::new("The file pipeline in memory, tags included", &headings);
    for row in &report.stream {
        let rates = [row.encrypt_bytes_per_second, row.decrypt_bytes_per_second]
            .map(|rate| number(rate / 1e9));
        let case = [row.cipher.clone(), row.mode.clone(), row.threads.to_string()];
        table.rows.push(case.into_iter().chain(rates).chain([percent(row.spread)]).collect());
    }
    let rows: Vec<_> = report.stream.iter().collect();
    let same = |a: &StreamRow, b: &StreamRow| {
        (&a.cipher, &a.mode, a.threads) == (&b.cipher, &b.mode, b.threads)
    };
    compare(
        &mut table,
        &rows,
        earlier.iter().map(|run| &run.stream),
        same,
        ("encrypt", |row| row.encrypt_bytes_per_second / 1e9),
    );
    table
}

fn kdf(report: &Report, earlier: &[Report]) -> Table {
    let mut table = Table::new("Argon2id", &["Memory", "Passes", "Lanes", "Seconds"]);
    for KdfRow { memory_kib, passes, lanes, seconds, suggested } in &report.kdf {
        let memory = format_size(u64::from(*memory_kib) * 1024);
        if *suggested {
            let flags = format!(
                "--kdf-memory {} --kdf-passes {passes} --kdf-lanes {lanes}",
                memory.replace(' ', "")
            );
            table
                .notes
                .extend(["Nearest to the target, within what readers accept:".into(), flags]);
        }
        table.rows.push(vec![memory, passes.to_string(), lanes.to_string(), number(*seconds)]);
    }
    let rows: Vec<_> = report.kdf.iter().collect();
    let same = |a: &KdfRow, b: &KdfRow| {
        (a.memory_kib, a.passes, a.lanes) == (b.memory_kib, b.passes, b.lanes)
    };
    compare(
        &mut table,
        &rows,
        earlier.iter().map(|run| &run.kdf),
        same,
        ("seconds", |row| row.seconds),
    );
    table
}
