//! A run as JSON and as CSV.

use super::records::Report;
use anyhow::Result;
use itertools::Itertools;
use serde_json::{Map, Value};

const TABLES: [&str; 5] = ["sweep", "keying", "twine", "stream", "kdf"];

pub fn to_json(report: &Report, earlier: &[Report]) -> Result<String> {
    let mut json = serde_json::to_value(report)?;
    if !earlier.is_empty() {
        json["compare"] = serde_json::to_value(earlier)?;
    }
    Ok(format!("{json:#}\n"))
}

/// Also reads what PowerShell makes of a redirection: a byte order mark, and UTF-16.
pub fn from_json(bytes: &[u8]) -> Result<Report> {
    Ok(serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0)?)
}

/// All rows of all runs under one heading. A row leaves the other tables' columns empty.
pub fn to_csv(report: &Report, earlier: &[Report]) -> Result<String> {
    let mut rows = Vec::new();
    for run in [report].into_iter().chain(earlier) {
        let json = serde_json::to_value(run)?;
        for table in TABLES {
            for fields in json[table].as_array().into_iter().flatten().filter_map(Value::as_object)
            {
                let mut row = Map::from_iter([
                    ("table".into(), table.into()),
                    ("cpu".into(), run.machine.cpu.clone().into()),
                ]);
                row.extend(fields.clone().into_iter().filter(|(name, _)| name != "published"));
                rows.push(row);
            }
        }
    }
    let columns: Vec<_> = rows.iter().flat_map(Map::keys).unique().collect();
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(&columns)?;
    for row in &rows {
        csv.write_record(columns.iter().map(|&name| match row.get(name) {
            Some(Value::String(text)) => text.clone(),
            other => other.map(Value::to_string).unwrap_or_default(),
        }))?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}
