//! `twinefish verify`

use anyhow::{Context, Result, bail};
use twinefish::{Encrypted, Options};

use crate::args::Verify;
use crate::batch::{self, schedule};
use crate::failure::Failure;
use crate::input::walk::Wanted;
use crate::input::{Place, Reader};
use crate::secrets::{ChosenSecrets, Unlocker};
use crate::tally::Tally;

pub fn run(args: &Verify, tally: &Tally) -> Result<()> {
    let options = args.engine.options(args.secrets.no_kdf_limit)?;
    let (chosen, inputs, _) = args
        .inputs
        .gather(Wanted::Encrypted, tally, |reader| ChosenSecrets::read(&args.secrets, reader))?;
    if inputs.is_empty() && tally.exit_status() == 0 {
        bail!(Failure::refusal("found no .twf file to verify"));
    }
    let unlocker = Unlocker::new(chosen, &options);
    let _bar = batch::progress_over("verifying", inputs.iter());
    schedule::in_groups(&inputs, schedule::is_small, &options, |group, options| {
        for input in group {
            tally.or_report(
                verify(&input.place, &unlocker, options).with_context(|| input.place.name()),
            );
        }
    });
    Ok(())
}

fn verify(place: &Place, unlocker: &Unlocker, options: &Options) -> Result<()> {
    let input = Reader::open(place)?;
    let file = input.header(Encrypted::new)?;
    let file_key = unlocker.unlock(file.header(), || place.name())?;
    file.unlock_with_key(file_key, &input.tuned(options))?.verify()?;
    Ok(())
}
