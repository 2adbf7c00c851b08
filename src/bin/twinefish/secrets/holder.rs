//! Who has one slot of a file, in the user's terms.

use std::fmt;

use twinefish::SlotKind;
use twinefish::public_keys::PublicKey;

use super::public_keys::describe;
use crate::report::ui;

/// Who has one slot, as far as the given secrets and its note tell.
#[derive(Clone)]
pub struct Holder {
    pub slot: twinefish::Holder,
    /// By its note, or else by the identity that opens it.
    pub key: Option<PublicKey>,
    /// The plugin of the identity that opens it, which does not tell its public key.
    pub plugin: Option<String>,
    /// The path or variable of the secret that opens it.
    pub secret: Option<String>,
}

impl Holder {
    pub fn is_known(&self) -> bool {
        self.key.is_some() || self.slot.opener.is_some()
    }

    /// Whether the two, perhaps of different files, are known to be the same.
    pub fn is_same(&self, other: &Self) -> bool {
        self.is_known()
            && self.key == other.key
            && (self.key.is_some() || self.slot.opener == other.slot.opener)
    }

    pub fn is_among(&self, others: &[Self]) -> bool {
        others.iter().any(|other| other.is_same(self))
    }

    /// As messages count slots.
    pub fn number(&self) -> usize {
        self.slot.index + 1
    }
}

impl fmt::Display for Holder {
    /// Safe for a terminal.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.key, &self.secret, self.slot.kind) {
            (Some(key), ..) => f.write_str(&describe(key)),
            (_, _, SlotKind::Passphrase(_)) => f.write_str("a passphrase"),
            (_, Some(secret), _) => write!(f, "the key in {}", ui::escape(secret)),
            (_, _, SlotKind::Key) => f.write_str("a key"),
            (_, _, SlotKind::Unknown(id)) => write!(f, "a slot of unknown kind {id}"),
            _ => f.write_str("a hidden recipient"),
        }
    }
}
