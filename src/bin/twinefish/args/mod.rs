//! The arguments, and nothing else. The manual and the completions are made from them.

pub mod bench;
pub mod examples;
mod filter;
pub mod groups;
pub mod pack;
pub mod raw;
pub mod repository;
pub mod secrets;
pub mod size;
pub mod values;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use bench::Bench;
pub use filter::parse;
use groups::{Engine, FormatFlags, Inputs, Outputs, Part};
use raw::RawDirection;
use secrets::{NewSecretFlags, SecretFlags};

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

    /// Show a line for each file, and a total
    #[arg(short, long, global = true, display_order = 100)]
    pub verbose: bool,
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

    #[command(flatten)]
    Archive(pack::Archive),

    #[command(flatten)]
    Repository(repository::Repository),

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
    pub format: FormatFlags,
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
    pub format: FormatFlags,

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
