//! Measures the ports, and prints the results. `scripts/bench-devices` runs this.

use anyhow::{Context, Result};
use twinefish_rig::row::Row;
use twinefish_rig::{avr, hardware, m6805, report, rust};

type Measure = fn() -> Result<Vec<Row>>;

/// The directories of `ports`, and what measures each.
const PORTS: &[(&str, Measure)] =
    &[("avr", avr::rows), ("rust", rust::rows), ("6805", m6805::rows), ("verilog", hardware::rows)];

const USAGE: &str = "usage: scripts/bench-devices [--json] [avr|rust|6805|verilog]...";

fn main() -> Result<()> {
    let mut json = false;
    let mut chosen = Vec::new();
    for argument in std::env::args_os().skip(1) {
        if argument == "--json" {
            json = true;
        } else if argument == "--help" || argument == "-h" {
            println!("{USAGE}");
            return Ok(());
        } else {
            let port = PORTS.iter().find(|(name, _)| argument == *name);
            chosen.push(*port.with_context(|| format!("unknown argument {argument:?}\n{USAGE}"))?);
        }
    }
    if chosen.is_empty() {
        chosen.extend(PORTS);
    }

    let rows = std::thread::scope(|scope| {
        let running: Vec<_> = chosen.iter().map(|(_, measure)| scope.spawn(measure)).collect();
        let finished = running.into_iter().map(|thread| thread.join().expect("it did not panic"));
        finished.collect::<Result<Vec<_>>>()
    })?
    .concat();
    println!("{}", if json { report::json(&rows) } else { report::tables(&rows) });
    Ok(())
}
