//! What a simulator saw of firmware that sets a key, encrypts and decrypts for each vector.

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::vectors::Vector;

pub const NOT_CONSTANT_TIME: &str =
    "not constant-time: the instructions that run depend on the key or the block";

/// One call of a function, from the instruction that calls it to the one that returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Call {
    pub instructions: u64,
    pub cycles: u64,
    /// With the return address.
    pub stack_bytes: u64,
    /// A hash of the address of every instruction that ran.
    pub path: u64,
}

/// The calls of each function, in the order `set_key`, `encrypt`, `decrypt`.
#[derive(Debug, Default)]
pub struct Profile {
    pub calls: [Vec<Call>; 3],
    /// The deepest that the whole stack went.
    pub stack_bytes: u64,
}

impl Profile {
    /// Fails unless the simulator saw each function called once for each vector.
    pub fn check_complete(&self, vectors: &[Vector]) -> Result<()> {
        let counts = self.calls.each_ref().map(Vec::len);
        ensure!(counts == [vectors.len(); 3], "{counts:?} calls for {} vectors", vectors.len());
        Ok(())
    }

    /// Whether each function ran the same instructions in the same time, whatever its input.
    pub fn is_constant_time(&self) -> bool {
        self.calls.iter().all(|calls| calls.iter().all(|call| *call == calls[0]))
    }

    /// Fails unless [`Self::is_constant_time`].
    pub fn check_constant_time(&self) -> Result<()> {
        ensure!(self.is_constant_time(), NOT_CONSTANT_TIME);
        Ok(())
    }

    /// The most cycles that the slower direction took.
    pub fn cycles_per_block(&self) -> u64 {
        let [_, encrypt, decrypt] = self.worst(|call| call.cycles);
        encrypt.max(decrypt)
    }

    /// The most instructions that either direction took.
    pub fn instructions_per_block(&self) -> u64 {
        let [_, encrypt, decrypt] = self.worst(|call| call.instructions);
        encrypt.max(decrypt)
    }

    /// The most stack that any call took.
    pub fn call_stack_bytes(&self) -> u64 {
        self.worst(|call| call.stack_bytes).into_iter().fold(0, u64::max)
    }

    /// The figures for a row's `extra`.
    pub fn extra(&self, block_len: usize) -> Vec<(&'static str, Value)> {
        let [set_key, encrypt, decrypt] = self.worst(|call| call.cycles);
        let per_byte = |cycles: u64| (10.0 * cycles as f64 / block_len as f64).round() / 10.0;
        vec![
            ("encrypt_cycles_per_byte", per_byte(encrypt).into()),
            ("decrypt_cycles_per_byte", per_byte(decrypt).into()),
            ("key_setup_cycles", set_key.into()),
            ("constant_time", self.is_constant_time().into()),
        ]
    }

    fn worst(&self, figure: impl Fn(&Call) -> u64) -> [u64; 3] {
        self.calls.each_ref().map(|calls| calls.iter().map(&figure).fold(0, u64::max))
    }
}

/// What the firmware reads: for each vector, a key, a block to encrypt and a block to decrypt.
pub fn input(vectors: &[Vector]) -> Vec<u8> {
    let parts =
        vectors.iter().flat_map(|vector| [&vector.key, &vector.plaintext, &vector.ciphertext]);
    parts.flatten().copied().collect()
}

/// Fails unless `output` is the right answer to [`input`].
pub fn check_output(vectors: &[Vector], mut output: &[u8]) -> Result<()> {
    for vector in vectors {
        let mut next_block = || output.split_off(..vector.plaintext.len()).unwrap_or_default();
        vector.check_encrypted(next_block())?;
        vector.check_decrypted(next_block())?;
    }
    ensure!(output.is_empty(), "the firmware wrote {} bytes too many", output.len());
    Ok(())
}
