//! Whom `edit` may write for.
//!
//! Anyone who has the user's public key can plant a file that opens, and that names them as a
//! recipient too. So new text goes to other people only if the user has said so in some way.

use std::path::Path;

use anyhow::{Result, bail};
use itertools::Itertools;
use twinefish::Unlocked;

use crate::commands::work_tree;
use crate::report::{Failure, ui};
use crate::secrets::carry::{Carried, Carrier};
use crate::secrets::{Audience, prompt};

/// How to write `file`, which is at `path`, anew for the same people, if the user agrees to those.
pub fn carry(carrier: &mut Carrier, file: &Unlocked, path: &Path, name: &str) -> Result<Carried> {
    let holders = carrier.unlocker.holders(file, name)?;
    if carrier.could_use_a_list(&holders) {
        carrier.setup_list = work_tree::listed_at_setup(path).unwrap_or_else(|error| {
            // There is a list all the same, so nobody else is let in unasked.
            ui::warn(format_args!(
                "cannot read the recipients list given to `twinefish git setup`: {error:#}"
            ));
            Some(Vec::new())
        });
    }
    carrier.signatures.check_change(file)?;
    let carried = carrier.carry(holders, &Audience::default())?;
    let strangers = carrier.strangers(file, &carried.holders)?;
    if strangers.is_empty() {
        return Ok(carried);
    }
    let by_flag = "if they should read your changes, put everyone's public key in a file and give \
        it with -T, either to this command or to `twinefish git setup` along with your other flags";
    let (who, hint) = match (&carrier.setup_list, &carrier.allowed) {
        (Some(_), _) => ("not on the list given to `twinefish git setup`", by_flag),
        (_, Some(_)) => {
            ("listed only by a repository that you have not yet trusted", work_tree::RUN_SETUP)
        }
        _ => ("named only by the file itself, which anyone could have written", by_flag),
    };
    let mut facts = vec![format!("{name} can also be opened by these people ({who}):")];
    facts.extend(strangers.iter().map(|stranger| format!("  {stranger}")));
    if !prompt::confirm(&facts, "Let them read your changes?")? {
        let cause =
            format!("the file can also be opened by {} ({who})", strangers.iter().join(", "));
        bail!(Failure::usage(cause).hint(hint));
    }
    Ok(carried)
}
