//! Secret bytes that leave no copy behind.

use subtle::ConstantTimeEq;
use zeroize::{Zeroize, Zeroizing};

use crate::error::{Error, Result};

/// Thirty-two secret bytes. They live on the heap, so that moving the value leaves no copy.
pub struct Secret32(Box<Zeroizing<[u8; 32]>>);

impl Secret32 {
    pub fn zeroed() -> Self {
        Self(Box::default())
    }

    pub fn random() -> Result<Self> {
        let mut secret = Self::zeroed();
        fill_randomly(secret.bytes_mut())?;
        Ok(secret)
    }

    pub fn copy_of(bytes: &[u8; 32]) -> Self {
        let mut secret = Self::zeroed();
        secret.bytes_mut().copy_from_slice(bytes);
        secret
    }

    /// BLAKE3 in `hasher`'s mode over the joined `parts`.
    pub fn hashed(mut hasher: blake3::Hasher, parts: &[&[u8]]) -> Self {
        for part in parts {
            hasher.update(part);
        }
        let secret = Self::copy_of(Zeroizing::new(hasher.finalize()).as_bytes());
        hasher.zeroize();
        secret
    }

    /// BLAKE3's key derivation over the joined `parts`.
    pub fn derived(context: &str, parts: &[&[u8]]) -> Self {
        Self::hashed(blake3::Hasher::new_derive_key(context), parts)
    }

    pub fn bytes(&self) -> &[u8; 32] {
        &self.0
    }

    pub fn bytes_mut(&mut self) -> &mut [u8; 32] {
        &mut self.0
    }
}

impl Clone for Secret32 {
    fn clone(&self) -> Self {
        Self::copy_of(self.bytes())
    }
}

impl PartialEq for Secret32 {
    fn eq(&self, other: &Self) -> bool {
        self.bytes().ct_eq(other.bytes()).into()
    }
}

impl Eq for Secret32 {}

pub fn fill_randomly(bytes: &mut [u8]) -> Result<()> {
    getrandom::fill(bytes).map_err(|error| Error::System(error.into()))
}
