//! The real file pipeline, from memory to nowhere.

use std::cell::Cell;
use std::collections::HashSet;
use std::io;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread::{self, ThreadId};

use anyhow::{Result, ensure};
use itertools::{Itertools, iproduct};
use twinefish::{
    Cipher, Encrypted, Key, Mode, Options, ReadAt, Secrets, Sink, Source, encrypt_from,
};

use super::meter::{effort, show_progress};
use super::methods::{noise, spare_memory};
use super::timing::{Measurement, TimedTask, interleaved, widest_spread};
use crate::args::bench::Bench;
use crate::args::values::TextbookMode;
use crate::commands::bench::records::{BenchRun, StreamRow, Unavailable};
use crate::sync::lock;

/// Measures both ways, for each cipher in each mode on more and more threads. The control,
/// and any threads that were asked for in vain, are noted in `report`.
pub fn measure(args: &Bench, options: &Options, report: &mut BenchRun) -> Result<Vec<StreamRow>> {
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
    let (asked, cores) = (options.threads, Options::default().threads);
    let mut cases = Vec::new();
    for ((options, file), threads) in iproduct!(&files, thread_counts(asked.min(cores))) {
        let mut options = options.clone();
        options.threads = threads;
        cases.push((options, file, Cell::new(0)));
    }

    let mut tasks = Vec::new();
    for (options, file, most_workers) in &cases {
        let encrypt = |input: &dyn ReadAt| {
            Ok(encrypt_from(secrets, options, Source::At(input, 0), &mut io::sink())?)
        };
        let decrypt = |input: &dyn ReadAt| decrypt(secrets, options, input, &mut io::sink());
        tasks.push(counting_workers(plaintext, most_workers, encrypt).into());
        tasks.push(counting_workers(file, most_workers, decrypt).into());
    }
    let (measured, control) = interleaved(None, tasks, effort(args), &show_progress)?;
    report.control.insert("stream".into(), control.cycles);

    let rate = |measurement: Measurement| len as f64 * 1e9 / measurement.ns;
    let rows = cases.iter().zip(measured.as_chunks().0).map(
        |((options, _, most_workers), &[encrypt, decrypt])| StreamRow {
            cipher: options.cipher.name().into(),
            mode: options.mode.name().into(),
            threads: most_workers.get(),
            encrypt_bytes_per_second: rate(encrypt),
            decrypt_bytes_per_second: rate(decrypt),
            spread: widest_spread(&[encrypt, decrypt]),
            bytes: Some(len),
        },
    );
    let rows = rows.unique_by(|row| (row.cipher.clone(), row.mode.clone(), row.threads));
    let rows = rows.collect_vec();
    let most = rows.iter().map(|row| row.threads).max().unwrap_or(0);
    if most < asked.get() {
        let reason = match most == cores.get() {
            true => format!(
                "one file uses at most one thread per core, and the number of cores is {cores}"
            ),
            false => format!("no more than {most} threads took part"),
        };
        report.unavailable.push(Unavailable { method: format!("{asked} threads"), reason });
    }
    Ok(rows)
}

/// A task that does `work` on `bytes`, and keeps the most threads that took part at one time.
fn counting_workers<'a>(
    bytes: &'a [u8],
    most_workers: &'a Cell<usize>,
    work: impl Fn(&dyn ReadAt) -> Result<()> + 'a,
) -> TimedTask<'a> {
    Box::new(move |repeats| {
        (0..repeats).try_for_each(|_| {
            let input = Watched { bytes, readers: Mutex::default() };
            work(&input)?;
            most_workers.update(|most| most.max(lock(&input.readers).len()));
            Ok(())
        })
    })
}

/// An input that knows its readers. In the pipeline, the thread that reads a piece also works on it.
struct Watched<'a> {
    bytes: &'a [u8],
    readers: Mutex<HashSet<ThreadId>>,
}

impl ReadAt for Watched<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let len = self.bytes.read_at(buffer, offset)?;
        if len > 0 {
            lock(&self.readers).insert(thread::current().id());
        }
        Ok(len)
    }

    fn size(&self) -> io::Result<u64> {
        self.bytes.size()
    }
}

fn decrypt(secrets: &Secrets, options: &Options, file: &dyn ReadAt, sink: Sink) -> Result<()> {
    Encrypted::new(Source::At(file, 0))?.unlock(secrets, options)?.decrypt(sink)?;
    Ok(())
}

/// The powers of two below `most`, then `most`.
fn thread_counts(most: NonZeroUsize) -> impl Iterator<Item = NonZeroUsize> + Clone {
    let powers = (0..usize::BITS).filter_map(|exponent| NonZeroUsize::new(1 << exponent));
    powers.take_while(move |&count| count < most).chain([most])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_threads_that_got_some_of_the_input_are_counted() {
        let most_workers = Cell::new(0);
        let mut task = counting_workers(b"abc", &most_workers, |input| {
            thread::scope(|scope| {
                for offset in [0, 2, 3, 4] {
                    scope.spawn(move || input.read_at(&mut [0; 2], offset));
                }
            });
            Ok(())
        });
        task(3).unwrap();
        assert_eq!(most_workers.get(), 2);
    }
}
