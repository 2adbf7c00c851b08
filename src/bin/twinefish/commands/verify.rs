//! `twinefish verify`

use anyhow::{Context, Result, bail};
use serde_json::json;
use twinefish::{Encrypted, Options};

use super::json as line;
use crate::args::Verify;
use crate::files::batch::{self, schedule};
use crate::files::input::Input;
use crate::files::input::listing::{Listing, Wanted};
use crate::files::output;
use crate::report::{Failure, Tally, ui};
use crate::secrets::{Keyring, Unlocker};

pub fn run(args: &Verify, tally: &Tally) -> Result<()> {
    let options = args.engine.options(args.secrets.no_kdf_limit)?;
    let (keyring, listing, _) = args.inputs.gather(Wanted::Encrypted, tally, |reader| {
        Keyring::read(&args.secrets, &options, reader)
    })?;
    if listing.is_empty() {
        bail!(Failure::refusal("found no .twf file to verify"));
    }
    let Listing { inputs, failures, .. } = listing;
    let print = |json| if args.json { output::print(ui::json_line(&json)) } else { Ok(()) };
    if args.json {
        output::plan::text_target(None, &inputs, output::Overwrite::Never)?;
        failures.iter().map(|it| line::failure(&it.place, &it.failure)).try_for_each(print)?;
    }
    let unlocker = Unlocker::new(keyring, &options);
    let _bar = batch::progress_over("verifying", inputs.iter());
    schedule::in_groups(&inputs, schedule::is_small, &options, |group, options| {
        for input in group {
            let place = &input.place;
            let result = verify(input, &unlocker, options, tally);
            tally.or_report(print(match &result {
                Ok(Some(signer)) => {
                    json!({ "path": line::path(place), "status": 0, "signer": signer })
                }
                Ok(None) => json!({ "path": line::path(place), "status": 0 }),
                Err(error) => line::failure(place, &Failure::of(error)),
            }));
            tally.or_report(result.with_context(|| place.name()));
        }
    });
    Ok(())
}

/// Returns the fingerprint of its signer, if it is signed.
fn verify(
    listed: &Input,
    unlocker: &Unlocker,
    options: &Options,
    tally: &Tally,
) -> Result<Option<String>> {
    let (place, input) = (&listed.place, listed.open()?);
    let file = input.header(Encrypted::new)?;
    let file = unlocker.open(file, &place.name(), &input.adjusted(options))?;
    let signer = file.signer().map(|signer| signer.fingerprint());
    file.verify()?;
    tally.count_done(format_args!("{}: intact", place.name()), input.known_len());
    Ok(signer)
}
