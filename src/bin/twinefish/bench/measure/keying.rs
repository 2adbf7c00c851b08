//! Twofish: cycles to key and cycles a block, by keying option and key size.

use super::methods::Message;
use super::{Meter, published};
use crate::bench::records::KeyingRow;
use anyhow::Result;
use twinefish_ciphers::{Family, twofish};

/// Many batches of the widest kernel, and still within the first-level cache.
const BLOCKS: usize = 1024;

impl Meter<'_> {
    /// Measures every Twofish method under each key size.
    pub fn keying(&mut self) -> Result<()> {
        let cases = self.methods_by_key_len(Family::Twofish, &twofish::KEY_LENS)?;
        let len = BLOCKS * twofish::BLOCK_LEN;
        let message = Message::new(len);
        let mut tasks = Vec::new();
        for (method, key_len) in &cases {
            tasks.push(method.key_task(*key_len, &message));
            tasks.push(method.encrypt_task(&message, len));
        }
        let measured = self.measure(&mut tasks)?;
        for ((method, key_len), [key, encrypt]) in cases.iter().zip(measured.as_chunks().0) {
            self.report.keying.push(KeyingRow {
                method: method.name.into(),
                key_bits: 8 * *key_len as u32,
                key_cycles: key.cycles,
                block_cycles: encrypt.cycles / BLOCKS as f64,
                state_bytes: method.state_len() as u64,
                spread: key.spread.max(encrypt.spread),
                published: published::keying(method.name, *key_len),
            });
        }
        Ok(())
    }
}
