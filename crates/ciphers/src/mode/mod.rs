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
