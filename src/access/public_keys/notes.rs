//! The public keys that a header's notes name.

use std::cell::RefCell;
use std::collections::HashMap;

use super::{PublicKey, recipient_slot};
use crate::format::{FileKey, Header};

thread_local! {
    /// The keys of the last header, by their notes. Parsing one checks a point on its curve, which
    /// for a team costs more than opening the file, and the next file is mostly for the same team.
    static LAST_PARSED: RefCell<HashMap<String, PublicKey>> = RefCell::default();
}

/// For each slot of an authentic `header`, the key that its note names.
pub fn keys_in(header: &Header, file_key: &FileKey) -> Vec<Option<PublicKey>> {
    let (mut known, mut parsed) = (LAST_PARSED.take(), HashMap::new());
    let named_in = |slot| {
        let note = recipient_slot::note(slot, file_key)?;
        let key = known.remove(&note).or_else(|| PublicKey::with_any_comment(&note).ok())?;
        parsed.insert(note, key.clone());
        Some(key)
    };
    let keys = header.slots().iter().map(named_in).collect();
    LAST_PARSED.set(parsed);
    keys
}
