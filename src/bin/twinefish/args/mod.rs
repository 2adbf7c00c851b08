//! The arguments, and nothing else. The manual and the completions are made from them.
//!
//! Only the command that is run builds its arguments, which keeps start-up quick. A doc comment on
//! a group of flags would then replace that command's description, so those have plain comments.

pub mod access;
pub mod bench;
pub mod examples;
mod filter;
pub mod groups;
pub mod pack;
pub mod raw;
pub mod repository;
pub mod secrets;
pub mod size;
pub mod stray_passphrase;
pub mod values;

use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};

use access::{CostFlags, Grant, Inspect, Rekey, Revoke};
use bench::Bench;
pub use filter::parse;
use groups::{Engine, FormatFlags, Inputs, Mirroring, Outputs, Part, Replacing};
use raw::RawDirection;
use secrets::{PassphraseFlags, ReadFlags, WriteFlags};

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
#[command(defer = true)]
pub enum Command {
    /// Encrypt FILE to FILE.twf, or stdin to stdout
    ///
    /// Every secret that is given gets a slot of its own, and any one of them decrypts the file.
    /// With none, in a clone where `git setup` has been run, an output is for its nearest
    /// .twinefish-recipients. An output appears whole or not at all.
    #[command(short_flag = 'e', after_long_help = examples::ENCRYPT)]
    Encrypt(Encrypt),

    /// Decrypt FILE.twf to FILE, or stdin to stdout
    ///
    /// Only authenticated bytes are written. A file appears whole or not at all; a stream may
    /// have had the start of the plaintext when damage is met.
    #[command(short_flag = 'd', after_long_help = examples::DECRYPT)]
    Decrypt(Decrypt),

    /// Make a key, a key pair or a passphrase
    #[command(after_long_help = examples::KEYGEN)]
    Keygen(Keygen),

    #[command(flatten)]
    Archive(pack::Archive),

    #[command(flatten)]
    Repository(repository::Repository),

    /// Authenticate every byte, and write nothing
    #[command(after_long_help = examples::VERIFY)]
    Verify(Verify),

    /// Show a file's header, and with a secret who has access
    ///
    /// Without a secret flag it never prompts, and nothing that it shows is authenticated.
    #[command(after_long_help = examples::INSPECT)]
    Inspect(Inspect),

    /// Give someone access to files, in place
    ///
    /// Everyone else's access stays as it is, and their secrets are not needed.
    #[command(after_long_help = examples::GRANT)]
    Grant(Grant),

    /// Take someone's access to files away, in place
    ///
    /// Each file gets a fresh key. The other recipients keep their access. A key file or passphrase
    /// keeps it only if you give it too. It cannot take back a copy.
    #[command(after_long_help = examples::REVOKE)]
    Revoke(Revoke),

    /// Encrypt again under new secrets, in place
    ///
    /// The file gets a fresh key and is replaced atomically, with no plaintext on disk. Its owner
    /// and permissions stay, and so do its cipher, mode, cost and armor unless a flag changes them.
    #[command(after_long_help = examples::REKEY)]
    Rekey(Rekey),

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
    pub mirroring: Mirroring,
    #[command(flatten)]
    pub replacing: Replacing,

    /// Run the arguments after --, and encrypt their output
    ///
    /// No shell is used. Unless the command succeeds, the status is 1 and an old output stays.
    #[arg(long, requires = "files", hide_short_help = true)]
    #[arg(conflicts_with_all = ["remove", "update", "output_dir", "recursive", "exclude"])]
    pub from_command: bool,

    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub secrets: WriteFlags,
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
    pub secrets: ReadFlags,
    #[command(flatten)]
    pub part: Part,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    pub inputs: Inputs,

    /// Print each file's status and signer as JSON
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub secrets: ReadFlags,
    #[command(flatten)]
    pub engine: Engine,
}

/// The flags that mean nothing without `--protect`, and must not pass for it.
const PROTECTION: [&str; 7] = [
    "passphrase",
    "passphrase_file",
    "passphrase_fd",
    "passphrase_env",
    "kdf_memory",
    "kdf_passes",
    "kdf_lanes",
];

#[derive(Args)]
#[command(mut_arg("passphrase", |flag| flag.hide_short_help(true).long_help(None)))]
#[command(mut_arg("passphrase", |flag| flag.help("Ask for the passphrase, which is the default")))]
#[command(group = ArgGroup::new("protection").args(PROTECTION).multiple(true).requires("protect").conflicts_with_all(["words", "public"]))]
pub struct Keygen {
    /// Where to write; never overwritten
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,

    /// Make a passphrase of ten words (110 bits)
    #[arg(long, group = "kind")]
    pub words: bool,

    /// Print the key alone, for a CI variable
    #[arg(long, conflicts_with = "public")]
    pub bare: bool,

    /// Make a key pair: pq, or --pair=x25519
    ///
    /// age can use it too. pq, the default, is post-quantum, and its public key has about 2,000
    /// characters. x25519 is classical, and short.
    #[arg(long, value_name = "TYPE", group = "kind", ignore_case = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "pq")]
    #[arg(hide_possible_values = true)]
    pub pair: Option<PairType>,

    /// Print the public keys of an identity
    #[arg(long, value_name = "PATH", group = "kind")]
    pub public: Option<PathBuf>,

    /// Put the key or the pair under a passphrase
    ///
    /// It is written as an armored twinefish file, which works wherever a key does. `rekey` changes
    /// its passphrase, and `encrypt -p -a` protects a key that you have already.
    #[arg(long, conflicts_with_all = ["words", "public"])]
    pub protect: bool,

    #[command(flatten)]
    pub passphrase: PassphraseFlags,
    #[command(flatten)]
    pub cost: CostFlags,

    /// Allow Argon2id costs above the readers' limits
    #[arg(long, hide_short_help = true)]
    pub no_kdf_limit: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PairType {
    /// Post-quantum, with a public key of about 2,000 characters
    Pq,
    /// Classical, with a short one
    X25519,
}
