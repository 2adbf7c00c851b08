//! The arguments of `pack` and `unpack`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueHint, value_parser};

use super::groups::{Engine, Exclusions, FormatFlags, Replacing};
use super::secrets::{ReadFlags, WriteFlags};

const PACK_EXAMPLES: &str = "\
Examples:
  # Write photos.tar.zst.twf
  twinefish pack -k key photos
  twinefish pack -k key --exclude target/ --level 12 -o work.twf project notes.txt
  # Inside, it is an ordinary .tar.zst
  twinefish decrypt -k key -c photos.tar.zst.twf | zstd -d | tar t";

const UNPACK_EXAMPLES: &str = "\
Examples:
  twinefish unpack -k key photos.tar.zst.twf
  twinefish unpack -k key --list photos.tar.zst.twf
  # Extract one folder, without reading the rest
  twinefish unpack -k key photos.tar.zst.twf photos/2019 -C restored
  # Recover what is left after a bad sector
  twinefish unpack -k key --salvage photos.tar.zst.twf -C rescued";

#[derive(Subcommand)]
#[command(defer = true)]
pub enum ArchiveCommand {
    /// Compress and encrypt a folder into one FOLDER.tar.zst.twf
    ///
    /// The archive hides file names and sizes, and its own length is padded. It keeps permissions,
    /// times, owners, empty folders and links. If any file cannot be read, the command fails. The
    /// archive appears only once it is complete.
    #[command(after_long_help = PACK_EXAMPLES)]
    Pack(Pack),

    /// Extract or list an encrypted archive, or part of one
    ///
    /// Besides the archives of `pack`, it reads any .tar or .tar.zst that twinefish has encrypted.
    /// Nothing is written outside the destination folder or through a symbolic link. Each file
    /// appears only once it is complete.
    #[command(after_long_help = UNPACK_EXAMPLES)]
    Unpack(Unpack),
}

#[derive(Args)]
#[command(mut_args = |flag| match flag.get_long() {
    Some("armor" | "cipher" | "identity" | "level") => flag.hide_short_help(true),
    _ => flag,
})]
pub struct Pack {
    /// The folders or files to pack; several need -o or -c
    ///
    /// Each is stored under the last part of its path, so a/b/photos becomes photos.
    #[arg(value_name = "FOLDER", required = true)]
    pub folders: Vec<PathBuf>,

    /// Where to write; - is stdout
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,

    /// Write to stdout
    #[arg(short = 'c', long, conflicts_with = "output")]
    pub stdout: bool,

    /// Replace an existing output
    #[arg(short, long)]
    pub force: bool,

    #[command(flatten)]
    pub replacing: Replacing,
    #[command(flatten)]
    pub exclusions: Exclusions,

    /// The zstd compression level, from 1 to 22
    #[arg(long, value_name = "N", default_value_t = 3, value_hint = ValueHint::Other)]
    #[arg(value_parser = value_parser!(i32).range(1..=22), allow_negative_numbers = true)]
    pub level: i32,

    /// Do not pad the archive's length
    ///
    /// Padding adds up to about 6% to an archive of 4 KiB or more, and 3% from 64 KiB on. Without
    /// padding, the archive's length shows exactly how well the folder compressed.
    #[arg(long, hide_short_help = true)]
    pub no_pad: bool,

    #[command(flatten)]
    pub secrets: WriteFlags,
    #[command(flatten)]
    pub format: FormatFlags,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
pub struct Unpack {
    /// The archive; with none, or with -, stdin is read
    #[arg(value_name = "FILE")]
    pub file: Option<PathBuf>,

    /// Extract only these paths, and everything under them
    #[arg(value_name = "MEMBER", value_hint = ValueHint::Other)]
    pub members: Vec<OsString>,

    /// Extract into this folder, creating it if needed
    #[arg(short = 'C', long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub directory: Option<PathBuf>,

    /// Replace existing files
    #[arg(short, long)]
    pub force: bool,

    /// List the archive's paths, and extract nothing
    #[arg(short, long, conflicts_with_all = ["directory", "force"])]
    pub list: bool,

    /// With --list, print JSON with each member's path, type and size
    #[arg(long, requires = "list", hide_short_help = true)]
    pub json: bool,

    /// Recover what is intact in a damaged archive
    ///
    /// The files that are lost are reported, and the exit status is 4 if anything was damaged.
    #[arg(long)]
    pub salvage: bool,

    #[command(flatten)]
    pub secrets: ReadFlags,
    #[command(flatten)]
    pub engine: Engine,
}
