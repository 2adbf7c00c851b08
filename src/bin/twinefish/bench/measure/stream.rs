//! The real file pipeline, from memory to nowhere.

use std::io;
use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use itertools::iproduct;
use twinefish::{Cipher, Encrypted, Key, Mode, Options, Secrets, Sink, Source, encrypt_from};

use super::methods::noise;
use super::timing::{Measurement, Task, interleaved, widest_spread};
use super::{effort, show_progress, spare_memory};
use crate::args::bench::Bench;
use crate::args::values::TextbookMode;
use crate::bench::records::StreamRow;

/// Measures both ways, for each cipher in each mode on more and more threads.
pub fn measure(args: &Bench, options: &Options) -> Result<Vec<StreamRow>> {
    let ciphers = if args.cipher.is_some() { args.cipher.as_slice() } else { Cipher::ALL };
    let modes = match args.mode {
        None | Some(TextbookMode::Ecb) => Mode::ALL,
        Some(TextbookMode::Ctr) => &[Mode::Ctr],
        Some(TextbookMode::Cbc) => &[Mode::Cbc],
    };
    // Every suite's file is held at once, with the plaintext and room to grow.
    let affordable_len = spare_memory() / (ciphers.len() * modes.len() + 4) as u64;
    let len = affordable_len.clamp(1 << 20, if args.quick { 4 << 20 } else { 32 << 20 });
    let (secrets, plaintext) = (&Secrets::from(Key::generate()?), &noise("stream", len as usize));

    let mut files = Vec::new();
    for (&cipher, &mode) in iproduct!(ciphers, modes) {
        let (mut options, mut file, mut decrypted) = (options.clone(), Vec::new(), Vec::new());
        (options.cipher, options.mode) = (cipher, mode);
        encrypt_from(secrets, &options, Source::At(plaintext, 0), &mut file)?;
        decrypt(secrets, &options, &file, &mut decrypted)?;
        ensure!(decrypted == *plaintext, "{cipher} {mode} does not round-trip");
        files.push((options, file));
    }
    let mut cases = Vec::new();
    for ((options, file), threads) in iproduct!(&files, thread_counts(options.threads)) {
        let mut options = options.clone();
        options.threads = threads;
        cases.push((options, file));
    }

    let mut tasks: Vec<Task> = Vec::new();
    for (options, file) in &cases {
        let encrypt =
            |_| Ok(encrypt_from(secrets, options, Source::At(plaintext, 0), &mut io::sink())?);
        let decrypt = |_| decrypt(secrets, options, file, &mut io::sink());
        tasks.push(Box::new(move |repeats| (0..repeats).try_for_each(encrypt)));
        tasks.push(Box::new(move |repeats| (0..repeats).try_for_each(decrypt)));
    }
    let measured = interleaved(None, &mut tasks, effort(args), &show_progress)?;
    let rate = |measurement: Measurement| len as f64 * 1e9 / measurement.ns;
    let rows =
        cases.iter().zip(measured.as_chunks().0).map(|((options, _), &[encrypt, decrypt])| {
            StreamRow {
                cipher: options.cipher.name().into(),
                mode: options.mode.name().into(),
                threads: options.threads.get(),
                encrypt_bytes_per_second: rate(encrypt),
                decrypt_bytes_per_second: rate(decrypt),
                spread: widest_spread(&[encrypt, decrypt]),
            }
        });
    Ok(rows.collect())
}

fn decrypt(secrets: &Secrets, options: &Options, file: &Vec<u8>, sink: Sink) -> Result<()> {
    Encrypted::new(Source::At(file, 0))?.unlock(secrets, options)?.decrypt(sink)?;
    Ok(())
}

/// The powers of two below `most`, then `most`.
fn thread_counts(most: NonZeroUsize) -> impl Iterator<Item = NonZeroUsize> + Clone {
    let powers = (0..usize::BITS).filter_map(|exponent| NonZeroUsize::new(1 << exponent));
    powers.take_while(move |&count| count < most).chain([most])
}
