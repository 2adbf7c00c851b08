//! The one driver under `grant`, `revoke`, `rekey` and `sync`.
//!
//! Each of those only makes a [`Plan`] of who is to open a file. The driver holds that plan to the
//! rules, and then shows it or writes the file in place for exactly those people.

pub mod grant;
pub mod rekey;
pub mod revoke;
pub mod sync;

use anyhow::{Context, Result, bail};
use itertools::{Itertools, chain};
use twinefish::public_keys::stanza_type;
use twinefish::{Encrypted, Error, NewFile, Opener, Options, Sink, Slot, Unlocked};

use super::work_tree::Lists;
use crate::files::batch::{self, InputAction, Job, Outcome, Work};
use crate::files::input::Reader;
use crate::files::output::{self, Content, ReadBack, Receipt};
use crate::report::{Failure, Tally, ui};
use crate::secrets::carry::{Carried, Carrier};
use crate::secrets::public_keys::{MAX_SLOTS, describe};
use crate::secrets::{self, Audience, Holder, MIXED_KINDS, Named};

/// Who is to open one file.
struct Plan {
    staying: Vec<Holder>,
    leaving: Vec<Holder>,
    joining: Audience,
    /// How to write it.
    options: Options,
}

/// What one command wants of each file.
trait Change: Sync {
    /// What the progress bar calls it.
    const LABEL: &'static str;

    /// Whether the user names all who are to have access, and so vouches for the file as it is.
    const REPLACES_ALL: bool = false;

    /// Whether the user has seen who gains and loses access, and needs no word on who remains.
    const SHOWS_PLAN: bool = false;

    /// `None` if the file is as it should be, though the user's secrets do not open it.
    fn open<'a>(
        &self,
        carrier: &Carrier,
        file: Encrypted<'a>,
        name: &str,
        options: &Options,
    ) -> Result<Option<Unlocked<'a>>> {
        carrier.unlocker.open(file, name, options).map(Some)
    }

    fn plan(&self, carrier: &Carrier, file: &Unlocked, name: &str) -> Result<Plan>;
}

/// A plan that has passed the rules.
enum Approved {
    /// New slots beside the old, which need nobody else's secret.
    Adding(Plan),
    /// A fresh file key, and so every slot made anew.
    Renewing(Plan, Carried),
}

struct Driver<'a, C> {
    change: C,
    carrier: &'a Carrier,
    lists: Lists,
}

fn run<C: Change>(
    change: C,
    carrier: &Carrier,
    jobs: &[Job],
    is_dry_run: bool,
    options: &Options,
    tally: &Tally,
) -> Result<()> {
    let driver = Driver { change, carrier, lists: Lists::default() };
    if !is_dry_run {
        driver.apply(jobs, options, tally);
        return Ok(());
    }
    for job in jobs {
        let name = job.input.place.name();
        let describe = || {
            let input = job.input.open()?;
            let approved = driver.approve(&input, &name, options)?;
            approved.map_or(Ok(vec!["no change".into()]), |(file, plan)| plan.describe(&file))
        };
        for line in tally.or_report(describe().context(name.clone())).into_iter().flatten() {
            output::print(format!("{name}: {line}\n"))?;
        }
    }
    Ok(())
}

impl<C: Change> Driver<'_, C> {
    fn apply(&self, jobs: &[Job], options: &Options, tally: &Tally) {
        batch::run(self, jobs, Content::Binary, InputAction::Replace, options, tally);
    }

    /// `None` if there is nothing to do.
    fn approve<'i>(
        &self,
        input: &'i Reader,
        name: &str,
        options: &Options,
    ) -> Result<Option<(Unlocked<'i>, Approved)>> {
        let Self { change, carrier, lists } = self;
        let carrier = &match input.place.path().filter(|_| !C::REPLACES_ALL) {
            Some(path) => lists.carrier_for(&path, carrier)?,
            None => Carrier::clone(carrier),
        };
        let file = change.open(carrier, input.header(Encrypted::new)?, name, options)?;
        let Some(file) = file else { return Ok(None) };
        let mut plan = change.plan(carrier, &file, name)?;
        let notes = plan.staying.iter().filter_map(|holder| holder.slot.note.as_ref());
        notes.chain(&plan.joining.recipients).try_for_each(|key| carrier.check_allowed(key))?;
        if plan.leaving.is_empty() && plan.joining.is_empty() {
            return Ok(None);
        }
        match plan.staying.len() + plan.joining.count() {
            0 => bail!(Failure::refusal(
                "refusing to remove the last slot, as nobody could then open the file"
            )),
            1..=MAX_SLOTS => {}
            _ => bail!(Failure::refusal(
                "the file would have more than 256 key slots, which is the limit"
            )),
        }
        carrier.signatures.check_change(&file)?;
        if !C::REPLACES_ALL {
            carrier.signatures.check_vouched_for(&file)?;
        }
        // Whoever leaves may have kept the file key, and a signature needs a fresh one.
        if plan.leaving.is_empty() && carrier.signatures.signer.is_none() {
            return Ok(Some((file, Approved::Adding(plan))));
        }
        let carried = carrier.carry(std::mem::take(&mut plan.staying), &plan.joining)?;
        Ok(Some((file, Approved::Renewing(plan, carried))))
    }

    fn write(
        &self,
        file: Unlocked,
        approved: Approved,
        name: &str,
        output: Sink,
    ) -> Result<Outcome> {
        let (Approved::Adding(plan) | Approved::Renewing(plan, _)) = &approved;
        if plan.leaving.is_empty() && !plan.joining.recipients.is_empty() {
            let kinds = file.header().slots().iter().filter_map(is_post_quantum).collect_vec();
            if !kinds.is_empty() && plan.joining.mixes_kinds(kinds)? {
                ui::warn(format_args!("{name}: {MIXED_KINDS}"));
            }
        }
        match approved {
            Approved::Adding(Plan { joining, options, .. }) => {
                let secrets = self.carrier.signing_for(joining).to_secrets()?;
                secrets::prepare(&secrets, &options)?;
                let read_back =
                    ReadBack::Rewritten(file.file_key().clone(), secrets.clone().into());
                Ok(Outcome::checked(read_back, file.grant(&secrets, &options, output)?))
            }
            Approved::Renewing(plan, carried) => {
                secrets::prepare(&carried.secrets, &plan.options)?;
                let new = NewFile::new(&carried.secrets, &plan.options)?;
                let read_back = ReadBack::Rewritten(new.file_key().clone(), carried.secrets.into());
                let report = new.encrypt_again(file, output)?;
                let has_losers = plan.leaving.len() + carried.dropped.len() > 0;
                let note = (has_losers && !C::REPLACES_ALL && !C::SHOWS_PLAN).then(|| {
                    let holders = carried.holders.iter().map(Holder::to_string);
                    let all = holders.chain(newcomers(&plan.joining)).join(", ");
                    format!("{name}: can still be opened by {all}")
                });
                Ok(Outcome::Written(Receipt { note, ..Receipt::checked(read_back, report) }))
            }
        }
    }
}

impl<C: Change> Work for Driver<'_, C> {
    const LABEL: &'static str = C::LABEL;
    const MODE_MASK: u32 = 0o7777;

    fn transform(
        &self,
        job: &Job,
        input: &Reader,
        output: Sink,
        options: &Options,
    ) -> Result<Outcome> {
        let name = job.input.place.name();
        let Some((file, approved)) = self.approve(input, &name, options)? else {
            return Ok(Outcome::AlreadyDone);
        };
        // A header that is too large is this file's trouble, and not wrong usage.
        self.write(file, approved, &name, output).map_err(|error| match error.downcast_ref() {
            Some(Error::InvalidArgument(cause)) => Failure::refusal(cause).into(),
            _ => error,
        })
    }
}

impl Approved {
    /// A line for each who would gain or lose access to `file`.
    fn describe(&self, file: &Unlocked) -> Result<Vec<String>> {
        let (plan, dropped) = match self {
            Self::Adding(plan) => (plan, &[][..]),
            Self::Renewing(plan, carried) => (plan, &carried.dropped[..]),
        };
        let Overlap { slots, missing } = Overlap::of(&plan.joining, file)?;
        let losing = chain(&plan.leaving, dropped).filter(|old| !slots.contains(&old.slot.index));
        let lines = chain(
            newcomers(&missing).map(|newcomer| format!("{newcomer} would gain access")),
            losing.map(|holder| format!("{holder} would lose access")),
        );
        let lines = lines.collect_vec();
        Ok(if lines.is_empty() {
            vec!["would get a new file key, with no change to who has access".into()]
        } else {
            lines
        })
    }
}

/// How far some new secrets have access to a file already.
struct Overlap {
    /// The slots that are theirs.
    slots: Vec<usize>,
    /// Those that have none.
    missing: Audience,
}

impl Overlap {
    fn of(new: &Audience, file: &Unlocked) -> Result<Self> {
        let (secrets, header, notes) = (new.own.symmetric(), file.header(), file.recipients());
        let find = |options: &Options| secrets.openers(header, file.file_key(), options, |_| true);
        let openers = secrets::trying(&secrets, header, &file.same_format(), find)?;
        let opens = |secret| openers.contains(&Some(secret));
        let is_listed =
            |at: &usize| notes[*at].as_ref().is_some_and(|key| new.recipients.contains(key));
        let slots = (0..notes.len()).filter(|at| openers[*at].is_some() || is_listed(at)).collect();

        let (mut missing, mut keys) = (new.clone(), (0..).map(Opener::Key));
        missing.own.passphrase.take_if(|_| opens(Opener::Passphrase));
        missing.own.keys.retain(|_| !keys.next().is_some_and(opens));
        missing.recipients.retain(|key| !notes.iter().flatten().contains(key));
        Ok(Self { slots, missing })
    }
}

/// In the words that [`Holder`] uses.
fn newcomers(joining: &Audience) -> impl Iterator<Item = String> {
    let passphrase = joining.own.has_passphrase().then(|| "a new passphrase".into());
    let keys =
        joining.own.keys.iter().map(|Named(name, _)| format!("the key in {}", ui::escape(name)));
    chain!(passphrase, keys, joining.recipients.iter().map(describe))
}

/// `None` unless it is a recipient's slot of a type that tells.
fn is_post_quantum(slot: &Slot) -> Option<bool> {
    match &*stanza_type(slot)? {
        "mlkem768x25519" => Some(true),
        "X25519" | "ssh-ed25519" | "ssh-rsa" => Some(false),
        _ => None,
    }
}
