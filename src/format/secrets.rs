//! The secrets of one run: they write a file's key slots, and open them.

use std::any::Any;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::sync::{Arc, Mutex};

use super::FileKey;
use super::cost::Cost;
use super::header::Header;
use super::kdf::{self, Salt};
use super::options::Options;
use super::slot::{MAX_SLOTS, Slot, SlotKey};
use crate::error::{Error, Result};
use crate::secret::{Key, Passphrase};
use crate::threads::lock;
use crate::wipe::scrubbed;

/// Called before Argon2id runs. It may refuse, and what it returns is dropped afterwards.
pub type KdfHook = Arc<dyn Fn(Cost) -> Result<Box<dyn Any>> + Send + Sync>;

/// Any number of keys and at most one passphrase.
///
/// Encrypting writes a slot for each, and any one of them decrypts. Argon2id runs once for each
/// salt and cost, so keep one `Secrets` for many files. Those that it encrypts share a salt, which
/// shows that they share a passphrase.
#[derive(Default)]
pub struct Secrets {
    keys: Vec<SlotKey>,
    passphrase: Option<Passphrase>,
    salt_for_writing: Mutex<Option<Salt>>,
    derived: Mutex<HashMap<(Salt, Cost), SlotKey>>,
    kdf_hook: Option<KdfHook>,
}

impl Secrets {
    /// Adds a key.
    pub fn add_key(&mut self, key: &Key) {
        self.keys.push(scrubbed(|| SlotKey::from_key(key)));
    }

    /// Sets the passphrase, in place of any earlier one.
    pub fn set_passphrase(&mut self, passphrase: Passphrase) {
        self.passphrase = Some(passphrase);
        lock(&self.derived).clear();
        // Under one salt, each guess would test both passphrases.
        *lock(&self.salt_for_writing) = None;
    }

    #[doc(hidden)]
    pub fn passphrase(&self) -> Option<&Passphrase> {
        self.passphrase.as_ref()
    }

    #[doc(hidden)]
    pub fn key_count(&self) -> usize {
        self.keys.len()
    }

    #[doc(hidden)]
    pub fn set_kdf_hook(&mut self, hook: KdfHook) {
        self.kdf_hook = Some(hook);
    }

    /// The file key from the first slot that opens. Keys come first, as they cost nothing.
    #[doc(hidden)]
    pub fn unlock(&self, header: &Header, options: &Options) -> Result<FileKey> {
        scrubbed(|| {
            let by_key = header.slots.iter().find_map(|slot| match slot {
                Slot::Key(wrapped) => self.keys.iter().find_map(|key| key.unwrap(wrapped)),
                _ => None,
            });
            let slot = header.slots.iter().find(|slot| matches!(slot, Slot::Passphrase(..)));
            match (by_key, slot, &self.passphrase) {
                (None, Some(Slot::Passphrase(cost, salt, wrapped)), Some(passphrase)) => self
                    .with_slot_key(passphrase, (*salt, *cost), options, |key| {
                        key.unwrap(wrapped)
                    })?,
                (by_key, ..) => by_key,
            }
            .ok_or(Error::WrongSecret)
        })
    }

    /// Runs Argon2id for writing now, if it has not run at this cost.
    #[doc(hidden)]
    pub fn prepare(&self, options: &Options) -> Result<()> {
        self.wrap(&FileKey::generate()?, options).map(drop)
    }

    /// A slot for each secret.
    pub(crate) fn wrap(&self, file_key: &FileKey, options: &Options) -> Result<Vec<Slot>> {
        let count = self.keys.len() + usize::from(self.passphrase.is_some());
        if !(1..=MAX_SLOTS).contains(&count) {
            return Err(Error::InvalidArgument("a file needs 1 to 256 secrets"));
        }
        scrubbed(|| {
            let mut slots = Vec::with_capacity(count);
            if let Some(passphrase) = &self.passphrase {
                let (salt, cost) = (self.salt_for_writing()?, options.cost);
                let wrapped = self
                    .with_slot_key(passphrase, (salt, cost), options, |key| key.wrap(file_key))?;
                slots.push(Slot::Passphrase(cost, salt, wrapped));
            }
            slots.extend(self.keys.iter().map(|key| Slot::Key(key.wrap(file_key))));
            Ok(slots)
        })
    }

    fn salt_for_writing(&self) -> Result<Salt> {
        let mut drawn = lock(&self.salt_for_writing);
        if let Some(salt) = *drawn {
            return Ok(salt);
        }
        let mut salt = Salt::default();
        getrandom::fill(&mut salt)?;
        Ok(*drawn.insert(salt))
    }

    fn with_slot_key<R>(
        &self,
        passphrase: &Passphrase,
        (salt, cost): (Salt, Cost),
        options: &Options,
        work: impl FnOnce(&SlotKey) -> R,
    ) -> Result<R> {
        if options.kdf_limit {
            cost.check_limit()?;
        }
        // Held while Argon2id runs: other threads wait for its result, and add none of its memory.
        let mut derived = lock(&self.derived);
        Ok(work(match derived.entry((salt, cost)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let _running = self.kdf_hook.as_ref().map(|hook| hook(cost)).transpose()?;
                let hash =
                    kdf::argon2id(passphrase.as_bytes(), &salt, cost, options.threads.get())?;
                unknown.insert(SlotKey::from_argon2id(&hash))
            }
        }))
    }
}

impl From<Passphrase> for Secrets {
    fn from(passphrase: Passphrase) -> Self {
        Self { passphrase: Some(passphrase), ..Self::default() }
    }
}

impl From<Key> for Secrets {
    fn from(key: Key) -> Self {
        let mut secrets = Self::default();
        secrets.add_key(&key);
        secrets
    }
}

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Secrets").finish_non_exhaustive()
    }
}
