//! Cipher block chaining, with as many interleaved chains as `ivs` has blocks.
//!
//! One chain is textbook CBC. With more, block `j` follows block `j - chains`, so a kernel can
//! encrypt a block of every chain at once. The IVs and the data are whole blocks.

use super::xor;
use crate::BlockCipher;
use crate::simd::Isa;

/// Encrypts `data` in place.
///
/// # Panics
///
/// If `ivs` is empty.
pub fn encrypt(cipher: &dyn BlockCipher, ivs: &[u8], data: &mut [u8]) {
    cipher.encrypt_cbc(ivs, data);
}

/// Decrypts `ciphertext` into `plaintext`. No block waits for another.
///
/// # Panics
///
/// If the two differ in length.
pub fn decrypt(cipher: &dyn BlockCipher, ivs: &[u8], ciphertext: &[u8], plaintext: &mut [u8]) {
    assert_eq!(ciphertext.len(), plaintext.len());
    cipher.decrypt_cbc(ivs, ciphertext, plaintext);
}

/// [`encrypt`] for any cipher.
#[inline(always)]
pub(crate) fn encrypt_by_blocks(cipher: &(impl BlockCipher + ?Sized), ivs: &[u8], data: &mut [u8]) {
    let mut previous = ivs;
    for blocks in data.chunks_mut(ivs.len()) {
        xor(blocks, &previous[..blocks.len()]);
        cipher.encrypt(blocks);
        previous = blocks;
    }
}

/// [`decrypt`] for any cipher.
#[inline(always)]
pub(crate) fn decrypt_by_blocks(
    cipher: &(impl BlockCipher + ?Sized),
    ivs: &[u8],
    ciphertext: &[u8],
    plaintext: &mut [u8],
) {
    plaintext.copy_from_slice(ciphertext);
    cipher.decrypt(plaintext);
    let (first, rest) = plaintext.split_at_mut(ivs.len().min(ciphertext.len()));
    xor(first, &ivs[..first.len()]);
    xor(rest, &ciphertext[..rest.len()]);
}

/// [`encrypt`] for a vector kernel, so that the XORs use its `isa` too.
#[inline(always)]
pub(crate) fn encrypt_on(isa: impl Isa, cipher: &impl BlockCipher, ivs: &[u8], data: &mut [u8]) {
    isa.enable(
        #[inline(always)]
        || encrypt_by_blocks(cipher, ivs, data),
    );
}

/// [`decrypt`] for a vector kernel.
#[inline(always)]
pub(crate) fn decrypt_on(
    isa: impl Isa,
    cipher: &impl BlockCipher,
    ivs: &[u8],
    ciphertext: &[u8],
    plaintext: &mut [u8],
) {
    isa.enable(
        #[inline(always)]
        || decrypt_by_blocks(cipher, ivs, ciphertext, plaintext),
    );
}
