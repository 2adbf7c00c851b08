//! Output feedback: the keystream is the IV encrypted once, twice, and so on.

use super::keystream::{apply_partial, check_lengths, whole_len};
use super::{cbc, xor};
use crate::BlockCipher;

/// Writes `input` XORed with the keystream on to `output`. This both encrypts and decrypts, and
/// each block waits for the one before it.
///
/// `feedback` starts as the IV and ends as the last whole block of keystream, so after whole blocks
/// a message can go on in another call. It is then a secret, for the caller to wipe.
///
/// # Panics
///
/// If `input` and `output` differ in length, or `feedback` is not one block.
pub fn apply(cipher: &dyn BlockCipher, feedback: &mut [u8], input: &[u8], output: &mut [u8]) {
    check_lengths(cipher, feedback, input, output);
    let len = whole_len(cipher, input);
    let (whole, partial) = output.split_at_mut(len);
    // The keystream is CBC of zeros, for which a kernel may have a shortcut.
    whole.fill(0);
    cbc::encrypt(cipher, feedback, whole);
    if let Some(last) = whole.rchunks(feedback.len()).next() {
        feedback.copy_from_slice(last);
    }
    xor(whole, input);
    apply_partial(cipher, feedback, &input[len..], partial);
}
