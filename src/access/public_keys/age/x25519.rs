//! The `X25519` stanza, and the key agreement that `ssh-ed25519` shares with it.

use curve25519_dalek::MontgomeryPoint;
use curve25519_dalek::traits::IsIdentity;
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
    let point = MontgomeryPoint(bytes.try_into().ok()?);
    let times_eight = point.mul_bits_be([true, false, false, false].into_iter());
    (!times_eight.is_identity()).then(|| point.0.into())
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
        let wrapping_key = wrapping_key.ok_or(Error::key_failed(
            "the public key is not safe to encrypt to (it is a low-order point)",
        ))?;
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

#[cfg(test)]
mod tests {
    use curve25519_dalek::constants::{EIGHT_TORSION, X25519_BASEPOINT};

    use super::*;

    #[test]
    fn every_point_of_low_order_is_refused_on_the_curve_and_its_twist() {
        let mut minus_one = [0xFF; 32];
        (minus_one[0], minus_one[31]) = (0xEC, 0x7F);
        let on_curve = EIGHT_TORSION.map(|point| point.to_montgomery().0);
        assert!(on_curve.iter().chain([&minus_one]).all(|point| public_key(point).is_none()));
        assert!(public_key(&X25519_BASEPOINT.0).is_some());
    }
}
