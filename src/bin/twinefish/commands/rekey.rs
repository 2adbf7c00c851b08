//! `twinefish rekey`

use anyhow::{Result, bail};
use itertools::Itertools;
use twinefish::{Cipher, Cost, Encrypted, Header, Options, ReadAt, Sink, SlotKind, Unlocked};

use crate::args::access::Rekey;
use crate::batch::{self, InputAction, Job, Outcome, Work, schedule};
use crate::failure::{Failure, Status};
use crate::input::Reader;
use crate::input::walk::Wanted;
use crate::output::{Content, plan};
use crate::secrets::carry::SignatureRule;
use crate::secrets::{self, ChosenSecrets, NewSecrets, ReadBack, Unlocker};
use crate::tally::Tally;
use crate::ui;

pub fn run(args: &Rekey, tally: &Tally) -> Result<()> {
    let flags = &args.secrets;
    let options = args.engine.options(flags.reading.no_kdf_limit)?;
    let ((old, new), inputs, in_use) = args.inputs.gather(Wanted::Encrypted, tally, |reader| {
        let old = ChosenSecrets::read(&flags.reading, reader)?;
        let new = ChosenSecrets::read(&args.new_secrets, reader)?;
        let new = new.with_signing(&flags.signing, reader)?;
        Ok((old, new))
    })?;
    let jobs = plan::jobs_in_place(inputs, &in_use, tally);
    args.format.warn_of_a_short_key();
    let work = Rekeying {
        args,
        options: &options,
        signatures: SignatureRule::new(flags, new.signer.clone()),
        asks_for_old: old.asks,
        old: Unlocker::new(old, &options),
        new: NewSecrets::new(new),
        read_back: ReadBack::default(),
    };
    work.ask_for_several(&jobs)?;
    batch::run(&work, &jobs, Content::Binary, InputAction::Replace, &options, tally);
    Ok(())
}

struct Rekeying<'a> {
    args: &'a Rekey,
    options: &'a Options,
    signatures: SignatureRule,
    asks_for_old: bool,
    old: Unlocker,
    new: NewSecrets,
    read_back: ReadBack,
}

impl Rekeying<'_> {
    /// After an interrupted run the first files have the new passphrase already, so the old one is
    /// tried on the file that comes last as well, before it is called wrong.
    fn ask_for_several(&self, jobs: &[Job]) -> Result<()> {
        let last = jobs.iter().max_by_key(|job| !schedule::is_small(&job.input));
        let (true, [first, _, ..], Some(last)) = (self.asks_for_old, jobs, last) else {
            return Ok(());
        };
        let header = |job: &Job| {
            anyhow::Ok(Reader::open(&job.input.place)?.header(Encrypted::new)?.header().clone())
        };
        // What goes wrong here goes wrong again for that file, and is reported then.
        if let (Ok(early), Ok(late)) = (header(first), header(last))
            && self.old.unlock_any(&[&early, &late], || first.input.place.name()).is_ok()
        {
            self.new.asked()?;
        }
        Ok(())
    }

    /// Whether `file`, which the old secrets do not open, is just what this run would make of it,
    /// as after a run that was interrupted. A kept key alone is no proof of that.
    fn is_done(&self, file: Encrypted) -> Result<bool> {
        let new = self.new.so_far();
        let symmetric = ChosenSecrets { asks: false, signer: None, ..new.clone() };
        let unlocker = Unlocker::new(symmetric, self.options);
        let file_key = unlocker.unlock(file.header(), String::new)?;
        let file = file.unlock_with_key(file_key, self.options)?;
        let (header, notes) = (file.header(), file.recipients());
        let openers = unlocker.openers(header, file.file_key(), |_| true, String::new)?;
        let opened = openers.iter().flatten().count();
        let named =
            new.recipients.iter().filter(|key| notes.iter().flatten().contains(key)).count();

        let mut wanted = self.kept_options(&file, header.cost());
        self.args.format.apply(&mut wanted)?;
        Ok([opened + named, header.key_slots().len()] == [new.count(); 2]
            && (wanted.cipher, wanted.mode) == (header.cipher(), header.mode())
            && wanted.armor == file.is_armored()
            && header.cost().is_none_or(|cost| cost == wanted.cost)
            && file.signer() == new.signer.as_ref().map(|signer| &signer.key))
    }

    fn check_slot_count(&self, header: &Header) -> Result<()> {
        let before = header.key_slots().len();
        let after = self.new.so_far().count();
        if after < before && !self.args.drop_slots {
            let hint = "give every secret that should still open it, or add --drop-slots";
            bail!(
                Failure::refusal(format_args!(
                    "it has {before} key slots, and would be left with {after}"
                ))
                .hint(hint)
            );
        }
        Ok(())
    }

    /// The cost of its passphrase, if the given one opens that slot: a planted file chooses no low one.
    fn proven_cost(&self, file: &Unlocked, name: &str) -> Result<Option<Cost>> {
        let header = file.header();
        if !self.new.so_far().has_passphrase() {
            return Ok(None);
        }
        let is_passphrase =
            |at: usize| matches!(header.slots()[at].kind(), SlotKind::Passphrase(_));
        let openers = self.old.openers(header, file.file_key(), is_passphrase, || name.into())?;
        Ok(header.cost().filter(|_| openers.iter().any(Option::is_some)))
    }

    fn kept_options(&self, file: &Unlocked, cost: Option<Cost>) -> Options {
        let mut options = self.options.clone();
        (options.cipher, options.mode) = (file.header().cipher(), file.header().mode());
        options.armor = file.is_armored() && !self.args.no_armor;
        options.cost = cost.unwrap_or_default();
        options
    }

    /// The file's own settings, but for those that flags change.
    fn options_for(&self, file: &Unlocked, name: &str) -> Result<Options> {
        let proven_cost = self.proven_cost(file, name)?;
        let old_cost = file.header().cost().filter(|_| self.new.so_far().has_passphrase());
        let cost = proven_cost.map(Ok).or(old_cost.map(at_least_the_default)).transpose()?;
        let mut options = self.kept_options(file, cost);
        self.args.format.apply(&mut options)?;

        if options.cipher == Cipher::Twine80 && self.args.format.cipher.is_none() {
            ui::warn(format_args!(
                "{name}: it keeps twine-80, whose key is too short today; --cipher changes it"
            ));
        }
        if proven_cost == Some(options.cost) && is_below(options.cost, Cost::default()) {
            ui::warn(format_args!(
                "{name}: it keeps an Argon2id cost below the default; \
                 --kdf-memory and --kdf-passes raise it"
            ));
        }
        Ok(options)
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

impl Work for Rekeying<'_> {
    const LABEL: &'static str = "rekeying";
    const MODE_MASK: u32 = 0o7777;

    fn transform(
        &self,
        job: &Job,
        input: &Reader,
        output: Sink,
        file_options: &Options,
    ) -> Result<Outcome> {
        let name = job.input.place.name();
        let file = input.header(Encrypted::new)?;
        self.check_slot_count(file.header())?;
        let file_key = match self.old.unlock(file.header(), || name.clone()) {
            Ok(file_key) => file_key,
            Err(error) => {
                let may_be_done =
                    matches!(Failure::of(&error).status(), Status::WrongSecret | Status::Usage);
                if !(may_be_done && self.is_done(file).unwrap_or(false)) {
                    return Err(error);
                }
                ui::warn(format_args!("{name}: skipped, as the new secrets open it already"));
                return Ok(Outcome::AlreadyDone);
            }
        };
        let file = file.unlock_with_key(file_key, file_options)?;
        self.signatures.check_change(&file)?;
        let (options, secrets) = (self.options_for(&file, &name)?, self.new.asked()?.to_secrets()?);
        secrets::prepare(&secrets, &options)?;
        self.read_back.expect(file.header(), &secrets);
        Ok(Outcome::of(file.rekey(&secrets, &options, output)?))
    }

    fn check(&self, input: &dyn ReadAt, output: &dyn ReadAt, options: &Options) -> Result<()> {
        self.read_back.check(input, output, options)
    }
}
