//! Runs AVR firmware, by way of `simulate.c`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::ports_path;
use crate::profile::{self, Call, Profile};
use crate::tool::{Tool, require_file};
use crate::vectors::Vector;

const CC: Tool = Tool { program: "cc", package: "gcc" };

/// A compiled `simulate.c`, which is deleted on drop.
pub struct Simulator(TempDir);

impl Simulator {
    pub fn build() -> Result<Self> {
        require_file("/usr/include/simavr/sim_avr.h", "libsimavr-dev")?;
        let simulator = Self(tempfile::tempdir()?);
        CC.run(|cc| {
            cc.args(["-O2", "-Wall", "-Wextra"]).arg(ports_path("rig/src/avr/simulate.c"));
            cc.args(["-lsimavr", "-o"]).arg(simulator.program())
        })?;
        Ok(simulator)
    }

    /// Checks `firmware` on `vectors`, and times its `functions`, named in [`Profile`]'s order.
    pub fn profile(
        &self,
        chip: &str,
        firmware: &Path,
        functions: [&str; 3],
        vectors: &[Vector],
    ) -> Result<Profile> {
        let (output, profile) = self.run(chip, firmware, &functions, &profile::input(vectors))?;
        profile::check_output(vectors, &output)?;
        profile.check_complete(vectors)?;
        Ok(profile)
    }

    /// Runs `firmware` to its end, and gives what it wrote.
    pub fn run(
        &self,
        chip: &str,
        firmware: &Path,
        functions: &[&str],
        input: &[u8],
    ) -> Result<(Vec<u8>, Profile)> {
        let mut command = std::process::Command::new(self.program());
        let report = crate::tool::output(command.arg(chip).arg(firmware).args(functions), input)?;

        let mut output = Vec::new();
        let mut profile = Profile::default();
        for line in String::from_utf8(report)?.lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["byte", value] => output.push(value.parse()?),
                ["stack", depth] => profile.stack_bytes = depth.parse()?,
                ["call", name, instructions, cycles, stack, path] => {
                    let index = functions.iter().position(|&function| function == name);
                    profile.calls[index.context("an unknown function was timed")?].push(Call {
                        instructions: instructions.parse()?,
                        cycles: cycles.parse()?,
                        stack_bytes: stack.parse()?,
                        path: path.parse()?,
                    });
                }
                // simavr's own remarks.
                _ => {}
            }
        }
        Ok((output, profile))
    }

    fn program(&self) -> PathBuf {
        self.0.path().join("simulate")
    }
}
