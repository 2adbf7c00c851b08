//! The work on a secret key and message that `timing` times and `trace` single-steps.

use std::hint::black_box;

use twinefish_ciphers::mode::{cbc, ctr};
use twinefish_ciphers::{BlockCipher, KeyLengthError};

/// A whole batch of the widest kernel, and a tail.
pub const MESSAGE_LEN: usize = 1024 + 48;
/// The shortest message that takes the fused CTR of both ciphers.
const FUSED_LEN: usize = 4096;
/// The least length of the scratch buffer.
pub const SCRATCH_LEN: usize = 2 * FUSED_LEN;

/// Key setup, batches both ways, fused CTR and the one-block kernel. `data` starts as a copy of
/// `message`. It allocates nothing and reads no clock, so every run can take the same steps.
pub fn run(
    cipher: &mut dyn BlockCipher,
    key: &[u8],
    message: &[u8],
    [data, scratch]: [&mut [u8]; 2],
) -> Result<(), KeyLengthError> {
    let block_len = cipher.block_len();
    cipher.set_key(key)?;
    cipher.encrypt(data);
    // Only the counter's last two bytes are public.
    let counter = ctr::counter(&key[..block_len]) & !0xFFFF;
    let (input, output) = scratch[..SCRATCH_LEN].split_at_mut(FUSED_LEN);
    ctr::apply(cipher, counter, input, output);
    cbc::encrypt(cipher, &message[..block_len], &mut data[..48]);
    cbc::decrypt(cipher, message, message, black_box(data));
    Ok(())
}
