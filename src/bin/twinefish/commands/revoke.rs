//! `twinefish revoke`

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use twinefish::public_keys::PublicKey;
use twinefish::{Encrypted, Identity, Key, Options, ReadAt, Sink, SlotKind, Unlocked, text};

use crate::args::access::{Revoke, Revoked};
use crate::batch::{self, InputAction, Job, Outcome, Work};
use crate::failure::Failure;
use crate::input::Reader;
use crate::input::walk::Wanted;
use crate::output::{Content, plan};
use crate::secrets::carry::{Carrier, Holder};
use crate::secrets::{ChosenSecrets, Origin, ReadBack, SecretReader, public_keys};
use crate::tally::Tally;
use crate::ui;

pub fn run(args: &Revoke, tally: &Tally) -> Result<()> {
    let options = args.engine.options(args.secrets.change.reading.no_kdf_limit)?;
    let ((carrier, leavers), inputs, in_use) =
        args.inputs.gather(Wanted::Encrypted, tally, |reader| {
            Ok((Carrier::read(&args.secrets, &options, reader)?, Leavers::read(&args.old, reader)?))
        })?;
    let jobs = plan::jobs_in_place(inputs, &in_use, tally);
    let work = Revoking {
        carrier,
        leavers,
        read_back: ReadBack::default(),
        has_matched: AtomicBool::new(false),
    };
    batch::run(&work, &jobs, Content::Binary, InputAction::Replace, &options, tally);
    if !work.has_matched.into_inner() && tally.exit_status() == 0 {
        bail!(
            Failure::refusal("no slot of any file matched, so nothing was revoked")
                .hint("`twinefish inspect` with a secret shows who has access")
        );
    }
    Ok(())
}

/// Whose access is to end.
#[derive(Default)]
struct Leavers {
    recipients: Vec<PublicKey>,
    comments: Vec<String>,
    keys: Vec<Key>,
    passphrase: bool,
}

impl Leavers {
    fn read(flags: &Revoked, reader: &mut SecretReader) -> Result<Self> {
        let mut leavers = Self { passphrase: flags.old_passphrase, ..Self::default() };
        for given in &flags.old_to {
            // What looks like a key and is mistyped must not pass for a comment.
            let is_key = text::holds_public_key(given)
                || given.contains("PRIVATE KEY")
                || given.contains("SECRET-KEY");
            match given.trim() {
                "" => bail!(Failure::usage("--old-to is empty")),
                _ if is_key => leavers.recipients.push(given.parse().context("--old-to")?),
                comment => leavers.comments.push(comment.into()),
            }
        }
        for origin in Origin::files("--old-to-file", &flags.old_to_file) {
            leavers.recipients.extend(public_keys::from_file(&origin, reader)?.keys);
        }
        for origin in Origin::files("--old-key-file", &flags.old_key_file) {
            leavers.keys.push(reader.key(&origin)?);
        }
        Ok(leavers)
    }

    fn include(&self, holder: &Holder, file: &Unlocked, options: &Options) -> bool {
        let slot = &file.header().slots()[holder.index..=holder.index];
        let opens = |key: &Key| matches!(key.open_slots(slot, options), Ok(Some(_)));
        let is_named = |key: PublicKey| {
            self.recipients.contains(&key) || self.comments.iter().any(|name| name == key.comment())
        };
        match holder.kind {
            SlotKind::Passphrase(_) => self.passphrase,
            SlotKind::Key => self.keys.iter().any(opens),
            _ => holder.public_key().is_some_and(is_named),
        }
    }

    /// Whether a slot that tells nothing of its holder might be one of theirs.
    fn might_include(&self, holder: &Holder) -> bool {
        let wants_recipient = !(self.recipients.is_empty() && self.comments.is_empty());
        let is_opaque = matches!(holder.kind, SlotKind::Recipient | SlotKind::Unknown(_));
        wants_recipient && is_opaque && holder.public_key().is_none()
    }
}

struct Revoking {
    carrier: Carrier,
    leavers: Leavers,
    read_back: ReadBack,
    has_matched: AtomicBool,
}

impl Work for Revoking {
    const LABEL: &'static str = "revoking";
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
        let (mut leaving, mut staying): (Vec<_>, Vec<_>) = self
            .carrier
            .holders(&file, &name)?
            .into_iter()
            .partition(|holder| self.leavers.include(holder, &file, file_options));
        // A comment names a key, which may have other slots under other comments.
        let twins =
            staying.extract_if(.., |holder| leaving.iter().any(|leaver| leaver.is_same(holder)));
        let twins = twins.collect_vec();
        leaving.extend(twins);
        for unknown in staying.extract_if(.., |holder| self.leavers.might_include(holder)) {
            self.carrier.check_droppable(&unknown, "it may be the one to revoke")?;
            leaving.push(unknown);
        }
        if leaving.is_empty() {
            return Ok(Outcome::AlreadyDone);
        }
        self.has_matched.store(true, Ordering::Relaxed);
        if staying.is_empty() {
            bail!(Failure::refusal("that would remove its last slot"));
        }
        self.carrier.signatures.check_vouched_for(&file)?;
        let carried = self.carrier.carry(&file, staying, ChosenSecrets::default())?;
        self.read_back.expect(file.header(), &carried.secrets);
        let report = file.rekey(&carried.secrets, &carried.options, output)?;
        ui::note(format_args!("{name}: remains open to {}", carried.holders.iter().join(", ")));
        Ok(Outcome::of(report))
    }

    fn check(&self, input: &dyn ReadAt, output: &dyn ReadAt, options: &Options) -> Result<()> {
        self.read_back.check(input, output, options)
    }
}
