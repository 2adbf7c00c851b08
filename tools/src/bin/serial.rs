//! Measures the stages of the pipeline that only one thread at a time can be in.
//!
//! Usage: `serial INPUT OUTPUT`. It encrypts INPUT to OUTPUT, which must not exist, and deletes it.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use twinefish::{Key, Options};

const RUNS: usize = 7;

/// Adds up the time spent in a reader or a writer.
struct Timed(File, Duration);

impl Timed {
    fn time<R>(&mut self, work: impl FnOnce(&mut File) -> R) -> R {
        let start = Instant::now();
        let result = work(&mut self.0);
        self.1 += start.elapsed();
        result
    }
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.time(|file| file.read(buffer))
    }
}

impl Write for Timed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.time(|file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The seconds spent reading, writing, and in all.
fn run(input: &str, output: &str, options: &Options) -> Result<[f64; 3]> {
    let mut reader = Timed(File::open(input)?, Duration::ZERO);
    let mut writer = Timed(File::create_new(output)?, Duration::ZERO);
    let start = Instant::now();
    let result = twinefish::encrypt(&Key::generate()?.into(), options, &mut reader, &mut writer);
    let times = [reader.1, writer.1, start.elapsed()].map(|time| time.as_secs_f64());
    fs::remove_file(output)?;
    Ok(result.map(|()| times)?)
}

fn main() -> Result<()> {
    let [_, input, output] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: serial INPUT OUTPUT")
    };
    let mut options = Options::default();
    let mut medians = |threads| {
        options.threads = threads;
        let runs = (0..RUNS).map(|_| run(input, output, &options)).collect::<Result<Vec<_>>>()?;
        anyhow::Ok([0, 1, 2].map(|stage| median(runs.iter().map(|times| times[stage]))))
    };
    let [read, write, whole] = medians(NonZeroUsize::MIN)?;
    let compute = whole - read - write;
    println!(
        "One thread: {whole:.3} s, of which reading {read:.3}, writing {write:.3} and the rest {compute:.3}"
    );
    println!("Writing is the limit from {:.1} cores on", whole / write);
    println!(
        "With the output discarded, reading a stream is from {:.1} cores on",
        (read + compute) / read
    );

    let cores = std::thread::available_parallelism()?;
    let [read, write, whole] = medians(cores)?;
    let waiting = 1.0 - (read + write + compute) / (whole * cores.get() as f64);
    println!(
        "{cores} threads: {whole:.3} s, writing for {:.0}% of it; the threads wait for {:.0}% of their time",
        100.0 * write / whole,
        100.0 * waiting
    );
    Ok(())
}
