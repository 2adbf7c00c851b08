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
pub mod stray_secret;
mod tips;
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
/// Data goes to stdout, and messages go to stderr. Given options but no command, twinefish works as
/// a filter, as `tar -I` expects: it encrypts stdin to stdout, or decrypts if -d is among the
/// options.
///
/// In this help, a secret is a passphrase, a key file or an identity. An identity is a private key,
/// from age or SSH. A recipient is a public key that a file is encrypted to.
#[derive(Parser)]
#[command(name = "twinefish", version, arg_required_else_help = true, max_term_width = 100)]
#[command(after_long_help = examples::TOOL)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// Show no progress and no warnings
    #[arg(short, long, global = true, display_order = 100)]
    pub quiet: bool,

    /// Print a line for each file, and a total
    #[arg(short, long, global = true, display_order = 100)]
    pub verbose: bool,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Encrypt FILE to FILE.twf, or stdin to stdout
    ///
    /// You can give a passphrase and several keys and recipients; any one of them then decrypts the
    /// file. If you give none, twinefish asks for a passphrase, except in a git clone where
    /// `twinefish git setup` has been run: there a .twf file is encrypted to the public keys in the
    /// nearest .twinefish-recipients file. An output file appears only once it is complete.
    #[command(short_flag = 'e', after_long_help = examples::ENCRYPT)]
    Encrypt(Encrypt),

    /// Decrypt FILE.twf to FILE, or stdin to stdout
    ///
    /// Each chunk is authenticated before it is written. An output file appears only once it is
    /// complete. On stdout or a pipe, the start of the plaintext may already have been written when
    /// damage is found, so check the exit status.
    #[command(short_flag = 'd', after_long_help = examples::DECRYPT)]
    Decrypt(Decrypt),

    /// Generate a key, a key pair or a passphrase
    #[command(after_long_help = examples::KEYGEN)]
    Keygen(Keygen),

    #[command(flatten)]
    Archive(pack::ArchiveCommand),

    #[command(flatten)]
    Repository(repository::Repository),

    /// Check that encrypted files are intact, without writing them out
    #[command(after_long_help = examples::VERIFY)]
    Verify(Verify),

    /// Show a file's header and, given a secret, who has access
    ///
    /// Without a flag that gives a passphrase, key or identity, `inspect` never prompts, and what
    /// it shows is not authenticated.
    #[command(after_long_help = examples::INSPECT)]
    Inspect(Inspect),

    /// Give someone access to encrypted files, in place
    ///
    /// Open the files with your own secret, and name the person or key to add with a --new-* flag.
    /// Everyone else keeps their access, and their secrets are not needed.
    #[command(after_long_help = examples::GRANT)]
    Grant(Grant),

    /// Remove someone's access to encrypted files, in place
    ///
    /// Each file is encrypted again under a new file key. The other recipients keep their access. A
    /// key file or passphrase keeps it only if you give it too. The person you remove can still
    /// open any copy that they already have.
    #[command(after_long_help = examples::REVOKE)]
    Revoke(Revoke),

    /// Re-encrypt files for a new passphrase or new keys, in place
    ///
    /// Afterwards only the new secrets open the file. It gets a new file key and is replaced
    /// atomically, with no plaintext written to disk. It keeps its owner and permissions. It also
    /// keeps its cipher, mode, Argon2id cost and armor, unless a flag changes them.
    #[command(after_long_help = examples::REKEY)]
    Rekey(Rekey),

    /// Use a bare cipher mode, with no header and no authentication
    ///
    /// This is for exchanging data with other programs. It cannot reliably detect a wrong key or
    /// altered data, so use `encrypt` for your own files.
    #[command(subcommand, after_long_help = examples::RAW, disable_help_subcommand = true)]
    Raw(RawDirection),

    /// Benchmark this machine, and compare with published figures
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

    /// Run the command given after --, and encrypt its output
    ///
    /// The command is run directly, not by a shell. If it fails, the exit status is 1 and an
    /// existing output file is left unchanged.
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
    /// Write to this file, which must not exist
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,

    /// Generate a passphrase of ten words (110 bits)
    #[arg(long, group = "kind")]
    pub words: bool,

    /// Leave out the comments, as for a CI variable
    #[arg(long, conflicts_with = "public")]
    pub bare: bool,

    /// Generate a key pair: pq, or --pair=x25519
    ///
    /// age can use either type too. pq, the default, is post-quantum, and its public key has about
    /// 2,000 characters. x25519 is not post-quantum, and its public key is short.
    #[arg(long, value_name = "TYPE", group = "kind", ignore_case = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "pq")]
    #[arg(hide_possible_values = true)]
    pub pair: Option<PairType>,

    /// Print the public keys of this identity file
    #[arg(long, value_name = "PATH", group = "kind")]
    pub public: Option<PathBuf>,

    /// Protect the new key with a passphrase
    ///
    /// The key is written as an armored twinefish file, which works wherever a key file or identity
    /// does. `rekey` changes its passphrase. To protect a key that you already have, use `encrypt
    /// -p -a`.
    #[arg(long, conflicts_with_all = ["words", "public"])]
    pub protect: bool,

    #[command(flatten)]
    pub passphrase: PassphraseFlags,
    #[command(flatten)]
    pub cost: CostFlags,

    /// Allow an Argon2id cost above the safety limits; using the key will then need this flag too
    #[arg(long, hide_short_help = true)]
    pub no_kdf_limit: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PairType {
    /// Post-quantum, with a public key of about 2,000 characters
    Pq,
    /// Not post-quantum, with a short public key
    X25519,
}
