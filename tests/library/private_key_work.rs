//! How much work a header can ask of a private key. The slots are made here from docs/format.md,
//! as the library writes none with a second stanza.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit, Nonce};
use twinefish::{FileKey, Identity, Options, Slot};
use x25519_dalek::{PublicKey, StaticSecret};

use crate::public_keys::{private, text};

const STANZA_KEY: [u8; 16] = [5; 16];
const FILE_KEY: [u8; 32] = [3; 32];

fn x25519_stanza(recipient: [u8; 32]) -> String {
    let ephemeral = StaticSecret::from([1; 32]);
    let (share, shared) =
        (PublicKey::from(&ephemeral), ephemeral.diffie_hellman(&recipient.into()));
    let (salt, mut key) = ([share.to_bytes(), recipient].concat(), [0; 32]);
    let hkdf = hkdf::Hkdf::<sha2::Sha256>::new(Some(&salt), shared.as_bytes());
    hkdf.expand(b"age-encryption.org/v1/X25519", &mut key).unwrap();
    let body = ChaCha20Poly1305::new(&key.into()).encrypt(&Nonce::default(), &STANZA_KEY[..]);
    let encode = |bytes: &[u8]| BASE64_STANDARD_NO_PAD.encode(bytes);
    format!("-> X25519 {}\n{}\n", encode(share.as_bytes()), encode(&body.unwrap()))
}

/// A recipient's slot with no note.
fn slot_of(stanzas: &str) -> Slot {
    let material = [&STANZA_KEY, stanzas.as_bytes()].concat();
    let slot_key = blake3::derive_key("twinefish v1 recipient slot", &material);
    let hash = |domain, bytes: &[u8]| blake3::keyed_hash(&slot_key, &[&[domain], bytes].concat());
    let check = *hash(0, &FILE_KEY).as_bytes();
    let masked = hash(1, &check).as_bytes().map(|byte| byte ^ FILE_KEY[0]);
    Slot::new(3, [&check[..], &masked, &[0, 0], stanzas.as_bytes()].concat()).unwrap()
}

#[test]
fn an_age_identity_tries_one_stanza_of_each_slot_and_no_more() {
    let (_, point) = bech32::decode(text("age-x25519.pub").trim()).unwrap();
    let (mine, decoy) = (x25519_stanza(point.try_into().unwrap()), x25519_stanza([9; 32]));
    let open =
        |slots: &[Slot]| private("age-x25519").open_slots(slots, &Options::default()).unwrap();
    let in_slot = |index| Some((index, FileKey::from_bytes(&FILE_KEY)));
    assert_eq!(open(&[slot_of(&decoy), slot_of(&mine)]), in_slot(1));
    assert_eq!(open(&[slot_of(&format!("{mine}{decoy}"))]), in_slot(0));
    assert_eq!(open(&[slot_of(&format!("{decoy}{mine}"))]), None);
}
