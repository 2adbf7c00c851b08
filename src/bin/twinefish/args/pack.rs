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
  # One folder, without reading the rest
  twinefish unpack -k key photos.tar.zst.twf photos/2019 -C restored
  # What is left after a bad sector
  twinefish unpack -k key --salvage photos.tar.zst.twf -C rescued";

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Archive {
    /// Make a folder one compressed file, FOLDER.tar.zst.twf
    ///
    /// Names and sizes are hidden, and the whole length is rounded up. It keeps modes, times,
    /// owners, empty folders and links. A file that cannot be read fails the run, and the output
    /// appears whole or not at all.
    #[command(after_long_help = PACK_EXAMPLES)]
    Pack(Pack),

    /// Extract or list an archive, or some of its members
    ///
    /// It also reads any .tar or .tar.zst that was encrypted. Nothing is written outside the
    /// folder or through a link, and each file appears whole or not at all.
    #[command(after_long_help = UNPACK_EXAMPLES)]
    Unpack(Unpack),
}

#[derive(Args)]
#[command(mut_args = |flag| match flag.get_long() {
    Some("armor" | "cipher" | "identity" | "level") => flag.hide_short_help(true),
    _ => flag,
})]
pub struct Pack {
    /// What to pack, each under its last name; several need -o or -c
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

    /// Compress harder, from 1 to 22
    #[arg(long, value_name = "N", default_value_t = 3, value_hint = ValueHint::Other)]
    #[arg(value_parser = value_parser!(i32).range(1..=22), allow_negative_numbers = true)]
    pub level: i32,

    /// Do not round the length up
    ///
    /// Rounding costs up to about 6% from 4 KiB on, and 3% from 64 KiB. Without it, the length of the file
    /// shows exactly how well the folder compressed.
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
    /// The archive; none, or -, is stdin
    #[arg(value_name = "FILE")]
    pub file: Option<PathBuf>,

    /// Take only these paths, and all under them
    #[arg(value_name = "MEMBER", value_hint = ValueHint::Other)]
    pub members: Vec<OsString>,

    /// Extract into this folder, made if need be
    #[arg(short = 'C', long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub directory: Option<PathBuf>,

    /// Replace existing files
    #[arg(short, long)]
    pub force: bool,

    /// Print the members' paths, and write nothing
    #[arg(short, long, conflicts_with_all = ["directory", "force"])]
    pub list: bool,

    /// List as JSON, with path, type and bytes
    #[arg(long, requires = "list", hide_short_help = true)]
    pub json: bool,

    /// Go on past damage, and name what is lost
    ///
    /// The exit status is 4 if anything was damaged.
    #[arg(long)]
    pub salvage: bool,

    #[command(flatten)]
    pub secrets: ReadFlags,
    #[command(flatten)]
    pub engine: Engine,
}
