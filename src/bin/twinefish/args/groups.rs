//! Flags that several commands share.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use twinefish::{Cipher, Mode, Offset};

use super::size::parse_size;
use super::values;

#[derive(Args)]
pub struct Inputs {
    /// What to read; none, or -, is stdin
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Walk directories
    ///
    /// Links, special files and the secrets' own files are skipped with a warning. Encrypting
    /// skips *.twf, and the other commands take only those.
    #[arg(short, long)]
    pub recursive: bool,
}

#[derive(Args)]
pub struct Outputs {
    /// Where to write, for one input; - is stdout
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,

    /// Write to stdout
    #[arg(short = 'c', long, conflicts_with = "output")]
    pub stdout: bool,

    /// Replace an existing output
    #[arg(short, long)]
    pub force: bool,

    /// Delete each input once its output is safe
    ///
    /// The output is first synced, read back and compared. Deleting does not overwrite.
    #[arg(long, conflicts_with = "stdout")]
    pub remove: bool,
}

#[derive(Args)]
pub struct SecretFlags {
    /// Ask for a passphrase as well as using keys
    ///
    /// With no secret flag at all, it is asked for anyway.
    #[arg(short, long, group = "one_passphrase")]
    pub passphrase: bool,

    /// Read the passphrase from a file
    #[arg(long, value_name = "PATH", group = "one_passphrase")]
    pub passphrase_file: Option<PathBuf>,

    /// Read the passphrase from an open descriptor
    #[arg(long, value_name = "N", group = "one_passphrase", hide_short_help = true)]
    pub passphrase_fd: Option<u16>,

    /// Read the passphrase from an environment variable
    #[arg(long, value_name = "NAME", group = "one_passphrase", hide_short_help = true)]
    pub passphrase_env: Option<OsString>,

    /// Use a key from `keygen`; may be repeated
    #[arg(short, long, value_name = "PATH")]
    pub key_file: Vec<PathBuf>,

    /// Use a key from an environment variable; may be repeated
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub key_env: Vec<OsString>,

    /// Allow Argon2id costs above the readers' limits
    ///
    /// Those are 2 GiB of memory, 16 GiB of memory times passes, and 4,096 passes times lanes.
    #[arg(long, hide_short_help = true)]
    pub no_kdf_limit: bool,
}

#[derive(Args)]
pub struct NewSecretFlags {
    /// Ask for a new passphrase as well
    ///
    /// With no flag for a new secret at all, it is asked for anyway.
    #[arg(long, group = "one_new_passphrase")]
    pub new_passphrase: bool,

    /// Read the new passphrase from a file
    #[arg(long, value_name = "PATH", group = "one_new_passphrase")]
    pub new_passphrase_file: Option<PathBuf>,

    /// Read the new passphrase from an open descriptor
    #[arg(long, value_name = "N", group = "one_new_passphrase", hide_short_help = true)]
    pub new_passphrase_fd: Option<u16>,

    /// Read the new passphrase from an environment variable
    #[arg(long, value_name = "NAME", group = "one_new_passphrase", hide_short_help = true)]
    pub new_passphrase_env: Option<OsString>,

    /// Use this new key; may be repeated
    #[arg(long, value_name = "PATH")]
    pub new_key_file: Vec<PathBuf>,
}

/// How a file is written.
#[derive(Args)]
pub struct Recipe {
    /// The cipher; twofish-256 for a new file
    ///
    /// One of twofish-256 (or twofish), twofish-192, twofish-128, twine-128 (or twine) and
    /// twine-80, whose key is too short today.
    #[arg(long, value_name = "NAME", value_parser = values::cipher())]
    #[arg(ignore_case = true, hide_possible_values = true)]
    pub cipher: Option<Cipher>,

    /// The mode; ctr for a new file
    #[arg(long, value_name = "NAME", value_parser = values::mode())]
    #[arg(ignore_case = true, hide_short_help = true)]
    pub mode: Option<Mode>,

    /// Write text, for mail and chat
    #[arg(short, long)]
    pub armor: bool,

    /// Argon2id's memory; 256MiB for a new file
    #[arg(long, value_name = "SIZE", value_parser = values::memory_kib, hide_short_help = true)]
    pub kdf_memory: Option<u32>,

    /// Argon2id's passes; 3 for a new file
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub kdf_passes: Option<u32>,

    /// Argon2id's lanes; 4 for a new file
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub kdf_lanes: Option<u32>,
}

/// Which part of a file is decrypted.
#[derive(Args)]
pub struct Part {
    /// Start here; negative counts from the end
    ///
    /// A range goes to stdout unless -o is given, and is clipped to the file. SIZE is a number of
    /// bytes with an optional K, M, G or T, in powers of 1024.
    #[arg(long, value_name = "SIZE", value_parser = values::offset)]
    #[arg(allow_hyphen_values = true, conflicts_with = "remove")]
    pub offset: Option<Offset>,

    /// Write at most this much
    #[arg(long, value_name = "SIZE", value_parser = parse_size, conflicts_with = "remove")]
    pub length: Option<u64>,

    /// Go on past damage, and list what is lost
    ///
    /// Zeros stand for each bad chunk, and a bad last one is dropped. The output is kept, and the
    /// exit status is 4 if anything was damaged.
    #[arg(long, conflicts_with_all = ["force", "remove", "offset", "length"])]
    pub salvage: bool,
}

#[derive(Args)]
pub struct Engine {
    /// The most threads to use, for Argon2id too; the cores available by default
    #[arg(short = 'j', long, value_name = "N")]
    #[arg(hide_short_help = true, value_hint = ValueHint::Other)]
    pub threads: Option<NonZeroUsize>,

    /// The highest kernel to use; TWINEFISH_KERNEL or the CPU's best by default
    #[arg(long, value_name = "NAME", value_parser = values::KERNEL_NAMES)]
    #[arg(ignore_case = true, hide_short_help = true)]
    pub kernel: Option<String>,
}
