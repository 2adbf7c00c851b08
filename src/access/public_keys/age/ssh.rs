//! The `ssh-ed25519` and `ssh-rsa` stanzas.

use ed25519_dalek::{SigningKey, VerifyingKey};
use rsa::Oaep;
use sha2::{Digest, Sha256};
use ssh_key::encoding::Encode;
use ssh_key::private::KeypairData;
use ssh_key::public::KeyData;
use zeroize::Zeroizing;

use super::stanza::{self, Stanza};
use super::x25519::{self, Agreement, StaticSecret};
use super::{StanzaKey, hkdf, system_rng};
use crate::error::{Error, KeyError, Result};

pub const ED25519_KIND: &str = "ssh-ed25519";
pub const RSA_KIND: &str = "ssh-rsa";

const ED25519_LABEL: &str = "age-encryption.org/v1/ssh-ed25519";
const RSA_LABEL: &[u8] = b"age-encryption.org/v1/ssh-rsa";

const MIN_RSA_BITS: usize = 2048;

/// An SSH public key that can receive.
pub struct Recipient {
    /// In SSH's wire format.
    encoded: Vec<u8>,
    key: Public,
}

enum Public {
    /// Its point, moved to the Montgomery curve.
    Ed25519(x25519::PublicKey),
    Rsa(rsa::PublicKey),
}

impl Recipient {
    pub fn new(key: &KeyData) -> Result<Self, KeyError> {
        let mistyped = || KeyError::new("the SSH public key is mistyped");
        let public = match key {
            KeyData::Ed25519(key) => VerifyingKey::from_bytes(&key.0)
                .ok()
                .and_then(|point| x25519::public_key(point.to_montgomery().as_bytes()))
                .map(Public::Ed25519),
            KeyData::Rsa(key) if (key.key_size() as usize) < MIN_RSA_BITS => {
                return Err(KeyError::unusable("an RSA key below 2,048 bits is too weak"));
            }
            KeyData::Rsa(key) if key.key_size() as usize > rsa::PublicKey::MAX_SIZE => {
                return Err(KeyError::unusable("the RSA key is too large"));
            }
            KeyData::Rsa(key) => key.try_into().ok().map(Public::Rsa),
            _ => {
                return Err(KeyError::unusable(format!(
                    "cannot encrypt to {} keys; only ssh-ed25519 and ssh-rsa keys can be \
                     recipients",
                    key.algorithm()
                )));
            }
        };
        let encoded = key.encode_vec().map_err(|_| mistyped())?;
        Ok(Self { encoded, key: public.ok_or_else(mistyped)? })
    }

    /// Whether `stanza` says that it is for this key.
    pub fn is_named_in(&self, stanza: &Stanza) -> bool {
        let tag = stanza.arguments.first().and_then(|tag| stanza::decode(tag));
        stanza.kind == self.kind() && tag == Some(self.tag())
    }

    pub fn wrap(&self, key: &StanzaKey) -> Result<Stanza> {
        Ok(match &self.key {
            Public::Ed25519(point) => {
                let (share, body) = self.agreement().wrap(point, key)?;
                Stanza::new(ED25519_KIND, &[&self.tag(), share.as_bytes()], body)
            }
            Public::Rsa(public) => {
                let body = public.encrypt(&mut system_rng(), oaep(), key.bytes());
                Stanza::new(RSA_KIND, &[&self.tag()], body.map_err(Error::key_failed)?)
            }
        })
    }

    pub fn unwrap(&self, identity: &Identity, stanza: &Stanza) -> Option<StanzaKey> {
        match identity {
            Identity::Ed25519(scalar) => {
                let [_tag, share] = stanza.arguments_if(ED25519_KIND)?;
                self.agreement().unwrap(scalar, &share, &stanza.body)
            }
            Identity::Rsa(private) => {
                let key = private.decrypt_blinded(&mut system_rng(), oaep(), &stanza.body);
                StanzaKey::copy_of(&Zeroizing::new(key.ok()?))
            }
        }
    }

    fn kind(&self) -> &'static str {
        match self.key {
            Public::Ed25519(_) => ED25519_KIND,
            Public::Rsa(_) => RSA_KIND,
        }
    }

    fn tag(&self) -> Vec<u8> {
        Sha256::digest(&self.encoded)[..4].into()
    }

    /// The tweak binds the secret to the whole Ed25519 key, whose sign the Montgomery point lacks.
    fn agreement(&self) -> Agreement {
        let tweak = hkdf(&[], &self.encoded, ED25519_LABEL);
        Agreement { label: ED25519_LABEL, tweak: Some((*tweak.bytes()).into()) }
    }
}

/// The private half of a [`Recipient`].
pub enum Identity {
    Ed25519(StaticSecret),
    Rsa(Box<rsa::PrivateKey>),
}

impl Identity {
    /// `None` for another type of key, and for RSA numbers that do not belong together.
    pub fn new(pair: &KeypairData) -> Option<Self> {
        Some(match pair {
            KeypairData::Ed25519(pair) => {
                Self::Ed25519(SigningKey::from(&pair.private).to_scalar_bytes().into())
            }
            KeypairData::Rsa(pair) => Self::Rsa(Box::new(pair.try_into().ok()?)),
            _ => return None,
        })
    }
}

fn oaep() -> Oaep<Sha256> {
    Oaep::new_with_label(RSA_LABEL)
}
