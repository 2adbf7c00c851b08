//! Writing to public keys, in such a way that the output can still be read back.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use twinefish::{FileKey, Identity, Options, Recipient, Result, Secrets, Slot};

use crate::sync::lock;

/// Adds `recipients` to `secrets`.
///
/// Nothing is removed or replaced before its output has been decrypted, and a public key cannot do
/// that. So if nothing else in `secrets` can, they remember each file's key.
pub fn add_all(secrets: &mut Secrets, recipients: Vec<Arc<dyn Recipient>>) {
    for recipient in recipients {
        let file_keys = (secrets.slot_count() == 0).then(FileKeys::default);
        if let Some(file_keys) = &file_keys {
            secrets.add_identity(file_keys.clone());
        }
        secrets.add_recipient(Remembering { recipient, file_keys });
    }
}

/// By the hash of the slot that each went into.
#[derive(Clone, Default)]
struct FileKeys(Arc<Mutex<HashMap<blake3::Hash, FileKey>>>);

struct Remembering {
    recipient: Arc<dyn Recipient>,
    file_keys: Option<FileKeys>,
}

impl Recipient for Remembering {
    fn make_slot(&self, file_key: &FileKey, options: &Options) -> Result<Slot> {
        let slot = self.recipient.make_slot(file_key, options)?;
        if let Some(FileKeys(keys)) = &self.file_keys {
            lock(keys).insert(blake3::hash(slot.body()), file_key.clone());
        }
        Ok(slot)
    }
}

impl Identity for FileKeys {
    fn open_slots(&self, slots: &[Slot], _: &Options) -> Result<Option<(usize, FileKey)>> {
        let keys = lock(&self.0);
        let key_of = |slot: &Slot| keys.get(&blake3::hash(slot.body())).cloned();
        Ok(slots.iter().enumerate().find_map(|(index, slot)| Some((index, key_of(slot)?))))
    }
}
