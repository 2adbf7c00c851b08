//! Writing a file anew, for the same people.
//!
//! Anyone with a public key can plant a file that opens, or put an old one back. So a key or a
//! passphrase is carried over only if a given secret opens its very slot, and a recipient, who is
//! known only by a note, can be held to an allowed list.

use std::fmt;

use anyhow::{Result, bail};
use twinefish::public_keys::PublicKey;
use twinefish::{Encrypted, Options, Secrets, SlotKind, Unlocked};

use super::argon2id::prepare;
use super::public_keys::Listed;
use super::signer::ChosenSigner;
use super::unlocker::Opener;
use super::{ChosenSecrets, Named, Origin, SecretReader, Unlocker, public_keys};
use crate::args::secrets::{CarryFlags, ChangeFlags};
use crate::failure::{Failure, Status};
use crate::ui;

/// Who has one slot of a file, as far as the given secrets and its note tell.
#[derive(Clone)]
pub struct Holder {
    /// Counted from 0.
    pub index: usize,
    pub kind: SlotKind,
    pub note: Option<PublicKey>,
    opener: Option<Opener>,
}

impl Holder {
    /// By its note, or else by the identity that opens it.
    pub fn public_key(&self) -> Option<PublicKey> {
        self.note.clone().or_else(|| match &self.opener {
            Some(Opener::Identity(identity)) => identity.1.public_key().ok(),
            _ => None,
        })
    }

    /// Whether the two, perhaps of different files, are known to be the same.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self.public_key(), other.public_key(), &self.opener, &other.opener) {
            (Some(key), Some(other), ..) => key == other,
            (None, None, Some(Opener::Key(key)), Some(Opener::Key(other))) => key.1 == other.1,
            (None, None, Some(opener), Some(other)) => opener.name() == other.name(),
            _ => false,
        }
    }
}

impl fmt::Display for Holder {
    /// Safe for a terminal.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.public_key(), &self.opener, self.kind) {
            (Some(key), ..) => f.write_str(&public_keys::describe(&key)),
            (_, _, SlotKind::Passphrase(_)) => f.write_str("a passphrase"),
            (_, Some(opener), _) => write!(f, "the key in {}", ui::escape(opener.name())),
            (_, _, SlotKind::Key) => f.write_str("a key"),
            (_, _, SlotKind::Unknown(id)) => write!(f, "a slot of unknown kind {id}"),
            _ => f.write_str("a hidden recipient"),
        }
    }
}

/// What a command that changes files does about their signatures.
#[derive(Clone)]
pub struct SignatureRule {
    pub signer: Option<ChosenSigner>,
    may_drop: bool,
    has_trusted: bool,
}

impl SignatureRule {
    pub fn new(flags: &ChangeFlags, signer: Option<ChosenSigner>) -> Self {
        let has_trusted = !flags.reading.trust.signer.is_empty();
        Self { signer, may_drop: flags.drop_signature, has_trusted }
    }

    /// A signature is never lost by accident.
    pub fn check_change(&self, file: &Unlocked) -> Result<()> {
        if file.signer().is_some() && self.signer.is_none() && !self.may_drop {
            bail!(
                Failure::refusal("it is signed, and any change ends that signature")
                    .hint("sign it again with --sign, or add --drop-signature")
            );
        }
        Ok(())
    }

    /// For a command whose user does not see the plaintext: it must not lend our signature to a
    /// planted file. `--signer` has been checked when the file was opened.
    pub fn check_vouched_for(&self, file: &Unlocked) -> Result<()> {
        if self.signer.is_some() && !self.has_trusted && !self.is_signer_of(file) {
            let cause = "refusing to sign a file that no trusted key has signed";
            bail!(
                Failure::new(Status::Untrusted, cause)
                    .hint("trust its signer with --signer; `rekey --sign` signs any file")
            );
        }
        Ok(())
    }

    /// Whether the key of `--sign` has signed `file`.
    pub fn is_signer_of(&self, file: &Unlocked) -> bool {
        self.signer.as_ref().is_some_and(|signer| file.signer() == Some(&signer.key))
    }
}

/// Opens files, and says how to write each anew for the same people.
pub struct Carrier {
    pub signatures: SignatureRule,
    unlocker: Unlocker,
    options: Options,
    /// What a file that does not exist yet is written for, beside the allowed list.
    for_new_file: ChosenSecrets,
    /// Empty if any recipient is allowed.
    allowed: Listed,
    /// People whom the user has named before, in a list that does not bar anyone else.
    pub known: Vec<PublicKey>,
    drops_slots: bool,
}

/// What to write a file with. The secrets can read back what they write.
pub struct Carried {
    pub secrets: Secrets,
    pub options: Options,
    pub holders: Vec<Holder>,
}

impl Carrier {
    pub fn read(flags: &CarryFlags, options: &Options, reader: &mut SecretReader) -> Result<Self> {
        let change = &flags.change;
        let chosen =
            ChosenSecrets::read(&change.reading, reader)?.with_signing(&change.signing, reader)?;
        let allowed = Listed::read(&flags.to, &Origin::files("--to-file", &flags.to_file), reader)?;
        let own = match allowed.keys.is_empty() {
            true => chosen.clone(),
            false => ChosenSecrets::named_by(&change.reading, reader)?,
        };
        let (signer, hides_recipients) = (chosen.signer.clone(), chosen.hides_recipients);
        Ok(Self {
            signatures: SignatureRule::new(change, signer.clone()),
            unlocker: Unlocker::new(chosen, options),
            options: options.clone(),
            for_new_file: ChosenSecrets { signer, hides_recipients, ..own },
            allowed,
            known: Vec::new(),
            drops_slots: flags.drop_slots,
        })
    }

    /// `name` is what a prompt calls the file, and `options` are for reading it.
    pub fn open<'a>(
        &self,
        file: Encrypted<'a>,
        name: &str,
        options: &Options,
    ) -> Result<Unlocked<'a>> {
        let file_key = self.unlocker.unlock(file.header(), || name.into())?;
        Ok(file.unlock_with_key(file_key, options)?)
    }

    /// One for each slot but the signature.
    pub fn holders(&self, file: &Unlocked, name: &str) -> Result<Vec<Holder>> {
        let notes = file.recipients();
        let has_no_note = |index: usize| notes[index].is_none();
        let openers =
            self.unlocker.openers(file.header(), file.file_key(), has_no_note, || name.into())?;
        let slots = file.header().key_slots().iter().zip(notes).zip(openers).enumerate();
        let holders = slots.map(|(index, ((slot, note), opener))| Holder {
            index,
            kind: slot.kind(),
            note,
            opener,
        });
        Ok(holders.collect())
    }

    /// How to write `file` anew for `holders` and `newcomers`, in its own cipher, mode and armor.
    pub fn carry(
        &self,
        file: &Unlocked,
        holders: Vec<Holder>,
        newcomers: ChosenSecrets,
    ) -> Result<Carried> {
        self.signatures.check_change(file)?;
        let mut options = self.options.clone();
        (options.cipher, options.mode) = (file.header().cipher(), file.header().mode());
        options.armor = file.is_armored();
        let hides_recipients = self.for_new_file.hides_recipients;
        let mut chosen =
            ChosenSecrets { signer: self.signatures.signer.clone(), hides_recipients, ..newcomers };
        let mut kept = Vec::new();
        for holder in holders {
            match (&holder.note, holder.opener.clone()) {
                (Some(note), _) => match self.vetted(note)? {
                    Some(key) if chosen.recipients.contains(&key) => continue,
                    Some(key) => chosen.recipients.push(key),
                    None => {
                        self.check_droppable(
                            &holder,
                            "its plugin is run only for a key that --to-file allows",
                        )?;
                        continue;
                    }
                },
                (_, Some(Opener::Key(key))) => chosen.keys.push(key),
                (_, Some(Opener::Passphrase(passphrase))) => {
                    options.cost = file.header().cost().unwrap_or(options.cost);
                    chosen.passphrase = Some(passphrase);
                }
                // What was hidden stays so.
                (_, Some(Opener::Identity(identity))) => match holder.public_key() {
                    Some(key) => chosen.recipients.push(key.hidden()),
                    None => chosen.identities.push(identity),
                },
                (None, None) => {
                    self.check_droppable(&holder, "none of the given secrets opens it")?;
                    continue;
                }
            }
            kept.push(holder);
        }
        if chosen.is_empty() {
            bail!(Failure::refusal("it would be left with no way to open it"));
        }
        let secrets = chosen.to_secrets()?;
        prepare(&secrets, &options)?;
        Ok(Carried { secrets, options, holders: kept })
    }

    /// Whether no flag gives an allowed list, though some of the `holders` are other people.
    pub fn could_use_a_list(&self, holders: &[Holder]) -> bool {
        self.allowed.keys.is_empty() && !self.unknown_among(holders).is_empty()
    }

    /// Those of the `holders` who have access on the word of whoever wrote `file`, and no more.
    pub fn strangers<'h>(&self, file: &Unlocked, holders: &'h [Holder]) -> Vec<&'h Holder> {
        // An old file can be put back, so our own signature does not outweigh a list.
        let is_ours = self.known.is_empty() && self.signatures.is_signer_of(file);
        if !self.allowed.keys.is_empty() || self.signatures.has_trusted || is_ours {
            return Vec::new();
        }
        self.unknown_among(holders)
    }

    fn unknown_among<'h>(&self, holders: &'h [Holder]) -> Vec<&'h Holder> {
        let identities = self.for_new_file.identities.iter();
        let own: Vec<_> = identities.filter_map(|Named(_, key)| key.public_key().ok()).collect();
        let is_strange = |note: &PublicKey| !own.contains(note) && !self.known.contains(note);
        holders.iter().filter(|holder| holder.note.as_ref().is_some_and(is_strange)).collect()
    }

    /// Fails if a note names someone who is not on the allowed list.
    pub fn check_allowed(&self, file: &Unlocked) -> Result<()> {
        file.recipients().iter().flatten().try_for_each(|note| self.vetted(note).map(drop))
    }

    /// Fails for a slot that will be lost, unless `--drop-slots` allows that.
    pub fn check_droppable(&self, holder: &Holder, why: &str) -> Result<()> {
        if !self.drops_slots {
            bail!(
                Failure::refusal(format_args!(
                    "slot {} ({holder}) cannot be carried over: {why}",
                    holder.index + 1
                ))
                .hint("give its secret too, or end its access with --drop-slots")
            );
        }
        Ok(())
    }

    /// The secrets for a file that does not exist yet, after asking if need be.
    pub fn for_new_file(&self) -> Result<Secrets> {
        let recipients = self.allowed.clone().into_recipients()?;
        let chosen = ChosenSecrets { recipients, ..self.for_new_file.clone() };
        let secrets = chosen.for_writing("Passphrase: ")?;
        prepare(&secrets, &self.options)?;
        Ok(secrets)
    }

    /// The key to encrypt to for a note. `None` if that would run a program on the note's word.
    fn vetted(&self, note: &PublicKey) -> Result<Option<PublicKey>> {
        match self.allowed.keys.iter().chain(&self.known).find(|&allowed| allowed == note) {
            Some(allowed) => Ok(Some(if note.plugin().is_some() { allowed } else { note }.clone())),
            None if self.allowed.keys.is_empty() => {
                Ok(note.plugin().is_none().then(|| note.clone()))
            }
            None => bail!(Failure::refusal(format_args!(
                "its recipient {} is not on the allowed list",
                public_keys::describe(note)
            ))),
        }
    }
}
