//! The tables on encrypting files: the pipeline, and Argon2id.

use super::{Table, least, number, spread};
use crate::bench::records::{KdfRow, StreamRow};
use crate::bench::view::{KDF, STREAM};

pub fn stream(rows: &[StreamRow]) -> Table {
    let gigabytes = |rate: f64| number(rate / 1e9);
    let mut table = Table::new(STREAM.title);
    table.column("Cipher", rows, |row| &row.cipher);
    table.column("Mode", rows, |row| &row.mode);
    table.column("Threads", rows, |row| row.threads);
    table.column("Encrypt,\nGB/s", rows, |row| gigabytes(row.encrypt_bytes_per_second));
    table.column("Decrypt,\nGB/s", rows, |row| gigabytes(row.decrypt_bytes_per_second));
    table.column("Spread", rows, |row| spread(row.spread));
    if let Some(best) = least(rows, |row| -row.encrypt_bytes_per_second) {
        let StreamRow { cipher, mode, threads, encrypt_bytes_per_second: rate, .. } = best;
        let alone =
            rows.iter().find(|row| (&row.cipher, &row.mode, row.threads) == (cipher, mode, 1));
        let how = match alone.map(|alone| number(rate / alone.encrypt_bytes_per_second)) {
            _ if *threads == 1 => "one thread".into(),
            Some(gain) => format!("{threads} threads, which is {gain} times as fast as on one"),
            None => format!("{threads} threads"),
        };
        let mode = mode.to_uppercase();
        table.finding =
            format!("{cipher} in {mode} encrypts fastest, at {} GB/s on {how}.", gigabytes(*rate));
    }
    table
}

pub fn kdf(rows: &[KdfRow]) -> Table {
    let mut table = Table::new(KDF.title);
    table.column("Memory", rows, KdfRow::memory);
    table.column("Passes", rows, |row| row.passes);
    table.column("Lanes", rows, |row| row.lanes);
    table.column("Seconds", rows, |row| number(row.seconds));
    // The suggested cost is the last.
    let Some(row @ KdfRow { passes, lanes, .. }) = rows.last() else { return table };
    let (memory, seconds) = (row.memory(), number(row.seconds));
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
    }
    table
}
