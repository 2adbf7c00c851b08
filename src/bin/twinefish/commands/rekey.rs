//! `twinefish rekey`

use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result, bail};
use twinefish::{Cipher, Cost, Encrypted, Header, Options, ReadAt, Secrets, Sink, Source};

use crate::args::Rekey;
use crate::batch::{self, InputAction, Job, Outcome, Work};
use crate::failure::Failure;
use crate::input::Reader;
use crate::input::walk::Wanted;
use crate::output::{Content, plan};
use crate::secrets::{self, ChosenSecrets, Unlocker};
use crate::sync::lock;
use crate::tally::Tally;
use crate::ui;

pub fn run(args: &Rekey, tally: &Tally) -> Result<()> {
    let options = args.engine.options(args.secrets.no_kdf_limit)?;
    let ((old, new), inputs, in_use) = args.inputs.gather(Wanted::Encrypted, tally, |reader| {
        Ok((
            ChosenSecrets::read(&args.secrets, reader)?,
            ChosenSecrets::read_new(&args.new_secrets, reader)?,
        ))
    })?;
    let jobs = plan::jobs_in_place(inputs, &in_use, tally);
    args.format.warn_of_a_short_key();
    let work = Rekeying {
        args,
        options: &options,
        old: Unlocker::new(old, &options),
        new_slots: new.count(),
        has_new_passphrase: new.has_passphrase(),
        chosen: Mutex::new(Some(new)),
        new: OnceLock::new(),
    };
    batch::run(&work, &jobs, Content::Binary, InputAction::Replace, &options, tally);
    Ok(())
}

struct Rekeying<'a> {
    args: &'a Rekey,
    options: &'a Options,
    old: Unlocker,
    new_slots: usize,
    has_new_passphrase: bool,
    /// Becomes `new` once a file has opened, so that the old passphrase is asked for first.
    chosen: Mutex<Option<ChosenSecrets>>,
    new: OnceLock<Result<Secrets, Failure>>,
}

impl Rekeying<'_> {
    fn new_secrets(&self) -> Result<&Secrets> {
        let ask =
            || lock(&self.chosen).take().context("no new secret")?.for_writing("New passphrase: ");
        Ok(self
            .new
            .get_or_init(|| ask().map_err(|error| Failure::of(&error)))
            .as_ref()
            .map_err(Failure::clone)?)
    }

    /// The file's own settings, but for those that flags change.
    fn options_for(&self, file: &Encrypted) -> Result<Options> {
        let mut options = self.options.clone();
        (options.cipher, options.mode) = (file.header().cipher(), file.header().mode());
        options.armor = file.is_armored() && !self.args.no_armor;
        options.cost = file.header().cost().filter(|_| self.has_new_passphrase).unwrap_or_default();
        self.args.format.apply(&mut options)?;
        Ok(options)
    }

    fn warn_of_what_stays_weak(&self, header: &Header, options: &Options, name: &str) {
        if options.cipher == Cipher::Twine80 && self.args.format.cipher.is_none() {
            ui::warn(format_args!(
                "{name}: it keeps twine-80, whose key is too short today; --cipher changes it"
            ));
        }
        let work = |cost: Cost| u64::from(cost.memory_kib()) * u64::from(cost.passes());
        let (cost, default) = (options.cost, Cost::default());
        let is_low = cost.memory_kib() < default.memory_kib() || work(cost) < work(default);
        if self.has_new_passphrase && is_low && header.cost() == Some(cost) {
            ui::warn(format_args!(
                "{name}: it keeps an Argon2id cost below the default; \
                 --kdf-memory and --kdf-passes raise it"
            ));
        }
    }
}

impl Work for Rekeying<'_> {
    const LABEL: &'static str = "rekeying";
    const MODE_MASK: u32 = 0o7777;

    fn transform(
        &self,
        job: &Job,
        input: &Reader,
        output: Sink,
        share: &Options,
    ) -> Result<Outcome> {
        let name = job.input.place.name();
        let file = input.header(Encrypted::new)?;
        let (before, after) = (file.header().slots().len(), self.new_slots);
        if after < before && !self.args.drop_slots {
            let hint = "give every secret that should still open it, or add --drop-slots";
            bail!(
                Failure::refusal(format_args!(
                    "it has {before} key slots, and would be left with {after}"
                ))
                .hint(hint)
            );
        }
        let file_key = self.old.unlock(file.header(), || name.clone())?;
        let mut options = self.options_for(&file)?;
        let secrets = self.new_secrets()?;
        self.warn_of_what_stays_weak(file.header(), &options, &name);
        secrets::prepare(secrets, &options)?;
        options.threads = share.threads;
        Ok(Outcome::of(file.unlock_with_key(file_key, share)?.rekey(secrets, &options, output)?))
    }

    fn check(&self, _: &dyn ReadAt, output: &dyn ReadAt, options: &Options) -> Result<()> {
        let file = Encrypted::new(Source::At(output, 0))?;
        file.unlock(self.new_secrets()?, options)?.verify()?;
        Ok(())
    }
}
