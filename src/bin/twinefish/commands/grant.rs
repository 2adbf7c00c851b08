//! `twinefish grant`

use anyhow::{Result, bail};
use twinefish::{Encrypted, Error, Identity, Options, ReadAt, Sink, Unlocked};

use crate::args::access::Grant;
use crate::args::groups::FormatFlags;
use crate::batch::{self, InputAction, Job, Outcome, Work};
use crate::failure::Failure;
use crate::input::Reader;
use crate::input::walk::Wanted;
use crate::output::{Content, plan};
use crate::secrets::carry::Carrier;
use crate::secrets::{self, ChosenSecrets, Named, NewSecrets, ReadBack};
use crate::tally::Tally;

pub fn run(args: &Grant, tally: &Tally) -> Result<()> {
    let change = &args.secrets.change;
    let mut options = args.engine.options(change.reading.no_kdf_limit)?;
    FormatFlags::from(&args.cost).apply(&mut options)?;
    let ((carrier, mut new), inputs, in_use) =
        args.inputs.gather(Wanted::Encrypted, tally, |reader| {
            let carrier = Carrier::read(&args.secrets, &options, reader)?;
            Ok((carrier, ChosenSecrets::read(&args.new_secrets, reader)?))
        })?;
    new.hides_recipients = change.signing.hide_recipients;
    let jobs = plan::jobs_in_place(inputs, &in_use, tally);
    let work = Granting {
        carrier,
        new: NewSecrets::new(new),
        options: &options,
        read_back: ReadBack::default(),
    };
    batch::run(&work, &jobs, Content::Binary, InputAction::Replace, &options, tally);
    Ok(())
}

struct Granting<'a> {
    carrier: Carrier,
    new: NewSecrets,
    options: &'a Options,
    read_back: ReadBack,
}

impl Granting<'_> {
    /// Those of the new secrets that do not open `file` yet.
    fn missing_from(&self, file: &Unlocked) -> Result<ChosenSecrets> {
        let (mut new, notes) = (self.new.asked()?.clone(), file.recipients());
        let opens = |identity: &dyn Identity, options: &Options| {
            let opened = identity.open_slots(file.header().slots(), options)?;
            Ok::<_, Error>(opened.is_some_and(|(_, file_key)| file_key == *file.file_key()))
        };
        new.keys.retain(|Named(_, key)| !opens(key, self.options).unwrap_or(false));
        new.recipients.retain(|key| !notes.iter().flatten().any(|note| note == key));
        if file.header().cost().is_some()
            && let Some(Named(_, passphrase)) = new.passphrase.take()
            && !secrets::with_argon2id(self.options, |options| opens(&passphrase, options))?
        {
            bail!(
                Failure::refusal("it has a passphrase, and a file cannot have a second")
                    .hint("change it with `rekey`, or first `revoke --old-passphrase`")
            );
        }
        Ok(new)
    }

    fn write(
        &self,
        file: Unlocked,
        new: ChosenSecrets,
        name: &str,
        output: Sink,
    ) -> Result<Outcome> {
        // A signature needs a fresh file key, and so every slot made anew.
        if self.carrier.signatures.signer.is_some() {
            let carried = self.carrier.carry(&file, self.carrier.holders(&file, name)?, new)?;
            self.read_back.expect(file.header(), &carried.secrets);
            return Ok(Outcome::of(file.rekey(&carried.secrets, &carried.options, output)?));
        }
        self.carrier.check_allowed(&file)?;
        let (secrets, mut options) = (new.to_secrets()?, self.options.clone());
        options.armor = file.is_armored();
        secrets::prepare(&secrets, &options)?;
        self.read_back.expect(file.header(), &secrets);
        Ok(Outcome::of(file.grant(&secrets, &options, output)?))
    }
}

impl Work for Granting<'_> {
    const LABEL: &'static str = "granting";
    const MODE_MASK: u32 = 0o7777;

    fn transform(
        &self,
        job: &Job,
        input: &Reader,
        output: Sink,
        file_options: &Options,
    ) -> Result<Outcome> {
        let name = job.input.place.name();
        let file = self.carrier.open(input.header(Encrypted::new)?, &name, file_options)?;
        let new = self.missing_from(&file)?;
        if new.is_empty() {
            return Ok(Outcome::AlreadyDone);
        }
        self.carrier.signatures.check_change(&file)?;
        self.carrier.signatures.check_vouched_for(&file)?;
        if file.header().key_slots().len() + new.count() > 256 {
            bail!(Failure::refusal("it would have more than 256 slots"));
        }
        // A header that is too large is this file's trouble, and not wrong usage.
        self.write(file, new, &name, output).map_err(|error| match error.downcast_ref() {
            Some(Error::InvalidArgument(cause)) => Failure::refusal(cause).into(),
            _ => error,
        })
    }

    fn check(&self, input: &dyn ReadAt, output: &dyn ReadAt, options: &Options) -> Result<()> {
        self.read_back.check(input, output, options)
    }
}
