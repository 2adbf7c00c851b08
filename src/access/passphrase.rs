//! Passphrases.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, Mutex, OnceLock};

use subtle::ConstantTimeEq;
use twinefish_ciphers::wipe::scrubbed;
use unicode_normalization::UnicodeNormalization;
use zeroize::Zeroizing;

use super::wrap::SlotKey;
use super::{Identity, Recipient, kdf};
use crate::error::{Result, SecretError};
use crate::format::slot::{Fields, Salt};
use crate::format::{Cost, FileKey, Slot};
use crate::options::Options;
use crate::threads::lock;
use crate::{secret, text};

/// One line of text in Unicode NFC, wiped on drop.
///
/// It runs Argon2id once for each salt and cost, and its clones share the results, so keep one for
/// many files. Those that it encrypts share a salt, which shows that they share a passphrase.
#[derive(Clone)]
pub struct Passphrase(Arc<Shared>);

struct Shared {
    text: Zeroizing<String>,
    salt_for_writing: OnceLock<Salt>,
    slot_keys: Mutex<HashMap<(Salt, Cost), SlotKey>>,
}

impl Passphrase {
    /// Reads a passphrase as it was typed or saved, so that the same words always give the same
    /// key.
    ///
    /// The bytes are UTF-8, or UTF-16 with a byte order mark. The mark, line ends and blank lines
    /// are dropped and accents are composed. Spaces on the line are kept.
    ///
    /// ```
    /// use twinefish::Passphrase;
    ///
    /// assert_eq!(Passphrase::new("cafe\u{301}\r\n")?, Passphrase::new("café")?);
    /// assert!(Passphrase::new("two\nlines").is_err());
    /// # Ok::<(), twinefish::SecretError>(())
    /// ```
    pub fn new(bytes: impl AsRef<[u8]>) -> Result<Self, SecretError> {
        scrubbed(|| {
            let text = text::decode(bytes.as_ref())?;
            let line = text::only_line(text::lines(&text))?;
            // NFC makes UTF-8 at most three times as long.
            let mut composed = Zeroizing::new(String::with_capacity(3 * line.len()));
            composed.extend(line.nfc());
            let (salt_for_writing, slot_keys) = Default::default();
            Ok(Self(Arc::new(Shared { text: composed, salt_for_writing, slot_keys })))
        })
    }

    /// Whether it starts or ends with white space, which is seldom meant.
    pub fn has_outer_space(&self) -> bool {
        self.0.text.trim().len() != self.0.text.len()
    }

    /// Whether it is really a public key, with which anyone could decrypt.
    pub fn is_public_key(&self) -> bool {
        text::holds_public_key(&self.0.text)
    }

    /// Runs Argon2id for writing at `options.cost` now, and not when the first file needs it.
    pub fn prepare(&self, options: &Options) -> Result<()> {
        scrubbed(|| self.slot_key(self.salt_for_writing()?, options.cost, options).map(drop))
    }

    fn as_bytes(&self) -> &[u8] {
        self.0.text.as_bytes()
    }

    fn salt_for_writing(&self) -> Result<Salt> {
        let mut fresh = Salt::default();
        secret::fill_randomly(&mut fresh)?;
        Ok(*self.0.salt_for_writing.get_or_init(|| fresh))
    }

    fn slot_key(&self, salt: Salt, cost: Cost, options: &Options) -> Result<SlotKey> {
        if options.kdf_limit {
            cost.check_limit()?;
        }
        // Held while Argon2id runs: other threads wait for its result, and add none of its memory.
        Ok(match lock(&self.0.slot_keys).entry((salt, cost)) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(unknown) => {
                let hash = kdf::argon2id(self.0.text.clone(), salt, cost, options)?;
                let slot_key = SlotKey::derived("twinefish v1 passphrase slot", &[hash.bytes()]);
                unknown.insert(slot_key).clone()
            }
        })
    }
}

impl Recipient for Passphrase {
    fn make_slot(&self, file_key: &FileKey, options: &Options) -> Result<Slot> {
        let salt = self.salt_for_writing()?;
        let wrapped =
            scrubbed(|| self.slot_key(salt, options.cost, options).map(|key| key.wrap(file_key)))?;
        Ok(Slot::for_passphrase(options.cost, &salt, &wrapped))
    }
}

impl Identity for Passphrase {
    fn open_slots(&self, slots: &[Slot], options: &Options) -> Result<Option<(usize, FileKey)>> {
        for (index, slot) in slots.iter().enumerate() {
            if let Fields::Passphrase { cost, salt, wrapped } = slot.fields() {
                let file_key = scrubbed(|| {
                    self.slot_key(salt, cost, options).map(|key| key.unwrap(&wrapped))
                })?;
                return Ok(file_key.map(|file_key| (index, file_key)));
            }
        }
        Ok(None)
    }
}

impl FromStr for Passphrase {
    type Err = SecretError;

    fn from_str(text: &str) -> Result<Self, SecretError> {
        Self::new(text)
    }
}

impl PartialEq for Passphrase {
    fn eq(&self, other: &Self) -> bool {
        self.as_bytes().ct_eq(other.as_bytes()).into()
    }
}

impl Eq for Passphrase {}

impl fmt::Debug for Passphrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Passphrase").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Error;

    #[test]
    fn spaces_and_tabs_on_the_line_are_kept_and_noticed() {
        for (saved, kept, outer) in
            [("\n a b\n", " a b", true), ("a\t\r\n \r\n", "a\t", true), ("a  b", "a  b", false)]
        {
            let passphrase = Passphrase::new(saved).unwrap();
            assert_eq!(passphrase.as_bytes(), kept.as_bytes());
            assert_eq!(passphrase.has_outer_space(), outer);
        }
    }

    #[test]
    fn anything_ambiguous_is_refused_with_its_cause() {
        let cases: [(&[u8], _); 11] = [
            (b"", SecretError::Empty),
            (b"\xEF\xBB\xBF \r\n\n", SecretError::Empty),
            (b"\xFF\xFE", SecretError::Empty),
            (b"a\rb", SecretError::SeveralLines),
            (b"a\n\nb\n", SecretError::SeveralLines),
            (b"\xE9\0b\0", SecretError::Nul),
            (b"\xFF\xFE\0\0a\0\0\0", SecretError::Nul),
            (b"caf\xE9", SecretError::InvalidUtf8),
            (b"\xFF\xFEa\0b", SecretError::InvalidUtf16),
            (b"\xFE\xFF\xD8\x00\0a", SecretError::InvalidUtf16),
            (&[b'a'; 65_537], SecretError::TooLong),
        ];
        for (bytes, cause) in cases {
            assert_eq!(Passphrase::new(bytes).unwrap_err(), cause, "{bytes:?}");
        }
        assert_eq!(Passphrase::new([b'a'; 65_536]).unwrap().as_bytes().len(), 65_536);
    }

    #[test]
    fn argon2id_runs_once_for_each_salt_and_cost() {
        let (passphrase, mut options) = (Passphrase::new("x").unwrap(), Options::default());
        options.cost = Cost::new(64, 1, 1).unwrap();
        passphrase.prepare(&options).unwrap();
        // From here on, another run would fail.
        options.kdf_memory_available = Some(0);
        let (clone, file_key) = (passphrase.clone(), FileKey::from_bytes(&[5; 32]));
        let slot = clone.make_slot(&file_key, &options).unwrap();
        assert_eq!(passphrase.open_slots(&[slot], &options).unwrap(), Some((0, file_key)));
        options.cost = Cost::new(64, 2, 1).unwrap();
        assert!(matches!(clone.prepare(&options), Err(Error::OutOfMemory { bytes: 65_536 })));
    }

    #[test]
    fn it_is_never_printed() {
        assert_eq!(format!("{:?}", Passphrase::new("hunter2").unwrap()), "Passphrase { .. }");
    }
}
