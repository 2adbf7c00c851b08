//! `twinefish revoke`
//!
//! It first reads every header, to learn whom each name stands for. So a mistyped name changes
//! nothing, and a key that one file has under a name is revoked in the others too.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use itertools::iproduct;
use twinefish::public_keys::PublicKey;
use twinefish::{Encrypted, FileKey, Identity, Key, Options, SlotKind, Unlocked, text};

use super::{Change, Plan};
use crate::args::access::{Revoke, Revoked};
use crate::files::batch::{Job, schedule};
use crate::files::input::listing::Wanted;
use crate::files::output::plan;
use crate::report::{Failure, Tally, ui};
use crate::secrets::carry::Carrier;
use crate::secrets::{Audience, Holder, Holds, Origin, SecretReader, parse_key, public_keys};
use crate::sync::lock;

pub fn run(args: &Revoke, tally: &Tally) -> Result<()> {
    let options = args.engine.options(args.secrets.change.reading.no_kdf_limit)?;
    let ((carrier, leavers), inputs, in_use) =
        args.inputs.gather(Wanted::Encrypted, tally, |reader| {
            Ok((
                Carrier::read(&args.secrets, &options, reader)?,
                leavers(&args.old, &options, reader)?,
            ))
        })?;
    let mut jobs = plan::jobs_in_place(inputs, &in_use, tally);
    let survey = Survey::of(&jobs, &leavers, &carrier, &options, tally);
    jobs.retain(|job| survey.opened.contains_key(&job.input.place.name()));
    if jobs.is_empty() {
        return Ok(());
    }
    if let Some(index) = survey.has_matched.iter().position(|has_matched| !has_matched) {
        let cause = format!(
            "{} matches no slot in these files, so nothing was revoked",
            leavers[index].given_as
        );
        let hint = match &leavers[index].name {
            Name::Comment(word) if Path::new(word).is_file() => {
                "to give a file of public keys, use --old-to-file"
            }
            _ => {
                "see who has access with `twinefish inspect` and your key or passphrase. Leave \
                 out anyone who has already lost access, and name a hidden recipient by their \
                 public key"
            }
        };
        bail!(Failure::refusal(cause).hint(hint));
    }
    super::run(Revoking { leavers, survey }, &carrier, &jobs, args.trial.dry_run, &options, tally)
}

/// Someone whose access is to end, as one flag names them.
struct Leaver {
    /// For messages.
    given_as: String,
    name: Name,
}

enum Name {
    PublicKeys(Vec<PublicKey>),
    Fingerprint(String),
    Comment(String),
    Key(Key),
    Passphrase,
}

fn leavers(flags: &Revoked, options: &Options, reader: &mut SecretReader) -> Result<Vec<Leaver>> {
    let mut all = Vec::new();
    for given in &flags.old_to {
        // What looks like a key and is mistyped must not pass for a comment.
        let is_key = text::holds_public_key(given)
            || given.contains("PRIVATE KEY")
            || given.contains("SECRET-KEY");
        // `inspect` shows a key's type before its fingerprint.
        let fingerprint = given.split_whitespace().take(2).find(|word| word.starts_with("SHA256:"));
        let name = match (given.trim(), fingerprint) {
            ("", _) => bail!(Failure::usage("--old-to is empty")),
            _ if is_key => Name::PublicKeys(vec![given.parse().context("--old-to")?]),
            _ if given.matches("SHA256:").count() > 1 => {
                let cause = "--old-to has more than one fingerprint";
                bail!(Failure::usage(cause).hint("repeat --old-to for each fingerprint"))
            }
            (_, Some(fingerprint)) => Name::Fingerprint(fingerprint.into()),
            (comment, None) => Name::Comment(comment.into()),
        };
        all.push(Leaver { given_as: format!("--old-to {:.80}", ui::escape(given.trim())), name });
    }
    for origin in Origin::files("--old-to-file", &flags.old_to_file) {
        let list = public_keys::from_file(&origin, reader)?;
        let name = Name::PublicKeys([list.keys, list.revoked].concat());
        all.push(Leaver { given_as: format!("--old-to-file {}", origin.name()), name });
    }
    // Opening one may run `SSH_ASKPASS`, which would inherit the descriptor of one not yet read.
    let origins = Origin::files("--old-key-file", &flags.old_key_file);
    let files = origins.iter().map(|origin| reader.key_file(origin, Holds::Key, options));
    for (origin, file) in origins.iter().zip(files.collect::<Result<Vec<_>>>()?) {
        let name = Name::Key(parse_key(&file.open()?, &origin.name())?);
        all.push(Leaver { given_as: format!("--old-key-file {}", origin.name()), name });
    }
    if flags.old_passphrase {
        all.push(Leaver { given_as: "--old-passphrase".into(), name: Name::Passphrase });
    }
    Ok(all)
}

impl Name {
    fn is_of(&self, holder: &Holder, file: &Unlocked) -> bool {
        let slot = &file.header().slots()[holder.slot.index..=holder.slot.index];
        match (self, &holder.key) {
            (Self::PublicKeys(keys), Some(key)) => keys.contains(key),
            (Self::Fingerprint(hash), Some(key)) => {
                key.short_form().rsplit(' ').next() == Some(hash)
            }
            (Self::Comment(comment), Some(key)) => key.comment() == comment,
            (Self::Key(key), _) => matches!(key.open_slots(slot, &file.same_format()), Ok(Some(_))),
            (Self::Passphrase, _) => matches!(holder.slot.kind, SlotKind::Passphrase(_)),
            _ => false,
        }
    }
}

/// A passphrase that is to go need not be known.
fn holders(
    file: &Unlocked,
    name: &str,
    leavers: &[Leaver],
    carrier: &Carrier,
) -> Result<Vec<Holder>> {
    match leavers.iter().any(|leaver| matches!(leaver.name, Name::Passphrase)) {
        true => carrier.unlocker.holders_by_keys(file),
        false => carrier.unlocker.holders(file, name),
    }
}

/// Whether a slot that does not tell its public key might be for `key`.
fn might_be_for(holder: &Holder, key: &PublicKey) -> bool {
    let is_hidden = matches!(holder.slot.kind, SlotKind::Recipient | SlotKind::Unknown(_));
    let fits = holder.plugin.as_deref().is_none_or(|plugin| key.plugin() == Some(plugin));
    is_hidden && holder.key.is_none() && fits
}

/// What the headers of all the files show.
#[derive(Default)]
struct Survey {
    /// For each leaver.
    has_matched: Vec<bool>,
    /// The public keys that the leavers are known to have.
    keys: Vec<PublicKey>,
    /// By its name, each file's key and the hash of its header, so that a token is touched once.
    opened: HashMap<String, (FileKey, blake3::Hash)>,
}

impl Survey {
    /// Files that do not open are reported.
    fn of(
        jobs: &[Job],
        leavers: &[Leaver],
        carrier: &Carrier,
        options: &Options,
        tally: &Tally,
    ) -> Self {
        let mut survey = Self { has_matched: vec![false; leavers.len()], ..Self::default() };
        for leaver in leavers {
            if let Name::PublicKeys(keys) = &leaver.name {
                survey.keys.extend_from_slice(keys);
            }
        }
        let survey = Mutex::new(survey);
        let visit = |job: &Job, name: &str| {
            let input = job.input.open()?;
            let file = carrier.unlocker.open(input.header(Encrypted::new)?, name, options)?;
            let holders = holders(&file, name, leavers, carrier)?;
            lock(&survey).add(&file, name, &holders, leavers);
            anyhow::Ok(())
        };
        schedule::in_groups(
            jobs,
            |_| true,
            options,
            |group, _| {
                for job in group {
                    let name = job.input.place.name();
                    tally.or_report(visit(job, &name).context(name));
                }
            },
        );
        std::mem::take(&mut lock(&survey))
    }

    fn add(&mut self, file: &Unlocked, name: &str, holders: &[Holder], leavers: &[Leaver]) {
        for (Leaver { name, .. }, has_matched) in leavers.iter().zip(&mut self.has_matched) {
            for holder in holders.iter().filter(|holder| name.is_of(holder, file)) {
                *has_matched = true;
                self.keys.extend(holder.key.clone().filter(|key| !self.keys.contains(key)));
            }
            // A whole key is not mistyped, and only a hidden slot can be left for it.
            if let Name::PublicKeys(keys) = name {
                *has_matched |=
                    iproduct!(holders, keys).any(|(holder, key)| might_be_for(holder, key));
            }
        }
        let header = blake3::hash(file.header().as_bytes());
        self.opened.insert(name.into(), (file.file_key().clone(), header));
    }
}

struct Revoking {
    leavers: Vec<Leaver>,
    survey: Survey,
}

impl Change for Revoking {
    const LABEL: &'static str = "revoking";

    fn open<'a>(
        &self,
        carrier: &Carrier,
        file: Encrypted<'a>,
        name: &str,
        options: &Options,
    ) -> Result<Option<Unlocked<'a>>> {
        let header = blake3::hash(file.header().as_bytes());
        Ok(Some(match self.survey.opened.get(name).filter(|(_, surveyed)| *surveyed == header) {
            Some((file_key, _)) => file.unlock_with_key(file_key.clone(), options)?,
            None => carrier.unlocker.open(file, name, options)?,
        }))
    }

    fn plan(&self, carrier: &Carrier, file: &Unlocked, name: &str) -> Result<Plan> {
        let is_named =
            |holder: &Holder| self.leavers.iter().any(|leaver| leaver.name.is_of(holder, file));
        let holders = holders(file, name, &self.leavers, carrier)?;
        let (mut leaving, others): (Vec<_>, Vec<_>) = holders.into_iter().partition(is_named);
        let mut staying = Vec::new();
        for holder in others {
            if holder.is_among(&leaving) || self.also_leaves(carrier, &holder)? {
                leaving.push(holder);
            } else {
                staying.push(holder);
            }
        }
        let (joining, options) = (Audience::default(), file.same_format());
        Ok(Plan { staying, leaving, joining, options })
    }
}

impl Revoking {
    /// For a slot that no name matches: whether it has a leaver's key, or may have.
    fn also_leaves(&self, carrier: &Carrier, holder: &Holder) -> Result<bool> {
        let keys = &self.survey.keys;
        if keys.iter().any(|key| might_be_for(holder, key)) {
            return carrier
                .check_droppable(holder, "it may belong to the recipient being revoked")
                .map(|()| true);
        }
        let Some(key) = holder.key.as_ref().filter(|key| keys.contains(key)) else {
            return Ok(false);
        };
        // Whoever wrote the other file chose that comment, and could put it on anyone's key.
        if !key.comment().is_empty() || carrier.is_own_or_listed(key) {
            let cause = format!(
                "cannot tell whether to revoke {holder}: only another file has their key under \
                 the comment that you gave"
            );
            let hint = "if they should lose access, give --old-to their public key or fingerprint";
            bail!(Failure::refusal(cause).hint(hint));
        }
        Ok(true)
    }
}
