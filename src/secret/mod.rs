//! Passphrases and keys, read from the forms in which people store them, and wiped on drop.

mod key;
mod passphrase;
mod text;

pub use key::{Key, hex_digits};
pub use passphrase::Passphrase;
pub use text::{MAX_SECRET_LEN, decode as decode_text, decode_any_len as decode_long_text};

use zeroize::{Zeroize, Zeroizing};

use crate::error::Result;

/// Why some bytes are not a usable passphrase or key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SecretError {
    /// There is nothing but white space, or comments in a key file.
    #[error("it is empty")]
    Empty,
    /// There are two or more lines of text.
    #[error("it has more than one line of text")]
    SeveralLines,
    /// There is a NUL.
    #[error("it holds a NUL, as binary data or UTF-16 without a byte order mark does")]
    Nul,
    /// There is no UTF-16 byte order mark, and the text is not UTF-8.
    #[error("it is not valid UTF-8")]
    InvalidUtf8,
    /// There is a UTF-16 byte order mark, and the text is not UTF-16.
    #[error("it is not valid UTF-16")]
    InvalidUtf16,
    /// There are more than 64 KiB.
    #[error("it is larger than 64 KiB")]
    TooLong,
    /// The text is not a key.
    #[error("it is neither 64 hex digits nor Base64 for 32 bytes")]
    NotAKey,
}

/// Thirty-two secret bytes. They live on the heap, so that moving the value leaves no copy.
pub struct Secret32(Box<Zeroizing<[u8; 32]>>);

impl Secret32 {
    pub fn zeroed() -> Self {
        Self(Box::default())
    }

    pub fn random() -> Result<Self> {
        let mut secret = Self::zeroed();
        getrandom::fill(secret.bytes_mut())?;
        Ok(secret)
    }

    pub fn copy_of(bytes: &[u8; 32]) -> Self {
        let mut secret = Self::zeroed();
        *secret.bytes_mut() = *bytes;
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
