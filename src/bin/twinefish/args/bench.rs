//! The arguments of `bench`.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use twinefish::Cipher;
use twinefish_ciphers::Family;

use super::groups::Engine;
use super::size::parse_size;
use super::values::{self, TextbookMode};

/// The longest message that the sweep takes: beyond it, it would measure memory for minutes.
const MAX_SWEEP_LEN: u64 = 64 << 20;

const MAX_LABEL_CHARS: usize = 100;

#[derive(Args)]
pub struct Bench {
    /// The table: sweep (default), keying, twine, hash, stream, kdf or all
    ///
    /// sweep times key setup plus one message, for lengths from 16 bytes to 1 MiB. keying compares
    /// Twofish's keying options. twine compares TWINE's implementations with OpenSSL's AES. hash
    /// times Twofish as a hash function, with a new key for each block. stream times file
    /// encryption in memory. kdf times Argon2id, which derives a key from a passphrase.
    #[arg(ignore_case = true, hide_possible_values = true)]
    pub table: Option<BenchTable>,

    /// The cipher; the sweep's default is twofish-128
    #[arg(long, value_name = "NAME", value_parser = values::cipher())]
    #[arg(ignore_case = true, hide_possible_values = true)]
    pub cipher: Option<Cipher>,

    /// ecb (the sweep's default), ctr or cbc
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true)]
    pub mode: Option<TextbookMode>,

    /// The sweep's message lengths, such as 16,1K,1M
    #[arg(long, value_name = "SIZES", value_delimiter = ',', value_parser = sweep_length)]
    pub lengths: Vec<usize>,

    /// Time only these methods, such as zero,full,avx2
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = method())]
    #[arg(ignore_case = true, hide_possible_values = true, long_help = methods_help())]
    pub methods: Vec<String>,

    /// Take fewer samples
    #[arg(long)]
    pub quick: bool,

    /// Suggest Argon2id flags that take this long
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

    /// Name this run in tables, charts and saved runs
    #[arg(long, value_name = "TEXT", value_parser = label)]
    pub label: Option<String>,

    /// Chart the sweep, keying, twine or hash table
    #[arg(long, value_name = "FILE.svg", value_parser = PathBufValueParser::new().try_map(svg))]
    pub plot: Option<PathBuf>,

    /// Compare with a saved run; may be repeated
    #[arg(long, value_name = "FILE.json")]
    pub compare: Vec<PathBuf>,

    /// Show a saved run instead of measuring
    #[arg(long, value_name = "FILE.json")]
    #[arg(conflicts_with_all = ["cipher", "mode", "lengths", "target"])]
    pub from: Option<PathBuf>,

    #[command(flatten)]
    pub engine: Engine,
}

impl Bench {
    /// With no table named, a measured run has the sweep and a saved one all that it holds.
    pub fn wants(&self, table: BenchTable) -> bool {
        let default = if self.from.is_some() { BenchTable::All } else { BenchTable::Sweep };
        [table, BenchTable::All].contains(&self.table.unwrap_or(default))
    }

    pub fn allows(&self, method: &str) -> bool {
        self.methods.is_empty() || self.methods.iter().any(|name| name == method)
    }

    pub fn sweep_cipher(&self) -> Cipher {
        self.cipher.unwrap_or(Cipher::Twofish128)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum BenchTable {
    Sweep,
    Keying,
    Twine,
    Hash,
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

#[derive(Clone, Copy, PartialEq)]
pub enum MethodGroup {
    /// A way to run only this cipher.
    Only(Family),
    /// A way to run both.
    Kernel,
    /// Another algorithm, for scale, in this table.
    Yardstick(BenchTable),
}

impl MethodGroup {
    pub fn implements(self, family: Family) -> bool {
        self == Self::Kernel || self == Self::Only(family)
    }
}

/// Every method in the order of the tables, with the line that defines it there and in the help.
#[rustfmt::skip]
pub const METHODS: &[(&str, MethodGroup, &str)] = {
    use MethodGroup::{Kernel, Only, Yardstick};
    const KEYING: MethodGroup = Only(Family::Twofish);
    const PAPER: MethodGroup = Only(Family::Twine);
    const AES: MethodGroup = Yardstick(BenchTable::Twine);
    &[
        ("on-the-fly", KEYING, "nothing made in advance, not even subkeys, as on a smart card"),
        ("zero", KEYING, "subkeys made in advance, and the S-boxes worked out at every use"),
        ("minimal", KEYING, "subkeys, and 1 KiB of tables for all but the S-boxes' last two steps"),
        ("partial", KEYING, "subkeys, and 1 KiB of tables for all but the S-boxes' last step"),
        ("full", KEYING, "subkeys, and 4 KiB of tables for the whole S-boxes and the MDS matrix"),
        ("compiled", KEYING, "full, with the subkeys written into machine code for each key"),
        ("partial-large", KEYING, "partial, keyed with the help of 256 KiB of fixed tables"),
        ("full-large", KEYING, "full, keyed with the help of 256 KiB of fixed tables"),
        ("compiled-large", KEYING, "compiled, keyed with the help of 256 KiB of fixed tables"),
        ("full-huge", KEYING, "full, copied from 256 MiB that hold every 128-bit key's tables"),
        ("full-interleaved", KEYING, "full, on three blocks at once where the CPU has 64 bits"),
        ("portable", Kernel, "the kernel for any CPU, on many blocks at once, bitsliced"),
        ("ssse3-single", PAPER, "the TWINE paper's byte shuffles, on one block at a time"),
        ("ssse3-double", PAPER, "the TWINE paper's byte shuffles, on two blocks at a time"),
        ("ssse3", Kernel, "the kernel on many blocks at once in x86's 128-bit vectors"),
        ("avx2", Kernel, "the kernel on many blocks at once in x86's 256-bit vectors"),
        ("avx512", Kernel, "the kernel on many blocks at once in x86's 512-bit vectors"),
        ("neon", Kernel, "the kernel on many blocks at once in Arm's 128-bit vectors"),
        ("aes-vector-permute", AES, "OpenSSL's AES-128 by byte shuffles, without AES-NI"),
        ("aes-tables", AES, "OpenSSL's AES-128 by table look-ups, without AES-NI or SSSE3"),
        ("blake3", Yardstick(BenchTable::Hash), "a function designed as a hash, on 16 KiB at a time"),
    ]
};

fn methods_help() -> String {
    let intro = "Time only these methods, such as zero,full,avx2; by default all that can run, \
        except full-huge and full-interleaved\n\n\
        Twofish's S-boxes depend on the key. Its keying options, from on-the-fly to full-huge, \
        differ in how much they precompute for each key: more makes key setup slower and each \
        block faster. They encrypt one block at a time. Files are encrypted by the kernels, which \
        work on many blocks at once.";
    METHODS
        .iter()
        .fold(intro.into(), |help, (name, _, meaning)| format!("{help}\n\n{name}: {meaning}."))
}

fn method() -> impl TypedValueParser<Value = String> {
    PossibleValuesParser::new(METHODS.iter().map(|&(name, ..)| name))
        .map(|name| name.to_lowercase())
}

fn label(text: &str) -> Result<String, String> {
    match text.trim().chars().count() {
        1..=MAX_LABEL_CHARS => Ok(text.trim().into()),
        _ => Err(format!("a label must have 1 to {MAX_LABEL_CHARS} characters")),
    }
}

fn svg(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_svg = path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("svg"));
    is_svg.then_some(path).ok_or("charts are SVG, so the name must end in .svg")
}

fn sweep_length(text: &str) -> Result<usize, &'static str> {
    match parse_size(text)? {
        len @ 1..=MAX_SWEEP_LEN => Ok(len as usize),
        _ => Err("a length must be from 1 byte to 64M"),
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds.is_finite());
    seconds.ok_or("expected a number of seconds above zero")
}
