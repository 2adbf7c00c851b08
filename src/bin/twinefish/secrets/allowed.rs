//! The people whom a file is for, and on whose word.

use itertools::Itertools;
use twinefish::public_keys::PublicKey;

use super::Holder;
use super::public_keys::Listed;

/// A new file is written for these people, and an existing one may name nobody else.
pub struct AllowedList {
    pub listed: Listed,
    /// What messages call a folder's list. `None` if `-t` and `-T` give it.
    pub name: Option<String>,
    /// Whether it stands for the user's consent. If not, it only narrows access.
    pub is_trusted: bool,
}

impl AllowedList {
    pub fn has(&self, key: &PublicKey) -> bool {
        self.listed.keys.contains(key)
    }

    /// Those on it who are not among `holders`.
    pub fn missing_from(&self, holders: &[Holder]) -> Vec<PublicKey> {
        let present = holders.iter().filter_map(|holder| holder.key.as_ref()).collect_vec();
        self.listed.keys.iter().filter(|key| !present.contains(key)).cloned().collect()
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("the list given with -T")
    }
}
