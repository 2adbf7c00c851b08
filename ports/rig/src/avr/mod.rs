//! TWINE-80 in AVR assembly.

pub(crate) mod simulator;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::elf::Elf;
use crate::ports_path;
use crate::profile::Profile;
use crate::row::{Published, Row, Size, Target};
use crate::tool::{Tool, require_file};
use crate::vectors::{Cipher, vectors};
use simulator::Simulator;

const AVR_GCC: Tool = Tool { program: "avr-gcc", package: "gcc-avr" };

/// simavr lacks the paper's ATmega163. This has the same memories.
const CHIP: &str = "atmega16";
const FUNCTIONS: [&str; 3] = ["twine80_set_key", "twine80_encrypt", "twine80_decrypt"];
const RANDOM_VECTORS: usize = 1000;
/// The size of `twine80`, the C type.
const SCHEDULE_LEN: u64 = 144;

struct Port {
    variant: &'static str,
    source: &'static str,
    flags: &'static [&'static str],
    published: &'static [Published],
    /// Why it does not always beat them.
    behind: Option<&'static str>,
}

const SPEED_FIRST: Published = paper("speed-first", 271, 1304, 414);

const FAST: Port = Port {
    variant: "fast",
    source: "avr/fast.S",
    flags: &[],
    published: &[SPEED_FIRST, paper("double block", 163, 2294, 386)],
    behind: None,
};

const FAST_RAM: Port = Port {
    variant: "fast, table in RAM",
    flags: &["-DTWINE80_TABLE_IN_RAM"],
    published: &[SPEED_FIRST],
    behind: Some("in RAM, once the gap is counted"),
    ..FAST
};

const SMALL: Port = Port {
    variant: "small",
    source: "avr/small.S",
    flags: &[],
    published: &[paper("ROM-first", 2350, 728, 335), paper("RAM-first", 2350, 792, 191)],
    behind: None,
};

const PORTS: [Port; 3] = [FAST_RAM, FAST, SMALL];

const fn paper(
    variant: &'static str,
    cycles_per_byte: u64,
    rom_bytes: u64,
    ram_bytes: u64,
) -> Published {
    Published {
        variant,
        source: "Suzaki, Minematsu, Morioka and Kobayashi, SAC 2012, Table 12 (ATmega163). Cycles \
            a block are recomputed: 8 times its cycles a byte.",
        cycles_per_block: 8 * cycles_per_byte,
        size: Size::Memory { rom_bytes, ram_bytes },
    }
}

/// Builds, checks and measures each port.
pub fn rows() -> Result<Vec<Row>> {
    let simulator = Simulator::build()?;
    let row = |port: &Port| port.row(&simulator).with_context(|| format!("AVR, {}", port.variant));
    PORTS.iter().map(row).collect()
}

impl Port {
    fn row(&self, simulator: &Simulator) -> Result<Row> {
        let directory = tempfile::tempdir()?;
        let object = self.assemble(CHIP, directory.path())?;
        let footprint = Elf::read(&object)?.footprint()?;
        let profile = profile(simulator, CHIP, &object, RANDOM_VECTORS)?;
        profile.check_constant_time()?;

        let cipher = Cipher::Twine80;
        let mut extra = profile.extra(cipher.block_len());
        extra.push(("most_rom_gap", footprint.rom_gap_bytes.into()));
        extra.push(("most_ram_gap", footprint.ram_gap_bytes.into()));
        extra.extend(self.behind.map(|reason| ("behind", reason.into())));
        let callers_bytes = SCHEDULE_LEN + cipher.block_len() as u64;
        Ok(Row {
            target: Target::Avr,
            cipher,
            variant: self.variant.into(),
            cycles_per_block: profile.cycles_per_block(),
            size: Size::Memory {
                rom_bytes: footprint.rom_bytes,
                ram_bytes: footprint.ram_bytes + callers_bytes + profile.call_stack_bytes(),
            },
            extra,
            published: self.published.into(),
        })
    }

    fn assemble(&self, chip: &str, directory: &Path) -> Result<PathBuf> {
        let object = directory.join("port.o");
        compile(chip, &[&ports_path(self.source)], &[self.flags, &["-c"]].concat(), &object)?;
        Ok(object)
    }
}

/// Links `port` into the harness, beside it, and runs that.
fn profile(simulator: &Simulator, chip: &str, port: &Path, random_count: usize) -> Result<Profile> {
    let firmware = port.with_extension("elf");
    compile(chip, &[&ports_path("rig/src/avr/harness.c"), port], &[], &firmware)?;
    simulator.profile(chip, &firmware, FUNCTIONS, &vectors(Cipher::Twine80, random_count))
}

fn compile(chip: &str, inputs: &[&Path], flags: &[&str], output: &Path) -> Result<()> {
    require_compiler()?;
    AVR_GCC.run(|gcc| {
        gcc.arg(format!("-mmcu={chip}")).args(["-Os", "-Wall", "-Wextra", "-Werror"]).args(flags);
        gcc.arg("-I").arg(ports_path("avr")).args(inputs).arg("-o").arg(output)
    })?;
    Ok(())
}

/// Fails, with the package to install, unless AVR firmware can be linked.
pub(crate) fn require_compiler() -> Result<()> {
    AVR_GCC.run(|gcc| gcc.arg("--version"))?;
    require_file("/usr/lib/avr/include/avr/io.h", "avr-libc")
}
