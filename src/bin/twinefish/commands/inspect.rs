//! `twinefish inspect`

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::{Value, json};
use twinefish::public_keys::{self, PublicKey};
use twinefish::{Encrypted, Header, Mode, Options, SlotKind, Source, Summary};

use super::json as line;
use crate::args::access::Inspect;
use crate::args::size::format_size;
use crate::files::input::listing::{Listing, Wanted};
use crate::files::input::{Input, Place};
use crate::files::output::{self, Overwrite, plan};
use crate::report::{Failure, Tally, ui};
use crate::secrets::public_keys::describe;
use crate::secrets::{Keyring, Unlocker};

pub fn run(args: &Inspect, tally: &Tally) -> Result<()> {
    let mut options = Options::default();
    options.kdf_limit = !args.secrets.no_kdf_limit;
    let (keyring, Listing { inputs, failures, .. }, _) =
        args.inputs.gather(Wanted::Encrypted, tally, |reader| {
            // It never prompts unasked, but a signer can be checked only with a secret.
            match args.secrets.trust.signer.is_empty() {
                true => Keyring::named_by(&args.secrets, &options, reader),
                false => Keyring::without_defaults(&args.secrets, &options, reader),
            }
        })?;
    plan::text_target(None, &inputs, Overwrite::Never)?;
    let unlocker = (!keyring.is_empty()).then(|| Unlocker::new(keyring, &options));
    let show = |input: &Input| {
        let place = &input.place;
        let found = examine(input, unlocker.as_ref(), &options);
        if args.json {
            let json = found.as_ref().map_or_else(
                |error| line::failure(place, &Failure::of(error)),
                |found| as_json(place, found),
            );
            output::print(ui::json_line(&json))?;
        }
        match found.with_context(|| place.name()) {
            Ok(found) if !args.json => output::print(as_text(place, &found))?,
            result => drop(tally.or_report(result)),
        }
        anyhow::Ok(())
    };
    // In the order of the arguments, with a line for what could not be listed too.
    let mut failures = failures.iter().filter(|_| args.json).peekable();
    for position in 0..=inputs.len() {
        for unlisted in failures.peeking_take_while(|unlisted| unlisted.position == position) {
            output::print(ui::json_line(&line::failure(&unlisted.place, &unlisted.failure)))?;
        }
        inputs.get(position).map_or(Ok(()), show)?;
    }
    Ok(())
}

struct Inspection {
    summary: Summary,
    header: Header,
    /// Only with a secret.
    access: Option<Authenticated>,
}

/// What an authentic header tells. The lists have an entry for each slot.
struct Authenticated {
    opens_with: Vec<Option<String>>,
    recipients: Vec<Option<PublicKey>>,
    signer: Option<String>,
}

fn examine(listed: &Input, unlocker: Option<&Unlocker>, options: &Options) -> Result<Inspection> {
    let (place, input) = (&listed.place, listed.open()?);
    let file = input.header(Encrypted::new)?;
    let header = file.header().clone();
    let access = unlocker.map(|unlocker| access(&header, place, unlocker, options)).transpose()?;
    Ok(Inspection { summary: file.summarize()?, header, access })
}

fn access(
    header: &Header,
    place: &Place,
    unlocker: &Unlocker,
    options: &Options,
) -> Result<Authenticated> {
    let alone = Encrypted::new(Source::stream(header.as_bytes()))?;
    let file = unlocker.open(alone, &place.name(), options)?;
    unlocker.ask_for_passphrase(header, &place.name())?;
    let keyring = unlocker.keyring();
    let openers =
        keyring.to_installed_secrets().openers(header, file.file_key(), options, |_| true)?;
    Ok(Authenticated {
        opens_with: openers.iter().map(|opener| Some(keyring.name_of((*opener)?).into())).collect(),
        recipients: file.recipients(),
        signer: file.signer().map(|signer| signer.fingerprint()),
    })
}

fn as_json(place: &Place, Inspection { summary, header, access }: &Inspection) -> Value {
    let slots = header.slots().iter().enumerate().map(|(index, slot)| {
        let mut json = match slot.kind() {
            SlotKind::Passphrase(cost) => json!({
                "kind": "passphrase",
                "memory_kib": cost.memory_kib(),
                "passes": cost.passes(),
                "lanes": cost.lanes(),
            }),
            SlotKind::Key => json!({ "kind": "key" }),
            SlotKind::Recipient => {
                json!({ "kind": "recipient", "type": public_keys::stanza_type(slot) })
            }
            SlotKind::Signature => json!({ "kind": "signature" }),
            _ => json!({ "kind": "unknown", "id": slot.id() }),
        };
        let Some(access) = access else { return json };
        if let Some(name) = &access.opens_with[index] {
            json["opens_with"] = json!(name);
        }
        if let Some(recipient) = &access.recipients[index] {
            json["recipient"] = json!(recipient.to_string());
        }
        if slot.kind() == SlotKind::Signature {
            json["signer"] = json!(access.signer);
        }
        json
    });
    let mut json = json!({
        "path": line::path(place),
        "version": summary.version,
        "cipher": summary.cipher.name(),
        "mode": summary.mode.name(),
        "armored": summary.armored,
        "slots": slots.collect::<Value>(),
        "header_bytes": summary.header_len,
        "chunks": summary.chunks,
        "plaintext_bytes": summary.plaintext_len,
        "plaintext_exact": summary.mode == Mode::Ctr,
    });
    if let Some(access) = access {
        json["authenticated"] = json!(true);
        if let Some(signer) = &access.signer {
            json["signer"] = json!(signer);
        }
    }
    json
}

fn as_text(place: &Place, Inspection { summary, header, access }: &Inspection) -> String {
    let Summary { version, cipher, mode, header_len, chunks, plaintext_len, .. } = summary;
    let form = if summary.armored { "armored" } else { "binary" };
    let bound = if *mode == Mode::Ctr { "" } else { "at most " };
    let state = match access {
        Some(_) => "header authenticated; `verify` checks the rest",
        None => "not authenticated; `verify` checks it",
    };
    let mut lines = vec![
        format!("{} ({state})", place.name()),
        format!("  format     version {version}, {form}, header of {header_len} bytes"),
        format!("  cipher     {cipher}, {mode}"),
    ];
    for (index, slot) in header.slots().iter().enumerate() {
        let recipient = access.as_ref().and_then(|access| access.recipients[index].as_ref());
        let signer = access.as_ref().and_then(|access| access.signer.as_ref());
        let what = match (slot.kind(), recipient, signer) {
            (SlotKind::Passphrase(cost), ..) => format!(
                "passphrase (Argon2id: memory {}, passes {}, lanes {})",
                format_size(cost.memory_len()),
                cost.passes(),
                cost.lanes()
            ),
            (SlotKind::Key, ..) => "key".into(),
            (SlotKind::Recipient, Some(recipient), _) => {
                format!("recipient {}", describe(recipient))
            }
            (SlotKind::Recipient, ..) => {
                let name = public_keys::stanza_type(slot).unwrap_or("unknown type".into());
                format!("recipient ({name:.40}{})", if access.is_some() { ", hidden" } else { "" })
            }
            (SlotKind::Signature, _, Some(signer)) => format!("signature by {signer}"),
            (SlotKind::Signature, ..) => "signature".into(),
            _ => format!("unknown kind {}", slot.id()),
        };
        lines.push(format!("  slot       {what}"));
        if let Some(name) = access.as_ref().and_then(|access| access.opens_with[index].as_ref()) {
            lines.push(format!("               opens with {}", ui::escape(name)));
        }
    }
    lines.push(format!("  chunks     {chunks}"));
    lines.push(format!("  plaintext  {bound}{plaintext_len} bytes\n"));
    lines.join("\n")
}
