//! Cipher feedback by bytes: a byte's keystream is the first byte of its *window*, encrypted. The
//! window is the block of ciphertext that ends just before it, with the IV before the first byte.
//!
//! So it costs a whole block for each byte. A message can go on in another call, whose IV is the
//! next byte's window.

use super::keystream::{RUN_LEN, check_lengths, with_constant};
use crate::wipe::wipe;
use crate::{BlockCipher, MAX_BLOCK_LEN};

/// Encrypts `plaintext` into `ciphertext`. Each byte waits for the one before it.
///
/// # Panics
///
/// If the two differ in length, or `iv` is not one block.
pub fn encrypt(cipher: &dyn BlockCipher, iv: &[u8], plaintext: &[u8], ciphertext: &mut [u8]) {
    check_lengths(cipher, iv, plaintext, ciphertext);
    let window = &mut [0; MAX_BLOCK_LEN][..iv.len()];
    for (position, byte) in plaintext.iter().enumerate() {
        copy_window(iv, ciphertext, position, window);
        cipher.encrypt(window);
        ciphertext[position] = byte ^ window[0];
    }
    wipe(window);
}

/// Decrypts `ciphertext` into `plaintext`. All windows are known, so many are encrypted at once.
///
/// # Panics
///
/// If the two differ in length, or `iv` is not one block.
pub fn decrypt(cipher: &dyn BlockCipher, iv: &[u8], ciphertext: &[u8], plaintext: &mut [u8]) {
    check_lengths(cipher, iv, ciphertext, plaintext);
    let mut buffer = [0; RUN_LEN];
    with_constant(
        iv.len(),
        #[inline(always)]
        |block_len| {
            let bytes_per_run = RUN_LEN / block_len;
            for (index, run) in plaintext.chunks_mut(bytes_per_run).enumerate() {
                let start = index * bytes_per_run;
                let windows = &mut buffer[..run.len() * block_len];
                for (offset, window) in windows.chunks_exact_mut(block_len).enumerate() {
                    copy_window(iv, ciphertext, start + offset, window);
                }
                cipher.encrypt(windows);
                for (offset, byte) in run.iter_mut().enumerate() {
                    *byte = ciphertext[start + offset] ^ windows[offset * block_len];
                }
            }
        },
    );
    wipe(&mut buffer);
}

/// Copies the window of the byte at `position`.
#[inline(always)]
fn copy_window(iv: &[u8], ciphertext: &[u8], position: usize, window: &mut [u8]) {
    if let Some(start) = position.checked_sub(window.len()) {
        window.copy_from_slice(&ciphertext[start..position]);
    } else {
        let (from_iv, from_ciphertext) = window.split_at_mut(iv.len() - position);
        from_iv.copy_from_slice(&iv[position..]);
        from_ciphertext.copy_from_slice(&ciphertext[..position]);
    }
}
