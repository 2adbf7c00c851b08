//! `twinefish rekey`

use anyhow::{Result, bail};
use twinefish::{
    Cipher, Cost, Encrypted, FileKey, Header, Options, ReadAt, Sink, SlotKind, Unlocked,
};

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

    /// The file's key by the old secrets, or `None` if only the new ones open it.
    fn unlock(&self, header: &Header, name: &str) -> Result<Option<FileKey>> {
        let failure = match self.old.unlock(header, || name.into()) {
            Ok(file_key) => return Ok(Some(file_key)),
            Err(error) => error,
        };
        let may_be_done =
            matches!(Failure::of(&failure).status(), Status::WrongSecret | Status::Usage);
        let new = self.new.so_far().symmetric();
        let unlock = |options: &Options| new.unlock(header, options);
        match may_be_done && secrets::with_argon2id(self.options, unlock).is_ok() {
            true => Ok(None),
            false => Err(failure),
        }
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

    /// The cost of its passphrase, if the given one opens that slot: a planted file chooses none.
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

    /// The file's own settings, but for those that flags change.
    fn options_for(&self, file: &Unlocked, name: &str) -> Result<Options> {
        let (mut options, kept_cost) = (self.options.clone(), self.proven_cost(file, name)?);
        (options.cipher, options.mode) = (file.header().cipher(), file.header().mode());
        options.armor = file.is_armored() && !self.args.no_armor;
        options.cost = kept_cost.unwrap_or_default();
        self.args.format.apply(&mut options)?;

        if options.cipher == Cipher::Twine80 && self.args.format.cipher.is_none() {
            ui::warn(format_args!(
                "{name}: it keeps twine-80, whose key is too short today; --cipher changes it"
            ));
        }
        if kept_cost == Some(options.cost) && is_below(options.cost, Cost::default()) {
            ui::warn(format_args!(
                "{name}: it keeps an Argon2id cost below the default; \
                 --kdf-memory and --kdf-passes raise it"
            ));
        }
        let old_cost = file.header().cost().filter(|_| self.new.so_far().has_passphrase());
        if kept_cost.is_none() && old_cost.is_some_and(|old| is_below(options.cost, old)) {
            ui::warn(format_args!(
                "{name}: its higher Argon2id cost is not kept, as the old passphrase was not given; \
                 --kdf-memory and --kdf-passes set one"
            ));
        }
        Ok(options)
    }
}

fn is_below(cost: Cost, other: Cost) -> bool {
    let work = |cost: Cost| u64::from(cost.memory_kib()) * u64::from(cost.passes());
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
        let Some(file_key) = self.unlock(file.header(), &name)? else {
            ui::warn(format_args!("{name}: skipped, as the new secrets open it already"));
            return Ok(Outcome::AlreadyDone);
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
