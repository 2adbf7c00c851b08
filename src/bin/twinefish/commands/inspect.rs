//! `twinefish inspect`

use anyhow::{Context, Result};
use serde_json::{Value, json};
use twinefish::{Encrypted, Mode, SlotKind, Summary};

use crate::args::Inspect;
use crate::args::size::format_size;
use crate::failure::Failure;
use crate::input::{self, Input, Place, Reader};
use crate::output::{self, Overwrite, plan};
use crate::tally::Tally;

pub fn run(args: &Inspect, tally: &Tally) -> Result<()> {
    let places = input::places(&args.files)?;
    let inputs: Vec<_> = places.iter().filter_map(|place| Input::new(place.clone()).ok()).collect();
    plan::text_target(None, &inputs, Overwrite::Never)?;
    for place in places {
        let summary = summarize(&place);
        if args.json {
            output::print(format!("{}\n", as_json(&place, &summary)))?;
        }
        match summary.with_context(|| place.name()) {
            Ok(summary) if !args.json => output::print(as_text(&place, &summary))?,
            result => drop(tally.or_report(result)),
        }
    }
    Ok(())
}

fn summarize(place: &Place) -> Result<Summary> {
    Ok(Reader::open(place)?.header(Encrypted::new)?.summarize()?)
}

fn as_json(place: &Place, summary: &Result<Summary>) -> Value {
    let path = match place {
        Place::Stdin => "-".into(),
        Place::Path(path) => path.to_string_lossy(),
    };
    let summary = match summary.as_ref().map_err(Failure::of) {
        Ok(summary) => summary,
        Err(failure) => {
            let status = failure.status().code();
            return json!({ "path": path, "error": failure.to_string(), "status": status });
        }
    };
    let slot = |slot: &SlotKind| match slot {
        SlotKind::Passphrase(cost) => json!({
            "kind": "passphrase",
            "memory_kib": cost.memory_kib(),
            "passes": cost.passes(),
            "lanes": cost.lanes(),
        }),
        SlotKind::Key => json!({ "kind": "key" }),
        SlotKind::Unknown(id) => json!({ "kind": "unknown", "id": id }),
        _ => json!({ "kind": "unknown" }),
    };
    json!({
        "path": path,
        "version": summary.version,
        "cipher": summary.cipher.name(),
        "mode": summary.mode.name(),
        "armored": summary.armored,
        "slots": summary.slots.iter().map(slot).collect::<Value>(),
        "header_bytes": summary.header_len,
        "chunks": summary.chunks,
        "plaintext_bytes": summary.plaintext_len,
        "plaintext_exact": summary.mode == Mode::Ctr,
    })
}

fn as_text(place: &Place, summary: &Summary) -> String {
    let Summary { version, cipher, mode, header_len, chunks, plaintext_len, .. } = summary;
    let form = if summary.armored { "armored" } else { "binary" };
    let bound = if *mode == Mode::Ctr { "" } else { "at most " };
    let slot = |slot: &SlotKind| match slot {
        SlotKind::Passphrase(cost) => {
            let memory = format_size(cost.memory_len());
            format!(
                "passphrase (Argon2id: memory {memory}, passes {}, lanes {})",
                cost.passes(),
                cost.lanes()
            )
        }
        SlotKind::Key => "key".into(),
        SlotKind::Unknown(id) => format!("unknown kind {id}"),
        _ => "unknown".into(),
    };
    let mut lines = vec![
        format!("{} (not authenticated; `verify` checks it)", place.name()),
        format!("  format     version {version}, {form}, header of {header_len} bytes"),
        format!("  cipher     {cipher}, {mode}"),
    ];
    lines.extend(summary.slots.iter().map(|kind| format!("  slot       {}", slot(kind))));
    lines.push(format!("  chunks     {chunks}"));
    lines.push(format!("  plaintext  {bound}{plaintext_len} bytes\n"));
    lines.join("\n")
}
