//! `twinefish grant`

use anyhow::{Result, bail};
use twinefish::Unlocked;

use super::{Change, Overlap, Plan};
use crate::args::access::Grant;
use crate::args::groups::FormatFlags;
use crate::args::secrets::NewSecretFlags;
use crate::files::input::listing::Wanted;
use crate::files::output::plan;
use crate::report::{Failure, Tally};
use crate::secrets::carry::Carrier;
use crate::secrets::{Audience, NewSecrets};

pub fn run(args: &Grant, tally: &Tally) -> Result<()> {
    let flags = &args.secrets;
    let mut options = args.engine.options(flags.change.reading.no_kdf_limit)?;
    FormatFlags::from(&args.cost).apply(&mut options)?;
    let ((carrier, new), inputs, in_use) =
        args.inputs.gather(Wanted::Encrypted, tally, |reader| {
            let carrier = Carrier::read(flags, &options, reader)?;
            Ok((carrier, Audience::read_new(&args.new_secrets, &options, reader)?))
        })?;
    // In `encrypt`, these flags name the people to add.
    if args.new_secrets == NewSecretFlags::default()
        && !(flags.allowed.to.is_empty() && flags.allowed.to_file.is_empty())
    {
        let cause = "nobody to add: in `grant`, -t and -T only limit who is allowed to have access";
        bail!(
            Failure::usage(cause)
                .hint("say whom to add with --new-to-file, --new-to or --new-passphrase")
        );
    }
    let jobs = plan::jobs_in_place(inputs, &in_use, tally);
    let change = Granting { new: NewSecrets::new(new, args.trial.dry_run)? };
    super::run(change, &carrier, &jobs, args.trial.dry_run, &options, tally)
}

struct Granting {
    new: NewSecrets,
}

impl Change for Granting {
    const LABEL: &'static str = "granting";

    fn plan(&self, carrier: &Carrier, file: &Unlocked, name: &str) -> Result<Plan> {
        let asked = self.new.asked()?;
        let Overlap { slots, missing: mut joining } = Overlap::of(asked, file)?;
        if joining.own.has_passphrase() && file.header().cost().is_some() {
            let cause = "the file already has a passphrase, and cannot have a second";
            let hint = "change the passphrase with `twinefish rekey`, or first remove it with \
                `twinefish revoke --old-passphrase`";
            bail!(Failure::refusal(cause).hint(hint));
        }
        // Unless it is signed anew, the other slots stay as they are, whoever has them.
        let staying = match carrier.signatures.signer {
            Some(_) if !joining.is_empty() => {
                // A key or passphrase that has a slot already gets its new one as a newcomer does.
                joining = Audience { recipients: joining.recipients, ..asked.clone() };
                let mut holders = carrier.unlocker.holders(file, name)?;
                holders.retain(|old| old.slot.note.is_some() || !slots.contains(&old.slot.index));
                holders
            }
            _ => carrier.unlocker.named_holders(file)?,
        };
        Ok(Plan { staying, leaving: Vec::new(), joining, options: file.same_format() })
    }
}
