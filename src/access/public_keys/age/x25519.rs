//! The `X25519` stanza, and the key agreement that `ssh-ed25519` shares with it.

pub use x25519_dalek::{PublicKey, StaticSecret};

use super::stanza::Stanza;
use super::{StanzaKey, hkdf};
use crate::error::{Error, Result};
use crate::secret::Secret32;

pub const KIND: &str = "X25519";
pub const PUBLIC_PREFIX: &str = "age";
pub const SECRET_PREFIX: &str = "age-secret-key-";

const PLAIN: Agreement = Agreement { label: "age-encryption.org/v1/X25519", tweak: None };

/// `None` for a point of low order, with which everyone would share the same secret.
pub fn public_key(bytes: &[u8]) -> Option<PublicKey> {
    let point = PublicKey::from(<[u8; 32]>::try_from(bytes).ok()?);
    // Every scalar is clamped to a multiple of the cofactor, so any one shows it.
    StaticSecret::from([1; 32]).diffie_hellman(&point).was_contributory().then_some(point)
}

pub fn wrap(recipient: &PublicKey, key: &StanzaKey) -> Result<Stanza> {
    let (share, body) = PLAIN.wrap(recipient, key)?;
    Ok(Stanza::new(KIND, &[share.as_bytes()], body))
}

pub fn unwrap(identity: &StaticSecret, stanza: &Stanza) -> Option<StanzaKey> {
    let [share] = stanza.arguments_if(KIND)?;
    PLAIN.unwrap(identity, &share, &stanza.body)
}

/// Diffie-Hellman between a fresh key and the recipient's.
pub(super) struct Agreement {
    pub label: &'static str,
    /// A further scalar that the shared secret is multiplied by.
    pub tweak: Option<StaticSecret>,
}

impl Agreement {
    /// The fresh public key, and the wrapped `key`.
    pub fn wrap(&self, recipient: &PublicKey, key: &StanzaKey) -> Result<(PublicKey, Vec<u8>)> {
        let ephemeral = StaticSecret::from(*Secret32::random()?.bytes());
        let share = PublicKey::from(&ephemeral);
        let wrapping_key = self.wrapping_key(&ephemeral, recipient, [&share, recipient]);
        let wrapping_key = wrapping_key.ok_or(Error::key_failed("the public key has low order"))?;
        Ok((share, key.seal(&wrapping_key)?))
    }

    pub fn unwrap(&self, identity: &StaticSecret, share: &[u8], body: &[u8]) -> Option<StanzaKey> {
        let share = PublicKey::from(<[u8; 32]>::try_from(share).ok()?);
        StanzaKey::open(&self.wrapping_key(identity, &share, [&share, &identity.into()])?, body)
    }

    fn wrapping_key(
        &self,
        ours: &StaticSecret,
        theirs: &PublicKey,
        [share, recipient]: [&PublicKey; 2],
    ) -> Option<Secret32> {
        let mut shared = ours.diffie_hellman(theirs);
        if let Some(tweak) = &self.tweak {
            shared = tweak.diffie_hellman(&shared.to_bytes().into());
        }
        let salt = [share.to_bytes(), recipient.to_bytes()];
        shared.was_contributory().then(|| hkdf(shared.as_bytes(), salt.as_flattened(), self.label))
    }
}
