//! Has Yosys map a core to cells, and gives their size, their longest path and the netlist to check.

use anyhow::{Context, Result, ensure};

use super::cores::Core;
use super::netlist::Netlist;
use super::timing;
use crate::ports_path;
use crate::tool::{Tool, require_file};

const YOSYS: Tool = Tool { program: "yosys", package: "yosys" };

const PRICES: &str = "synthesis/prices.lib";
pub const OSU018: &str = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";

/// ABC's commands, with commas for spaces: restructure, then map for area at any delay.
const MAP_FOR_AREA: &str = "+strash;&get,-n;&dch;&nf,-R,10000;&put";

/// The first steps of `synth_ice40` are for memories and state machines, and only take time here.
const MAP_TO_ICE40: &str =
    "read_verilog -lib +/ice40/cells_sim.v; synth_ice40 -run map_gates:check";

/// Gives each iCE40 cell the logic of Yosys's model of it.
const ICE40_MODELS: &str = "delete =A:blackbox =A:whitebox; \
    read_verilog -defer -D NO_ICE40_DEFAULT_ASSIGNMENTS +/ice40/cells_sim.v";

/// Turns every module into plain gates and flip-flops, and only then joins them, which
/// is much the quicker order.
const TO_PLAIN_GATES: &str = "hierarchy; proc; techmap; opt_expr -mux_bool; opt_merge; \
    dffunmap; aigmap t:$_XNOR_; opt_clean -purge; \
    setattr -mod -unset keep_hierarchy; flatten; hierarchy; opt_clean -purge";

/// What a core is built from.
#[derive(Clone, Copy, Debug)]
pub enum Cells {
    /// Ours, at the TWINE paper's prices. The size is in gate equivalents, and the path in cells.
    Priced,
    /// Oklahoma State University's, for 180 nm. The size is in square micrometres, and the path in
    /// nanoseconds.
    Osu018,
    /// Those of Lattice's iCE40 FPGAs. The size is in four-input look-up tables, and there is no
    /// path.
    Ice40,
}

/// A core in one kind of cell, measured in the units that [`Cells`] gives.
pub struct Mapped {
    pub size: f64,
    pub longest_path: Option<f64>,
    /// The very cells that were measured.
    pub netlist: Netlist,
}

pub fn synthesise(core: &Core, cells: Cells) -> Result<Mapped> {
    let scratch = tempfile::tempdir()?;
    let logic = scratch.path().join("logic.blif");
    let measure =
        |liberty| format!("stat -liberty {liberty}; {}", timing::write_logic(liberty, &logic));
    let (mapping, stat, models) = match cells {
        Cells::Priced => {
            // As a black box, `scan_register` outlasts flattening and can become scan cells.
            let elaborated = elaborate(core, "read_verilog -lib -overwrite scan_register.v");
            let mapping = format!(
                "{elaborated}; read_liberty -lib {PRICES}; techmap -map synthesis/scan_cells.v; {}",
                map_to(PRICES),
            );
            (mapping, measure(PRICES), models_in(PRICES))
        }
        Cells::Osu018 => {
            require_file(OSU018, "qflow-tech-osu018")?;
            let mapping = format!("{}; {}", elaborate(core, ""), map_to(OSU018));
            (mapping, measure(OSU018), models_in(OSU018))
        }
        Cells::Ice40 => {
            let mapping = format!("{}; {MAP_TO_ICE40}", elaborate(core, ""));
            (mapping, "stat".into(), ICE40_MODELS.into())
        }
    };
    let (log, netlist) = run(&format!("{mapping}; {stat}; {models}"))?;

    // Yosys's own gates have no area, so one left unmapped would be free.
    ensure!(!log.contains("Area for cell type $_"), "Yosys left part of {core:?} unmapped");
    // The last figure is the total, with the modules that were kept whole.
    let label = if matches!(cells, Cells::Ice40) { "SB_LUT4 " } else { "Chip area for" };
    let line = log.lines().rfind(|line| line.trim_start().starts_with(label));
    let size = line.and_then(|line| line.split_whitespace().last()?.parse().ok());
    let longest_path = match cells {
        Cells::Priced => Some(timing::cells(&log)?),
        Cells::Osu018 => Some(timing::nanoseconds(OSU018, &logic)?),
        Cells::Ice40 => None,
    };
    Ok(Mapped { size: size.context("Yosys printed no size")?, longest_path, netlist })
}

/// The core's logic as it is written, with no mapping.
#[cfg(test)]
pub fn as_written(core: &Core) -> Result<Netlist> {
    Ok(run(&elaborate(core, ""))?.1)
}

/// Reads and flattens the core. The commands in `substitutes` may replace modules first.
fn elaborate(core: &Core, substitutes: &str) -> String {
    let (directory, top) = (core.directory(), core.top());
    format!(
        "read_verilog scan_register.v clock_gate.v; read_verilog -defer {directory}/*.v; \
         {substitutes}; hierarchy -top {top}; proc; opt_clean -purge; flatten; \
         opt_expr; opt_clean -purge"
    )
}

fn map_to(liberty: &str) -> String {
    format!(
        "techmap; opt_expr -mux_bool; opt_clean -purge; dfflibmap -liberty {liberty}; \
         abc -liberty {liberty} -script {MAP_FOR_AREA} "
    )
}

/// Gives each cell the logic that the library states for it.
fn models_in(liberty: &str) -> String {
    format!("read_liberty -overwrite -ignore_miss_func {liberty}")
}

/// Runs `script`, and gives its log and the design that it leaves.
fn run(script: &str) -> Result<(String, Netlist)> {
    let scratch = tempfile::tempdir()?;
    let blif = scratch.path().join("netlist.blif");
    let script = format!("{script}; {TO_PLAIN_GATES}");
    let log = YOSYS.run(|yosys| {
        yosys.current_dir(ports_path("verilog")).args(["-p", &script]);
        yosys.args(["-b", "blif -icells -conn -impltf", "-o"]).arg(&blif)
    })?;
    Ok((log, Netlist::parse(&std::fs::read_to_string(blif)?)?))
}
