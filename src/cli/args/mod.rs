//! The arguments, and nothing else. The manual and the completions are made from them.

pub mod examples;
mod filter;
pub mod groups;
pub mod size;
pub mod values;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use twinefish::Cipher;

pub use filter::parse;
use groups::{Engine, Inputs, NewSecretFlags, Outputs, Part, Recipe, SecretFlags};
use values::{FamilyName, PaddingName, TextbookMode};

/// Fast, careful file encryption with Twofish and TWINE
///
/// Data goes to stdout and everything else to stderr. With options but no command, twinefish is a
/// filter, as `tar -I` expects: it encrypts stdin, and -d anywhere makes it decrypt.
#[derive(Parser)]
#[command(name = "twinefish", version, arg_required_else_help = true, max_term_width = 100)]
#[command(after_long_help = examples::TOOL)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// Show no progress and no warnings
    #[arg(short, long, global = true, display_order = 100)]
    pub quiet: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Encrypt FILE to FILE.twf, or stdin to stdout
    ///
    /// Every secret that is given gets a slot of its own, and any one of them decrypts the file.
    /// An output appears whole or not at all.
    #[command(short_flag = 'e', after_long_help = examples::ENCRYPT)]
    Encrypt(Encrypt),

    /// Decrypt FILE.twf to FILE, or stdin to stdout
    ///
    /// Only authenticated bytes are written. A file appears whole or not at all; a stream may
    /// have had the start of the plaintext when damage is met.
    #[command(short_flag = 'd', after_long_help = examples::DECRYPT)]
    Decrypt(Decrypt),

    /// Authenticate every byte, and write nothing
    #[command(after_long_help = examples::VERIFY)]
    Verify(Verify),

    /// Show a file's header; needs no secret
    ///
    /// Nothing that it shows is authenticated.
    #[command(after_long_help = examples::INSPECT)]
    Inspect(Inspect),

    /// Encrypt again under new secrets, in place
    ///
    /// The file gets a fresh key and is replaced atomically, with no plaintext on disk. Its owner
    /// and permissions stay, and so do its cipher, mode, cost and armor unless a flag changes them.
    #[command(after_long_help = examples::REKEY)]
    Rekey(Rekey),

    /// Make a key file or a passphrase
    #[command(after_long_help = examples::KEYGEN)]
    Keygen(Keygen),

    /// Textbook modes with no header and no authentication
    ///
    /// For other programs' data. Nothing here notices a wrong key or a changed byte.
    #[command(subcommand, after_long_help = examples::RAW, disable_help_subcommand = true)]
    Raw(RawDirection),

    /// Measure this machine beside the published tables
    #[command(after_long_help = examples::BENCH)]
    Bench(Bench),

    /// Print a shell's completion script
    #[command(after_long_help = examples::COMPLETIONS)]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Encrypt {
    #[command(flatten)]
    pub outputs: Outputs,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub secrets: SecretFlags,
    #[command(flatten)]
    pub recipe: Recipe,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
pub struct Decrypt {
    #[command(flatten)]
    pub outputs: Outputs,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub secrets: SecretFlags,
    #[command(flatten)]
    pub part: Part,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub secrets: SecretFlags,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
pub struct Inspect {
    /// What to read; none, or -, is stdin
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(mut_arg("files", |files| files.required(true).help("What to encrypt again")))]
pub struct Rekey {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub secrets: SecretFlags,
    #[command(flatten)]
    pub new_secrets: NewSecretFlags,

    /// Allow fewer slots than before
    ///
    /// Without it, a recovery key cannot be left out by accident.
    #[arg(long)]
    pub drop_slots: bool,

    #[command(flatten)]
    pub recipe: Recipe,

    /// Write binary in place of text
    #[arg(long, conflicts_with = "armor")]
    pub no_armor: bool,

    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
pub struct Keygen {
    /// Where to write; never overwritten
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,

    /// Make a passphrase of ten words (110 bits)
    #[arg(long)]
    pub words: bool,
}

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
#[command(
    override_usage = "twinefish raw encrypt|decrypt --cipher <NAME> --mode <NAME>\n       <--key <HEX>|--key-file <PATH>> [OPTIONS] [FILE]"
)]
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
    #[arg(long, value_name = "NAME", value_parser = values::cipher(), ignore_case = true, hide_possible_values = true)]
    pub cipher: Option<Cipher>,

    /// ecb (the sweep's default), ctr or cbc
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true)]
    pub mode: Option<TextbookMode>,

    /// The sweep's lengths, such as 16,1K,1M
    #[arg(long, value_name = "SIZES", value_delimiter = ',', value_parser = values::sweep_length)]
    pub lengths: Vec<usize>,

    /// Take fewer samples
    #[arg(long)]
    pub quick: bool,

    /// Suggest Argon2id flags for this time
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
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
    #[arg(long, value_name = "FILE.json", conflicts_with_all = ["cipher", "mode", "lengths", "target"])]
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
