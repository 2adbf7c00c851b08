//! Counting the cycles of the methods that were asked for, with as much effort as was asked for.

use std::collections::BTreeMap;

use anyhow::Result;
use twinefish_ciphers::{Family, Kernel};

use super::clock::Clock;
use super::methods::{self, Method};
use super::timing::{self, Effort, Measurement, Timed, TimedTask};
use crate::args::bench::{Bench, METHODS, MethodGroup};
use crate::commands::bench::records::Unavailable;
use crate::report::progress;

pub fn show_progress(done: f64) {
    progress::set_position((done * 1000.0) as u64);
}

pub fn effort(args: &Bench) -> Effort {
    if args.quick { Effort::QUICK } else { Effort::FULL }
}

/// One of the tasks that time `method`.
pub fn timed<'a>(method: &Method, task: TimedTask<'a>) -> Timed<'a> {
    // It has the system make its code executable.
    Timed { task, calls_system: method.name.starts_with("compiled") }
}

/// How many samples to take of what needs a second or so for each.
pub fn slow_samples(args: &Bench) -> usize {
    if args.quick { 1 } else { timing::SAMPLES_FOR_SPREAD }
}

/// Counts cycles on one core, for the methods that were asked for.
pub struct Meter<'a> {
    pub args: &'a Bench,
    /// The highest to use.
    pub kernel: Kernel,
    pub clock: Clock,
    pub control: BTreeMap<String, f64>,
    pub shared_core: bool,
    pub unavailable: Vec<Unavailable>,
}

impl Meter<'_> {
    /// The wanted methods of `family` that can run, at each of `key_lens`.
    pub fn methods(&mut self, family: Family, key_lens: &[usize]) -> Result<Vec<Method>> {
        let mut found = Vec::new();
        for (&key_len, &(name, group, _)) in itertools::iproduct!(key_lens, METHODS) {
            let is_usual = match group {
                MethodGroup::Kernel => methods::kernels(self.kernel).any(|has| has.name() == name),
                _ => !["full-huge", "full-interleaved"].contains(&name),
            };
            let is_wanted =
                if self.args.methods.is_empty() { is_usual } else { self.args.allows(name) };
            if !is_wanted || !group.implements(family) {
                continue;
            }
            if name == "full-huge" && key_len != 16 {
                if !key_lens.contains(&16) {
                    self.leave_out(name, "it takes only 128-bit keys".into());
                }
                continue;
            }
            match methods::build(name, family, self.kernel) {
                Ok(cipher) => found.push(Method::checked(name, cipher, family, key_len)?),
                Err(reason) => self.leave_out(name, reason),
            }
        }
        Ok(found)
    }

    pub fn leave_out(&mut self, method: &str, reason: String) {
        if self.unavailable.iter().all(|known| known.method != method) {
            self.unavailable.push(Unavailable { method: method.into(), reason });
        }
    }

    /// Times, for `table`, the `tasks` of `methods`, which must still work afterwards.
    pub fn time(
        &mut self,
        table: &str,
        methods: &[Method],
        tasks: Vec<Timed>,
    ) -> Result<Vec<Measurement>> {
        let measured =
            timing::interleaved(Some(&mut self.clock), tasks, effort(self.args), &show_progress);
        let (measured, control) = methods.iter().try_for_each(Method::check).and(measured)?;
        self.shared_core |= control.was_slowed;
        // Any later call is for a few rows that are measured again.
        self.control.entry(table.into()).or_insert(control.cycles);
        Ok(measured)
    }
}
