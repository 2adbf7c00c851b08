//! The rules for writing a file anew, which `grant`, `revoke`, `rekey`, `edit` and merges share.
//!
//! Anyone with a public key can plant a file that opens, or put an old one back. So a recipient,
//! who is known only by a note, can be held to an allowed list, and no slot is dropped unasked.

use anyhow::{Result, bail};
use twinefish::public_keys::PublicKey;
use twinefish::{Error, Options, Secrets, Unlocked};

use super::public_keys::{Listed, describe};
use super::{
    Audience, Holder, Keyring, Named, Origin, Provenance, SecretReader, SignatureRule, Unlocker,
};
use crate::args::secrets::{AllowedFlags, CarryFlags, ChangeFlags};
use crate::report::{Failure, ui};

/// Opens files, and says for whom each may be written anew.
pub struct Carrier {
    pub unlocker: Unlocker,
    pub signatures: SignatureRule,
    /// How to sign and to name recipients.
    nobody: Audience,
    /// Empty if any recipient is allowed.
    allowed: Listed,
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
        let files = Origin::files("--to-file", &flags.to_file);
        Ok(Self { allowed: Listed::read(&flags.to, &files, reader)?, ..self })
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
            unlocker: Unlocker::new(keyring, options),
            signatures: SignatureRule::new(flags, nobody.signer.clone()),
            nobody,
            allowed: Listed::default(),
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
            if carried.holders.iter().any(|earlier| earlier.is_same(&holder)) {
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
            bail!(Failure::refusal("it would be left with no way to open it"));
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
                let listed = self.listed().find(|&key| *key == note);
                let added = listed.map(|key| secrets.add_recipient(hidden(key.clone())));
                return Ok(added.ok_or("its plugin is run only for a key that --to-file allows"));
            }
            slot.note = Some(hidden(note));
        }
        match secrets.add_holder(&slot, given) {
            Err(Error::CannotCarry { cause, .. }) => Ok(Err(cause)),
            added => Ok(Ok(added?)),
        }
    }

    /// Fails if there is an allowed list, and `key` is not on it.
    pub fn check_allowed(&self, key: &PublicKey) -> Result<()> {
        if !self.allowed.keys.is_empty() && !self.allowed.keys.contains(key) {
            let cause = format!("the recipient {} is not on the allowed list", describe(key));
            let hint = "if that key should have access, add it to the list of -T; \
                        if it has access and should not, `revoke` it";
            bail!(Failure::refusal(cause).hint(hint));
        }
        Ok(())
    }

    /// Fails for a slot that will be lost, unless `--drop-slots` allows that.
    pub fn check_droppable(&self, holder: &Holder, why: &str) -> Result<()> {
        if !self.drops_slots {
            let cause =
                format!("slot {} ({holder}) cannot be carried over: {why}", holder.number());
            let hint = "give its secret too, or end its access with --drop-slots";
            bail!(Failure::refusal(cause).hint(hint));
        }
        Ok(())
    }

    /// Whether no flag gives an allowed list, though some of the `holders` are other people.
    pub fn could_use_a_list(&self, holders: &[Holder]) -> bool {
        self.allowed.keys.is_empty() && !self.unknown_among(holders).is_empty()
    }

    /// Those of the `holders` who have access on the word of whoever wrote `file`, and no more.
    pub fn strangers<'h>(&self, file: &Unlocked, holders: &'h [Holder]) -> Result<Vec<&'h Holder>> {
        let is_trusted = self.signatures.has_trusted || self.signatures.is_signer_of(file)?;
        // An old file can be put back, so no signature outweighs a list.
        if is_trusted && self.setup_list.is_none() {
            return Ok(Vec::new());
        }
        Ok(self.unknown_among(holders))
    }

    fn unknown_among<'h>(&self, holders: &'h [Holder]) -> Vec<&'h Holder> {
        let is_unknown = |note: &PublicKey| !self.is_own_or_listed(note);
        holders.iter().filter(|holder| holder.slot.note.as_ref().is_some_and(is_unknown)).collect()
    }

    fn listed(&self) -> impl Iterator<Item = &PublicKey> {
        self.allowed.keys.iter().chain(self.setup_list.iter().flatten())
    }

    /// Whether the user has `key`, or has put it on a list.
    pub fn is_own_or_listed(&self, key: &PublicKey) -> bool {
        self.listed().any(|listed| listed == key)
            || self.unlocker.keyring().public_keys().any(|(_, own)| own.as_ref() == Ok(key))
    }

    /// The secrets for a file that does not exist yet, after asking if need be.
    pub fn for_new_file(&self) -> Result<Secrets> {
        let (keyring, recipients) =
            (self.unlocker.keyring(), self.allowed.clone().into_recipients()?);
        let mut own = match (keyring.provenance, recipients.is_empty()) {
            (Provenance::Flags, _) | (Provenance::Variables, true) => keyring,
            // It is for no default identity, and with a list for no secret that a flag does not name.
            (_, asks) => Keyring { asks, ..Keyring::default() },
        };
        if !recipients.is_empty() {
            own.unlock_for_writing()?;
            check_listed(&own, &recipients)?;
            // The list gives them their slots, under the names that the team knows.
            (own.identities, own.locked) = Default::default();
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
        let hint = "add its public key to the list, or you could not open the file";
        bail!(Failure::refusal(cause).hint(hint));
    }
    Ok(())
}
