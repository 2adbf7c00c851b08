//! Argon2id's time by cost, and the cost for a given time.

use std::io;
use std::time::Instant;

use anyhow::Result;
use twinefish::{Cost, Error, Options, Passphrase, Secrets};

use super::meter::{show_progress, slow_samples};
use super::methods::spare_memory;
use super::timing::summary;
use crate::args::bench::Bench;
use crate::commands::bench::noise::Figure;
use crate::commands::bench::records::{KdfRow, Unavailable};

const KIB_PER_MIB: u32 = 1024;

/// The most memory, and the most memory times passes, that readers accept.
const MAX_MIB: u32 = 2048;
const MAX_WORK: u32 = 16 * 1024;

/// Times a few memory sizes, and a cost chosen to take `--target` seconds.
pub fn measure(
    args: &Bench,
    options: &Options,
    left_out: &mut Vec<Unavailable>,
) -> Result<Vec<KdfRow>> {
    let sizes: &[u32] = if args.quick { &[64, 256] } else { &[64, 256, 1024] };
    let runs = slow_samples(args);
    let mut max_mib = (spare_memory() >> 20).clamp(1, MAX_MIB.into()) as u32;
    let (mut rows, mut work_per_second) = (Vec::<KdfRow>::new(), 0.0);
    for (i, &wanted) in sizes.iter().enumerate() {
        show_progress(i as f64 / sizes.len() as f64);
        // However low the limit, there is a first row to judge a target by.
        let mib = if i == 0 { wanted.min(max_mib) } else { wanted };
        let passes = Cost::default().passes();
        match (mib <= max_mib).then(|| time(options, (mib, passes), runs)) {
            Some(Ok((row, least_seconds))) => {
                // Interference only slows a run, and would make the suggested cost too weak.
                work_per_second = f64::from(mib * passes) / least_seconds;
                rows.push(row);
                continue;
            }
            Some(Err(Error::OutOfMemory { .. })) if i > 0 => max_mib = sizes[i - 1],
            Some(Err(error)) => return Err(error.into()),
            None => {}
        }
        let reason = "this process may not use that much memory".into();
        left_out.push(Unavailable { method: format!("Argon2id with {mib} MiB"), reason });
    }
    if let Some(seconds) = args.target {
        let (row, _) = time(options, cost_for(work_per_second * seconds, max_mib), runs)?;
        rows.push(KdfRow { suggested: true, ..row });
    }
    Ok(rows)
}

/// The MiB and passes within readers' limits whose product comes nearest to `work`. Memory grows
/// first, since it is what an attacker cannot have cheaply.
fn cost_for(work: f64, max_mib: u32) -> (u32, u32) {
    let default = Cost::default();
    let mib = ((work / f64::from(default.passes())).round() as u32).clamp(1, max_mib);
    let max_passes = (MAX_WORK / mib).min(4096 / default.lanes());
    (mib, ((work / f64::from(mib)).round() as u32).clamp(default.passes(), max_passes))
}

/// The row for a cost, and the seconds of its fastest run.
fn time(
    options: &Options,
    (mib, passes): (u32, u32),
    runs: usize,
) -> twinefish::Result<(KdfRow, f64)> {
    let (mut options, memory_kib, lanes) =
        (options.clone(), mib * KIB_PER_MIB, Cost::default().lanes());
    options.cost = Cost::new(memory_kib, passes, lanes)?;
    let run = |_| {
        // `Secrets` remember what Argon2id gave, so each run needs its own.
        let passphrase = Passphrase::new("bench").expect("a plain word is a passphrase");
        let (secrets, start) = (Secrets::from(passphrase), Instant::now());
        twinefish::encrypt(&secrets, &options, io::empty(), io::sink())?;
        Ok(start.elapsed().as_secs_f64())
    };
    let samples = (0..runs).map(run).collect::<twinefish::Result<Vec<_>>>()?;
    let Figure { value: seconds, spread } = summary(samples.iter().copied());
    let cores = Options::default().threads;
    let max_threads = Some(options.threads.min(cores).get().min(lanes as usize));
    let row = KdfRow { memory_kib, passes, lanes, seconds, suggested: false, spread, max_threads };
    Ok((row, samples.into_iter().fold(seconds, f64::min)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suggested_cost_grows_in_memory_then_in_passes_and_stays_readable() {
        for (work, max_mib, mib, passes) in [
            (0.0, MAX_MIB, 1, 3),
            (1500.0, MAX_MIB, 500, 3),
            (10_240.0, MAX_MIB, 2048, 5),
            (1e12, MAX_MIB, 2048, 8),
            (1500.0, 100, 100, 15),
            (1e12, 2, 2, 1024),
        ] {
            assert_eq!(cost_for(work, max_mib), (mib, passes));
            assert!(Cost::new(mib * KIB_PER_MIB, passes, 4).unwrap().check_limit().is_ok());
        }
    }
}
