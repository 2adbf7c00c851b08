//! The tables with a row for each method: Twofish's keying, TWINE, and Twofish as a hash.

use itertools::Itertools;

use super::notes::{figure, notes, slashed, sources};
use super::table::Table;
use super::wording::{Fastest, measured, number, percent, reservation};
use crate::commands::bench::noise::Figure;
use crate::commands::bench::published::{HUGE_TABLE_SAVING, smart_card_note};
use crate::commands::bench::records::{BenchRun, HashRow, KeyingRow, Published};
use crate::commands::bench::view::{HASH, KEYING, TWINE};

pub fn keying(rows: &[KeyingRow]) -> Table {
    let mut table = Table::new(KEYING.title);
    table.column("Method", rows, |row| &row.method);
    table.column("Key\nbits", rows, |row| row.key_bits);
    table.column("Cycles\nto key", rows, |row| measured(row.key_cycles, row.spread));
    table.column("Per\nblock", rows, |row| measured(row.block_cycles, row.spread));
    table.column("State\nbytes", rows, |row| row.state_bytes);
    table.column("Spread", rows, |row| percent(row.spread));
    for (i, heading) in ["Published:\nkey / block", "In C:\nkey / block"].into_iter().enumerate() {
        table.column(heading, rows, |row| {
            let cycles = |field| figure(row.published.get(i), field);
            match ["key_cycles", "block_cycles"].map(cycles) {
                // Alone, it would stand where the others have their block.
                [key, block] if block.is_empty() && !key.is_empty() => format!("{key} / -"),
                both => slashed(both),
            }
        });
    }
    let credits = rows.iter().flat_map(|row| sources(&row.published));
    table.notes = notes(rows.iter().map(|row| &row.method), credits);
    table.notes.extend(smart_card_note(rows.iter().flat_map(|row| &row.published)));
    table.finding = [extremes(rows), huge_table(rows)].into_iter().flatten().join(" ");
    table
}

fn extremes(rows: &[KeyingRow]) -> Option<String> {
    let bits = rows.first()?.key_bits;
    let fastest = |cycles: fn(&KeyingRow) -> f64| {
        let rows = rows.iter().filter(|row| row.key_bits == bits);
        Fastest::of(rows.map(|row| (&row.method, Figure::new(cycles(row), row.spread))))
    };
    let (key, block) = (fastest(|row| row.key_cycles)?, fastest(|row| row.block_cycles)?);
    Some(format!(
        "With a {bits}-bit key, {} is the quickest to key, at {} cycles, and {} has the cheapest \
         block, at {}.",
        key.name,
        key.cost(),
        block.name,
        block.cost()
    ))
}

/// Whether the 256 MiB table does what its designers hoped.
fn huge_table(rows: &[KeyingRow]) -> Option<String> {
    let cycles = |name| {
        let row = rows.iter().find(|row| row.method == name && row.key_bits == 128)?;
        Some(Figure::new(row.key_cycles, row.spread))
    };
    let (large, huge) = (cycles("full-large")?, cycles("full-huge")?);
    let saving = large.value - huge.value;
    Some(format!(
        "full-huge keys in {} cycles {} than full-large{}, where its designers expected about \
         {HUGE_TABLE_SAVING} fewer.",
        number(saving.abs()),
        if saving < 0.0 { "more" } else { "fewer" },
        reservation(large.over(huge))
    ))
}

pub fn twine(BenchRun { twine, aes, .. }: &BenchRun) -> Table {
    let ours = twine.iter().map(|row| {
        let speeds = [row.encrypt_cycles_per_byte, row.decrypt_cycles_per_byte];
        (&row.method, row.key_bits, Some(row.key_cycles), speeds, row.spread)
    });
    let theirs = aes.iter().map(|row| {
        let speeds = [row.encrypt_cycles_per_byte, row.decrypt_cycles_per_byte];
        (&row.method, 128, None, speeds, row.spread)
    });
    let rows = &ours.chain(theirs).collect_vec();
    let mut table = Table::new(TWINE.title);
    table.column("Method", rows, |(method, ..)| method);
    table.column("Key\nbits", rows, |(_, bits, ..)| bits);
    table.column("Cycles\nto key", rows, |&(_, _, key, _, spread)| {
        key.map(|key| measured(key, spread)).unwrap_or_default()
    });
    for (i, heading) in ["Encrypt,\nper byte", "Decrypt,\nper byte"].into_iter().enumerate() {
        table.column(heading, rows, |&(.., speeds, spread)| measured(speeds[i], spread));
    }
    table.column("Spread", rows, |&(.., spread)| percent(spread));
    table.notes = notes(rows.iter().map(|&(method, ..)| method), []);
    let note = "A sample of AES is one second of openssl speed, and its cycles are that time at \
        the core's rate.";
    table.notes.extend((!aes.is_empty()).then(|| note.into()));

    let (ours, theirs) = rows.split_at(twine.len());
    let [ours, theirs] = [ours, theirs].map(|rows| {
        let costs = rows
            .iter()
            .map(|&(method, .., [encrypt, _], spread)| (method, Figure::new(encrypt, spread)));
        Fastest::of(costs)
    });
    table.finding = fastest_and_yardstick("TWINE encrypts", ours, theirs);
    table
}

/// A sentence on our fastest method and the other algorithm's, in cycles a byte.
fn fastest_and_yardstick(what: &str, ours: Option<Fastest>, theirs: Option<Fastest>) -> String {
    let fastest = |ours: &Fastest| {
        format!("{what} fastest with {}, at {} cycles a byte", ours.name, ours.cost())
    };
    match (ours, theirs) {
        (Some(ours), Some(Fastest { name, cost, .. })) => {
            let ratio = ours.cost.over(cost);
            let times = number(ratio.value.max(1.0 / ratio.value));
            let comparison = match ratio.value > 1.0 {
                true => format!(", and {name} is {times} times as fast"),
                false => format!(": {times} times as fast as {name}"),
            };
            let reservation = Some(reservation(ratio)).filter(|text| !comparison.ends_with(text));
            format!("{}{comparison}{}.", fastest(&ours), reservation.unwrap_or_default())
        }
        (Some(ours), None) => format!("{}.", fastest(&ours)),
        (None, Some(theirs)) => format!("{} takes {} cycles a byte.", theirs.name, theirs.cost()),
        (None, None) => String::new(),
    }
}

/// The paper's Table 14, for the methods that were measured.
pub fn twine_paper(report: &BenchRun) -> Table {
    let cases = (TWINE.cases)(report);
    let entries =
        || cases.iter().flat_map(|case| case.published.iter().map(move |entry| (case, entry)));
    let keys = entries().into_group_map_by(|(case, entry)| (&case.name, &entry.source));
    let rows = &entries().unique_by(|(case, entry)| (&case.name, &entry.source)).collect_vec();
    let as_printed = |entry: &Published, field| {
        entry.figures.get(field).map(|cycles| format!("{cycles:.2}")).unwrap_or_default()
    };
    let mut table = Table::new("TWINE, as published");
    table.column("Method", rows, |(case, _)| &case.name);
    table.column("Processor", rows, |(_, entry)| entry.source_parts().1);
    table.column("Encrypt,\nper byte", rows, |(_, entry)| {
        as_printed(entry, "encrypt_cycles_per_byte")
    });
    table.column("Decrypt,\nper byte", rows, |(_, entry)| {
        as_printed(entry, "decrypt_cycles_per_byte")
    });
    table.column("Rough cycles to key,\n80 / 128 bits", rows, |(case, entry)| {
        let by_key_size = keys[&(&case.name, &entry.source)].iter().take(2);
        slashed(by_key_size.map(|(_, entry)| figure(Some(entry), "key_cycles")))
    });
    table.notes = notes([], rows.iter().map(|(_, entry)| entry.source_parts().0));

    let speed = |entry: &Published| {
        entry.figures.get("encrypt_cycles_per_byte").copied().unwrap_or(f64::MAX)
    };
    if let Some((case, entry)) = rows.iter().min_by(|a, b| speed(a.1).total_cmp(&speed(b.1))) {
        table.finding = format!(
            "Of these, the paper's best is {} on the {}, at {} cycles a byte. Here that method takes {}.",
            case.name,
            entry.source_parts().1,
            number(speed(entry)),
            measured(case.figures[1], case.spread)
        );
    }
    table
}

pub fn hash(rows: &[HashRow]) -> Table {
    let mut table = Table::new(format!("{}: each 16 bytes of text are a new key", HASH.title));
    table.column("Method", rows, |row| &row.method);
    table.column("Cycles\na byte", rows, |row| measured(row.cycles_per_byte, row.spread));
    table.column("Spread", rows, |row| percent(row.spread));
    table.column("Published", rows, |row| {
        let on_cpu = |entry| {
            format!("{} on a {}", figure(Some(entry), "cycles_per_byte"), entry.source_parts().1)
        };
        row.published.iter().map(on_cpu).join(", ")
    });
    let credits = rows.iter().flat_map(|row| &row.published).map(|entry| entry.source_parts().0);
    table.notes = notes(rows.iter().map(|row| &row.method), credits);
    let [ours, theirs] = [false, true].map(|is_blake3| {
        let rows = rows.iter().filter(|row| (row.method == "blake3") == is_blake3);
        Fastest::of(rows.map(|row| (&row.method, Figure::new(row.cycles_per_byte, row.spread))))
    });
    table.finding = fastest_and_yardstick("Twofish hashes", ours, theirs);
    table
}
