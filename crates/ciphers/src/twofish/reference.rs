//! Twofish as its paper states it, in the paper's names. Slow, and not constant-time.

use super::constants::{MDS, MDS_MODULUS, Q, RS_MODULUS, multiply};
use super::{BLOCK_LEN, ROUNDS, key};
use crate::BlockCipher;
use crate::KeyLengthError;
use crate::wipe::wipe;

const RS: [[u8; 8]; 4] = [
    [0x01, 0xA4, 0x55, 0x87, 0x5A, 0x58, 0xDB, 0x9E],
    [0xA4, 0x56, 0x82, 0xF3, 0x1E, 0xC6, 0x68, 0xE5],
    [0x02, 0xA1, 0xFC, 0xC1, 0x47, 0xAE, 0x3D, 0x19],
    [0xA4, 0x55, 0x87, 0x5A, 0x58, 0xDB, 0x9E, 0x03],
];

const RHO: u32 = 0x0101_0101;

/// Twofish as its paper states it, to test the others against. Slow, and not constant-time.
#[derive(Clone)]
pub struct Reference {
    pub(super) k: [u32; 40],
    pub(super) s: [u32; 4],
    /// The paper's k: how many words each list has.
    list_len: usize,
}

impl Default for Reference {
    fn default() -> Self {
        Self { k: [0; 40], s: [0; 4], list_len: 2 }
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        wipe(&mut self.k);
        wipe(&mut self.s);
    }
}

fn matrix_times<const N: usize>(matrix: &[[u8; N]; 4], vector: [u8; N], modulus: u16) -> u32 {
    u32::from_le_bytes(matrix.map(|row| {
        let products = row.iter().zip(vector).map(|(&m, v)| multiply(m, v, modulus));
        products.fold(0, |sum, product| sum ^ product)
    }))
}

fn h(x: u32, list: &[u32]) -> u32 {
    let q0 = |x: u8| Q[0][usize::from(x)];
    let q1 = |x: u8| Q[1][usize::from(x)];
    let l = |i: usize, j: usize| list[i].to_le_bytes()[j];

    let mut y = x.to_le_bytes();
    if list.len() == 4 {
        y = [q1(y[0]) ^ l(3, 0), q0(y[1]) ^ l(3, 1), q0(y[2]) ^ l(3, 2), q1(y[3]) ^ l(3, 3)];
    }
    if list.len() >= 3 {
        y = [q1(y[0]) ^ l(2, 0), q1(y[1]) ^ l(2, 1), q0(y[2]) ^ l(2, 2), q0(y[3]) ^ l(2, 3)];
    }
    y = [
        q1(q0(q0(y[0]) ^ l(1, 0)) ^ l(0, 0)),
        q0(q0(q1(y[1]) ^ l(1, 1)) ^ l(0, 1)),
        q1(q1(q0(y[2]) ^ l(1, 2)) ^ l(0, 2)),
        q0(q1(q1(y[3]) ^ l(1, 3)) ^ l(0, 3)),
    ];
    matrix_times(&MDS, y, MDS_MODULUS)
}

/// The pseudo-Hadamard transform.
fn pht(a: u32, b: u32) -> (u32, u32) {
    (a.wrapping_add(b), a.wrapping_add(b.wrapping_mul(2)))
}

fn word(bytes: &[u8], i: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[i])
}

impl Reference {
    fn f(&self, r0: u32, r1: u32, round: usize) -> (u32, u32) {
        let s = &self.s[..self.list_len];
        let (f0, f1) = pht(h(r0, s), h(r1.rotate_left(8), s));
        (f0.wrapping_add(self.k[2 * round + 8]), f1.wrapping_add(self.k[2 * round + 9]))
    }

    fn read_whitened(&self, block: &[u8], first_subkey: usize) -> [u32; 4] {
        core::array::from_fn(|i| word(block, i) ^ self.k[first_subkey + i])
    }

    fn write_whitened(&self, block: &mut [u8], words: [u32; 4], first_subkey: usize) {
        for (i, bytes) in block.as_chunks_mut().0.iter_mut().enumerate() {
            *bytes = (words[i] ^ self.k[first_subkey + i]).to_le_bytes();
        }
    }
}

impl BlockCipher for Reference {
    fn block_len(&self) -> usize {
        BLOCK_LEN
    }

    fn set_key(&mut self, key: &[u8]) -> Result<(), KeyLengthError> {
        key::check_len(key)?;
        let k = key.len() / 8;
        let (mut m_even, mut m_odd) = ([0; 4], [0; 4]);
        (self.s, self.list_len) = ([0; 4], k);
        for (i, &eight) in key.as_chunks().0.iter().enumerate() {
            (m_even[i], m_odd[i]) = (word(key, 2 * i), word(key, 2 * i + 1));
            self.s[k - 1 - i] = matrix_times(&RS, eight, RS_MODULUS);
        }
        for (i, pair) in (0..).zip(self.k.as_chunks_mut().0) {
            let a = h(2 * i * RHO, &m_even[..k]);
            let b = h((2 * i + 1) * RHO, &m_odd[..k]).rotate_left(8);
            let (first, second) = pht(a, b);
            *pair = [first, second.rotate_left(9)];
        }
        wipe(&mut m_even);
        wipe(&mut m_odd);
        Ok(())
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        for block in blocks.chunks_exact_mut(BLOCK_LEN) {
            let [mut r0, mut r1, mut r2, mut r3] = self.read_whitened(block, 0);
            for round in 0..ROUNDS {
                let (f0, f1) = self.f(r0, r1, round);
                (r0, r1, r2, r3) = ((r2 ^ f0).rotate_right(1), r3.rotate_left(1) ^ f1, r0, r1);
            }
            self.write_whitened(block, [r2, r3, r0, r1], 4);
        }
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        for block in blocks.chunks_exact_mut(BLOCK_LEN) {
            let [mut r0, mut r1, mut r2, mut r3] = self.read_whitened(block, 4);
            for round in (0..ROUNDS).rev() {
                let (f0, f1) = self.f(r0, r1, round);
                (r0, r1, r2, r3) = (r2.rotate_left(1) ^ f0, (r3 ^ f1).rotate_right(1), r0, r1);
            }
            self.write_whitened(block, [r2, r3, r0, r1], 0);
        }
    }
}
