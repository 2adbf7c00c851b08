//! A simulated card that holds the port, and is driven through the port's documented interface.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Result, ensure};

use super::cpu::{Cpu, Run};
use super::program::Program;
use super::settings::Settings;

/// The length of the `jsr` at each of the image's `call_` labels.
pub const CALL_LEN: u16 = 3;
const BLOCK_LEN: u16 = 16;

pub struct Card {
    pub program: Program,
    cpu: Cpu,
    key: Range<u16>,
    s_words: Range<u16>,
    /// The rest of key memory.
    expanded: Range<u16>,
    /// Every other byte that any routine has written, the stack's included.
    working: BTreeSet<u16>,
}

impl Card {
    pub fn new(settings: Settings) -> Result<Self> {
        Self::with_symbols(&settings.symbols())
    }

    pub fn with_symbols(symbols: &[(&str, u16)]) -> Result<Self> {
        let program = Program::assemble("rig/src/m6805/image.asm", symbols)?;
        Ok(Self {
            cpu: program.boot(),
            key: program.between("twofish_key", "key_end")?,
            s_words: program.between("twofish_s_words", "s_words_end")?,
            expanded: program.between("TWOFISH_EXPANDED", "twofish_expanded_end")?,
            working: BTreeSet::new(),
            program,
        })
    }

    pub fn set_key(&mut self, key: &[u8]) -> Result<Run> {
        self.cpu.memory.forget(self.key_memory().into_iter().flatten());
        self.cpu.memory.put(self.key.start, key);
        let (run, written) = self.call("call_set_key")?;
        ensure!(!written.iter().any(|at| self.key.contains(at)), "key setup wrote to the key");
        Ok(run)
    }

    #[cfg(test)]
    pub fn s_words(&self) -> Result<Vec<u8>> {
        self.cpu.memory.get(self.s_words.clone())
    }

    pub fn expanded_key(&self) -> Result<Vec<u8>> {
        self.cpu.memory.get(self.expanded.clone())
    }

    pub fn load_expanded_key(&mut self, expanded: &[u8]) {
        self.cpu.memory.put(self.expanded.start, expanded);
    }

    pub fn encrypt(&mut self, block: &[u8]) -> Result<(Vec<u8>, Run)> {
        self.process("call_encrypt", block)
    }

    pub fn decrypt(&mut self, block: &[u8]) -> Result<(Vec<u8>, Run)> {
        self.process("call_decrypt", block)
    }

    pub fn rom_len(&self) -> Result<u64> {
        Ok(self.program.between("twofish_rom", "twofish_rom_end")?.len() as u64)
    }

    pub fn key_memory_len(&self) -> u64 {
        self.key_memory().iter().map(|part| part.len() as u64).sum()
    }

    /// The working RAM that the calls so far have used between them.
    pub fn working_len(&self) -> u64 {
        self.working.len() as u64
    }

    fn key_memory(&self) -> [Range<u16>; 3] {
        [&self.key, &self.s_words, &self.expanded].map(Range::clone)
    }

    fn process(&mut self, label: &str, block: &[u8]) -> Result<(Vec<u8>, Run)> {
        // The caller may use working RAM between calls, so nothing may be kept there.
        self.cpu.memory.forget(self.working.iter().copied());
        let start = self.program.address("twofish_block")?;
        self.cpu.memory.put(start, block);
        let (run, written) = self.call(label)?;
        ensure!(written.is_empty(), "{label} wrote to key memory");
        Ok((self.cpu.memory.get(start..start + BLOCK_LEN)?, run))
    }

    /// Gives the routine's run, and the addresses in key memory that it wrote.
    fn call(&mut self, label: &str) -> Result<(Run, Vec<u16>)> {
        let start = self.program.address(label)?;
        let run = self.cpu.run(start, start + CALL_LEN)?;
        let written = self.cpu.memory.take_written().into_iter();
        let (key_memory, working): (Vec<_>, Vec<_>) =
            written.partition(|at| self.key_memory().iter().any(|part| part.contains(at)));
        self.working.extend(working);
        Ok((run, key_memory))
    }
}
