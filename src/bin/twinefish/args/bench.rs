//! The arguments of `bench`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use twinefish::Cipher;

use super::groups::Engine;
use super::size::parse_size;
use super::values::{self, TextbookMode};

/// The longest message that the sweep takes: beyond it, it would measure memory for minutes.
const MAX_SWEEP_LEN: u64 = 64 << 20;

#[derive(Args)]
pub struct Bench {
    /// sweep (the default), keying, twine, stream, kdf or all
    ///
    /// The sweep times a new key and one message, from 16 bytes to 1 MiB. keying has Twofish's
    /// keying options and twine TWINE's kernels. stream is the file pipeline in memory, and kdf
    /// is Argon2id.
    #[arg(ignore_case = true, hide_possible_values = true)]
    pub table: Option<BenchTable>,

    /// The cipher; twofish-128 in the sweep
    #[arg(long, value_name = "NAME", value_parser = values::cipher())]
    #[arg(ignore_case = true, hide_possible_values = true)]
    pub cipher: Option<Cipher>,

    /// ecb (the sweep's default), ctr or cbc
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true)]
    pub mode: Option<TextbookMode>,

    /// The sweep's lengths, such as 16,1K,1M
    #[arg(long, value_name = "SIZES", value_delimiter = ',', value_parser = sweep_length)]
    pub lengths: Vec<usize>,

    /// Take fewer samples
    #[arg(long)]
    pub quick: bool,

    /// Suggest Argon2id flags for this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub target: Option<f64>,

    /// table (the default), markdown, csv or json
    #[arg(
        long,
        value_name = "NAME",
        default_value = "table",
        ignore_case = true,
        hide_possible_values = true,
        hide_default_value = true
    )]
    pub format: BenchFormat,

    /// Draw the sweep
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,

    /// Show a saved run too; may be repeated
    #[arg(long, value_name = "FILE.json")]
    pub compare: Vec<PathBuf>,

    /// Show a saved run in place of measuring
    #[arg(long, value_name = "FILE.json")]
    #[arg(conflicts_with_all = ["cipher", "mode", "lengths", "target"])]
    pub from: Option<PathBuf>,

    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum BenchTable {
    Sweep,
    Keying,
    Twine,
    Stream,
    Kdf,
    All,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum BenchFormat {
    Table,
    Markdown,
    Csv,
    Json,
}

fn sweep_length(text: &str) -> Result<usize, &'static str> {
    match parse_size(text)? {
        len @ 1..=MAX_SWEEP_LEN => Ok(len as usize),
        _ => Err("a length is from 1 byte to 64M"),
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds.is_finite());
    seconds.ok_or("expected a number of seconds above zero")
}
