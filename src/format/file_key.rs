//! The key of one file, and those that follow from it.

use std::fmt;

use super::Suite;
use crate::error::Result;
use crate::secret::Secret32;

/// The root of one file's keys, wiped on drop. Each of the file's slots holds it, wrapped.
#[derive(Clone, PartialEq, Eq)]
pub struct FileKey(pub(crate) Secret32);

impl FileKey {
    /// There is no other nonce, so a key never encrypts a second payload.
    pub(crate) fn generate() -> Result<Self> {
        Secret32::random().map(Self)
    }

    /// Copies a key that an [`Identity`](crate::Identity) has unwrapped.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        Self(Secret32::copy_of(bytes))
    }

    /// The key itself, for a [`Recipient`](crate::Recipient) to wrap.
    pub fn as_bytes(&self) -> &[u8; 32] {
        self.0.bytes()
    }

    /// XORs `bytes` with a stream that only those who have this key can make.
    #[cfg(feature = "public-keys")]
    pub(crate) fn mask(&self, context: &str, nonce: &[u8], bytes: &mut [u8]) {
        let mut stream = vec![0; bytes.len()];
        twinefish_ciphers::wipe::scrubbed(|| {
            let key = Secret32::derived(context, &[self.as_bytes()]);
            blake3::Hasher::new_keyed(key.bytes()).update(nonce).finalize_xof().fill(&mut stream);
        });
        bytes.iter_mut().zip(stream).for_each(|(byte, mask)| *byte ^= mask);
    }

    pub(super) fn header_key(&self) -> Secret32 {
        Secret32::derived("twinefish v1 header", &[self.as_bytes()])
    }

    pub(super) fn payload_key(&self, suite: Suite) -> Secret32 {
        Secret32::derived("twinefish v1 payload", &[self.as_bytes(), &suite.ids()])
    }
}

impl fmt::Debug for FileKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FileKey").finish_non_exhaustive()
    }
}
