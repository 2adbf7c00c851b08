//! Cipher block chaining, with as many interleaved chains as `ivs` has blocks.
//!
//! One chain is textbook CBC. With more, block `j` follows block `j - chains`, so a kernel can
//! encrypt a block of every chain at once. `data` is whole blocks.

use crate::cipher::BlockCipher;

/// Encrypts `data` in place.
pub fn encrypt(cipher: &dyn BlockCipher, ivs: &[u8], data: &mut [u8]) {
    let mut previous = ivs;
    for blocks in data.chunks_mut(ivs.len()) {
        cipher.xor(blocks, &previous[..blocks.len()]);
        cipher.encrypt(blocks);
        previous = blocks;
    }
}

/// Decrypts `ciphertext` into `plaintext`, which is as long. No block waits for another.
pub fn decrypt(cipher: &dyn BlockCipher, ivs: &[u8], ciphertext: &[u8], plaintext: &mut [u8]) {
    plaintext.copy_from_slice(ciphertext);
    cipher.decrypt(plaintext);
    let (first, rest) = plaintext.split_at_mut(ivs.len().min(ciphertext.len()));
    cipher.xor(first, &ivs[..first.len()]);
    cipher.xor(rest, &ciphertext[..rest.len()]);
}
