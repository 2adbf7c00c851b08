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
mod timing;

use anyhow::{Context, Result};

use self::cores::{CORES, Core};
use self::synthesis::{Cells, Mapped};
use crate::row::{Row, Size, Target};

/// Builds, checks and measures each core.
pub fn rows() -> Result<Vec<Row>> {
    CORES.iter().map(row).collect()
}

fn row(core: &Core) -> Result<Row> {
    let (priced, clocks) = measure(core, Cells::Priced)?;
    let (osu018, _) = measure(core, Cells::Osu018)?;
    let (ice40, _) = measure(core, Cells::Ice40)?;
    let mut extra = vec![
        ("blocks_at_once", core.blocks_at_once().into()),
        ("osu018_um2", (osu018.size as u64).into()),
        ("ice40_luts", (ice40.size as u64).into()),
        ("path_cells", priced.longest_path.map(|cells| cells as u64).into()),
        ("osu018_path_ns", osu018.longest_path.into()),
    ];
    extra.extend(core.published_mhz.map(|mhz| ("published_mhz", mhz.into())));
    Ok(Row {
        target: Target::Asic,
        cipher: core.cipher,
        variant: core.variant(),
        cycles_per_block: clocks,
        size: Size::Gates { gate_equivalents: priced.size },
        extra,
        published: vec![core.published()],
    })
}

/// The core in `cells`, once it has passed, and its clocks a block.
fn measure(core: &Core, cells: Cells) -> Result<(Mapped, u64)> {
    let mut mapped = synthesis::synthesise(core, cells)?;
    let clocks = check::check(core, &mut mapped.netlist)
        .with_context(|| format!("the {cells:?} netlist of {} is wrong", core.top()))?;
    Ok((mapped, clocks))
}
