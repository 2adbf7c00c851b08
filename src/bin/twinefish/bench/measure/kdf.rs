//! Argon2id's time by cost, and the cost for a given time.

use std::time::Instant;

use super::Meter;
use super::timing::{Effort, median};
use crate::bench::records::KdfRow;
use anyhow::Result;
use twinefish::Cost;
use twinefish::{Error, Passphrase, Secrets};

const MIB: u32 = 1024;

/// The cost within readers' limits that comes nearest to `work`, in MiB times passes. Memory
/// grows first, since it is what an attacker cannot have cheaply.
fn cost_for(work: f64) -> Result<Cost> {
    let default = Cost::default();
    let memory_mib = (work / f64::from(default.passes())).clamp(1.0, 2048.0).round();
    let passes = (work / memory_mib).round().clamp(default.passes().into(), 8.0);
    Ok(Cost::new(memory_mib as u32 * MIB, passes as u32, default.lanes())?)
}

impl Meter<'_> {
    /// Times a few memory sizes, and a cost chosen to take `target_seconds`.
    pub fn kdf(&mut self, target_seconds: Option<f64>) -> Result<()> {
        let sizes: &[u32] =
            if self.effort == Effort::QUICK { &[64, 256] } else { &[64, 256, 1024] };
        let default = Cost::default();
        let mut work_per_second = 0.0;
        for (i, &mib) in sizes.iter().enumerate() {
            (self.progress)(i as f64 / sizes.len() as f64);
            let row = match self.time_kdf(Cost::new(mib * MIB, default.passes(), default.lanes())?)
            {
                // A small machine gets a shorter table.
                Err(error)
                    if i > 0 && matches!(error.downcast_ref(), Some(Error::OutOfMemory { .. })) =>
                {
                    break;
                }
                row => row?,
            };
            work_per_second = f64::from(mib * row.passes) / row.seconds;
            self.report.kdf.push(row);
        }
        if let Some(seconds) = target_seconds {
            let row = self.time_kdf(cost_for(work_per_second * seconds)?)?;
            self.report.kdf.push(KdfRow { suggested: true, ..row });
        }
        Ok(())
    }

    fn time_kdf(&self, cost: Cost) -> Result<KdfRow> {
        let mut options = self.options.clone();
        options.cost = cost;
        let time = |_| {
            let secrets = Secrets::from(Passphrase::new("bench")?);
            let start = Instant::now();
            twinefish::encrypt(&secrets, &options, std::io::empty(), std::io::sink())?;
            Ok(start.elapsed().as_secs_f64())
        };
        let runs = if self.effort == Effort::QUICK { 1 } else { 3 };
        let seconds = median((0..runs).map(time).collect::<Result<Vec<_>>>()?);
        Ok(KdfRow {
            memory_kib: cost.memory_kib(),
            passes: cost.passes(),
            lanes: cost.lanes(),
            seconds,
            suggested: false,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suggested_cost_grows_in_memory_then_in_passes_and_stays_readable() {
        for (work, mib, passes) in
            [(0.0, 1, 3), (1500.0, 500, 3), (10_240.0, 2048, 5), (1e12, 2048, 8)]
        {
            let cost = cost_for(work).unwrap();
            assert_eq!((cost.memory_kib(), cost.passes()), (mib * MIB, passes));
            assert!(cost.check_limit().is_ok());
        }
    }
}
