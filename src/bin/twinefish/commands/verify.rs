//! `twinefish verify`

use anyhow::{Context, Result, bail};
use twinefish::{Encrypted, Options};

use crate::args::Verify;
use crate::failure::Failure;
use crate::files::inputs::Wanted;
use crate::files::reader::Reader;
use crate::files::{Place, batch, schedule};
use crate::secrets::{Given, Unlocker};
use crate::ui;

pub fn run(args: &Verify) -> Result<()> {
    let options = args.engine.options(args.secrets.no_kdf_limit)?;
    let (given, inputs, _) =
        args.inputs.gather(Wanted::Encrypted, |sources| Given::read(&args.secrets, sources))?;
    if inputs.is_empty() && ui::exit_status() == 0 {
        bail!(Failure::refusal("found no .twf file to verify"));
    }
    let unlocker = Unlocker::new(given, &options);
    let _bar = batch::progress_over("verifying", inputs.iter());
    schedule::in_groups(&inputs, schedule::is_small, &options, |group, options| {
        for input in group {
            ui::or_report(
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
