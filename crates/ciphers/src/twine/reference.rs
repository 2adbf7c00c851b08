//! TWINE as its paper states it, a nibble at a time. Slow, and not constant-time.

use super::{BLOCK_LEN, CON, PI, ROUNDS, S, TAPS_80, TAPS_128, schedule};
use crate::BlockCipher;
use crate::KeyLengthError;
use crate::wipe::wipe;

/// TWINE as its paper states it, to test the others against. Slow, and not constant-time.
#[derive(Clone)]
pub struct Reference {
    pub(super) rk: [[u8; 8]; ROUNDS],
}

impl Default for Reference {
    fn default() -> Self {
        Self { rk: [[0; 8]; ROUNDS] }
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        wipe(&mut self.rk);
    }
}

fn s(x: u8) -> u8 {
    S[usize::from(x)]
}

/// The nibbles of `bytes`, then zeros.
fn nibbles<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut x = [0; N];
    for (pair, byte) in x.as_chunks_mut().0.iter_mut().zip(bytes) {
        *pair = [byte >> 4, byte & 0xF];
    }
    x
}

fn write_nibbles(x: &[u8], bytes: &mut [u8]) {
    for (byte, [high, low]) in bytes.iter_mut().zip(x.as_chunks().0) {
        *byte = (high << 4) | low;
    }
}

fn f_layer(x: &mut [u8], rk: &[u8; 8]) {
    for j in 0..8 {
        x[2 * j + 1] ^= s(x[2 * j] ^ rk[j]);
    }
}

impl BlockCipher for Reference {
    fn block_len(&self) -> usize {
        BLOCK_LEN
    }

    fn set_key(&mut self, key: &[u8]) -> Result<(), KeyLengthError> {
        schedule::check_len(key)?;
        let long = key.len() == 16;
        let taps = if long { TAPS_128 } else { TAPS_80 };
        let mut state = nibbles::<32>(key);
        let wk = &mut state[..2 * key.len()];
        self.rk[0] = taps.map(|tap| wk[tap]);
        for (rk, con) in self.rk[1..].iter_mut().zip(CON) {
            wk[1] ^= s(wk[0]);
            wk[4] ^= s(wk[16]);
            if long {
                wk[23] ^= s(wk[30]);
            }
            wk[7] ^= con >> 3;
            wk[19] ^= con & 7;
            wk[..4].rotate_left(1);
            wk.rotate_left(4);
            *rk = taps.map(|tap| wk[tap]);
        }
        wipe(wk);
        Ok(())
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        for block in blocks.chunks_exact_mut(BLOCK_LEN) {
            let mut x = nibbles::<16>(block);
            for rk in &self.rk[..ROUNDS - 1] {
                f_layer(&mut x, rk);
                for (h, nibble) in x.into_iter().enumerate() {
                    x[PI[h]] = nibble;
                }
            }
            f_layer(&mut x, &self.rk[ROUNDS - 1]);
            write_nibbles(&x, block);
        }
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        for block in blocks.chunks_exact_mut(BLOCK_LEN) {
            let mut x = nibbles::<16>(block);
            for rk in self.rk[1..].iter().rev() {
                f_layer(&mut x, rk);
                x = PI.map(|moved_to| x[moved_to]);
            }
            f_layer(&mut x, &self.rk[0]);
            write_nibbles(&x, block);
        }
    }
}
