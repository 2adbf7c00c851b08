//! The measurements behind `twinefish bench`. They yield plain records and print nothing.

mod clock;
#[cfg(all(feature = "compiled", target_arch = "x86_64"))]
mod compiled;
mod counter;
mod kdf;
mod keying;
mod methods;
mod published;
mod quartiles;
mod stream;
mod sweep;
mod timing;
mod twine;

pub use sweep::{BOOK_LENGTHS, SweepMode};

use super::records::{Machine, Report};
use anyhow::Result;
use clock::Clock;
use timing::Effort;
use twinefish::Cipher;
use twinefish::Options;
use twinefish_ciphers::{Family, Kernel};

pub fn family(cipher: Cipher) -> Family {
    if matches!(cipher, Cipher::Twine80 | Cipher::Twine128) {
        Family::Twine
    } else {
        Family::Twofish
    }
}

/// Measures tables one by one into a [`Report`].
pub struct Meter<'a> {
    clock: Clock,
    effort: Effort,
    /// Gives the highest kernel and the most threads.
    options: &'a Options,
    /// Told how much of the current table is done, from 0 to 1.
    progress: &'a dyn Fn(f64),
    report: Report,
}

impl<'a> Meter<'a> {
    /// Starts a run with no tables.
    pub fn new(options: &'a Options, quick: bool, progress: &'a dyn Fn(f64)) -> Self {
        let effort = if quick { Effort::QUICK } else { Effort::FULL };
        Self { clock: Clock::new(), effort, options, progress, report: Report::default() }
    }

    /// Ends the run.
    pub fn finish(self) -> Report {
        let machine = Machine {
            cpu: cpu_name(),
            core_ghz: self.clock.core_ghz(),
            kernel: self.options.kernel.name().into(),
            clock: self.clock.description().into(),
        };
        Report { machine, ..self.report }
    }

    fn kernel(&self) -> Kernel {
        Kernel::named(self.options.kernel.name()).unwrap_or(Kernel::PORTABLE)
    }

    fn measure(&mut self, tasks: &mut [timing::Task]) -> Result<Vec<timing::Measurement>> {
        timing::interleaved(&mut self.clock, tasks, self.effort, self.progress)
    }
}

#[cfg(target_arch = "x86_64")]
fn cpu_name() -> String {
    let cpuid = raw_cpuid::CpuId::new();
    let brand = cpuid.get_processor_brand_string();
    let brand = brand.as_ref().map_or("x86-64", |brand| brand.as_str().trim());
    // Virtual machines often blank the model out of the brand.
    match cpuid.get_feature_info() {
        Some(info) => format!("{brand} (family {}, model {})", info.family_id(), info.model_id()),
        None => brand.into(),
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn cpu_name() -> String {
    format!("{} on {}", std::env::consts::ARCH, std::env::consts::OS)
}
