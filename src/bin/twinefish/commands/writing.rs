//! What the commands that write new files share.

use std::path::Path;

use anyhow::{Result, bail};
use twinefish::{Encrypted, Options, Secrets, Source};

use super::work_tree::{Found, Lists, RUN_SETUP, check_within_setup_list};
use crate::args::groups::FormatFlags;
use crate::files::input::Uncounted;
use crate::files::output::Target;
use crate::report::{Failure, ui};
use crate::secrets::{self, Audience, Keyring, Provenance};

/// Chooses whom each new file is for: those whom flags or variables name, or else its folder's list.
pub struct Addresser {
    given: Audience,
    lists: Lists,
}

impl Addresser {
    pub fn new(given: Audience) -> Self {
        Self { given, lists: Lists::default() }
    }

    /// The list that has a say in a file at `path`.
    pub fn list_at(&self, path: &Path) -> Option<Found> {
        (self.given.own.provenance == Provenance::Defaults).then(|| self.lists.find(path))?
    }

    /// The same for an output. A stream is in no folder.
    pub fn list_for(&self, target: &Target) -> Option<Found> {
        let Target::File(file) = target else { return None };
        self.list_at(&file.location.path())
    }

    /// Whom the files under `list` are for. It tells the user of a list.
    pub fn audience(&self, list: Option<&Found>) -> Result<Audience> {
        let Some(found) = list else { return Ok(self.given.clone()) };
        if !self.lists.is_trusted(found) {
            ui::warn(format_args!(
                "not encrypting for the people in {}: {RUN_SETUP}",
                found.name()
            ));
            return Ok(self.given.clone());
        }
        let list = self.lists.read(found)?;
        check_within_setup_list(&found.path, &list)?;
        let recipients = list.listed.clone().into_recipients()?;
        ui::note(format_args!("encrypting for everyone in {}", list.name()));
        Ok(Audience { own: Keyring::default(), recipients, ..self.given.clone() })
    }

    /// Whom the one output of a run is for.
    pub fn audience_for(&self, target: &Target) -> Result<Audience> {
        self.audience(self.list_for(target).as_ref())
    }

    /// `list`, unless it cannot choose recipients.
    pub fn if_trusted(&self, list: Option<Found>) -> Option<Found> {
        list.filter(|list| self.lists.is_trusted(list))
    }
}

pub fn secrets_for_writing(
    format: &FormatFlags,
    audience: Audience,
    options: &Options,
) -> Result<Secrets> {
    format.warn_of_a_short_key();
    let secrets = audience.for_writing("Passphrase: ")?;
    // Here Argon2id has all threads, and fails once and not for each file.
    secrets::prepare(&secrets, options)?;
    Ok(secrets)
}

/// What it means that a replaced file has more key slots than the new one.
#[derive(Clone, Copy)]
pub enum FewerSlots {
    Refuse,
    /// A mirror is for the secrets of its last run.
    Warn,
    Allow,
}

impl FewerSlots {
    pub fn by_flag(drop_slots: bool) -> Self {
        if drop_slots { Self::Allow } else { Self::Refuse }
    }

    /// Someone who can open the file at `target` may be about to be locked out.
    pub fn check(self, target: &Target, secrets: &Secrets) -> Result<()> {
        let Some(Ok(file)) = target.open_replaced() else { return Ok(()) };
        let count = |old: Encrypted| old.header().key_slots().len();
        let before = Encrypted::new(Source::At(&Uncounted(&file), 0)).map_or(0, count);
        let (name, after) = (target.name(), secrets.slot_count());
        match self {
            Self::Refuse if before > after => bail!(fewer_slots(&name, before, after).hint(
                "give every passphrase, key and recipient that should still open the file, or add \
                 --drop-slots"
            )),
            Self::Warn if before > after => {
                ui::warn(format_args!(
                    "{name}: had {before} key slots and now has {after}, so someone may have \
                     lost access"
                ));
            }
            _ => {}
        }
        Ok(())
    }
}

/// `subject` is what the message calls the file.
pub fn fewer_slots(subject: &str, before: usize, after: usize) -> Failure {
    Failure::refusal(format_args!(
        "{subject} has {before} key slots and would be left with {after}, so someone could \
         lose access"
    ))
}
