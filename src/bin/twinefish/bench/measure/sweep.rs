//! The book's Table 5.3: a new key and one message, by the message's length.

use super::methods::{Message, Transform};
use super::{Meter, published};
use crate::bench::records::SweepRow;
use anyhow::Result;
use twinefish::Cipher;
use twinefish_ciphers::MAX_BLOCK_LEN;
use twinefish_ciphers::mode::{cbc, ctr};

/// The lengths in the book's table.
pub const BOOK_LENGTHS: [usize; 14] = {
    let mut lengths = [0; 14];
    let mut i = 0;
    while i < lengths.len() {
        lengths[i] = published::SWEEP[i].0;
        i += 1;
    }
    lengths
};

/// The options that the book's table chooses among.
const CLASSIC: [&str; 5] = ["zero", "minimal", "partial", "full", "compiled"];

/// How the sweep encrypts its message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SweepMode {
    /// Each block on its own, as in the book.
    Ecb,
    /// Counter mode.
    Ctr,
    /// The textbook single chain.
    Cbc,
}

impl SweepMode {
    fn name_and_transform(self) -> (&'static str, Transform) {
        match self {
            Self::Ecb => ("ecb", |cipher, message, _| cipher.encrypt(message)),
            Self::Ctr => ("ctr", |cipher, output, input| ctr::apply(cipher, 0, input, output)),
            Self::Cbc => ("cbc", |cipher, message, _| {
                cbc::encrypt(cipher, &[0; MAX_BLOCK_LEN][..cipher.block_len()], message);
            }),
        }
    }
}

impl Meter<'_> {
    /// Measures every method at each of `lengths`, which are whole blocks except in CTR.
    pub fn sweep(&mut self, cipher: Cipher, mode: SweepMode, lengths: &[usize]) -> Result<()> {
        let (key_len, (mode_name, transform)) = (cipher.key_len(), mode.name_and_transform());
        let methods = self.methods(super::family(cipher), key_len)?;
        let message = Message::new(lengths.iter().copied().max().unwrap_or(0));
        let mut tasks: Vec<_> =
            methods.iter().map(|method| method.key_task(key_len, &message)).collect();
        for &len in lengths {
            for method in &methods {
                tasks.push(method.task(None, transform, &message, len));
                tasks.push(method.task(Some(key_len), transform, &message, len));
            }
        }

        let measured = self.measure(&mut tasks)?;
        let (keys, by_length) = measured.split_at(methods.len());
        for (&len, pairs) in lengths.iter().zip(by_length.as_chunks().0.chunks(methods.len())) {
            let mut rows: Vec<_> = (methods.iter().zip(keys).zip(pairs))
                .map(|((method, key), [encrypt, whole])| SweepRow {
                    cipher: cipher.name().into(),
                    mode: mode_name.into(),
                    bytes: len as u64,
                    method: method.name.into(),
                    key_cycles: key.cycles,
                    encrypt_cycles: encrypt.cycles,
                    cycles_per_byte: whole.cycles / len as f64,
                    ns: whole.ns,
                    best: false,
                    best_classic: false,
                    spread: whole.spread,
                    published: Vec::new(),
                })
                .collect();
            if let Some(row) = fastest(rows.iter_mut()) {
                row.best = true;
            }
            if let Some(row) =
                fastest(rows.iter_mut().filter(|row| CLASSIC.contains(&&*row.method)))
            {
                row.best_classic = true;
                let as_in_the_book = cipher == Cipher::Twofish128 && mode == SweepMode::Ecb;
                row.published.extend(published::sweep(len).filter(|_| as_in_the_book));
            }
            self.report.sweep.append(&mut rows);
        }
        Ok(())
    }
}

fn fastest<'a>(rows: impl Iterator<Item = &'a mut SweepRow>) -> Option<&'a mut SweepRow> {
    rows.min_by(|a, b| a.cycles_per_byte.total_cmp(&b.cycles_per_byte))
}
