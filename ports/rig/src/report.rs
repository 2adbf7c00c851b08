//! Renders rows as JSON or as tables.

use comfy_table::{CellAlignment, Table, presets::ASCII_MARKDOWN};
use serde_json::{Value, json};

use crate::row::{Published, Row, Size, Target};

type Fields = serde_json::Map<String, Value>;

/// One array, with an object for each row.
pub fn json(rows: &[Row]) -> String {
    let objects = rows.iter().map(|row| {
        let published = row.published.iter().map(|published| {
            let mut fields = published_fields(published);
            fields.insert("source".into(), published.source.into());
            fields
        });
        let mut object = fields([("target", row.target.name().into())]);
        object.extend(measured_fields(row));
        object.insert("published".into(), published.collect());
        object
    });
    format!("{:#}", objects.collect::<Value>())
}

/// A Markdown table for each target, with the published figures under ours.
pub fn tables(rows: &[Row]) -> String {
    let targets = distinct(rows.iter().map(|row| row.target));
    let tables: Vec<_> = targets.into_iter().map(|target| table(target, rows)).collect();
    tables.join("\n\n")
}

fn table(target: Target, rows: &[Row]) -> String {
    let rows = || rows.iter().filter(|row| row.target == target);
    let sources = distinct(rows().flat_map(|row| &row.published).map(|theirs| theirs.source));

    let mut lines = Vec::new();
    for row in rows() {
        lines.push(measured_fields(row));
        for published in &row.published {
            let note = 1 + sources.iter().take_while(|&&source| source != published.source).count();
            let mut line = published_fields(published);
            line["variant"] = format!("published: {} [{note}]", published.variant).into();
            lines.push(line);
        }
    }

    let columns = distinct(lines.iter().flat_map(Fields::keys));
    let mut table = Table::new();
    table.load_preset(ASCII_MARKDOWN);
    table.set_header(columns.iter().map(|name| name.replace('_', " ")));
    for line in &lines {
        table.add_row(columns.iter().map(|&name| match line.get(name) {
            None => comfy_table::Cell::new(""),
            Some(Value::String(text)) => text.into(),
            Some(number) => comfy_table::Cell::new(number).set_alignment(CellAlignment::Right),
        }));
    }

    let notes = sources.iter().zip(1..).map(|(source, note)| format!("\n[{note}] {source}"));
    let text = format!("## {}\n\n{table}\n{}", target.name(), notes.collect::<String>());
    text.trim_end().into()
}

fn measured_fields(row: &Row) -> Fields {
    let mut all = fields([("cipher", row.cipher.name().into())]);
    all.extend(common_fields(&row.variant, row.cycles_per_block, row.size));
    all.extend(fields(row.extra.iter().cloned()));
    all
}

fn published_fields(published: &Published) -> Fields {
    common_fields(published.variant, published.cycles_per_block, published.size)
}

fn common_fields(variant: &str, cycles_per_block: u64, size: Size) -> Fields {
    let mut all =
        fields([("variant", json!(variant)), ("cycles_per_block", json!(cycles_per_block))]);
    all.extend(match size {
        Size::Memory { rom_bytes, ram_bytes } => {
            fields([("rom_bytes", json!(rom_bytes)), ("ram_bytes", json!(ram_bytes))])
        }
        Size::Gates { gate_equivalents } => fields([("gate_equivalents", json!(gate_equivalents))]),
    });
    all
}

fn fields(pairs: impl IntoIterator<Item = (&'static str, Value)>) -> Fields {
    pairs.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

/// Each item once, in the order of first appearance.
fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for item in items {
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vectors::Cipher;

    fn made_up() -> Row {
        Row {
            target: Target::Avr,
            cipher: Cipher::Twine80,
            variant: "ours".into(),
            cycles_per_block: 1,
            size: Size::Memory { rom_bytes: 2, ram_bytes: 3 },
            extra: vec![("stack", 4.into())],
            published: vec![Published {
                variant: "theirs",
                source: "A paper",
                cycles_per_block: 5,
                size: Size::Memory { rom_bytes: 6, ram_bytes: 7 },
            }],
        }
    }

    #[test]
    fn json_is_one_array_of_flat_rows() {
        let expected = json!([{
            "target": "avr", "cipher": "twine-80", "variant": "ours",
            "cycles_per_block": 1, "rom_bytes": 2, "ram_bytes": 3, "stack": 4,
            "published": [{
                "variant": "theirs", "source": "A paper",
                "cycles_per_block": 5, "rom_bytes": 6, "ram_bytes": 7,
            }],
        }]);
        assert_eq!(json(&[made_up()]).parse::<Value>().unwrap(), expected);
    }

    #[test]
    fn a_table_credits_the_published_figures() {
        let expected = "\
## avr

| cipher   | variant               | cycles per block | rom bytes | ram bytes | stack |
|----------|-----------------------|------------------|-----------|-----------|-------|
| twine-80 | ours                  |                1 |         2 |         3 |     4 |
|          | published: theirs [1] |                5 |         6 |         7 |       |

[1] A paper";
        assert_eq!(tables(&[made_up()]), expected);
    }
}
