//! Both ciphers in Verilog.
//!
//! Each core is synthesised for three kinds of cell, and each of those netlists is simulated
//! against the vectors before its size counts: synthesis can go wrong without a word.

mod check;
mod cores;
mod netlist;
mod synthesis;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};

use self::cores::{CORES, Core};
use self::synthesis::Cells;
use crate::row::{Row, Size, Target};

/// Builds, checks and measures each core.
pub fn rows() -> Result<Vec<Row>> {
    CORES.iter().map(row).collect()
}

fn row(core: &Core) -> Result<Row> {
    let priced = measure(core, Cells::Priced)?;
    let whole_size = |cells| measure(core, cells).map(|measured| (measured.size as u64).into());
    Ok(Row {
        target: Target::Asic,
        cipher: core.cipher,
        variant: core.variant().into(),
        cycles_per_block: priced.clocks,
        size: Size::Gates { gate_equivalents: priced.size },
        extra: vec![
            ("osu018_um2", whole_size(Cells::Osu018)?),
            ("ice40_luts", whole_size(Cells::Ice40)?),
        ],
        published: vec![core.published()],
    })
}

struct Measured {
    size: f64,
    clocks: u64,
}

fn measure(core: &Core, cells: Cells) -> Result<Measured> {
    let (size, mut netlist) = synthesis::synthesise(core, cells)?;
    let clocks = check::check(core, &mut netlist)
        .with_context(|| format!("the {cells:?} netlist of {} is wrong", core.top()))?;
    Ok(Measured { size, clocks })
}
