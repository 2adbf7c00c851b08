//! What each table of a run says.

use super::records::{KdfRow, KeyingRow, Published, Report, StreamRow, TwineRow};
use itertools::Itertools;

use super::cells::{compare, credits, figure, number, percent};
use super::sweep_tables::{best, book, every_method};
use super::table::Table;
use crate::args::size::format_size;

const METHOD: &str = "Figures are medians of samples, each the fastest of three timings. Spread is \
    their interquartile range over the median.";

/// All of a run's tables, each laid out by `render`.
pub fn document(report: &Report, earlier: &[Report], render: fn(&Table) -> String) -> String {
    let mut tables = vec![machines(report, earlier), book(&report.sweep), best(report, earlier)];
    tables.extend(every_method(&report.sweep));
    tables.extend([keying(report, earlier), twine(report, earlier), twine_paper(&report.twine)]);
    tables.extend([stream(report, earlier), kdf(report, earlier)]);
    let has_content = |table: &&Table| !table.rows.is_empty() || table.headings.is_empty();
    tables.iter().filter(has_content).map(render).join("\n")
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
    table.notes.push(METHOD.into());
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
