//! A simulated card that holds the port, and is driven through the port's documented interface.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Result, ensure};

use super::clocks::Clocks;
use super::cpu::Cpu;
use super::program::Program;

/// The length of the `jsr` at each of the image's `call_` labels.
pub const CALL_LEN: u16 = 3;
const BLOCK_LEN: u16 = 16;

/// Who turns the key into the rest of key memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expander {
    Card,
    Host,
}

pub struct Card {
    pub program: Program,
    cpu: Cpu,
    /// The key and the S words, in page zero.
    key: Range<u16>,
    /// The rest of key memory.
    expanded: Range<u16>,
    /// Every other byte that any routine has written, the stack's included.
    working: BTreeSet<u16>,
}

impl Card {
    pub fn new(class: u16, expander: Expander) -> Result<Self> {
        let by_host = u16::from(expander == Expander::Host);
        Self::with_settings(&[("TWOFISH_CLASS", class), ("TWOFISH_HOST_EXPANDS", by_host)])
    }

    pub fn with_settings(settings: &[(&str, u16)]) -> Result<Self> {
        let program = Program::assemble("rig/src/m6805/image.asm", settings)?;
        Ok(Self {
            cpu: program.boot(),
            key: program.between("twofish_key", "twofish_ram_end")?,
            expanded: program.between("TWOFISH_EXPANDED", "twofish_expanded_end")?,
            working: BTreeSet::new(),
            program,
        })
    }

    pub fn set_key(&mut self, key: &[u8]) -> Result<Clocks> {
        self.cpu.memory.forget(self.key.clone().chain(self.expanded.clone()));
        self.cpu.memory.put(self.key.start, key);
        let (clocks, _) = self.call("call_set_key")?;
        ensure!(self.cpu.memory.get(self.key.clone())?.starts_with(key), "setup changed the key");
        Ok(clocks)
    }

    pub fn expanded_key(&self) -> Result<Vec<u8>> {
        self.cpu.memory.get(self.expanded.clone())
    }

    pub fn load_expanded_key(&mut self, expanded: &[u8]) {
        self.cpu.memory.put(self.expanded.start, expanded);
    }

    pub fn encrypt(&mut self, block: &[u8]) -> Result<(Vec<u8>, Clocks)> {
        self.process("call_encrypt", block)
    }

    pub fn decrypt(&mut self, block: &[u8]) -> Result<(Vec<u8>, Clocks)> {
        self.process("call_decrypt", block)
    }

    pub fn rom_len(&self) -> Result<u64> {
        Ok(self.program.between("twofish_rom", "twofish_rom_end")?.len() as u64)
    }

    pub fn key_memory_len(&self) -> u64 {
        (self.key.len() + self.expanded.len()) as u64
    }

    /// The working RAM that the calls so far have used between them.
    pub fn working_len(&self) -> u64 {
        self.working.len() as u64
    }

    fn process(&mut self, label: &str, block: &[u8]) -> Result<(Vec<u8>, Clocks)> {
        // The caller may use working RAM between calls, so nothing may be kept there.
        self.cpu.memory.forget(self.working.iter().copied());
        let start = self.program.address("twofish_block")?;
        self.cpu.memory.put(start, block);
        let (clocks, wrote_key_memory) = self.call(label)?;
        ensure!(!wrote_key_memory, "{label} wrote to key memory");
        Ok((self.cpu.memory.get(start..start + BLOCK_LEN)?, clocks))
    }

    /// Gives the routine's clocks, and whether it wrote to key memory.
    fn call(&mut self, label: &str) -> Result<(Clocks, bool)> {
        let start = self.program.address(label)?;
        let clocks = self.cpu.run(start, start + CALL_LEN)?;
        let written = self.cpu.memory.take_written().into_iter();
        let (key_memory, working): (Vec<_>, Vec<_>) =
            written.partition(|at| self.key.contains(at) || self.expanded.contains(at));
        self.working.extend(working);
        Ok((clocks, !key_memory.is_empty()))
    }
}
