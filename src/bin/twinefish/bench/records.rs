//! What a run measured. The fields are those of `bench --format json`, which scripts rely on.
//!
//! A row's `spread` is `None` where there were too few samples to tell.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Not;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::args::size::format_size;

/// A spread above this means that the machine was busy.
const NOISY_SPREAD: f64 = 0.10;

/// How many times the one may be the other, of a row's whole and the sum of its parts. They are
/// never equal, as a core overlaps the end of one part with the start of the next.
const TOLERANCE: f64 = 1.25;

/// The options that the book's table chooses among.
pub const CLASSIC: [&str; 5] = ["zero", "minimal", "partial", "full", "compiled"];

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    pub machine: Machine,
    /// Whether other programs wanted the cores when `stream` or `kdf` began.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub busy: bool,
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
    pub clock: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Unavailable {
    pub method: String,
    pub reason: String,
}

/// Figures from a publication, under the field names of the row that holds them.
#[derive(Debug, Serialize, Deserialize)]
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
    pub threads: usize,
    pub encrypt_bytes_per_second: f64,
    pub decrypt_bytes_per_second: f64,
    pub spread: Option<f64>,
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
        let parts = self.key_cycles + self.encrypt_cycles;
        let whole = self.cycles_per_byte * self.bytes as f64;
        parts.max(whole) > TOLERANCE * parts.min(whole)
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

/// Sets `best` and `best_classic` at each length.
pub fn mark_winners(sweep: &mut [SweepRow]) {
    for mut rows in sweep.iter_mut().into_group_map_by(|row| row.bytes).into_values() {
        rows.sort_by(|a, b| a.cycles_per_byte.total_cmp(&b.cycles_per_byte));
        let classic = rows.iter().position(|row| CLASSIC.contains(&&*row.method));
        for (rank, row) in rows.into_iter().enumerate() {
            (row.best, row.best_classic) = (rank == 0, Some(rank) == classic);
        }
    }
}

impl Report {
    pub fn has_rows(&self) -> bool {
        self.spreads().next().is_some() || !self.aes.is_empty() || !self.kdf.is_empty()
    }

    /// What tables and charts call it, when it is the `number`th run that they show.
    pub fn name(&self, number: usize) -> String {
        self.label.clone().unwrap_or_else(|| format!("run {number}"))
    }

    fn spreads(&self) -> impl Iterator<Item = Option<f64>> {
        (self.sweep.iter().map(|row| row.spread))
            .chain(self.keying.iter().map(|row| row.spread))
            .chain(self.twine.iter().map(|row| row.spread))
            .chain(self.hash.iter().map(|row| row.spread))
            .chain(self.stream.iter().map(|row| row.spread))
    }

    /// The reasons not to trust this run.
    pub fn doubts(&self) -> Vec<&'static str> {
        let wide = self.spreads().flatten().filter(|&spread| spread > NOISY_SPREAD).count();
        let doubts = [
            (
                10 * wide > self.spreads().count(),
                "the machine was noisy: over a tenth of the rows have a spread above 10%",
            ),
            (
                self.spreads().any(|spread| spread.is_none()),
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
        ];
        doubts.into_iter().filter_map(|(applies, doubt)| applies.then_some(doubt)).collect()
    }
}
