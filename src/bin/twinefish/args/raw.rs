//! The arguments of `raw`.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};

use super::examples;
use super::groups::Engine;
use super::values::TextbookMode;

#[derive(Subcommand)]
pub enum RawDirection {
    /// Encrypt, with no header and no authentication
    #[command(after_long_help = examples::RAW)]
    Encrypt(Raw),
    /// Decrypt, with no header and no authentication
    #[command(after_long_help = examples::RAW)]
    Decrypt(Raw),
}

#[derive(Args)]
#[command(override_usage = "twinefish raw encrypt|decrypt --cipher <NAME> --mode <NAME>\n       \
        <--key <HEX>|--key-file <PATH>> [OPTIONS] [FILE]")]
pub struct Raw {
    /// What to read; none, or -, is stdin
    pub file: Option<PathBuf>,

    /// twofish or twine; the key's length picks the variant
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true)]
    pub cipher: FamilyName,

    /// ecb, cbc or ctr
    ///
    /// CBC is the single chain. CTR counts big-endian across the whole block, and wraps.
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true)]
    pub mode: TextbookMode,

    /// The key, which other users can see with `ps`
    #[arg(long, value_name = "HEX", required_unless_present = "key_file")]
    pub key: Option<String>,

    /// The key in a file, as hex or else as raw bytes
    #[arg(short, long, value_name = "PATH", conflicts_with = "key")]
    pub key_file: Option<PathBuf>,

    /// One block; needed for CBC and CTR
    #[arg(long, value_name = "HEX")]
    pub iv: Option<String>,

    /// pkcs7 (the default), zero or none; CTR has none
    ///
    /// Decrypting with zero drops all zeros that end the last block. With none they are kept.
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true)]
    pub padding: Option<PaddingName>,

    /// Fill a short Twofish key with zeros, as mcrypt does
    #[arg(long)]
    pub pad_key: bool,

    /// Where to write; stdout by default
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,

    /// Replace an existing output
    #[arg(short, long)]
    pub force: bool,

    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum FamilyName {
    Twofish,
    Twine,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PaddingName {
    Pkcs7,
    Zero,
    None,
}
