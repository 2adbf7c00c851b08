//! Cipher feedback: a block's keystream is the ciphertext block before it, encrypted.
//!
//! The data may have any length. After whole blocks, a message can go on in another call, whose IV
//! is the last block of ciphertext.

use super::keystream::{apply_partial, check_lengths, whole_len};
use super::{cbc, xor};
use crate::{BlockCipher, MAX_BLOCK_LEN};

/// Encrypts `plaintext` into `ciphertext`. Each block waits for the one before it.
///
/// # Panics
///
/// If the two differ in length, or `iv` is not one block.
pub fn encrypt(cipher: &dyn BlockCipher, iv: &[u8], plaintext: &[u8], ciphertext: &mut [u8]) {
    check_lengths(cipher, iv, plaintext, ciphertext);
    let len = whole_len(cipher, plaintext);
    let (whole, partial) = ciphertext.split_at_mut(len);
    // Keystream block `j + 1` is E(keystream `j` XOR plaintext `j`). That is CBC of the plaintext
    // moved up by a block, for which a kernel may have a shortcut.
    move_up(&[0; MAX_BLOCK_LEN][..iv.len()], plaintext, whole);
    cbc::encrypt(cipher, iv, whole);
    xor(whole, plaintext);
    apply_partial(cipher, last_block(iv, whole), &plaintext[len..], partial);
}

/// Decrypts `ciphertext` into `plaintext`. No block waits for another.
///
/// # Panics
///
/// If the two differ in length, or `iv` is not one block.
pub fn decrypt(cipher: &dyn BlockCipher, iv: &[u8], ciphertext: &[u8], plaintext: &mut [u8]) {
    check_lengths(cipher, iv, ciphertext, plaintext);
    let len = whole_len(cipher, ciphertext);
    let (whole, partial) = plaintext.split_at_mut(len);
    move_up(iv, ciphertext, whole);
    cipher.encrypt(whole);
    xor(whole, ciphertext);
    apply_partial(cipher, last_block(iv, &ciphertext[..len]), &ciphertext[len..], partial);
}

/// Fills `blocks` with the block `first`, and then as much of `rest` as fits.
fn move_up(first: &[u8], rest: &[u8], blocks: &mut [u8]) {
    if let Some((head, tail)) = blocks.split_at_mut_checked(first.len()) {
        head.copy_from_slice(first);
        tail.copy_from_slice(&rest[..tail.len()]);
    }
}

fn last_block<'a>(iv: &'a [u8], blocks: &'a [u8]) -> &'a [u8] {
    blocks.rchunks(iv.len()).next().unwrap_or(iv)
}
