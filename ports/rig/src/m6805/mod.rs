//! Twofish on a 6805 smart card.
//!
//! No packaged simulator has a 6805's timing, so `cpu` is a small one that does.

mod builds;
mod card;
mod clocks;
mod cpu;
mod instruction;
mod measure;
mod memory;
mod program;
mod registers;
mod settings;

#[cfg(test)]
mod shc08;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};

use self::builds::{BUILDS, Build};
use self::measure::measure;
use crate::row::{Row, Size, Target};

const RANDOM_VECTORS: usize = 32;

/// Builds, checks and measures each port.
pub fn rows() -> Result<Vec<Row>> {
    BUILDS.iter().map(|build| row(build).with_context(|| format!("6805, {}", build.name))).collect()
}

fn row(build: &Build) -> Result<Row> {
    let figures = measure(build.settings, RANDOM_VECTORS)?;
    let mut extra = vec![
        ("working_ram", figures.working_len.into()),
        ("hmos_cycles", figures.block.hmos.into()),
    ];
    if let Some(set_key) = figures.set_key {
        extra.push(("key_setup", set_key.hc05.into()));
        extra.push(("hmos_key_setup", set_key.hmos.into()));
    }
    if let Some(key_setup) = build.published.first().and_then(|row| row.key_setup) {
        extra.push(("published_key_setup", key_setup.into()));
    }
    if !build.settings.host_expands {
        let outside = measure(build.settings.key_outside(), RANDOM_VECTORS)?;
        extra.push(("key_outside_cycles", outside.block.hc05.into()));
        extra.push(("key_outside_rom", outside.rom_len.into()));
        extra.extend(outside.set_key.map(|clocks| ("key_outside_setup", clocks.hc05.into())));
    }
    Ok(Row {
        target: Target::M6805,
        cipher: build.settings.cipher,
        variant: build.name.into(),
        cycles_per_block: figures.block.hc05,
        size: Size::Memory {
            rom_bytes: figures.rom_len,
            ram_bytes: figures.key_memory_len + figures.working_len,
        },
        extra,
        published: build.published.iter().map(|row| row.to_published(build.name)).collect(),
    })
}
