//! What a run measured. The fields are those of `bench --format json`, which scripts rely on.
//!
//! A row's `spread` is `None` where there were too few samples to tell.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Not;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::noise::{Figure, is_noisy, known};
use crate::args::size::format_size;

/// How many times the one may be the other, of a row's whole and the sum of its parts. They are
/// never equal, as a core overlaps the end of one part with the start of the next.
const TOLERANCE: f64 = 1.25;

/// The name of a hardware counter that stops while the system works for the thread.
pub const USER_MODE_COUNTER: &str = "hardware counter, user mode only";

/// The options that the book's table chooses among.
pub const CLASSIC: [&str; 5] = ["zero", "minimal", "partial", "full", "compiled"];

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct BenchRun {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    pub machine: Machine,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub quick: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub debug_build: bool,
    /// Whether other programs wanted the cores just before or after `stream` or `kdf`.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub busy: bool,
    /// Whether the control was slowed in most samples of a table that is in cycles.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub shared_core: bool,
    /// For each table, what a fixed task cost in turns with its rows. It shows a slow machine.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub control: BTreeMap<String, f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sweep: Vec<SweepRow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keying: Vec<KeyingRow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub twine: Vec<TwineRow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aes: Vec<AesRow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hash: Vec<HashRow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stream: Vec<StreamRow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kdf: Vec<KdfRow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unavailable: Vec<Unavailable>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Machine {
    pub cpu: String,
    pub core_ghz: f64,
    pub kernel: String,
    /// What the kernel used beyond its own instruction set, such as `vbmi+gfni`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extensions: Option<String>,
    pub clock: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Unavailable {
    pub method: String,
    pub reason: String,
}

/// Figures from a publication, under the field names of the row that holds them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Published {
    pub source: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    #[serde(flatten)]
    pub figures: BTreeMap<String, f64>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct SweepRow {
    pub cipher: String,
    pub mode: String,
    pub bytes: u64,
    pub method: String,
    pub key_cycles: f64,
    pub encrypt_cycles: f64,
    pub cycles_per_byte: f64,
    pub ns: f64,
    pub best: bool,
    pub best_classic: bool,
    pub spread: Option<f64>,
    /// Whether its parts and its whole disagreed each time that it was measured.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub inconsistent: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub published: Vec<Published>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct KeyingRow {
    pub method: String,
    pub key_bits: u32,
    pub key_cycles: f64,
    pub block_cycles: f64,
    pub state_bytes: u64,
    pub spread: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub published: Vec<Published>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TwineRow {
    pub method: String,
    pub key_bits: u32,
    pub key_cycles: f64,
    pub encrypt_cycles_per_byte: f64,
    pub decrypt_cycles_per_byte: f64,
    pub spread: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub published: Vec<Published>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct AesRow {
    pub method: String,
    pub encrypt_cycles_per_byte: f64,
    pub decrypt_cycles_per_byte: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spread: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub published: Vec<Published>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct HashRow {
    pub method: String,
    pub cycles_per_byte: f64,
    pub spread: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub published: Vec<Published>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct StreamRow {
    pub cipher: String,
    pub mode: String,
    /// How many took part in the work.
    pub threads: usize,
    pub encrypt_bytes_per_second: f64,
    pub decrypt_bytes_per_second: f64,
    pub spread: Option<f64>,
    /// The message's length.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bytes: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct KdfRow {
    pub memory_kib: u32,
    pub passes: u32,
    pub lanes: u32,
    pub seconds: f64,
    /// Whether this is the cost chosen for a target time.
    #[serde(default)]
    pub suggested: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spread: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_threads: Option<usize>,
}

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, as {}", self.method, self.reason)
    }
}

impl Published {
    /// The publication and the processor, from a source that reads "publication: processor".
    pub fn source_parts(&self) -> (&str, &str) {
        self.source.rsplit_once(": ").unwrap_or((&self.source, ""))
    }
}

impl SweepRow {
    pub fn parts_disagree(&self) -> bool {
        self.disagreement() > TOLERANCE
    }

    /// How many times the one is the other, of the whole and the sum of its parts.
    fn disagreement(&self) -> f64 {
        let parts = self.key_cycles + self.encrypt_cycles;
        let whole = self.cycles_per_byte * self.bytes as f64;
        parts.max(whole) / parts.min(whole)
    }

    /// The cycles a byte. A row that contradicts itself is no surer than its two answers agree.
    pub fn cost(&self) -> Figure {
        let least = if self.inconsistent { self.disagreement() - 1.0 } else { 0.0 };
        Figure::new(self.cycles_per_byte, known(self.spread).map(|spread| spread.max(least)))
    }

    /// The length and the book's cycles a byte at it, if this row holds them.
    pub fn book_point(&self) -> Option<(u64, f64)> {
        Some((self.bytes, *self.published.first()?.figures.get("cycles_per_byte")?))
    }

    /// Such as "twofish-128 in ECB".
    pub fn suite(&self) -> String {
        format!("{} in {}", self.cipher, self.mode.to_uppercase())
    }
}

impl KdfRow {
    pub fn memory(&self) -> String {
        format_size(u64::from(self.memory_kib) * 1024)
    }
}

/// Sets `best` and `best_classic` at each length. The figures that `book` gives for that length go
/// with the best of its options or, without those, the best of all.
pub fn mark_winners(sweep: &mut [SweepRow], mut book: impl FnMut(u64) -> Vec<Published>) {
    for mut rows in sweep.iter_mut().into_group_map_by(|row| row.bytes).into_values() {
        rows.sort_by(|a, b| a.cycles_per_byte.total_cmp(&b.cycles_per_byte));
        let classic = rows.iter().position(|row| CLASSIC.contains(&&*row.method));
        for (rank, row) in rows.into_iter().enumerate() {
            (row.best, row.best_classic) = (rank == 0, Some(rank) == classic);
            row.published = if rank == classic.unwrap_or(0) { book(row.bytes) } else { Vec::new() };
        }
    }
}

impl BenchRun {
    pub fn has_rows(&self) -> bool {
        self.spreads().next().is_some() || !self.aes.is_empty() || !self.kdf.is_empty()
    }

    pub fn has_method(&self, name: &str) -> bool {
        self.sweep.iter().any(|row| row.method == name)
            || self.keying.iter().any(|row| row.method == name)
            || self.twine.iter().any(|row| row.method == name)
            || self.aes.iter().any(|row| row.method == name)
            || self.hash.iter().any(|row| row.method == name)
    }

    /// What tables and charts call it, when it is the `number`th run that they show.
    pub fn name(&self, number: usize) -> String {
        self.label.clone().unwrap_or_else(|| format!("run {number}"))
    }

    /// `name`, with this run's cipher and mode if `beside` swept others.
    pub fn sweep_name(&self, name: &str, beside: &Self) -> String {
        match [self, beside].map(|run| run.sweep.first().map(SweepRow::suite)) {
            [Some(own), Some(other)] if own != other => format!("{name} ({own})"),
            _ => name.into(),
        }
    }

    /// AES and Argon2id are too slow to have one in a quick run, and count only where they do.
    fn spreads(&self) -> impl Iterator<Item = Option<f64>> {
        (self.sweep.iter().map(|row| row.spread))
            .chain(self.keying.iter().map(|row| row.spread))
            .chain(self.twine.iter().map(|row| row.spread))
            .chain(self.hash.iter().map(|row| row.spread))
            .chain(self.stream.iter().map(|row| row.spread))
            .chain(self.aes.iter().filter_map(|row| row.spread).map(Some))
            .chain(self.kdf.iter().filter_map(|row| row.spread).map(Some))
    }

    /// The reasons not to trust this run.
    pub fn doubts(&self) -> Vec<&'static str> {
        let wide = self.spreads().filter(|&spread| is_noisy(spread)).count();
        let doubts = [
            (
                10 * wide > self.spreads().count(),
                "the machine was noisy: over a tenth of the rows have a spread above 10%",
            ),
            (
                self.spreads().any(|spread| known(spread).is_none()),
                "some rows have too few samples to tell their spread",
            ),
            (
                self.sweep.iter().any(|row| row.inconsistent),
                "in some rows, key setup plus encryption disagrees with the time for both together",
            ),
            (
                self.busy && !(self.stream.is_empty() && self.kdf.is_empty()),
                "other programs were using the cores, which slows the stream and kdf tables",
            ),
            (
                self.shared_core,
                "something else was using the same core, so some cycles are too high",
            ),
            (self.debug_build, "it is from a debug build, which leaves some methods unoptimised"),
            (
                self.machine.clock == USER_MODE_COUNTER
                    && (self.has_method("compiled") || self.has_method("compiled-large")),
                "the counter left out the system calls of compiled keying, so it looks too cheap",
            ),
        ];
        doubts.into_iter().filter_map(|(applies, doubt)| applies.then_some(doubt)).collect()
    }
}
