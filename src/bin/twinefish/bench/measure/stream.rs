//! The real file pipeline, from memory to nowhere.

use std::io;
use std::num::NonZeroUsize;

use super::Meter;
use super::methods::noise;
use super::timing::{Effort, Measurement, Task};
use crate::bench::records::StreamRow;
use anyhow::{Result, ensure};
use twinefish::Key;
use twinefish::Secrets;
use twinefish::{Cipher, Mode};
use twinefish::{decrypt, encrypt};

/// The powers of two below `most`, then `most`.
fn thread_counts(most: NonZeroUsize) -> impl Iterator<Item = NonZeroUsize> {
    let powers = (0..usize::BITS).filter_map(|exponent| NonZeroUsize::new(1 << exponent));
    powers.take_while(move |&count| count < most).chain([most])
}

impl Meter<'_> {
    /// Measures both ways, for each of `ciphers` in each of `modes` on more and more threads.
    pub fn stream(&mut self, ciphers: &[Cipher], modes: &[Mode]) -> Result<()> {
        let secrets = &Secrets::from(Key::generate()?);
        let plaintext =
            &noise("stream", if self.effort == Effort::QUICK { 8 << 20 } else { 32 << 20 });
        let mut files = Vec::new();
        for (&cipher, &mode) in
            ciphers.iter().flat_map(|cipher| modes.iter().map(move |mode| (cipher, mode)))
        {
            let mut options = self.options.clone();
            (options.cipher, options.mode) = (cipher, mode);
            let (mut file, mut decrypted) = (Vec::new(), Vec::new());
            encrypt(secrets, &options, &plaintext[..], &mut file)?;
            decrypt(secrets, &options, &file[..], &mut decrypted)?;
            ensure!(decrypted == *plaintext, "{cipher} {mode} does not round-trip");
            files.push((options, file));
        }

        let mut cases = Vec::new();
        for (options, file) in &files {
            cases.extend(thread_counts(options.threads).map(|threads| {
                let mut options = options.clone();
                options.threads = threads;
                (options, file)
            }));
        }
        let mut tasks: Vec<Task> = Vec::new();
        for (options, file) in &cases {
            let encrypt = |_| encrypt(secrets, options, &plaintext[..], &mut io::sink());
            let decrypt = |_| decrypt(secrets, options, &file[..], &mut io::sink());
            tasks.push(Box::new(move |repeats| Ok((0..repeats).try_for_each(encrypt)?)));
            tasks.push(Box::new(move |repeats| Ok((0..repeats).try_for_each(decrypt)?)));
        }
        let measured = self.measure(&mut tasks)?;
        let rate = |measurement: &Measurement| plaintext.len() as f64 * 1e9 / measurement.ns;
        for ((options, _), [encrypt, decrypt]) in cases.iter().zip(measured.as_chunks().0) {
            self.report.stream.push(StreamRow {
                cipher: options.cipher.name().into(),
                mode: options.mode.name().into(),
                threads: options.threads.get(),
                encrypt_bytes_per_second: rate(encrypt),
                decrypt_bytes_per_second: rate(decrypt),
                spread: encrypt.spread.max(decrypt.spread),
            });
        }
        Ok(())
    }
}
