//! Reads sizes, addresses and code from an object file or a program.

use std::path::Path;

use anyhow::{Context, Result};
use object::elf::{SHF_ALLOC, SHF_WRITE};
use object::{Object, ObjectSection, ObjectSymbol, SectionFlags};

pub struct Elf(Vec<u8>);

/// The memory that code and static data take.
pub struct Footprint {
    /// Code, constants, and the first values of variables.
    pub rom_bytes: u64,
    pub ram_bytes: u64,
    /// The most that a linker adds to each, to align an object file's sections.
    pub rom_gap_bytes: u64,
    pub ram_gap_bytes: u64,
}

impl Elf {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self(std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?))
    }

    pub fn footprint(&self) -> Result<Footprint> {
        let file = self.parse()?;
        let allocated = || file.sections().filter(|section| has_flag(section, SHF_ALLOC));
        let rom: Vec<_> = allocated().filter(|section| section.file_range().is_some()).collect();
        let ram: Vec<_> = allocated().filter(|section| has_flag(section, SHF_WRITE)).collect();
        Ok(Footprint {
            rom_bytes: total_size(&rom),
            ram_bytes: total_size(&ram),
            rom_gap_bytes: widest_gaps(&rom),
            ram_gap_bytes: widest_gaps(&ram),
        })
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

fn total_size(sections: &[object::Section]) -> u64 {
    sections.iter().map(ObjectSection::size).sum()
}

/// The most that alignment adds when `sections` are laid out in order, from any address.
fn widest_gaps(sections: &[object::Section]) -> u64 {
    let align = |section: &object::Section| section.align().max(1);
    let place = |at: u64, section| at.next_multiple_of(align(section)) + section.size();
    let starts = 0..sections.iter().map(align).fold(1, u64::max);
    let longest = starts.map(|start| sections.iter().fold(start, place) - start).fold(0, u64::max);
    longest - total_size(sections)
}

fn has_flag(section: &object::Section, flag: u32) -> bool {
    matches!(section.flags(), SectionFlags::Elf { sh_flags } if sh_flags & u64::from(flag) != 0)
}
