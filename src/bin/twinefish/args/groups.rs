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
    /// The files to read; with none, or with -, stdin is read
    // Empty ones are let through, as `--from-command` takes these for a command's arguments.
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    #[arg(value_parser = OsStringValueParser::new().map(PathBuf::from))]
    pub files: Vec<PathBuf>,

    /// Include the files in folders and subfolders
    ///
    /// `encrypt` skips files named *.twf, unless --output-dir is given. The other commands take
    /// only files named *.twf. Special files, and the key and passphrase files in use, are skipped
    /// with a warning. Symbolic links are not followed, and the exit status is 1 if that leaves out
    /// a file or folder that would otherwise be included.
    #[arg(short, long)]
    pub recursive: bool,

    #[command(flatten)]
    pub exclusions: Exclusions,
}

#[derive(Args, Default)]
pub struct Exclusions {
    /// Skip files that match; may be repeated
    ///
    /// Each GLOB works like a line of a .gitignore file in the folder that you name.
    #[arg(long, value_name = "GLOB", value_hint = ValueHint::Other, hide_short_help = true)]
    pub exclude: Vec<String>,
}

#[derive(Args)]
pub struct Outputs {
    /// The output for a single input; - is stdout
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,

    /// Write to stdout
    #[arg(short = 'c', long, conflicts_with = "output")]
    pub stdout: bool,

    /// Write the outputs under DIR, laid out as `cp -r` would
    ///
    /// Each output gets its input's modification time. A symbolic link inside DIR is never
    /// followed; --force and --update replace the link itself.
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, hide_short_help = true)]
    #[arg(conflicts_with_all = ["output", "stdout"])]
    pub output_dir: Option<PathBuf>,

    /// Skip outputs that are up to date, and replace the others
    ///
    /// When encrypting, an output is written again if its input, the secrets or the settings have
    /// changed. When decrypting, an existing file is replaced only if it is older than the
    /// encrypted file and has not been edited.
    #[arg(long, conflicts_with_all = ["remove", "stdout"], hide_short_help = true)]
    pub update: bool,

    /// Replace an existing output
    #[arg(short, long)]
    pub force: bool,

    /// Delete each input once its output is verified
    ///
    /// The output is first synced to disk, read back and compared with the input. The input is
    /// deleted in the ordinary way: its data on the disk is not overwritten.
    #[arg(long, conflicts_with = "stdout")]
    pub remove: bool,
}

#[derive(Args, Default)]
pub struct Mirroring {
    /// Delete from --output-dir the files whose source is gone
    ///
    /// A .twf file is deleted if its source file is gone or has become a folder, or the reverse.
    /// Folders that this leaves empty are deleted too. Nothing is deleted if an input cannot be
    /// read, or if a folder that you name is empty, as an unmounted disk would be.
    #[arg(long, requires_all = ["output_dir", "recursive"], hide_short_help = true)]
    #[arg(conflicts_with = "remove")]
    pub delete: bool,

    /// Print what would be written and removed in --output-dir, and change nothing
    #[arg(long, requires = "output_dir", conflicts_with = "remove", hide_short_help = true)]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct Replacing {
    /// Let --force replace an encrypted file with one that has fewer key slots
    ///
    /// A file has one key slot for each passphrase, key or recipient that can open it, so a lower
    /// count often means a forgotten colleague or recovery key. Only the count is compared, not who
    /// has access.
    #[arg(long, hide_short_help = true)]
    pub drop_slots: bool,
}

// How a file is written.
#[derive(Args)]
pub struct FormatFlags {
    /// The cipher; twofish-256 by default for a new file
    ///
    /// One of twofish-256 (or twofish), twofish-192, twofish-128, twine-128 (or twine) and
    /// twine-80. The 80-bit key of twine-80 is too short to be safe today.
    #[arg(long, value_name = "NAME", value_parser = values::cipher())]
    #[arg(ignore_case = true, hide_possible_values = true, hide_short_help = true)]
    pub cipher: Option<Cipher>,

    /// The block cipher mode; ctr by default for a new file
    #[arg(long, value_name = "NAME", value_parser = values::mode())]
    #[arg(ignore_case = true, hide_short_help = true)]
    pub mode: Option<Mode>,

    /// Write text (ASCII armor), for mail and chat
    #[arg(short, long)]
    pub armor: bool,

    /// Memory for hashing the passphrase with Argon2id, with a unit; 256MiB by default for a new
    /// file
    #[arg(long, value_name = "SIZE", value_parser = values::memory_kib, hide_short_help = true)]
    pub kdf_memory: Option<u32>,

    /// Number of Argon2id passes; 3 by default for a new file
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub kdf_passes: Option<u32>,

    /// Number of Argon2id lanes (its parallelism); 4 by default for a new file
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub kdf_lanes: Option<u32>,
}

const NOT_WITH_A_RANGE: [&str; 3] = ["remove", "update", "output_dir"];

// Which part of a file is decrypted.
#[derive(Args)]
pub struct Part {
    /// Start at this byte; -N counts from the end
    ///
    /// With --offset or --length, the output goes to stdout unless -o is given. Any part of the
    /// range that lies outside the plaintext is ignored. SIZE is a number of bytes with an optional
    /// K, M, G or T, in powers of 1024.
    #[arg(long, value_name = "SIZE", value_parser = values::offset)]
    #[arg(allow_hyphen_values = true, conflicts_with_all = NOT_WITH_A_RANGE)]
    pub offset: Option<Offset>,

    /// Write at most this many bytes
    #[arg(long, value_name = "SIZE", value_parser = parse_size, conflicts_with_all = NOT_WITH_A_RANGE)]
    pub length: Option<u64>,

    /// Recover what is intact in a damaged file
    ///
    /// Each damaged 64 KiB chunk is written as zeros, except that a damaged last chunk is left out.
    /// The lost ranges are listed and the output is kept. The exit status is 4 if anything was
    /// damaged.
    #[arg(long, conflicts_with_all = ["force", "remove", "update", "offset", "length"])]
    pub salvage: bool,
}

#[derive(Args)]
pub struct Engine {
    /// Use at most N threads, for Argon2id too; by default, one per available core
    #[arg(short = 'j', long, value_name = "N")]
    #[arg(hide_short_help = true, value_hint = ValueHint::Other)]
    pub threads: Option<NonZeroUsize>,

    /// The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL
    /// names, or else the best for this CPU
    #[arg(long, value_name = "NAME", value_parser = values::kernel())]
    #[arg(ignore_case = true, hide_short_help = true)]
    pub kernel: Option<String>,
}
