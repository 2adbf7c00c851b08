//! The tables with a row for each method: Twofish's keying, TWINE, and Twofish as a hash.

use itertools::Itertools;

use super::{Table, figure, least, notes, number, slashed, sources, spread};
use crate::bench::published::HUGE_TABLE_SAVING;
use crate::bench::records::{HashRow, KeyingRow, Published, Report};
use crate::bench::view::{HASH, KEYING, TWINE};

pub fn keying(rows: &[KeyingRow]) -> Table {
    let mut table = Table::new(KEYING.title);
    table.column("Method", rows, |row| &row.method);
    table.column("Key\nbits", rows, |row| row.key_bits);
    table.column("Cycles\nto key", rows, |row| number(row.key_cycles));
    table.column("Per\nblock", rows, |row| number(row.block_cycles));
    table.column("State\nbytes", rows, |row| row.state_bytes);
    table.column("Spread", rows, |row| spread(row.spread));
    for (i, heading) in ["Published:\nkey / block", "In C:\nkey / block"].into_iter().enumerate() {
        table.column(heading, rows, |row| {
            slashed(["key_cycles", "block_cycles"].map(|field| figure(row.published.get(i), field)))
        });
    }
    let credits = rows.iter().flat_map(|row| sources(&row.published));
    table.notes = notes(rows.iter().map(|row| &row.method), credits);
    table.finding = [extremes(rows), huge_table(rows)].into_iter().flatten().join(" ");
    table
}

fn extremes(rows: &[KeyingRow]) -> Option<String> {
    let bits = rows.first()?.key_bits;
    let rows = || rows.iter().filter(|row| row.key_bits == bits);
    let (key, block) =
        (least(rows(), |row| row.key_cycles)?, least(rows(), |row| row.block_cycles)?);
    Some(format!(
        "With a {bits}-bit key, {} is the quickest to key, at {} cycles, and {} has the cheapest \
         block, at {}.",
        key.method,
        number(key.key_cycles),
        block.method,
        number(block.block_cycles)
    ))
}

/// Whether the 256 MiB table does what its designers hoped.
fn huge_table(rows: &[KeyingRow]) -> Option<String> {
    let cycles =
        |name| Some(rows.iter().find(|row| row.method == name && row.key_bits == 128)?.key_cycles);
    let saving = cycles("full-large")? - cycles("full-huge")?;
    Some(format!(
        "full-huge keys in {} cycles {} than full-large, where its designers expected about \
         {HUGE_TABLE_SAVING} fewer.",
        number(saving.abs()),
        if saving < 0.0 { "more" } else { "fewer" }
    ))
}

pub fn twine(Report { twine, aes, .. }: &Report) -> Table {
    let ours = twine.iter().map(|row| {
        let speeds = [row.encrypt_cycles_per_byte, row.decrypt_cycles_per_byte];
        (&row.method, row.key_bits, Some(row.key_cycles), speeds, row.spread)
    });
    let theirs = aes.iter().map(|row| {
        (&row.method, 128, None, [row.encrypt_cycles_per_byte, row.decrypt_cycles_per_byte], None)
    });
    let rows = &ours.chain(theirs).collect_vec();
    let mut table = Table::new(TWINE.title);
    table.column("Method", rows, |(method, ..)| method);
    table.column("Key\nbits", rows, |(_, bits, ..)| bits);
    table.column("Cycles\nto key", rows, |(_, _, key, ..)| key.map(number).unwrap_or_default());
    table.column("Encrypt,\nper byte", rows, |(.., [encrypt, _], _)| number(*encrypt));
    table.column("Decrypt,\nper byte", rows, |(.., [_, decrypt], _)| number(*decrypt));
    table.column("Spread", rows, |&(.., share)| spread(share));
    table.notes = notes(rows.iter().map(|&(method, ..)| method), []);

    let ours = least(twine, |row| row.encrypt_cycles_per_byte)
        .map(|row| (&row.method, row.encrypt_cycles_per_byte));
    let theirs = least(aes, |row| row.encrypt_cycles_per_byte)
        .map(|row| (&row.method, row.encrypt_cycles_per_byte));
    table.finding = fastest_and_yardstick("TWINE encrypts", ours, theirs);
    table
}

/// A sentence on our fastest method and the other algorithm's, each with its cycles a byte.
fn fastest_and_yardstick(
    what: &str,
    ours: Option<(&String, f64)>,
    theirs: Option<(&String, f64)>,
) -> String {
    let fastest =
        |(name, cycles)| format!("{what} fastest with {name}, at {} cycles a byte", number(cycles));
    match (ours, theirs) {
        (Some(ours), Some((name, cycles))) if cycles < ours.1 => {
            format!("{}, and {name} is {} times as fast.", fastest(ours), number(ours.1 / cycles))
        }
        (Some(ours), Some((name, cycles))) => {
            format!("{}: {} times as fast as {name}.", fastest(ours), number(cycles / ours.1))
        }
        (Some(ours), None) => format!("{}.", fastest(ours)),
        (None, Some((name, cycles))) => format!("{name} takes {} cycles a byte.", number(cycles)),
        (None, None) => String::new(),
    }
}

/// The paper's Table 14, for the methods that were measured.
pub fn twine_paper(report: &Report) -> Table {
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
    table.column("Cycles to key,\n80 / 128 bits", rows, |(case, entry)| {
        let by_key_size = keys[&(&case.name, &entry.source)].iter().take(2);
        slashed(by_key_size.map(|(_, entry)| figure(Some(entry), "key_cycles")))
    });
    table.notes = notes([], rows.iter().map(|(_, entry)| entry.source_parts().0));

    let speed = |entry: &Published| {
        entry.figures.get("encrypt_cycles_per_byte").copied().unwrap_or(f64::MAX)
    };
    if let Some((case, entry)) = least(rows, |(_, entry)| speed(entry)) {
        table.finding = format!(
            "The paper's best is {} on the {}, at {} cycles a byte. Here that method takes {}.",
            case.name,
            entry.source_parts().1,
            number(speed(entry)),
            number(case.figures[1])
        );
    }
    table
}

pub fn hash(rows: &[HashRow]) -> Table {
    let mut table = Table::new(format!("{}: each 16 bytes of text are a new key", HASH.title));
    table.column("Method", rows, |row| &row.method);
    table.column("Cycles\na byte", rows, |row| number(row.cycles_per_byte));
    table.column("Spread", rows, |row| spread(row.spread));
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
        least(rows, |row| row.cycles_per_byte).map(|row| (&row.method, row.cycles_per_byte))
    });
    table.finding = fastest_and_yardstick("Twofish hashes", ours, theirs);
    table
}
