//! The file format, version 1, as `docs/format.md` defines it: bytes in, bytes out.

pub mod armor;
pub mod chunk;
pub mod cost;
pub mod foreign;
pub mod header;
pub mod kdf;
pub mod options;
pub mod secrets;
pub mod slot;
pub mod suite;

use crate::error::Result;
use crate::secret::Secret32;
use suite::Suite;

/// The root of one file's keys. There is no other nonce, so it never encrypts a second payload.
pub struct FileKey(Secret32);

impl FileKey {
    /// Draws a key from the operating system.
    pub fn generate() -> Result<Self> {
        Secret32::random().map(Self)
    }

    /// A chosen key, for known-answer and constant-time checks.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        Self(Secret32::copy_of(bytes))
    }

    /// The key itself, for checks that it was wiped.
    pub fn as_bytes(&self) -> &[u8; 32] {
        self.0.bytes()
    }

    fn header_key(&self) -> Secret32 {
        Secret32::derived("twinefish v1 header", &[self.0.bytes()])
    }

    fn payload_key(&self, suite: Suite) -> Secret32 {
        Secret32::derived("twinefish v1 payload", &[self.0.bytes(), &suite.ids()])
    }
}
