//! TWINE as its paper states it, a nibble at a time. Slow, and not constant-time.

use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

use super::{BLOCK_LEN, CON, PI, ROUNDS, S, TAPS_80, TAPS_128, schedule};
use crate::cipher::BlockCipher;
use crate::error::Result;

#[derive(Default, Zeroize, ZeroizeOnDrop)]
pub struct Reference {
    pub(super) rk: Vec<[u8; 8]>,
}

fn s(x: u8) -> u8 {
    S[usize::from(x)]
}

fn nibbles(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xF]).collect()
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

    fn set_key(&mut self, key: &[u8]) -> Result<()> {
        schedule::check_len(key)?;
        let long = key.len() == 16;
        let taps = if long { TAPS_128 } else { TAPS_80 };
        let mut wk = Zeroizing::new(nibbles(key));
        self.zeroize();
        self.rk.push(taps.map(|tap| wk[tap]));
        for con in CON {
            wk[1] ^= s(wk[0]);
            wk[4] ^= s(wk[16]);
            if long {
                wk[23] ^= s(wk[30]);
            }
            wk[7] ^= con >> 3;
            wk[19] ^= con & 7;
            wk[..4].rotate_left(1);
            wk.rotate_left(4);
            self.rk.push(taps.map(|tap| wk[tap]));
        }
        Ok(())
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        for block in blocks.chunks_exact_mut(BLOCK_LEN) {
            let mut x = nibbles(block);
            for rk in &self.rk[..ROUNDS - 1] {
                f_layer(&mut x, rk);
                for (h, nibble) in x.clone().into_iter().enumerate() {
                    x[PI[h]] = nibble;
                }
            }
            f_layer(&mut x, &self.rk[ROUNDS - 1]);
            write_nibbles(&x, block);
        }
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        for block in blocks.chunks_exact_mut(BLOCK_LEN) {
            let mut x = nibbles(block);
            for rk in self.rk[1..].iter().rev() {
                f_layer(&mut x, rk);
                x = PI.iter().map(|&moved_to| x[moved_to]).collect();
            }
            f_layer(&mut x, &self.rk[0]);
            write_nibbles(&x, block);
        }
    }
}
