//! Key files that are under a passphrase: twinefish's own, `age -p`'s and SSH's.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail};
use twinefish::public_keys::{PublicKey, SignerKey, WrappedKey};
use twinefish::{
    Encrypted, Error, KeyError, Options, Passphrase, SecretError, Slot, SlotKind, Source, text,
};
use zeroize::Zeroizing;

use super::argon2id::with_argon2id;
use super::askpass;
use super::bounded::Bytes;
use crate::report::{Failure, Status, ui};

const TRIES: u8 = 3;

/// What a key file is given as.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holds {
    Key,
    Identities,
}

/// What a key file turns out to be.
pub enum KeyFile {
    Clear(Bytes),
    Protected(Arc<Protected>),
}

/// Its passphrase is asked for when it is first opened, and never again.
pub struct Protected {
    /// What messages call it.
    pub name: String,
    pub holds: Holds,
    form: Protection,
    options: Options,
    opened: OnceLock<Result<Bytes, Failure>>,
}

enum Protection {
    Twinefish(Bytes),
    Foreign(WrappedKey),
}

impl KeyFile {
    /// Fails at once for a protected key that no passphrase could open within the limits.
    pub fn new(content: Bytes, name: &str, holds: Holds, options: &Options) -> Result<Self> {
        let Some(form) = Protection::of(&content, holds, options).context(name.to_owned())? else {
            return Ok(Self::Clear(content));
        };
        let (name, options, opened) = (name.into(), options.clone(), OnceLock::new());
        Ok(Self::Protected(Arc::new(Protected { name, holds, form, options, opened })))
    }

    /// The key file in the clear, after asking if need be.
    pub fn open(self) -> Result<Bytes> {
        match self {
            Self::Clear(content) => Ok(content),
            Self::Protected(key) => key.open(),
        }
    }
}

impl Protected {
    /// The key file in the clear.
    pub fn open(&self) -> Result<Bytes> {
        let open = || {
            let content = self.ask_and_decrypt().context(self.name.clone())?;
            // An SSH key may have had a passphrase of its own before it was protected.
            let name = format!("the key inside {}", self.name);
            KeyFile::new(content, &name, self.holds, &self.options)?.open()
        };
        Ok(self.opened.get_or_init(|| open().map_err(|error| Failure::of(&error))).clone()?)
    }

    /// False if it is plain without the passphrase that `slot` is not for this key.
    pub fn may_open(&self, slot: &Slot) -> bool {
        match (&self.form, self.holds) {
            (Protection::Foreign(key), _) => key.may_open(slot),
            (_, Holds::Key) => slot.kind() == SlotKind::Key,
            (_, Holds::Identities) => slot.kind() == SlotKind::Recipient,
        }
    }

    /// Its public key, if that shows without the passphrase.
    pub fn public_key(&self) -> Option<Result<PublicKey, KeyError>> {
        if let Protection::Foreign(key) = &self.form { key.public_key() } else { None }
    }

    /// The same, as a key to trust.
    pub fn signer_key(&self) -> Option<SignerKey> {
        if let Protection::Foreign(key) = &self.form { key.signer_key() } else { None }
    }

    fn ask_and_decrypt(&self) -> Result<Bytes> {
        let wrong = |cause| Failure::new(Status::WrongSecret, cause);
        for tries_left in (0..TRIES).rev() {
            let answer = askpass::ask(&format!("Passphrase for {}: ", self.name))?;
            // As with ssh, this is how to pass a key over.
            if answer.is_empty() {
                bail!(wrong("no passphrase was given for this key"));
            }
            match with_argon2id(&self.options, |options| self.form.decrypt(&answer, options)) {
                Err(Error::WrongSecret) if tries_left > 0 => {
                    ui::note(format_args!("{}: wrong passphrase", self.name));
                }
                Err(Error::WrongSecret) => {}
                result => return result.map_err(of_the_key_file),
            }
        }
        bail!(wrong("wrong passphrase"))
    }
}

impl Protection {
    /// `None` if `content` is under no passphrase.
    fn of(content: &Bytes, holds: Holds, options: &Options) -> Result<Option<Self>> {
        let (form, limit) = if is_twinefish_file(content) {
            if content.len() > text::MAX_LEN {
                bail!(
                    "this file cannot be a passphrase-protected key, as {}",
                    SecretError::TooLong
                );
            }
            let file = Encrypted::new(Source::At(&**content, 0)).map_err(of_the_key_file)?;
            let cost = file.header().cost().ok_or_else(|| {
                Failure::refusal(
                    "this key file is encrypted, but not with a passphrase, so it cannot be \
                     unlocked here",
                )
                .hint(
                    "add a passphrase with `twinefish grant --new-passphrase`, or decrypt the key \
                     file first",
                )
            })?;
            (Self::Twinefish(content.clone()), cost.check_limit())
        } else if holds == Holds::Identities
            && let Some(key) = WrappedKey::parse(content)?
        {
            let limit = key.check_limit();
            (Self::Foreign(key), limit)
        } else {
            return Ok(None);
        };
        if options.kdf_limit {
            limit?;
        }
        Ok(Some(form))
    }

    fn decrypt(&self, passphrase: &[u8], options: &Options) -> twinefish::Result<Bytes> {
        match self {
            Self::Foreign(key) => key.open(passphrase, options),
            Self::Twinefish(file) => {
                let passphrase = Passphrase::new(passphrase).map_err(|_| Error::WrongSecret)?;
                // With room for all of it, it is never moved, and so leaves no copy.
                let mut key = Zeroizing::new(Vec::with_capacity(file.len()));
                twinefish::decrypt(&passphrase.into(), options, &file[..], &mut *key)?;
                Ok(key)
            }
        }
    }
}

/// The library's own reader would leave a copy of a key that is in the clear.
pub fn is_twinefish_file(content: &[u8]) -> bool {
    let has_armor = |text: Zeroizing<String>| text.contains("-----BEGIN TWINEFISH FILE-----");
    twinefish::looks_encrypted(content) || text::decode_with_comments(content).is_ok_and(has_armor)
}

/// The statuses and hints for a damaged file are about the data, which may be intact.
fn of_the_key_file(error: Error) -> anyhow::Error {
    match error {
        Error::OutOfMemory { .. } => error.into(),
        _ => Failure::refusal(error).into(),
    }
}
