//! Assembles a source file with dasm.

use std::collections::HashMap;
use std::fs;
use std::ops::Range;

use anyhow::{Context, Result};

use super::cpu::Cpu;
use super::memory::Memory;
use crate::ports_path;
use crate::tool::Tool;

const DASM: Tool = Tool { program: "dasm", package: "dasm" };

pub struct Program {
    pub origin: u16,
    pub bytes: Vec<u8>,
    symbols: HashMap<String, u16>,
}

impl Program {
    /// Assembles `source`, a path from the `ports` directory, with `settings` defined.
    pub fn assemble(source: &str, settings: &[(&str, u16)]) -> Result<Self> {
        let directory = tempfile::tempdir()?;
        DASM.run(|command| {
            command.current_dir(&directory).arg(ports_path(source));
            command.args(["-f1", "-ocode", "-ssymbols"]);
            command.arg(format!("-I{}", ports_path("6805").display()));
            command.args(settings.iter().map(|(name, value)| format!("-D{name}={value}")))
        })?;

        let code = fs::read(directory.path().join("code"))?;
        let (origin, bytes) = code.split_first_chunk().context("dasm wrote no code")?;
        let listing = fs::read_to_string(directory.path().join("symbols"))?;
        let symbols = listing.lines().filter_map(parse_symbol).collect();
        Ok(Self { origin: u16::from_le_bytes(*origin), bytes: bytes.to_vec(), symbols })
    }

    pub fn address(&self, symbol: &str) -> Result<u16> {
        self.symbols.get(symbol).copied().with_context(|| format!("{symbol} is not defined"))
    }

    pub fn between(&self, start: &str, end: &str) -> Result<Range<u16>> {
        Ok(self.address(start)?..self.address(end)?)
    }

    /// A processor with this program in ROM, and nothing in RAM.
    pub fn boot(&self) -> Cpu {
        Cpu::new(Memory::with_rom(self.origin, &self.bytes))
    }
}

fn parse_symbol(line: &str) -> Option<(String, u16)> {
    let mut words = line.split_whitespace();
    Some((words.next()?.into(), u16::from_str_radix(words.next()?, 16).ok()?))
}
