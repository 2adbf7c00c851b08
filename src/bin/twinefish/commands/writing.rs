//! What the commands that write new files share.

use anyhow::Result;
use twinefish::{Encrypted, Options, Secrets, Source};

use crate::args::groups::FormatFlags;
use crate::input::Uncounted;
use crate::output::{Overwrite, Target};
use crate::secrets::{self, ChosenSecrets};
use crate::{sys, ui};

pub fn secrets_for_writing(
    format: &FormatFlags,
    chosen: ChosenSecrets,
    options: &Options,
) -> Result<Secrets> {
    format.warn_of_a_short_key();
    let secrets = chosen.for_writing("Passphrase: ")?;
    // Here Argon2id has all threads, and fails once and not for each file.
    secrets::prepare(&secrets, options)?;
    Ok(secrets)
}

/// Someone who could open the file that is being replaced may be about to be locked out.
pub fn warn_of_fewer_slots(target: &Target, secrets: &Secrets) {
    let Target::File { path, overwrite: Overwrite::Forced, .. } = target else { return };
    let Ok(file) = sys::open_regular(path, false) else { return };
    let count = |old: Encrypted| old.header().key_slots().len();
    let before = Encrypted::new(Source::At(&Uncounted(&file), 0)).map_or(0, count);
    let after = secrets.slot_count();
    if before > after {
        ui::warn(format_args!(
            "{}: it had {before} key slots, and is left with {after}",
            target.name()
        ));
    }
}
