//! PKCS#7 padding: one to a block of bytes, each holding their count.

use subtle::{ConstantTimeEq, ConstantTimeGreater};

/// The length of `len` bytes once padded.
pub const fn padded_len(len: usize, block_len: usize) -> usize {
    (len / block_len + 1) * block_len
}

/// Fills `padded` with padding after its first `len` bytes.
pub fn pad(padded: &mut [u8], len: usize) {
    let padding = &mut padded[len..];
    padding.fill(padding.len() as u8);
}

/// How many bytes of the last block are padding, or 0 if it is not validly padded.
///
/// It takes the same time for any content. What the caller does with the count need not.
pub fn padding_len(last_block: &[u8]) -> usize {
    let count = last_block.last().copied().unwrap_or(0);
    let mut valid = !count.ct_gt(&(last_block.len() as u8));
    for (from_end, byte) in (0u8..).zip(last_block.iter().rev()) {
        valid &= !count.ct_gt(&from_end) | byte.ct_eq(&count);
    }
    usize::from(count & valid.unwrap_u8().wrapping_neg())
}
