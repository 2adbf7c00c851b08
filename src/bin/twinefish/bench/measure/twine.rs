//! TWINE: cycles a byte both ways, and the key schedules.

use super::methods::Message;
use super::{Meter, published};
use crate::bench::records::TwineRow;
use anyhow::Result;
use twinefish_ciphers::{Family, twine};

const MESSAGE_LEN: usize = 16 * 1024;

impl Meter<'_> {
    /// Measures every TWINE method under each key size.
    pub fn twine(&mut self) -> Result<()> {
        let cases = self.methods_by_key_len(Family::Twine, &twine::KEY_LENS)?;
        let message = Message::new(MESSAGE_LEN);
        let mut tasks = Vec::new();
        for (method, key_len) in &cases {
            tasks.push(method.key_task(*key_len, &message));
            tasks.push(method.encrypt_task(&message, MESSAGE_LEN));
            tasks.push(method.decrypt_task(&message, MESSAGE_LEN));
        }
        let measured = self.measure(&mut tasks)?;
        for ((method, key_len), [key, encrypt, decrypt]) in cases.iter().zip(measured.as_chunks().0)
        {
            self.report.twine.push(TwineRow {
                method: method.name.into(),
                key_bits: 8 * *key_len as u32,
                key_cycles: key.cycles,
                encrypt_cycles_per_byte: encrypt.cycles / MESSAGE_LEN as f64,
                decrypt_cycles_per_byte: decrypt.cycles / MESSAGE_LEN as f64,
                spread: encrypt.spread.max(decrypt.spread),
                published: published::twine(method.name, *key_len),
            });
        }
        Ok(())
    }
}
