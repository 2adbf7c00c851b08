//! What a run measured. The fields are those of `bench --format json`, which scripts rely on.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A spread above this means that the machine was busy.
const NOISY_SPREAD: f64 = 0.10;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub machine: Machine,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sweep: Vec<SweepRow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keying: Vec<KeyingRow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub twine: Vec<TwineRow>,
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

#[derive(Debug, Serialize, Deserialize)]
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
    #[serde(default)]
    pub spread: f64,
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
    #[serde(default)]
    pub spread: f64,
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
    #[serde(default)]
    pub spread: f64,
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
    #[serde(default)]
    pub spread: f64,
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

impl Report {
    /// Whether more than a tenth of the rows have a wide spread.
    pub fn is_noisy(&self) -> bool {
        let spreads: Vec<f64> = (self.sweep.iter().map(|row| row.spread))
            .chain(self.keying.iter().map(|row| row.spread))
            .chain(self.twine.iter().map(|row| row.spread))
            .chain(self.stream.iter().map(|row| row.spread))
            .collect();
        10 * spreads.iter().filter(|&&spread| spread > NOISY_SPREAD).count() > spreads.len()
    }
}
