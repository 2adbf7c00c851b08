//! Twofish on a 6805 smart card.
//!
//! No packaged simulator has a 6805's timing, so `cpu` is a small one that does.

mod card;
mod clocks;
mod cpu;
mod instruction;
mod measure;
mod memory;
mod program;
mod registers;

#[cfg(test)]
mod shc08;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};

use self::card::Expander;
use self::measure::measure;
use crate::row::{Published, Row, Size, Target};
use crate::vectors::{Cipher, Vector, vectors};

const RANDOM_VECTORS: usize = 32;

const SOURCE: &str = "The Twofish team's report of new performance figures, Table 3";
const PUBLISHED_WORKING_LEN: u64 = 36;

/// One way to assemble the port.
struct Build {
    name: &'static str,
    /// The bytes of key memory in the published row.
    class: u16,
    expander: Expander,
    /// The code size and clocks of the fastest published row in the class.
    published: Option<(u64, u64)>,
}

const BUILDS: [Build; 6] = [
    Build::new("class 24", 24, Expander::Card, Some((2200, 26_500))),
    Build::new("class 184", 184, Expander::Card, Some((1900, 15_300))),
    Build::new("class 1208", 1208, Expander::Host, Some((1300, 12_700))),
    Build::new("class 3256", 3256, Expander::Host, Some((1000, 11_900))),
    Build::new("class 1208 with key setup", 1208, Expander::Card, None),
    Build::new("class 3256 with key setup", 3256, Expander::Card, None),
];

impl Build {
    const fn new(
        name: &'static str,
        class: u16,
        expander: Expander,
        published: Option<(u64, u64)>,
    ) -> Self {
        Self { name, class, expander, published }
    }
}

/// Builds, checks and measures each port.
pub fn rows() -> Result<Vec<Row>> {
    let vectors = vectors(Cipher::Twofish128, RANDOM_VECTORS);
    BUILDS.iter().map(|build| row(build, &vectors).context(build.name)).collect()
}

fn row(build: &Build, vectors: &[Vector]) -> Result<Row> {
    let figures = measure(build.class, build.expander, vectors)?;
    let mut extra = vec![
        ("working_ram", figures.working_len.into()),
        ("hmos_cycles", figures.encrypt.hmos.max(figures.decrypt.hmos).into()),
    ];
    if let Some(set_key) = figures.set_key {
        extra.push(("key_setup", set_key.hc05.into()));
        extra.push(("hmos_key_setup", set_key.hmos.into()));
    }
    let published = build.published.map(|(rom_bytes, cycles_per_block)| Published {
        variant: build.name,
        source: SOURCE,
        cycles_per_block,
        size: Size::Memory { rom_bytes, ram_bytes: u64::from(build.class) + PUBLISHED_WORKING_LEN },
    });
    Ok(Row {
        target: Target::M6805,
        cipher: Cipher::Twofish128,
        variant: build.name.into(),
        cycles_per_block: figures.encrypt.hc05.max(figures.decrypt.hc05),
        size: Size::Memory {
            rom_bytes: figures.rom_len,
            ram_bytes: figures.key_memory_len + figures.working_len,
        },
        extra,
        published: published.into_iter().collect(),
    })
}
