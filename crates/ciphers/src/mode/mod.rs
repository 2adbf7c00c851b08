//! Modes of operation, each written once over [`BlockCipher`](crate::BlockCipher).
//!
//! ECB is the cipher itself. The others hand it many blocks at a time wherever they can.

pub mod cbc;
pub mod cfb;
pub mod cfb8;
pub mod ctr;
pub mod ctr_le;
pub mod iso7816;
mod keystream;
pub mod ofb;
pub mod padding;
#[cfg(test)]
mod tests;

/// XORs `mask` into `target`, as far as both go.
#[inline(always)]
pub(crate) fn xor(target: &mut [u8], mask: &[u8]) {
    for (byte, mask) in target.iter_mut().zip(mask) {
        *byte ^= mask;
    }
}

/// Defines the named modes of a `BlockCipher` that has an `isa` field as the ordinary ones,
/// compiled for that instruction set so that their XORs are as wide as its vectors.
macro_rules! modes_at_vector_width {
    (apply_ctr) => {
        fn apply_ctr(&self, counter: u128, input: &[u8], output: &mut [u8]) {
            self.isa.enable(
                #[inline(always)]
                || $crate::mode::ctr::apply_by_blocks(self, counter, input, output),
            );
        }
    };
    (encrypt_cbc) => {
        fn encrypt_cbc(&self, ivs: &[u8], data: &mut [u8]) {
            self.isa.enable(
                #[inline(always)]
                || $crate::mode::cbc::encrypt_by_blocks(self, ivs, data),
            );
        }
    };
    (decrypt_cbc) => {
        fn decrypt_cbc(&self, ivs: &[u8], ciphertext: &[u8], plaintext: &mut [u8]) {
            self.isa.enable(
                #[inline(always)]
                || $crate::mode::cbc::decrypt_by_blocks(self, ivs, ciphertext, plaintext),
            );
        }
    };
    ($($mode:ident),+) => {
        $(modes_at_vector_width!($mode);)+
    };
}
pub(crate) use modes_at_vector_width;
