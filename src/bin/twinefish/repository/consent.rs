//! Whom `edit` may write for.
//!
//! Anyone who has the user's public key can plant a file that opens, and that names them as a
//! recipient too. So new text goes to other people only if the user has said so in some way.

use std::path::Path;

use anyhow::{Result, bail};
use itertools::Itertools;
use twinefish::Unlocked;

use super::git;
use crate::failure::Failure;
use crate::secrets::carry::{Carried, Carrier};
use crate::secrets::{ChosenSecrets, prompt};
use crate::ui;

/// How to write `file`, which is at `path`, anew for the same people, if the user agrees to those.
pub fn carry(carrier: &mut Carrier, file: &Unlocked, path: &Path, name: &str) -> Result<Carried> {
    let holders = carrier.unlocker.holders(file, name)?;
    if carrier.could_use_a_list(&holders) {
        // Without the list, fewer people are known, which is safe.
        let explain = |error| ui::warn(format_args!("the list of `git setup`: {error:#}"));
        carrier.known = git::listed_at_setup(path).map_err(explain).unwrap_or_default();
    }
    carrier.signatures.check_change(file)?;
    let carried = carrier.carry(holders, &ChosenSecrets::default())?;
    let strangers = carrier.strangers(file, &carried.holders);
    if strangers.is_empty() {
        return Ok(carried);
    }
    let who = match carrier.known.is_empty() {
        true => "whom only the file itself names",
        false => "whom the list of `git setup` does not name",
    };
    let mut facts = vec![format!("{name} is also open to these people, {who}:")];
    facts.extend(strangers.iter().map(|stranger| format!("  {stranger}")));
    if !prompt::confirm(&facts, "Let them read your changes?")? {
        let cause = format!("it is also open to {}, {who}", strangers.iter().join(", "));
        let hint = "if they should read your changes, put everyone's public key in a file and \
                    give it with -T, or once with `twinefish git setup -T`";
        bail!(Failure::usage(cause).hint(hint));
    }
    Ok(carried)
}
