//! Reads sizes, addresses and code from an object file or a program.

use std::path::Path;

use anyhow::{Context, Result};
use object::elf::{SHF_ALLOC, SHF_WRITE};
use object::{Object, ObjectSection, ObjectSymbol, SectionFlags};

pub struct Elf(Vec<u8>);

/// The memory that code and static data take, without the gaps between sections.
#[derive(Default)]
pub struct Footprint {
    /// Code, constants, and the first values of variables.
    pub rom_bytes: u64,
    pub ram_bytes: u64,
}

impl Elf {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self(std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?))
    }

    pub fn footprint(&self) -> Result<Footprint> {
        let mut footprint = Footprint::default();
        for section in self.parse()?.sections() {
            if has_flag(&section, SHF_ALLOC) {
                footprint.rom_bytes += section.data()?.len() as u64;
            }
            if has_flag(&section, SHF_WRITE) {
                footprint.ram_bytes += section.size();
            }
        }
        Ok(footprint)
    }

    pub fn address_of(&self, name: &str) -> Result<u64> {
        let file = self.parse()?;
        Ok(file.symbol_by_name(name).with_context(|| format!("no symbol is {name}"))?.address())
    }

    /// The address of the code, and its bytes.
    pub fn text(&self) -> Result<(u64, &[u8])> {
        let file = self.parse()?;
        let text = file.section_by_name(".text").context("there is no code")?;
        Ok((text.address(), text.data()?))
    }

    fn parse(&self) -> Result<object::File<'_>> {
        Ok(object::File::parse(&*self.0)?)
    }
}

fn has_flag(section: &object::Section, flag: u32) -> bool {
    matches!(section.flags(), SectionFlags::Elf { sh_flags } if sh_flags & u64::from(flag) != 0)
}
