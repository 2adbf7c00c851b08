//! The address space, which notices what a real chip would let pass.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Context, Result, ensure};

pub struct Memory {
    /// `None` where nothing has been put.
    bytes: Vec<Option<u8>>,
    rom: Range<usize>,
    written: BTreeSet<u16>,
}

impl Memory {
    /// ROM from `origin`, and RAM everywhere else.
    pub fn with_rom(origin: u16, rom: &[u8]) -> Self {
        let start = usize::from(origin);
        let bytes = vec![None; 1 << 16];
        let mut memory = Self { bytes, rom: start..start + rom.len(), written: BTreeSet::new() };
        memory.put(origin, rom);
        memory
    }

    pub fn read(&self, address: u16) -> Result<u8> {
        self.bytes[usize::from(address)]
            .with_context(|| format!("${address:04X} is read before it is written"))
    }

    pub fn write(&mut self, address: u16, value: u8) -> Result<()> {
        ensure!(!self.rom.contains(&address.into()), "${address:04X} is ROM, and is written");
        self.bytes[usize::from(address)] = Some(value);
        self.written.insert(address);
        Ok(())
    }

    /// The addresses that the program has written since this was last called.
    pub fn take_written(&mut self) -> BTreeSet<u16> {
        std::mem::take(&mut self.written)
    }

    pub fn get(&self, addresses: Range<u16>) -> Result<Vec<u8>> {
        addresses.map(|address| self.read(address)).collect()
    }

    /// Sets bytes from outside the program, as a host would.
    pub fn put(&mut self, address: u16, values: &[u8]) {
        for (byte, &value) in self.bytes[address.into()..].iter_mut().zip(values) {
            *byte = Some(value);
        }
    }

    /// Makes it an error to read these bytes until they are written again.
    pub fn forget(&mut self, addresses: impl IntoIterator<Item = u16>) {
        for address in addresses {
            self.bytes[usize::from(address)] = None;
        }
    }
}
