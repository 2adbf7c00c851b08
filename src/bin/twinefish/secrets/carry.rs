//! The rules for writing a file anew, which `grant`, `revoke`, `rekey`, `edit` and merges share.
//!
//! Anyone with a public key can plant a file that opens, or put an old one back. So a recipient,
//! who is known only by a note, can be held to an allowed list, and no slot is dropped unasked.

use std::sync::Arc;

use anyhow::{Result, bail};
use twinefish::public_keys::PublicKey;
use twinefish::{Error, Options, Secrets, SlotKind, Unlocked};

use super::public_keys::{Listed, describe};
use super::{
    AllowedList, Audience, Holder, Keyring, Named, Provenance, SecretReader, SignatureRule,
    Unlocker,
};
use crate::args::secrets::{AllowedFlags, CarryFlags, ChangeFlags};
use crate::report::{Failure, ui};

const UNLISTED_PLUGIN: &str = "it would run a plugin that only the untrusted file names; allow \
    that key with --to-file, or in .twinefish-recipients after `twinefish git setup`";

/// Opens files, and says for whom each may be written anew.
#[derive(Clone)]
pub struct Carrier {
    pub unlocker: Arc<Unlocker>,
    pub signatures: SignatureRule,
    /// How to sign and to name recipients.
    nobody: Audience,
    /// `None` if any recipient is allowed.
    pub allowed: Option<Arc<AllowedList>>,
    /// The list of `git setup`, if there is one. It bars nobody whom the user agrees to.
    pub setup_list: Option<Vec<PublicKey>>,
    drops_slots: bool,
}

/// Who keeps access to a file, and what gives them their new slots.
#[derive(Default)]
pub struct Carried {
    pub secrets: Secrets,
    pub holders: Vec<Holder>,
    /// Those whom `--drop-slots` leaves behind.
    pub dropped: Vec<Holder>,
}

impl Carrier {
    pub fn read(flags: &CarryFlags, options: &Options, reader: &mut SecretReader) -> Result<Self> {
        Self::with_no_list(&flags.change, flags.drop_slots, options, reader)?
            .allowing(&flags.allowed, reader)
    }

    /// With the allowed list that the flags give, if they give one.
    pub fn allowing(self, flags: &AllowedFlags, reader: &mut SecretReader) -> Result<Self> {
        let listed = Listed::read(&flags.to, "--to-file", &flags.to_file, reader)?;
        let listed = Some(listed).filter(|it| !it.keys.is_empty());
        let allowed = listed.map(|listed| AllowedList { listed, name: None, is_trusted: true });
        Ok(Self { allowed: allowed.map(Arc::new), ..self })
    }

    /// The same, but that it signs nothing.
    pub fn unsigned(mut self) -> Self {
        (self.nobody.signer, self.signatures.signer) = (None, None);
        self
    }

    pub fn with_no_list(
        flags: &ChangeFlags,
        drops_slots: bool,
        options: &Options,
        reader: &mut SecretReader,
    ) -> Result<Self> {
        let keyring = Keyring::read(&flags.reading, options, reader)?;
        let nobody = Audience::nobody(&flags.signing, options, reader)?;
        Ok(Self {
            unlocker: Unlocker::new(keyring, options).into(),
            signatures: SignatureRule::new(flags, nobody.signer.clone()),
            nobody,
            allowed: None,
            setup_list: None,
            drops_slots,
        })
    }

    /// `audience`, signing and hiding recipients as the flags say.
    pub fn signing_for(&self, audience: Audience) -> Audience {
        Audience { own: audience.own, recipients: audience.recipients, ..self.nobody.clone() }
    }

    /// The secrets for a file that is for `holders` and `newcomers`, and nobody else.
    pub fn carry(&self, holders: Vec<Holder>, newcomers: &Audience) -> Result<Carried> {
        let secrets = self.signing_for(newcomers.clone()).to_secrets()?;
        let (given, mut carried) =
            (self.unlocker.keyring().to_secrets(), Carried { secrets, ..Carried::default() });
        for holder in holders {
            if holder.is_among(&carried.holders) {
                continue;
            }
            match self.add(&holder, &given, &mut carried.secrets)? {
                Ok(()) => carried.holders.push(holder),
                Err(why) => {
                    self.check_droppable(&holder, why)?;
                    carried.dropped.push(holder);
                }
            }
        }
        if carried.holders.is_empty() && newcomers.is_empty() {
            bail!(Failure::refusal("nobody would be left who can open the file"));
        }
        Ok(carried)
    }

    /// Gives `holder` a place in `secrets`, or else says why it can have none.
    fn add(
        &self,
        holder: &Holder,
        given: &Secrets,
        secrets: &mut Secrets,
    ) -> Result<Result<(), &str>> {
        let mut slot = holder.slot.clone();
        if let Some(note) = slot.note.take() {
            self.check_allowed(&note)?;
            let hidden =
                |key: PublicKey| if self.nobody.hides_recipients { key.hidden() } else { key };
            if note.plugin().is_some() {
                // The user's list chooses which program runs, and the file does not.
                let listed = self.trusted_keys().iter().find(|&key| *key == note);
                let added = listed.map(|key| secrets.add_recipient(hidden(key.clone())));
                return Ok(added.ok_or(UNLISTED_PLUGIN));
            }
            slot.note = Some(hidden(note));
        }
        match secrets.add_holder(&slot, given) {
            Err(Error::CannotCarry { cause, .. }) => Ok(Err(cause)),
            added => Ok(Ok(added?)),
        }
    }

    /// False if there is an allowed list, and `key` is not on it.
    pub fn allows(&self, key: &PublicKey) -> bool {
        self.allowed.as_ref().is_none_or(|list| list.has(key))
    }

    pub fn check_allowed(&self, key: &PublicKey) -> Result<()> {
        let Some(list) = self.allowed.as_ref().filter(|list| !list.has(key)) else { return Ok(()) };
        let cause = format!("the recipient {} is not on the allowed list", describe(key));
        let remedy = if list.name.is_some() {
            "run `twinefish sync`"
        } else {
            "remove it with `twinefish revoke`"
        };
        bail!(Failure::refusal(cause).hint(format_args!(
            "if that key should have access, add it to {}; if it has access and should not, {remedy}",
            list.name()
        )))
    }

    /// Fails for a slot that will be lost, unless `--drop-slots` allows that.
    pub fn check_droppable(&self, holder: &Holder, why: &str) -> Result<()> {
        if !self.drops_slots {
            let cause =
                format!("cannot keep the access of slot {} ({holder}): {why}", holder.number());
            let hint = match holder.slot.kind {
                SlotKind::Passphrase(_) => {
                    "also give the passphrase, as with -p, or end its access with --drop-slots"
                }
                SlotKind::Key => "also give that key with -k, or end its access with --drop-slots",
                SlotKind::Recipient if holder.key.is_none() => {
                    "--drop-slots ends the access of every hidden recipient whose identity you do \
                     not give. To keep some of them, run `twinefish rekey --hide-recipients \
                     --drop-slots` for everyone who stays"
                }
                _ => "--drop-slots ends the access of every slot that cannot be kept",
            };
            bail!(Failure::refusal(cause).hint(hint));
        }
        Ok(())
    }

    /// Whether no flag gives an allowed list, though some of the `holders` are other people.
    pub fn could_use_a_list(&self, holders: &[Holder]) -> bool {
        let mut notes = holders.iter().filter_map(|holder| holder.slot.note.as_ref());
        self.allowed.as_ref().is_none_or(|list| list.name.is_some())
            && notes.any(|key| !self.is_own(key))
    }

    /// Those of the `holders` who have access on the word of whoever wrote `file`, and no more.
    pub fn strangers<'h>(&self, file: &Unlocked, holders: &'h [Holder]) -> Result<Vec<&'h Holder>> {
        let is_trusted = self.signatures.has_trusted || self.signatures.is_signer_of(file)?;
        // An old file can be put back, so no signature outweighs a list.
        if is_trusted && self.setup_list.is_none() {
            return Ok(Vec::new());
        }
        Ok(holders.iter().filter(|holder| self.is_stranger(holder)).collect())
    }

    /// Whether a note names `holder`, and nothing that the user trusts does.
    pub fn is_stranger(&self, holder: &Holder) -> bool {
        holder.slot.note.as_ref().is_some_and(|key| !self.is_own_or_listed(key))
    }

    /// The user has chosen the list of `git setup`, and whoever can push chooses a folder's.
    fn trusted_keys(&self) -> &[PublicKey] {
        match (&self.setup_list, &self.allowed) {
            (Some(keys), _) => keys,
            (_, Some(list)) if list.is_trusted => &list.listed.keys,
            _ => &[],
        }
    }

    fn is_own(&self, key: &PublicKey) -> bool {
        self.unlocker.keyring().public_keys().any(|(_, own)| own.as_ref() == Ok(key))
    }

    /// Whether the user has `key`, or trusts a list that does.
    pub fn is_own_or_listed(&self, key: &PublicKey) -> bool {
        self.trusted_keys().contains(key) || self.is_own(key)
    }

    /// Whether `holder` is the user, or may be.
    pub fn may_be_user(&self, holder: &Holder) -> bool {
        holder.slot.opener.is_some()
            || holder.key.as_ref().is_some_and(|key| self.unlocker.keyring().may_own(key))
    }

    /// The secrets for a file that does not exist yet, after asking if need be.
    pub fn for_new_file(&self) -> Result<Secrets> {
        let list = self.allowed.as_ref().filter(|list| list.is_trusted);
        let recipients =
            list.map_or(Ok(Vec::new()), |list| list.listed.clone().into_recipients())?;
        let keyring = self.unlocker.keyring();
        let mut own = match (keyring.provenance, list.is_none()) {
            (Provenance::Flags, _) | (Provenance::Variables, true) => keyring,
            // It is for no default identity, and with a list for no secret that a flag does not name.
            (_, asks) => Keyring { asks, ..Keyring::default() },
        };
        if let Some(list) = list {
            own.unlock_for_writing()?;
            check_listed(&own, &recipients)?;
            // The list gives them their slots, under the names that the team knows.
            (own.identities, own.locked) = Default::default();
            if let Some(name) = list.name.as_ref().filter(|_| !own.is_empty()) {
                ui::warn(format_args!(
                    "ignoring the key or passphrase given: the new file is encrypted only for the \
                     people in {name}"
                ));
                own = Keyring::default();
            }
        }
        self.signing_for(Audience { own, recipients, ..Audience::default() })
            .for_writing("Passphrase: ")
    }
}

/// Fails if one of the user's identities could not open a file for the `list`.
fn check_listed(own: &Keyring, list: &[PublicKey]) -> Result<()> {
    let native =
        own.public_keys().map(|(name, key)| (name, key.is_ok_and(|key| list.contains(&key))));
    let plugins = own.plugin_identities().map(|Named(name, identity)| {
        (&name[..], list.iter().any(|key| key.plugin() == identity.plugin()))
    });
    if let Some((name, _)) = native.chain(plugins).find(|(_, is_listed)| !is_listed) {
        let cause = format!("{} is not on the allowed list", ui::escape(name));
        let hint =
            "add this identity's public key to the list; otherwise you could not open the file";
        bail!(Failure::refusal(cause).hint(hint));
    }
    Ok(())
}
