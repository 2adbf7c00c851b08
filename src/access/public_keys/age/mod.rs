//! age's ways to wrap 16 bytes, as <https://c2sp.org/age> and its SSH extension define them.
//!
//! Only the constructions are here. Every primitive comes from a crate.

pub mod encoding;
pub mod passphrase_file;
pub mod post_quantum;
pub mod ssh;
pub mod stanza;
pub mod x25519;

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit, Nonce};
use getrandom::SysRng;
use getrandom::rand_core::{CryptoRng, UnwrapErr};
use hkdf::Hkdf;
use sha2::Sha256;
use zeroize::Zeroizing;

use crate::error::{Error, Result};
use crate::secret::{Secret32, fill_randomly};

/// What a stanza wraps. age calls it the file key.
pub struct StanzaKey(Box<Zeroizing<[u8; 16]>>);

impl StanzaKey {
    pub fn random() -> Result<Self> {
        let mut key = Self(Box::default());
        fill_randomly(&mut **key.0)?;
        Ok(key)
    }

    /// `None` unless there are 16 bytes.
    pub fn copy_of(bytes: &[u8]) -> Option<Self> {
        Some(Self(Box::new(Zeroizing::new(bytes.try_into().ok()?))))
    }

    pub fn bytes(&self) -> &[u8] {
        &**self.0
    }

    /// The nonce is zero, as each `wrapping_key` is used once.
    fn seal(&self, wrapping_key: &Secret32) -> Result<Vec<u8>> {
        let cipher = ChaCha20Poly1305::new(wrapping_key.bytes().into());
        cipher.encrypt(&Nonce::default(), self.bytes()).map_err(Error::key_failed)
    }

    fn open(wrapping_key: &Secret32, body: &[u8]) -> Option<Self> {
        Self::copy_of(&decrypt(wrapping_key, &Nonce::default(), body)?)
    }
}

fn decrypt(key: &Secret32, nonce: &Nonce, ciphertext: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
    ChaCha20Poly1305::new(key.bytes().into()).decrypt(nonce, ciphertext).ok().map(Zeroizing::new)
}

fn hkdf(input: &[u8], salt: &[u8], label: &str) -> Secret32 {
    let mut key = Secret32::zeroed();
    Hkdf::<Sha256>::new(Some(salt), input)
        .expand(label.as_bytes(), key.bytes_mut())
        .expect("HKDF gives up to 255 hashes");
    key
}

/// For the crates that take no generator that can fail. A [`StanzaKey`] is drawn first, so a
/// system that has no random bytes to give has been reported by then.
pub fn system_rng() -> impl CryptoRng {
    UnwrapErr(SysRng)
}
