//! `twinefish decrypt`

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Result, bail};
use twinefish::{Encrypted, Error, Losses, Offset, Options, Range, Sink};

use super::mirror::{self, Decrypting, Request};
use crate::args::Decrypt;
use crate::args::groups::Mirroring;
use crate::files::batch::{Job, Outcome, Work};
use crate::files::input::listing::Wanted;
use crate::files::input::{Reader, has_suffix};
use crate::files::output::mirror::{Records, Side};
use crate::files::output::plan::Naming;
use crate::files::output::{Content, ReadBack};
use crate::report::{Failure, Status, Tally, ui};
use crate::secrets::{Keyring, Unlocker};

/// More of a pipe's tail than this waits in a temporary file, still encrypted.
const MAX_TAIL_IN_MEMORY: usize = 4 << 20;

pub fn run(args: &Decrypt, tally: &Tally) -> Result<()> {
    let Decrypt { outputs, part, .. } = args;
    let range = (part.offset.is_some() || part.length.is_some())
        .then(|| Range { offset: part.offset.unwrap_or(Offset::FromStart(0)), len: part.length });
    let request = Request {
        inputs: &args.inputs,
        outputs,
        mirroring: &Mirroring::default(),
        side: Side::Encrypted,
        naming: if range.is_some() { Naming::Given(None) } else { Naming::Derived(without_suffix) },
        content: Content::Unknown,
    };
    request.check()?;
    let options = args.engine.options(args.secrets.no_kdf_limit)?;
    let (keyring, listing, in_use) = args.inputs.gather_outside(
        outputs.output_dir.as_deref(),
        Wanted::Encrypted,
        tally,
        |reader| Keyring::read(&args.secrets, &options, reader),
    )?;
    // Not a failure: the mirror of an empty folder has no file, nor has a folder that is done.
    if listing.is_empty() {
        ui::warn("found no .twf file to decrypt");
    }

    let unlocker = &Unlocker::new(keyring, &options);
    let records = Records::new(Side::Encrypted);
    let mut updater = Decrypting { records, updates: outputs.update, unlocker, options: &options };
    // What is salvaged must not pass for the whole.
    let is_recorded = request.is_recorded() && !part.salvage;
    let plan = request.plan(listing, &in_use, is_recorded.then_some(&mut updater), tally)?;
    plan.run(&Decryption { unlocker, range, salvage: part.salvage, tally }, &options, tally);
    mirror::save(updater.records);
    Ok(())
}

fn without_suffix(name: &OsStr) -> Result<OsString> {
    match Path::new(name).file_stem() {
        Some(stem) if has_suffix(name) => Ok(stem.into()),
        _ => bail!(
            Failure::usage(
                "cannot choose an output name, as the input's name does not end in .twf"
            )
            .hint("name the output with -o, or write to stdout with -c")
        ),
    }
}

struct Decryption<'a> {
    tally: &'a Tally,
    unlocker: &'a Unlocker,
    range: Option<Range>,
    salvage: bool,
}

impl Work for Decryption<'_> {
    const LABEL: &'static str = "decrypting";
    const MODE_MASK: u32 = 0o700;

    fn transform(
        &self,
        job: &Job,
        input: &Reader,
        output: Sink,
        options: &Options,
    ) -> Result<Outcome> {
        let name = || job.input.place.name();
        let file =
            input.header(if self.salvage { Encrypted::for_salvage } else { Encrypted::new })?;
        let (file_key, options) =
            (self.unlocker.unlock(file.header(), name)?, &input.adjusted(options));
        if self.salvage {
            report_losses(&file.salvage(file_key, options, output)?, &name(), self.tally);
            return Ok(Outcome::unchecked());
        }
        let file = file.unlock_with_key(file_key, options)?;
        let Some(range) = self.range else {
            let read_back = ReadBack::Decrypted(file.file_key().clone());
            return Ok(Outcome::checked(read_back, file.decrypt(output)?));
        };
        file.decrypt_range(range, tempfile::spooled_tempfile(MAX_TAIL_IN_MEMORY), output)
            .map_err(explain_spooling)?;
        Ok(Outcome::unchecked())
    }
}

/// For a range, `Error::System` can only come from the temporary file that holds a pipe's tail.
fn explain_spooling(error: Error) -> anyhow::Error {
    let Error::System(cause) = error else { return error.into() };
    let folder = ui::escape(std::env::temp_dir());
    Failure::refusal(format_args!(
        "cannot buffer the end of the input in a temporary file in {folder}: {cause}"
    ))
    .hint("set TMPDIR to another folder")
    .into()
}

/// Reports each loss as damage. The output is kept all the same.
fn report_losses(losses: &Losses, name: &str, tally: &Tally) {
    let report = |loss: String| {
        tally.report(&Failure::new(Status::Damaged, format_args!("{name}: {loss}")).into())
    };
    if losses.header_is_damaged {
        report("its header is damaged".into());
    }
    for range in &losses.zeroed {
        report(format!(
            "lost bytes {} to {}, which were written as zeros",
            range.start,
            range.end - 1
        ));
    }
    if let Some(offset) = losses.end_lost_from {
        report(format!("lost everything from byte {offset} to the end"));
    }
    describe_extra_data(losses).into_iter().for_each(report);
}

/// What to say if a salvaged file went on after its end.
pub fn describe_extra_data(losses: &Losses) -> Option<String> {
    losses.trailing.as_ref().map(|trailing| format!("{trailing}; the extra data was ignored"))
}
