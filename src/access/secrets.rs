//! The secrets of one run: they write a file's slots, and open them.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use twinefish_ciphers::wipe::scrubbed;

#[cfg(feature = "public-keys")]
use super::public_keys::Signer;
use super::{Identity, Key, Passphrase, Recipient};
use crate::error::{Error, Result};
use crate::format::{FileKey, Header, Slot, slot};
use crate::options::Options;

/// One of some [`Secrets`]. Keys and identities are counted from 0, in the order they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opener {
    /// The passphrase.
    Passphrase,
    /// A key.
    Key(usize),
    /// An identity.
    Identity(usize),
}

/// At most one passphrase, and any number of keys, [`Recipient`]s and [`Identity`]s.
///
/// Encrypting writes a slot for each but the identities. Any one of them but the recipients
/// decrypts. Keep one `Secrets` for many files, so that Argon2id runs once.
#[derive(Clone, Default)]
pub struct Secrets {
    passphrase: Option<Passphrase>,
    keys: Vec<Key>,
    recipients: Vec<Arc<dyn Recipient>>,
    identities: Vec<Arc<dyn Identity>>,
    #[cfg(feature = "public-keys")]
    signer: Option<Arc<dyn Signer>>,
}

impl Secrets {
    /// Adds a key, unless it is there already.
    pub fn add_key(&mut self, key: &Key) {
        if !self.keys.contains(key) {
            self.keys.push(key.clone());
        }
    }

    /// Sets the passphrase, in place of any earlier one.
    pub fn set_passphrase(&mut self, passphrase: Passphrase) {
        self.passphrase = Some(passphrase);
    }

    /// Adds something to encrypt to.
    pub fn add_recipient(&mut self, recipient: impl Recipient + 'static) {
        self.recipients.push(Arc::new(recipient));
    }

    /// Adds something to decrypt with.
    pub fn add_identity(&mut self, identity: impl Identity + 'static) {
        self.identities.push(Arc::new(identity));
    }

    /// Signs the files that they encrypt, in place of any earlier signer.
    #[cfg(feature = "public-keys")]
    pub fn set_signer(&mut self, signer: impl Signer + 'static) {
        self.signer = Some(Arc::new(signer));
    }

    #[cfg(feature = "public-keys")]
    pub(crate) fn signer(&self) -> Option<&dyn Signer> {
        self.signer.as_deref()
    }

    /// The passphrase.
    pub fn passphrase(&self) -> Option<&Passphrase> {
        self.passphrase.as_ref()
    }

    /// The keys.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// How many ways there will be to open a file that they encrypt.
    pub fn slot_count(&self) -> usize {
        usize::from(self.passphrase.is_some()) + self.keys.len() + self.recipients.len()
    }

    /// The file key from the first slot that opens. Keys are tried first, as they cost nothing,
    /// then identities, and the passphrase last.
    ///
    /// [`Encrypted::unlock`](crate::Encrypted::unlock) calls this. Call it yourself to try again
    /// after [`Error::WrongSecret`], with a passphrase that you ask for.
    pub fn unlock(&self, header: &Header, options: &Options) -> Result<FileKey> {
        // One that fails, such as a token that is unplugged, must not keep the rest from trying.
        let mut first_failure = None;
        for (_, identity) in self.in_order_of_cost() {
            match scrubbed(|| identity.open_slots(header.slots(), options)) {
                Ok(Some((_, file_key))) => return check_trust(header, file_key, options),
                Ok(None) => {}
                Err(error) => drop(first_failure.get_or_insert(error)),
            }
        }
        slot::check_some_known(header.slots())?;
        Err(first_failure.unwrap_or(Error::WrongSecret))
    }

    pub(super) fn in_order_of_cost(&self) -> impl Iterator<Item = (Opener, &dyn Identity)> {
        let keys = self.keys.iter().map(|key| key as &dyn Identity);
        let identities = self.identities.iter().map(|identity| &**identity);
        let passphrase = self.passphrase.iter().map(|own| (Opener::Passphrase, own as _));
        let keys = (0..).map(Opener::Key).zip(keys);
        keys.chain((0..).map(Opener::Identity).zip(identities)).chain(passphrase)
    }

    /// `None` if `other` has no such secret, or it is an identity that cannot be encrypted to.
    pub(super) fn copy_from(&mut self, other: &Self, secret: Opener) -> Option<()> {
        match secret {
            Opener::Passphrase => self.set_passphrase(other.passphrase.clone()?),
            Opener::Key(index) => self.add_key(other.keys.get(index)?),
            Opener::Identity(index) => {
                self.recipients.push(other.identities.get(index)?.as_recipient()?);
            }
        }
        Some(())
    }

    /// Their signer, and no way to open a file.
    pub(crate) fn signer_alone(&self) -> Self {
        Self { passphrase: None, keys: Vec::new(), recipients: Vec::new(), ..self.clone() }
    }

    /// The slots of a new file.
    pub(crate) fn make_slots(&self, file_key: &FileKey, options: &Options) -> Result<Vec<Slot>> {
        self.make_slots_beside(&[], file_key, options)
    }

    /// Slots to add to the `old` ones. Labels are not stored, so those count as having none.
    pub(crate) fn make_slots_beside(
        &self,
        old: &[Slot],
        file_key: &FileKey,
        options: &Options,
    ) -> Result<Vec<Slot>> {
        #[cfg(feature = "public-keys")]
        if old.iter().any(super::public_keys::recipient_slot::must_be_alone) {
            return Err(Error::key_failed(
                "cannot add access: the file's recipient is of a type that must be its only one",
            ));
        }
        let passphrase = self.passphrase.iter().map(|own| own as &dyn Recipient);
        let keys = self.keys.iter().map(|key| key as &dyn Recipient);
        let all = passphrase.chain(keys).chain(self.recipients.iter().map(|other| &**other));
        let (mut slots, mut common) = (Vec::new(), (!old.is_empty()).then(BTreeSet::new));
        for recipient in all {
            // A caller's own recipient may not wipe its stack.
            let (slot, labels) = scrubbed(|| recipient.make_labelled_slot(file_key, options))?;
            let common = common.get_or_insert_with(|| labels.clone());
            if let Some(label) = common.symmetric_difference(&labels).next() {
                return Err(Error::key_failed(format_args!(
                    "these recipients cannot share a file: a plugin requires every recipient to \
                     have the label {label:.64}, and some do not"
                )));
            }
            slots.push(slot);
        }
        Ok(slots)
    }
}

/// The key of a file that is not trusted is not given out, whatever options it is then read with.
fn check_trust(header: &Header, file_key: FileKey, options: &Options) -> Result<FileKey> {
    #[cfg(feature = "public-keys")]
    if options.trusted_signers.is_some()
        && let Err(error) = super::Verified::of(header, &file_key, options)
    {
        return header.authenticate(&file_key).and(Err(error));
    }
    #[cfg(not(feature = "public-keys"))]
    let _ = (header, options);
    Ok(file_key)
}

impl From<Passphrase> for Secrets {
    fn from(passphrase: Passphrase) -> Self {
        Self { passphrase: Some(passphrase), ..Self::default() }
    }
}

impl From<Key> for Secrets {
    fn from(key: Key) -> Self {
        Self { keys: vec![key], ..Self::default() }
    }
}

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Secrets").finish_non_exhaustive()
    }
}
