//! The `mlkem768x25519` stanza: HPKE with the hybrid of ML-KEM-768 and X25519.

use hpke::aead::ChaCha20Poly1305 as Aead;
use hpke::kdf::HkdfSha256 as Kdf;
use hpke::kem::XWingRejectNonContrib as Hybrid;
use hpke::{Deserializable, Kem, OpModeR, OpModeS, Serializable};
use zeroize::Zeroizing;

use super::stanza::Stanza;
use super::{StanzaKey, system_rng, x25519};
use crate::error::{Error, Result};

pub type PublicKey = <Hybrid as Kem>::PublicKey;
pub type PrivateKey = <Hybrid as Kem>::PrivateKey;

pub const KIND: &str = "mlkem768x25519";
pub const PUBLIC_PREFIX: &str = "age1pq";
pub const SECRET_PREFIX: &str = "age-secret-key-pq-";

const INFO: &[u8] = b"age-encryption.org/mlkem768x25519";

pub fn public_key(bytes: &[u8]) -> Option<PublicKey> {
    x25519::public_key(bytes.last_chunk::<32>()?)?;
    PublicKey::from_bytes(bytes).ok()
}

pub fn generate() -> PrivateKey {
    Hybrid::gen_keypair_with_rng(&mut system_rng()).0
}

pub fn public_bytes(identity: &PrivateKey) -> Vec<u8> {
    Hybrid::sk_to_pk(identity).to_bytes().to_vec()
}

pub fn wrap(recipient: &PublicKey, key: &StanzaKey) -> Result<Stanza> {
    let (encapsulated, body) = hpke::single_shot_seal_with_rng::<Aead, Kdf, Hybrid>(
        &OpModeS::Base,
        recipient,
        INFO,
        key.bytes(),
        &[],
        &mut system_rng(),
    )
    .map_err(Error::key_failed)?;
    Ok(Stanza::new(KIND, &[&encapsulated.to_bytes()], body))
}

pub fn unwrap(identity: &PrivateKey, stanza: &Stanza) -> Option<StanzaKey> {
    let [encapsulated] = stanza.arguments_if(KIND)?;
    let key = hpke::single_shot_open::<Aead, Kdf, Hybrid>(
        &OpModeR::Base,
        identity,
        &Deserializable::from_bytes(&encapsulated).ok()?,
        INFO,
        &stanza.body,
        &[],
    );
    StanzaKey::copy_of(&Zeroizing::new(key.ok()?))
}
