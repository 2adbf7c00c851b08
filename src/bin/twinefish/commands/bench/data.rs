//! A run as JSON and as CSV.

use std::io::Read;

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde_json::{Map, Value};

use super::published::{AS_PRINTED, mark_if_recomputed};
use super::records::BenchRun;
use crate::report::Failure;
use crate::report::ui::{escape, json_document};

// Limits on a saved run, each far above what any run writes.
const MAX_SAVED_LEN: usize = 16 << 20;
const MAX_ROWS: usize = 100_000;
const MAX_TEXT_LEN: usize = 400;
const MAX_PUBLISHED: usize = 16;

/// The order of the rows, and so of the columns, which scripts rely on. Add only at the end.
const CSV_TABLES: [&str; 7] = ["sweep", "keying", "twine", "stream", "kdf", "aes", "hash"];

/// A row's cells come in this many parts. Each part's columns follow those of the part before, from
/// all tables, so a column that is added to the last part moves no other.
const CSV_PARTS: usize = 3;

type Cells = Map<String, Value>;

pub fn to_json(report: &BenchRun, others: &[BenchRun]) -> Result<String> {
    let mut json = serde_json::to_value(report)?;
    if !others.is_empty() {
        json["compare"] = serde_json::to_value(others)?;
    }
    Ok(json_document(&json))
}

/// Also reads what PowerShell makes of a redirection: a byte order mark, and UTF-16.
pub fn from_json(input: impl Read) -> Result<BenchRun> {
    let mut bytes = Vec::new();
    input.take(MAX_SAVED_LEN as u64 + 1).read_to_end(&mut bytes)?;
    let parse = || {
        ensure!(bytes.len() <= MAX_SAVED_LEN, "it is over {} MiB", MAX_SAVED_LEN >> 20);
        let mut run: BenchRun = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)?;
        ensure!(run.has_rows(), "it has no table");
        check_limits(&serde_json::to_value(&run)?)?;
        // A saved run may lack these marks.
        for row in &mut run.sweep {
            row.inconsistent |= row.parts_disagree();
            row.published.iter_mut().for_each(|entry| mark_if_recomputed(row.bytes, entry));
        }
        Ok(run)
    };
    parse().map_err(|cause: anyhow::Error| {
        let failure = Failure::refusal(format_args!("not a saved run: {cause}"));
        failure.hint("save one with `twinefish bench --format json`").into()
    })
}

fn check_limits(json: &Value) -> Result<()> {
    let published = json["published"].as_array().map_or(0, Vec::len);
    ensure!(published <= MAX_PUBLISHED, "a row has over {MAX_PUBLISHED} published entries");
    match json {
        Value::String(text) => {
            ensure!(text.len() <= MAX_TEXT_LEN, "a name is over {MAX_TEXT_LEN} bytes")
        }
        Value::Array(items) => {
            ensure!(items.len() <= MAX_ROWS, "a table has over {MAX_ROWS} rows");
            items.iter().try_for_each(check_limits)?;
        }
        Value::Object(fields) => fields.values().try_for_each(check_limits)?,
        _ => {}
    }
    Ok(())
}

/// All rows of all runs under one heading. A row leaves the other tables' columns empty.
pub fn to_csv(report: &BenchRun, others: &[BenchRun]) -> Result<String> {
    let mut rows = Vec::new();
    for run in [report].into_iter().chain(others) {
        let mut json = serde_json::to_value(run)?;
        json["doubts"] = run.doubts().join("; ").into();
        for table in CSV_TABLES {
            let fields = json[table].as_array().into_iter().flatten().filter_map(Value::as_object);
            rows.extend(fields.map(|fields| csv_row(&json, table, fields.clone())));
        }
    }
    let names = |part: usize| rows.iter().flat_map(move |row| row[part].keys());
    let columns: Vec<_> = (0..CSV_PARTS).flat_map(names).unique().collect();
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(&columns)?;
    for row in &rows {
        let value = |name| row.iter().find_map(|part| part.get(name)).unwrap_or(&Value::Null);
        csv.write_record(columns.iter().map(|&name| csv_cell(value(name))))?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}

/// What was measured; then the run's name and the published figures; then the conditions.
fn csv_row(run: &Value, table: &str, mut fields: Cells) -> [Cells; CSV_PARTS] {
    let machine = &run["machine"];
    let mut last = Map::from_iter([
        ("kernel".into(), machine["kernel"].clone()),
        ("clock".into(), machine["clock"].clone()),
        ("doubts".into(), run["doubts"].clone()),
    ]);
    let conditions: &[&str] = match table {
        "stream" => &["bytes"],
        "kdf" | "aes" => &["spread", "max_threads"],
        _ => &[],
    };
    last.extend(conditions.iter().filter_map(|&name| fields.shift_remove_entry(name)));
    let mut later =
        Map::from_iter(["label", "date", "version"].map(|name| (name.into(), run[name].clone())));
    if table == "sweep" {
        later.insert(
            "inconsistent".into(),
            fields.shift_remove("inconsistent").unwrap_or(false.into()),
        );
    }
    let published = fields.shift_remove("published").unwrap_or_default();
    for (i, entry) in published.as_array().into_iter().flatten().enumerate() {
        let prefix = if i == 0 { "published".into() } else { format!("published{}", i + 1) };
        for name in ["source"].into_iter().chain(fields.keys().map(String::as_str)) {
            later.extend(entry.get(name).map(|value| (format!("{prefix}_{name}"), value.clone())));
        }
        last.extend(
            entry.get(AS_PRINTED).map(|value| (format!("{prefix}_{AS_PRINTED}"), value.clone())),
        );
    }
    let origin = [("table".into(), table.into()), ("cpu".into(), machine["cpu"].clone())];
    [origin.into_iter().chain(fields).collect(), later, last]
}

fn csv_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // A spreadsheet would run it as a formula.
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{}", escape(text))
        }
        Value::String(text) => escape(text),
        other => other.to_string(),
    }
}
