//! Finds the longest path through a mapped core's logic, from an input or a flip-flop to an output
//! or a flip-flop.

use std::path::Path;

use anyhow::{Context, Result};

use crate::ports_path;
use crate::tool::Tool;

const ABC: Tool = Tool { program: "yosys-abc", package: "yosys" };

/// Stands in for the flip-flops: what drives each path, and the load at its end in femtofarads.
const CONSTRAINTS: &str = "synthesis/osu018.constr";

/// Yosys commands that write the cells of `liberty` to `blif` with the flip-flops cut out, and
/// leave the design as it was.
pub fn write_logic(liberty: &str, blif: &Path) -> String {
    // `expose` passes over cells that have no name.
    format!(
        "design -push-copy; read_liberty -lib -overwrite {liberty}; \
         setattr -mod -unset keep_hierarchy; flatten; hierarchy; opt_clean -purge; \
         rename -enumerate; expose -evert t:*DFF*; delete -output w:*.CLK; \
         splitnets; opt_clean -purge; ltp; \
         write_blif -gates -buf BUFX2 A Y -impltf \"{}\"; design -pop",
        blif.display(),
    )
}

/// The cells on the longest path, from the log of [`write_logic`].
pub fn cells(log: &str) -> Result<f64> {
    number_after("(length=", log)
}

/// The delay of the slowest path in the file of [`write_logic`], in nanoseconds.
///
/// Mapping for area leaves single gates that drive hundreds of others, as no chip would. So ABC
/// first adds buffers, and chooses each gate's strength.
pub fn nanoseconds(liberty: &str, blif: &Path) -> Result<f64> {
    let script = format!(
        "read_lib -w {liberty}; read_constr {CONSTRAINTS}; read_blif \"{}\"; \
         topo; buffer -p; topo; upsize; dnsize; stime",
        blif.display(),
    );
    let log = ABC.run(|abc| abc.current_dir(ports_path("verilog")).args(["-s", "-c", &script]))?;
    let picoseconds = number_after("Delay =", &log)?;
    Ok((picoseconds / 100.0).round() / 10.0)
}

fn number_after(label: &str, log: &str) -> Result<f64> {
    let number = log.rsplit_once(label).and_then(|(_, rest)| {
        rest.trim_start().split(|c: char| !c.is_ascii_digit() && c != '.').next()?.parse().ok()
    });
    number.with_context(|| format!("no longest path in this log:\n{log}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::synthesis::OSU018;

    fn delay_of_chain(gates: usize) -> Result<f64> {
        let scratch = tempfile::tempdir()?;
        let blif = scratch.path().join("a chain.blif");
        let links: String =
            (0..gates).map(|n| format!(".gate NAND2X1 A=w{n} B=b{n} Y=w{}\n", n + 1)).collect();
        let sides: String = (0..gates).map(|n| format!(" b{n}")).collect();
        let text = format!(".model chain\n.inputs w0{sides}\n.outputs w{gates}\n{links}.end\n");
        std::fs::write(&blif, text)?;
        nanoseconds(OSU018, &blif)
    }

    #[test]
    fn a_chain_of_gates_takes_the_sum_of_their_delays() -> Result<()> {
        // The library gives a NAND that drives another some 40 to 70 ps.
        let (short, long) = (delay_of_chain(50)?, delay_of_chain(100)?);
        assert!((2.0..3.5).contains(&short), "{short}");
        assert!((long - 2.0 * short).abs() < 0.25, "{short} and {long}");
        Ok(())
    }
}
