//! Simulates a netlist of plain gates and flip-flops, as Yosys writes it in BLIF.
//!
//! Each wire is an integer with one bit for each of [`LANES`] copies of the circuit, so one pass
//! tries that many vectors. Gates have no delay.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

/// The level of one wire in every copy of the circuit.
type Levels = u128;

/// How many copies of the circuit run side by side.
pub const LANES: usize = Levels::BITS as usize;

/// An index into [`Netlist::levels`].
type Wire = usize;

#[derive(Clone, Copy)]
enum Gate {
    And(Wire, Wire),
    Or(Wire, Wire),
    Xor(Wire, Wire),
    /// The third wire chooses the first when it is low, and the second when it is high.
    Mux(Wire, Wire, Wire),
    Not(Wire),
    Buffer(Wire),
}

struct FlipFlop {
    clock: Wire,
    d: Wire,
    q: Wire,
}

/// A circuit whose clock is the input `clk`, and its present state.
pub struct Netlist {
    wires: HashMap<String, Wire>,
    levels: Vec<Levels>,
    /// Each gate and its output, after the gates that feed it.
    gates: Vec<(Wire, Gate)>,
    /// Those of the gates that lie between `clk` and a flip-flop's clock.
    clock_gates: Vec<(Wire, Gate)>,
    flip_flops: Vec<FlipFlop>,
    noise: fastrand::Rng,
}

impl Netlist {
    /// Reads the output of `write_blif -icells -conn -impltf`. Flip-flops start at random, as
    /// they do at power-up.
    pub fn parse(blif: &str) -> Result<Self> {
        let mut wires = HashMap::new();
        let mut wire = |name: &str| {
            let name = name.split_once('=').map_or(name, |(_pin, wire)| wire);
            let next = wires.len();
            *wires.entry(name.to_owned()).or_insert(next)
        };
        let (low, high) = (wire("$false"), wire("$true"));
        let mut drivers = HashMap::new();
        let mut flip_flops = Vec::new();
        for line in blif.lines() {
            let (output, gate) = match line.split_ascii_whitespace().collect::<Vec<_>>()[..] {
                [".subckt", "$_AND_", a, b, y] => (y, Gate::And(wire(a), wire(b))),
                [".subckt", "$_OR_", a, b, y] => (y, Gate::Or(wire(a), wire(b))),
                [".subckt", "$_XOR_", a, b, y] => (y, Gate::Xor(wire(a), wire(b))),
                [".subckt", "$_MUX_", a, b, s, y] => (y, Gate::Mux(wire(a), wire(b), wire(s))),
                [".subckt", "$_NOT_", a, y] => (y, Gate::Not(wire(a))),
                [".conn", a, y] => (y, Gate::Buffer(wire(a))),
                [".subckt", "$_DFF_P_", clock, d, q] => {
                    flip_flops.push(FlipFlop { clock: wire(clock), d: wire(d), q: wire(q) });
                    continue;
                }
                [".inputs" | ".outputs", ref ports @ ..] => {
                    ports.iter().for_each(|port| _ = wire(port));
                    continue;
                }
                [] | ["#" | ".model" | ".end", ..] => continue,
                _ => bail!("cannot simulate this line of the netlist: {line}"),
            };
            drivers.insert(wire(output), gate);
        }

        let mut noise = fastrand::Rng::with_seed(0);
        let mut levels: Vec<_> = (0..wires.len()).map(|_| noise.u128(..)).collect();
        (levels[low], levels[high]) = (0, Levels::MAX);
        let gates = in_order(&drivers, 0..wires.len())?;
        let clock_gates = in_order(&drivers, flip_flops.iter().map(|flip_flop| flip_flop.clock))?;
        Ok(Self { wires, levels, gates, clock_gates, flip_flops, noise })
    }

    /// Drives a one-bit input, alike in every lane.
    pub fn set_flag(&mut self, port: &str, high: bool) -> Result<()> {
        let wire = self.port(port)?[0];
        self.levels[wire] = if high { Levels::MAX } else { 0 };
        Ok(())
    }

    /// Drives an input with a number for each lane. Spare lanes get zero.
    pub fn set(&mut self, port: &str, values: &[u128]) -> Result<()> {
        for (bit, wire) in self.port(port)?.into_iter().enumerate() {
            let bits = values.iter().enumerate().map(|(lane, value)| (value >> bit & 1) << lane);
            self.levels[wire] = bits.sum();
        }
        Ok(())
    }

    /// Drives inputs with noise, for clocks in which the circuit should ignore them.
    pub fn scramble(&mut self, ports: &[&str]) -> Result<()> {
        for port in ports {
            for wire in self.port(port)? {
                self.levels[wire] = self.noise.u128(..);
            }
        }
        Ok(())
    }

    /// A one-bit output since the last clock, which must be alike in every lane.
    pub fn flag(&self, port: &str) -> Result<bool> {
        match self.levels[self.port(port)?[0]] {
            0 => Ok(false),
            Levels::MAX => Ok(true),
            _ => bail!("`{port}` depends on the key, the block or the state at power-up"),
        }
    }

    /// An output since the last clock, as a number for each lane.
    pub fn get(&self, port: &str) -> Result<Vec<u128>> {
        let wires = self.port(port)?;
        let value = |lane: usize| {
            wires.iter().enumerate().map(|(bit, &w)| (self.levels[w] >> lane & 1) << bit).sum()
        };
        Ok((0..LANES).map(value).collect())
    }

    /// One rising edge of `clk`. A flip-flop behind a clock gate may not see it.
    pub fn clock(&mut self) -> Result<()> {
        self.set_flag("clk", false)?;
        settle(&self.gates, &mut self.levels);
        let sample = |ff: &FlipFlop| (self.levels[ff.clock], self.levels[ff.d]);
        let before: Vec<_> = self.flip_flops.iter().map(sample).collect();

        self.set_flag("clk", true)?;
        settle(&self.clock_gates, &mut self.levels);
        for (ff, (clock_before, d)) in self.flip_flops.iter().zip(before) {
            let edge = !clock_before & self.levels[ff.clock];
            self.levels[ff.q] = edge & d | !edge & self.levels[ff.q];
        }
        settle(&self.gates, &mut self.levels);
        Ok(())
    }

    /// A port's wires, lowest bit first.
    fn port(&self, name: &str) -> Result<Vec<Wire>> {
        if let Some(&wire) = self.wires.get(name) {
            return Ok(vec![wire]);
        }
        let bit = |index| self.wires.get(&format!("{name}[{index}]")).copied();
        bit(0).with_context(|| format!("the netlist has no port `{name}`"))?;
        Ok((0..).map_while(bit).collect())
    }
}

fn settle(gates: &[(Wire, Gate)], levels: &mut [Levels]) {
    for &(output, gate) in gates {
        levels[output] = match gate {
            Gate::And(a, b) => levels[a] & levels[b],
            Gate::Or(a, b) => levels[a] | levels[b],
            Gate::Xor(a, b) => levels[a] ^ levels[b],
            Gate::Mux(a, b, s) => levels[a] & !levels[s] | levels[b] & levels[s],
            Gate::Not(a) => !levels[a],
            Gate::Buffer(a) => levels[a],
        };
    }
}

/// The gates that `wanted` depend on, each after those that feed it.
fn in_order(
    drivers: &HashMap<Wire, Gate>,
    wanted: impl Iterator<Item = Wire>,
) -> Result<Vec<(Wire, Gate)>> {
    let mut ordered = Vec::new();
    let mut is_placed = HashMap::new();
    let mut pending: Vec<_> = wanted.map(|wire| (wire, false)).collect();
    while let Some((wire, inputs_are_placed)) = pending.pop() {
        let Some(&gate) = drivers.get(&wire) else { continue };
        if inputs_are_placed {
            is_placed.insert(wire, true);
            ordered.push((wire, gate));
        } else if let Some(&placed) = is_placed.get(&wire) {
            ensure!(placed, "the netlist has a loop with no flip-flop in it");
        } else {
            is_placed.insert(wire, false);
            pending.push((wire, true));
            let inputs: &[Wire] = match gate {
                Gate::Mux(a, b, s) => &[a, b, s],
                Gate::And(a, b) | Gate::Or(a, b) | Gate::Xor(a, b) => &[a, b],
                Gate::Not(a) | Gate::Buffer(a) => &[a],
            };
            pending.extend(inputs.iter().map(|&input| (input, false)));
        }
    }
    Ok(ordered)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gated_flip_flop_takes_only_the_edges_that_reach_it() -> Result<()> {
        let mut netlist = Netlist::parse(
            ".inputs clk enable d\n.outputs y\n\
             .subckt $_NOT_ A=q Y=y\n\
             .subckt $_DFF_P_ C=gated D=d Q=q\n\
             .subckt $_AND_ A=clk B=enable Y=gated",
        )?;
        for (enable, d, y) in [(true, true, false), (false, false, false), (true, false, true)] {
            netlist.set_flag("enable", enable)?;
            netlist.set_flag("d", d)?;
            netlist.clock()?;
            assert_eq!(netlist.flag("y")?, y);
        }
        Ok(())
    }

    #[test]
    fn what_cannot_be_simulated_is_refused() {
        let error = |blif| Netlist::parse(blif).err().unwrap().to_string();
        assert!(error(".subckt $_DLATCH_P_ D=d E=e Q=q").contains("cannot simulate"));
        assert!(error(".subckt $_NOT_ A=a Y=b\n.conn b a").contains("loop"));
    }
}
