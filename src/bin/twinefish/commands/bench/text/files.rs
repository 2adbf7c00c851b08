//! The tables on encrypting files: the pipeline, and Argon2id.

use itertools::Itertools;
use twinefish::Cost;

use super::table::Table;
use super::wording::{Fastest, measured, number, percent, reservation};
use crate::args::size::format_size;
use crate::commands::bench::noise::Figure;
use crate::commands::bench::records::{BenchRun, KdfRow, StreamRow};
use crate::commands::bench::view::{KDF, STREAM, threads};

pub fn stream(BenchRun { stream: rows, busy, .. }: &BenchRun) -> Table {
    let gigabytes = |row: &StreamRow, rate: f64| measured(rate / 1e9, row.spread);
    let len = rows.first().and_then(|row| row.bytes);
    let of_len = len.map(|len| format!(", on {}", format_size(len))).unwrap_or_default();
    let mut table = Table::new(format!("{}{of_len}", STREAM.title));
    table.column("Cipher", rows, |row| &row.cipher);
    table.column("Mode", rows, |row| &row.mode);
    table.column("Threads", rows, |row| row.threads);
    table.column("Encrypt,\nGB/s", rows, |row| gigabytes(row, row.encrypt_bytes_per_second));
    table.column("Decrypt,\nGB/s", rows, |row| gigabytes(row, row.decrypt_bytes_per_second));
    table.column("Spread", rows, |row| percent(row.spread));
    // Runs that do not have the length did not count their threads either.
    let note = "This run names the threads that were asked for. Fewer may have done the work.";
    table.notes.extend(len.is_none().then(|| note.into()));
    let note = "Other programs were using the cores, so these rates may be too low.";
    table.notes.extend(busy.then(|| note.into()));

    let cost = |row: &StreamRow| Figure::new(1.0 / row.encrypt_bytes_per_second, row.spread);
    let suite = |row: &StreamRow| format!("{} in {}", row.cipher, row.mode.to_uppercase());
    let best = rows.iter().min_by(|a, b| cost(a).value.total_cmp(&cost(b).value));
    let fastest = Fastest::of(rows.iter().map(|row| (suite(row), cost(row))));
    let Some((best, fastest)) = best.zip(fastest) else { return table };
    let alone = rows.iter().find(|row| row.threads == 1 && suite(row) == suite(best));
    let gain = alone.filter(|_| best.threads > 1).map(|alone| {
        let gain = cost(alone).over(cost(best));
        format!(", which is {} times as fast as on one{}", number(gain.value), reservation(gain))
    });
    table.finding = format!(
        "The fastest to encrypt is {}, at {} GB/s on {}{}.",
        fastest.name,
        gigabytes(best, best.encrypt_bytes_per_second),
        threads(best.threads),
        gain.unwrap_or_default()
    );
    table
}

pub fn kdf(BenchRun { kdf: rows, busy, .. }: &BenchRun) -> Table {
    let mut table = Table::new(KDF.title);
    table.column("Memory", rows, KdfRow::memory);
    table.column("Passes", rows, |row| row.passes);
    table.column("Lanes", rows, |row| row.lanes);
    table.column("Threads,\nat most", rows, |row| row.max_threads.iter().join(""));
    table.column("Seconds", rows, |row| measured(row.seconds, row.spread));
    table.column("Spread", rows, |row| percent(row.spread));
    table.notes.push("A sample here is one timing.".into());
    let note = "Other programs were using the cores, so these times may be too long, and a cost \
        chosen by them too weak.";
    table.notes.extend(busy.then(|| note.into()));

    // The suggested cost is the last.
    let Some(row @ KdfRow { passes, lanes, .. }) = rows.last() else { return table };
    let (memory, seconds) = (row.memory(), measured(row.seconds, row.spread));
    table.finding =
        format!("With {memory}, each guess at a passphrase takes {seconds} seconds here.");
    if row.suggested {
        let memory = memory.replace(' ', "");
        table.notes.push(
            "Nearest to the target, within what readers accept and this process may use:".into(),
        );
        table
            .notes
            .push(format!("--kdf-memory {memory} --kdf-passes {passes} --kdf-lanes {lanes}"));
        let default_kib = Cost::default().memory_kib();
        if row.memory_kib < default_kib {
            let default = format_size(u64::from(default_kib) * 1024);
            table.finding += &format!(" That is weaker than the default, which fills {default}.");
        }
    }
    table
}
