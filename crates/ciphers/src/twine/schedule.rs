//! The key schedule, in constant time.

use super::{CON, KEY_LENS, ROUNDS, S, TAPS_80, TAPS_128};
use crate::KeyLengthError;
use crate::wipe::wipe;

/// Eight nibbles for each round, one to a byte.
pub struct RoundKeys(pub [[u8; 8]; ROUNDS]);

pub fn check_len(key: &[u8]) -> Result<(), KeyLengthError> {
    if KEY_LENS.contains(&key.len()) {
        return Ok(());
    }
    Err(KeyLengthError { given: key.len(), allowed: "10 or 16" })
}

/// The S-box as shifts of two words, so that no address depends on `x`. One word of 64 bits would
/// hold it all, but a 32-bit CPU may branch on the distance to shift that.
#[inline(always)]
fn s(x: u8) -> u8 {
    /// The low two bits of every entry, and the high two.
    const PACKED: [u32; 2] = {
        let (mut low, mut high, mut x) = (0, 0, 0);
        while x < 16 {
            low |= (S[x] as u32 & 3) << (2 * x);
            high |= (S[x] as u32 >> 2) << (2 * x);
            x += 1;
        }
        [low, high]
    };
    let two_bits = |packed: u32| (packed >> (2 * (x & 0xF))) as u8 & 3;
    two_bits(PACKED[0]) | (two_bits(PACKED[1]) << 2)
}

impl RoundKeys {
    pub fn new(key: &[u8]) -> Result<Self, KeyLengthError> {
        check_len(key)?;
        let mut keys = Self([[0; 8]; ROUNDS]);
        if key.len() == 16 {
            keys.expand::<32>(key, &TAPS_128);
        } else {
            keys.expand::<20>(key, &TAPS_80);
        }
        Ok(keys)
    }

    /// The paper rotates the key state by four nibbles a round. Here a window slides over it.
    #[inline(always)]
    fn expand<const NIBBLES: usize>(&mut self, key: &[u8], taps: &[usize; 8]) {
        let mut tape = [0; 32 + 4 * ROUNDS];
        for (pair, byte) in tape.as_chunks_mut().0.iter_mut().zip(key) {
            *pair = [byte >> 4, byte & 0xF];
        }
        for (round, round_key) in self.0.iter_mut().enumerate() {
            let wk = &mut tape[4 * round..][..NIBBLES + 4];
            for (nibble, &tap) in round_key.iter_mut().zip(taps) {
                *nibble = wk[tap];
            }
            let Some(con) = CON.get(round) else { break };
            wk[4] ^= s(wk[16]);
            if NIBBLES == 32 {
                wk[23] ^= s(wk[30]);
            }
            wk[7] ^= con >> 3;
            wk[19] ^= con & 7;
            let moved_to_the_end = [wk[1] ^ s(wk[0]), wk[2], wk[3], wk[0]];
            wk[NIBBLES..].copy_from_slice(&moved_to_the_end);
        }
        wipe(&mut tape);
    }
}

impl Drop for RoundKeys {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}
