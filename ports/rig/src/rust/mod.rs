//! `twinefish-ciphers` itself, compiled for an AVR and a Cortex-M0.

mod cortex_m0;

use std::process::Command;

use anyhow::{Context, Result};

use crate::avr::simulator::Simulator;
use crate::elf::Elf;
use crate::row::{Row, Size, Target};
use crate::vectors::{Cipher, vectors};
use crate::{avr, ports_path, tool};

/// As `ports/rust/build` has it. Twofish's tables would fill half of an ATmega16's RAM.
const AVR_CHIP: &str = "atmega328p";
const FUNCTIONS: [&str; 3] = ["set_key", "encrypt", "decrypt"];
const RANDOM_VECTORS: usize = 100;

/// A program in `ports/rust/src/bin`.
struct Firmware {
    name: &'static str,
    cipher: Cipher,
    /// The crate's type that it uses.
    variant: &'static str,
}

const FOR_CORTEX_M0: &[Firmware] = &[
    Firmware { name: "twine-80", cipher: Cipher::Twine80, variant: "Compact" },
    Firmware { name: "twine-128", cipher: Cipher::Twine128, variant: "Compact" },
    Firmware { name: "twofish-on-the-fly", cipher: Cipher::Twofish128, variant: "OnTheFly" },
    Firmware { name: "twofish-zero", cipher: Cipher::Twofish128, variant: "Zero" },
    Firmware { name: "twofish-full", cipher: Cipher::Twofish128, variant: "Full" },
];

/// Full keying needs more RAM than the AVR has.
const FOR_AVR: &[Firmware] = FOR_CORTEX_M0.split_last().unwrap().1;

/// Builds, checks and measures each firmware.
pub fn rows() -> Result<Vec<Row>> {
    avr::require_compiler()?;
    let simulator = Simulator::build()?;
    let mut rows = Vec::new();
    for (target, all) in [(Target::Avr, FOR_AVR), (Target::CortexM0, FOR_CORTEX_M0)] {
        let compiler = build(target, all)?;
        for firmware in all {
            let row = firmware.row(target, &compiler, &simulator);
            rows.push(row.with_context(|| format!("{} for {}", firmware.name, target.name()))?);
        }
    }
    Ok(rows)
}

/// Builds `all`, and gives the compiler's version.
fn build(target: Target, all: &[Firmware]) -> Result<String> {
    let mut build = Command::new(ports_path("rust/build"));
    build.arg(target.name()).args(all.iter().flat_map(|firmware| ["--bin", firmware.name]));
    let printed = String::from_utf8(tool::output(&mut build, &[])?)?;
    Ok(printed.split(' ').nth(1).context("rustc gave no version")?.into())
}

impl Firmware {
    fn row(&self, target: Target, compiler: &str, simulator: &Simulator) -> Result<Row> {
        let vectors = vectors(self.cipher, RANDOM_VECTORS);
        let built = ports_path("rust/target");
        let (program, profile);
        if target == Target::Avr {
            program = built.join(format!("avr-none/release/{}.elf", self.name));
            profile = simulator.profile(AVR_CHIP, &program, FUNCTIONS, &vectors)?;
        } else {
            program = built.join("thumbv6m-none-eabi/release").join(self.name);
            profile = cortex_m0::profile(&program, FUNCTIONS, &vectors)?;
        }
        profile.check_constant_time()?;
        let footprint = Elf::read(&program)?.footprint()?;
        let mut extra = profile.extra(self.cipher.block_len());
        if target == Target::CortexM0 {
            // Its cycles come from a table of ours, and this from the simulator alone.
            extra.insert(0, ("instructions_per_block", profile.instructions_per_block().into()));
        }
        Ok(Row {
            target,
            cipher: self.cipher,
            variant: format!("Rust {compiler}, {}", self.variant),
            cycles_per_block: profile.cycles_per_block(),
            size: Size::Memory {
                rom_bytes: footprint.rom_bytes,
                ram_bytes: footprint.ram_bytes + profile.stack_bytes,
            },
            extra,
            published: Vec::new(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "SKIPPED: it fetches a compiler, and scripts/bench-devices makes the same check"]
    fn the_crate_is_right_on_both_chips() -> Result<()> {
        assert_eq!(rows()?.len(), FOR_AVR.len() + FOR_CORTEX_M0.len());
        Ok(())
    }
}
