//! The cells and notes that a run's tables share.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use crate::args::bench::METHODS;
use crate::commands::bench::records::{BenchRun, Published};

pub fn doubts(run: &BenchRun) -> impl Iterator<Item = String> {
    run.doubts().into_iter().map(|doubt| format!("In doubt: {doubt}."))
}

pub fn not_measured(run: &BenchRun) -> impl Iterator<Item = String> {
    run.unavailable.iter().map(|left| format!("Not measured: {left}."))
}

/// The run's label, machine, version and date, as far as it has them.
pub fn describe(run: &BenchRun) -> String {
    let label = run.label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
    let machine = &run.machine;
    let parts = [
        Some(format!("{label}{} at {:.2} GHz", machine.cpu, machine.core_ghz)),
        Some(format!(
            "kernel {}",
            [&machine.kernel].into_iter().chain(&machine.extensions).join("+")
        )),
        run.quick.then(|| "a quick run".into()),
        run.version.as_ref().map(|version| format!("twinefish {version}")),
        run.date.clone(),
    ];
    parts.into_iter().flatten().join(", ")
}

/// A published figure, or nothing.
pub fn figure(published: Option<&Published>, field: &str) -> String {
    published.and_then(|entry| entry.figures.get(field)).map(f64::to_string).unwrap_or_default()
}

/// Those of `figures` that there are, between slashes.
pub fn slashed(figures: impl IntoIterator<Item = String>) -> String {
    figures.into_iter().filter(|figure| !figure.is_empty()).join(" / ")
}

/// A line that defines each of `methods`, then one for each source.
pub fn notes<'a>(
    methods: impl IntoIterator<Item = &'a String>,
    sources: impl IntoIterator<Item = &'a str>,
) -> Vec<String> {
    let shown: HashSet<_> = methods.into_iter().map(String::as_str).collect();
    let known = METHODS.iter().filter(|(name, ..)| shown.contains(name));
    let credits =
        BTreeSet::from_iter(sources).into_iter().map(|source| format!("Published: {source}."));
    known.map(|(name, _, meaning)| format!("{name}: {meaning}.")).chain(credits).collect()
}

pub fn sources(published: &[Published]) -> impl Iterator<Item = &str> {
    published.iter().map(|entry| entry.source.as_str())
}
