//! The padding of ISO/IEC 7816-4: the byte 0x80, then zeros to the end of the block.
//!
//! It always adds a byte, so its length is [`padded_len`](super::padding::padded_len).

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

const MARKER: u8 = 0x80;

/// Fills `padded` with padding after its first `len` bytes.
///
/// # Panics
///
/// If there is no room for a byte of padding.
pub fn pad(padded: &mut [u8], len: usize) {
    padded[len] = MARKER;
    padded[len + 1..].fill(0);
}

/// How many bytes of the last block are padding, or 0 if it is not validly padded.
///
/// It takes the same time for any content. What the caller does with the count need not.
pub fn padding_len(last_block: &[u8]) -> usize {
    let (mut len, mut only_zeros_follow) = (0, Choice::from(1));
    for (count, byte) in (1..=u8::MAX).zip(last_block.iter().rev()) {
        len.conditional_assign(&count, only_zeros_follow & byte.ct_eq(&MARKER));
        only_zeros_follow &= byte.ct_eq(&0);
    }
    usize::from(len)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn padding_is_read_back_even_after_data_that_looks_like_it() {
        for (len, data) in (0..8).flat_map(|len| [0, MARKER, 7].map(|data| (len, data))) {
            let mut block = [data; 8];
            pad(&mut block, len);
            assert_eq!(padding_len(&block), 8 - len);
        }
    }

    #[test]
    fn a_block_without_the_marker_before_its_zeros_is_refused() {
        for block in [&[][..], &[0; 4], &[MARKER, 0, 1, 0], &[0, 0, MARKER, 1], &[0, 0x81, 0, 0]] {
            assert_eq!(padding_len(block), 0, "{block:?}");
        }
    }
}
