//! `twinefish rekey`

use anyhow::{Result, bail};
use twinefish::{Cipher, Cost, Encrypted, Header, Opener, Options, Unlocked};

use super::{Change, Overlap, Plan};
use crate::args::access::Rekey;
use crate::commands::writing::fewer_slots;
use crate::files::batch::{Job, schedule};
use crate::files::input::listing::Wanted;
use crate::files::output::plan;
use crate::report::{Failure, Status, Tally, ui};
use crate::secrets::carry::Carrier;
use crate::secrets::{Audience, Keyring, NewSecrets, Unlocker};

pub fn run(args: &Rekey, tally: &Tally) -> Result<()> {
    let options = args.engine.options(args.secrets.reading.no_kdf_limit)?;
    let ((carrier, new), inputs, in_use) =
        args.inputs.gather(Wanted::Encrypted, tally, |reader| {
            let carrier = Carrier::with_no_list(&args.secrets, args.drop_slots, &options, reader)?;
            Ok((carrier, Audience::read_new(&args.new_secrets, &options, reader)?))
        })?;
    let jobs = plan::jobs_in_place(inputs, &in_use, tally);
    args.format.warn_of_a_short_key();
    let change =
        Rekeying { args, new: NewSecrets::new(new, args.trial.dry_run)?, options: &options };
    change.ask_for_several(&carrier.unlocker, &jobs)?;
    super::run(change, &carrier, &jobs, args.trial.dry_run, &options, tally)
}

struct Rekeying<'a> {
    args: &'a Rekey,
    new: NewSecrets,
    options: &'a Options,
}

impl Rekeying<'_> {
    /// After an interrupted run the first files have the new passphrase already, so the old one is
    /// tried on the file that comes last as well, before it is called wrong.
    fn ask_for_several(&self, old: &Unlocker, jobs: &[Job]) -> Result<()> {
        let last = jobs.iter().max_by_key(|job| !schedule::is_small(&job.input));
        let (true, [first, _, ..], Some(last)) = (old.keyring().asks, jobs, last) else {
            return Ok(());
        };
        let header =
            |job: &Job| anyhow::Ok(job.input.open()?.header(Encrypted::new)?.header().clone());
        // What goes wrong here goes wrong again for that file, and is reported then.
        if let (Ok(early), Ok(late)) = (header(first), header(last))
            && old.unlock_any(&[&early, &late], || first.input.place.name()).is_ok()
        {
            self.new.asked()?;
        }
        Ok(())
    }

    fn check_slot_count(&self, header: &Header) -> Result<()> {
        let (before, after) = (header.key_slots().len(), self.new.so_far().count());
        if after < before && !self.args.drop_slots {
            bail!(fewer_slots("it", before, after).hint(
                "name everything that should open it afterwards with --new-passphrase, \
                 --new-key-file or --new-to-file, or add --drop-slots"
            ));
        }
        Ok(())
    }

    /// Whether `file`, which the old secrets do not open, is just what this run would make of it,
    /// as after a run that was interrupted. A kept key alone is no proof of that.
    fn is_done(&self, carrier: &Carrier, file: Encrypted) -> Result<bool> {
        let new = self.new.so_far();
        let unlocker = Unlocker::new(Keyring { asks: false, ..new.own.clone() }, self.options);
        let file = unlocker.open(file, "", self.options)?;
        let Overlap { slots, missing } = Overlap::of(new, &file)?;
        let (now, wanted) = (file.same_format(), self.with_flags(file.same_format())?);
        let format =
            |of: Options| (of.cipher, of.mode, of.armor, file.header().cost().and(Some(of.cost)));
        Ok(missing.is_empty()
            && slots.len() == file.header().key_slots().len()
            && format(now) == format(wanted)
            && match carrier.signatures.signer {
                Some(_) => carrier.signatures.is_signer_of(&file)?,
                None => file.signer().is_none(),
            })
    }

    fn with_flags(&self, mut options: Options) -> Result<Options> {
        options.armor &= !self.args.no_armor;
        self.args.format.apply(&mut options).map(|()| options)
    }

    /// The file's own settings, but for those that flags change. A planted file must not choose a
    /// low cost, so one is kept only if the old passphrase has opened its slot.
    fn options_for(&self, file: &Unlocked, is_cost_proven: bool, name: &str) -> Result<Options> {
        let mut kept = file.same_format();
        if !self.new.so_far().own.has_passphrase() {
            kept.cost = Cost::default();
        } else if !is_cost_proven {
            kept.cost = at_least_the_default(kept.cost)?;
        }
        let options = self.with_flags(kept.clone())?;
        if options.cipher == Cipher::Twine80 && self.args.format.cipher.is_none() {
            ui::warn(format_args!(
                "{name}: still uses twine-80, whose key is too short today; choose another cipher \
                 with --cipher"
            ));
        }
        if options.cost == kept.cost && is_below(options.cost, Cost::default()) {
            ui::warn(format_args!(
                "{name}: still has an Argon2id cost below the default; raise it with --kdf-memory \
                 and --kdf-passes"
            ));
        }
        Ok(options)
    }
}

impl Change for Rekeying<'_> {
    const LABEL: &'static str = "rekeying";
    const REPLACES_ALL: bool = true;

    fn open<'a>(
        &self,
        carrier: &Carrier,
        file: Encrypted<'a>,
        name: &str,
        options: &Options,
    ) -> Result<Option<Unlocked<'a>>> {
        self.check_slot_count(file.header())?;
        let error = match carrier.unlocker.unlock(file.header(), || name.into()) {
            Ok(file_key) => return Ok(Some(file.unlock_with_key(file_key, options)?)),
            Err(error) => error,
        };
        let may_be_done =
            matches!(Failure::of(&error).status(), Status::WrongSecret | Status::Usage);
        if !(may_be_done && self.is_done(carrier, file).unwrap_or(false)) {
            return Err(error);
        }
        ui::warn(format_args!("{name}: skipped, as the new secrets open it already"));
        Ok(None)
    }

    fn plan(&self, carrier: &Carrier, file: &Unlocked, name: &str) -> Result<Plan> {
        // Before a new passphrase is asked for in vain.
        carrier.signatures.check_change(file)?;
        let leaving = carrier.unlocker.holders_to_show(file, name)?;
        let is_cost_proven = leaving.iter().any(|old| old.slot.opener == Some(Opener::Passphrase));
        let options = self.options_for(file, is_cost_proven, name)?;
        Ok(Plan { staying: Vec::new(), leaving, joining: self.new.asked()?.clone(), options })
    }
}

/// The least cost that is below neither `cost` nor the default.
fn at_least_the_default(cost: Cost) -> twinefish::Result<Cost> {
    let default = Cost::default();
    let memory_kib = cost.memory_kib().max(default.memory_kib());
    let passes = work(cost).max(work(default)).div_ceil(memory_kib.into());
    Cost::new(memory_kib, passes.try_into().unwrap_or(u32::MAX), default.lanes())
}

fn work(cost: Cost) -> u64 {
    u64::from(cost.memory_kib()) * u64::from(cost.passes())
}

fn is_below(cost: Cost, other: Cost) -> bool {
    cost.memory_kib() < other.memory_kib() || work(cost) < work(other)
}
