//! Flags that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, ValueHint};
use twinefish::{Cipher, Mode, Offset};

use super::size::parse_size;
use super::values;

#[derive(Args, Default)]
pub struct Inputs {
    /// What to read; none, or -, is stdin
    // Empty ones are let through, as `--from-command` takes these for a command's arguments.
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    #[arg(value_parser = OsStringValueParser::new().map(PathBuf::from))]
    pub files: Vec<PathBuf>,

    /// Walk directories
    ///
    /// Encrypting skips *.twf, unless with --output-dir, and the other commands take only those. Special files and the
    /// secrets' own files are skipped with a warning. No link is followed, and the status is 1 if
    /// that leaves something out.
    #[arg(short, long)]
    pub recursive: bool,

    #[command(flatten)]
    pub exclusions: Exclusions,
}

#[derive(Args, Default)]
pub struct Exclusions {
    /// Leave out what matches; may be repeated
    ///
    /// Each GLOB counts as a line of a .gitignore file in the folder that is walked.
    #[arg(long, value_name = "GLOB", value_hint = ValueHint::Other, hide_short_help = true)]
    pub exclude: Vec<String>,
}

#[derive(Args)]
pub struct Outputs {
    /// Where to write, for one input; - is stdout
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,

    /// Write to stdout
    #[arg(short = 'c', long, conflicts_with = "output")]
    pub stdout: bool,

    /// Write under DIR, as `cp -r` would
    ///
    /// Each output gets its input's modification time. A symbolic link in DIR is replaced, and
    /// never followed.
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, hide_short_help = true)]
    #[arg(conflicts_with_all = ["output", "stdout"])]
    pub output_dir: Option<PathBuf>,

    /// Skip what is up to date, and replace what is not
    ///
    /// Encrypting writes an output again if its input, the secrets or the settings have changed.
    /// Decrypting never replaces a file that is as new as its input, or that has been edited.
    #[arg(long, conflicts_with_all = ["remove", "stdout"], hide_short_help = true)]
    pub update: bool,

    /// Replace an existing output
    #[arg(short, long)]
    pub force: bool,

    /// Delete each input once its output is safe
    ///
    /// The output is first synced, read back and compared. Deleting does not overwrite.
    #[arg(long, conflicts_with = "stdout")]
    pub remove: bool,
}

#[derive(Args, Default)]
pub struct Mirroring {
    /// Remove from --output-dir what is gone from the source
    ///
    /// It removes the .twf files, and the folders that leaves empty, whose input is gone or has
    /// changed between file and folder. Nothing is removed if an input cannot be read, or an
    /// argument is an empty folder.
    #[arg(long, requires_all = ["output_dir", "recursive"], hide_short_help = true)]
    #[arg(conflicts_with = "remove")]
    pub delete: bool,

    /// Print what would be written and removed in --output-dir, and change nothing
    #[arg(long, requires = "output_dir", conflicts_with = "remove", hide_short_help = true)]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct Replacing {
    /// Let --force replace a file that has more key slots
    ///
    /// A forgotten colleague or recovery key shows in that count. Who has the slots is not compared.
    #[arg(long, hide_short_help = true)]
    pub drop_slots: bool,
}

// How a file is written.
#[derive(Args)]
pub struct FormatFlags {
    /// The cipher; twofish-256 for a new file
    ///
    /// One of twofish-256 (or twofish), twofish-192, twofish-128, twine-128 (or twine) and
    /// twine-80, whose key is too short today.
    #[arg(long, value_name = "NAME", value_parser = values::cipher())]
    #[arg(ignore_case = true, hide_possible_values = true, hide_short_help = true)]
    pub cipher: Option<Cipher>,

    /// The mode; ctr for a new file
    #[arg(long, value_name = "NAME", value_parser = values::mode())]
    #[arg(ignore_case = true, hide_short_help = true)]
    pub mode: Option<Mode>,

    /// Write text, for mail and chat
    #[arg(short, long)]
    pub armor: bool,

    /// Argon2id's memory, with a unit; 256MiB for a new file
    #[arg(long, value_name = "SIZE", value_parser = values::memory_kib, hide_short_help = true)]
    pub kdf_memory: Option<u32>,

    /// Argon2id's passes; 3 for a new file
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub kdf_passes: Option<u32>,

    /// Argon2id's lanes; 4 for a new file
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub kdf_lanes: Option<u32>,
}

const NOT_WITH_A_RANGE: [&str; 3] = ["remove", "update", "output_dir"];

// Which part of a file is decrypted.
#[derive(Args)]
pub struct Part {
    /// Start here; negative counts from the end
    ///
    /// A range goes to stdout unless -o is given, and is clipped to the file. SIZE is a number of
    /// bytes with an optional K, M, G or T, in powers of 1024.
    #[arg(long, value_name = "SIZE", value_parser = values::offset)]
    #[arg(allow_hyphen_values = true, conflicts_with_all = NOT_WITH_A_RANGE)]
    pub offset: Option<Offset>,

    /// Write at most this much
    #[arg(long, value_name = "SIZE", value_parser = parse_size, conflicts_with_all = NOT_WITH_A_RANGE)]
    pub length: Option<u64>,

    /// Go on past damage, and list what is lost
    ///
    /// Zeros stand for each bad chunk, and a bad last one is dropped. The output is kept, and the
    /// exit status is 4 if anything was damaged.
    #[arg(long, conflicts_with_all = ["force", "remove", "update", "offset", "length"])]
    pub salvage: bool,
}

#[derive(Args)]
pub struct Engine {
    /// The most threads to use, for Argon2id too; the cores available by default
    #[arg(short = 'j', long, value_name = "N")]
    #[arg(hide_short_help = true, value_hint = ValueHint::Other)]
    pub threads: Option<NonZeroUsize>,

    /// The kernel to use; TWINEFISH_KERNEL or the CPU's best by default
    #[arg(long, value_name = "NAME", value_parser = values::kernel())]
    #[arg(ignore_case = true, hide_short_help = true)]
    pub kernel: Option<String>,
}
