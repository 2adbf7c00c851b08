//! Wrapping a file key under the key of one slot.

use blake3::Hasher;
use subtle::ConstantTimeEq;

use crate::format::FileKey;
use crate::format::slot::WrappedFileKey;
use crate::secret::Secret32;

/// What wraps a file key. The SIV construction needs no nonce, so one can serve many files.
#[derive(Clone)]
pub struct SlotKey(Secret32);

impl SlotKey {
    pub fn derived(context: &str, parts: &[&[u8]]) -> Self {
        Self(Secret32::derived(context, parts))
    }

    pub fn wrap(&self, file_key: &FileKey) -> WrappedFileKey {
        let check = *self.check(file_key).bytes();
        [check, *self.mask(&check, file_key.as_bytes()).bytes()]
    }

    pub fn unwrap(&self, [check, masked]: &WrappedFileKey) -> Option<FileKey> {
        let candidate = FileKey(self.mask(check, masked));
        bool::from(self.check(&candidate).bytes().ct_eq(check)).then_some(candidate)
    }

    fn check(&self, file_key: &FileKey) -> Secret32 {
        Secret32::hashed(Hasher::new_keyed(self.0.bytes()), &[&[0], file_key.as_bytes()])
    }

    fn mask(&self, check: &[u8; 32], bytes: &[u8; 32]) -> Secret32 {
        let mut masked = Secret32::hashed(Hasher::new_keyed(self.0.bytes()), &[&[1], check]);
        for (masked, byte) in masked.bytes_mut().iter_mut().zip(bytes) {
            *masked ^= byte;
        }
        masked
    }
}
