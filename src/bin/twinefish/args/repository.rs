//! The arguments of `edit`, `sync` and `git`.

use std::path::PathBuf;

use clap::{Arg, Args, Subcommand, ValueHint};

use super::groups::{Engine, Exclusions, FormatFlags};
use super::secrets::{AllowedFlags, CarryFlags, ChangeFlags, ReadFlags};

const EDIT_EXAMPLES: &str = "\
Examples:
  twinefish edit -i me.key .env.twf
  # Only for those whom team.txt lists, and for all of them if the file is new
  twinefish edit -i me.key -T team.txt .env.twf
  VISUAL=code twinefish edit diary.txt.twf";

const SYNC_EXAMPLES: &str = "\
Examples:
  # Bob joins
  cat bob.pub >> secrets/.twinefish-recipients
  twinefish sync
  # In CI, or in a pre-commit hook
  twinefish sync --check --identity-env CI_IDENTITY";

const SETUP_EXAMPLES: &str = "\
Examples:
  twinefish git setup
  twinefish git setup -k ~/project.key
  twinefish git setup -i ~/.ssh/id_ed25519 -T team.txt";

const DIFF_EXAMPLES: &str = "\
Examples:
  # What git compares
  twinefish git diff-driver -i me.key .env.twf";

const MERGE_EXAMPLES: &str = "\
Examples:
  # Merge three copies into ours.twf, with no repository
  twinefish git merge-driver -i me.key base.twf ours.twf theirs.twf";

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Repository {
    /// Change a file in your editor, or create one
    ///
    /// The plaintext opens in $VISUAL or $EDITOR, in a private folder that is removed afterwards.
    /// The file is then written anew for the same people, in its own cipher, mode and armor. If
    /// that fails, or the editor does, the edits are saved encrypted under another name.
    ///
    /// It asks before it writes for other people, unless they are on the list of -T, of
    /// `git setup` or, in a clone that is set up, of the nearest .twinefish-recipients, or a key of
    /// --signer has signed the file. The private folder is in memory, or where
    /// TWINEFISH_PLAINTEXT_DIR says.
    #[command(after_long_help = EDIT_EXAMPLES)]
    Edit(Edit),

    /// Open files to exactly their .twinefish-recipients
    ///
    /// In a git work tree, the nearest file of that name lists who may open each .twf file. This
    /// prints who gains and who loses access, and asks before it adds anyone or removes you. A
    /// loss means a fresh file key. It needs `twinefish git setup`, except with --check.
    ///
    /// A file that you cannot open, and whose list omits you, is named and skipped.
    #[command(after_long_help = SYNC_EXAMPLES)]
    Sync(SyncArgs),

    /// Let git diff and merge encrypted files
    #[command(subcommand, after_long_help = SETUP_EXAMPLES, disable_help_subcommand = true)]
    Git(Git),
}

#[derive(Args)]
#[command(mut_args(rare(&["cipher", "armor", "signer"])))]
pub struct Edit {
    /// The encrypted file; a missing one is created
    pub file: PathBuf,
    #[command(flatten)]
    pub secrets: CarryFlags,
    #[command(flatten)]
    pub format: FormatFlags,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
pub struct SyncArgs {
    /// Files, and folders to walk
    #[arg(value_name = "PATH", default_value = ".", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,

    /// Change nothing, and fail if a file is not right
    ///
    /// The status is 1 if a file differs from its list, holds conflict markers, or has a plaintext
    /// twin that git does not ignore, or if no file is under a list. It is 3 if a file does not open.
    #[arg(long, conflicts_with_all = ["sign", "hide_recipients", "drop_signature", "drop_slots"])]
    pub check: bool,

    /// With --check, print JSON for each file
    #[arg(long, requires = "check", conflicts_with = "yes")]
    pub json: bool,

    /// Add people, or remove you, without asking
    #[arg(long, conflicts_with = "check")]
    pub yes: bool,

    #[command(flatten)]
    pub exclusions: Exclusions,
    #[command(flatten)]
    pub secrets: ChangeFlags,

    /// Drop the slots that cannot be carried over
    ///
    /// Those are hidden recipients, unknown kinds, and keys or a passphrase that are not given.
    #[arg(long, hide_short_help = true)]
    pub drop_slots: bool,

    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Subcommand)]
pub enum Git {
    /// Set this clone up for *.twf
    ///
    /// It adds a line to .gitattributes, and puts the two drivers in the clone's configuration
    /// with these flags: paths and the names of variables, and never a secret. Run it again to
    /// change them. From then on, the clone's .twinefish-recipients files choose whom new files
    /// are for.
    #[command(after_long_help = SETUP_EXAMPLES)]
    Setup(DriverFlags),

    /// For git to run: print who has access, then the plaintext
    ///
    /// A file that does not open gives one line that says so, and status 0.
    #[command(after_long_help = DIFF_EXAMPLES)]
    DiffDriver(DiffDriver),

    /// For git to run: merge the plaintexts of three versions
    ///
    /// The result is for those who can open both OURS and THEIRS, and are on the allowed list.
    /// Conflicts are marked inside it, and give status 1. OURS is left as it is if the result
    /// would not be open to you, or if a plaintext is binary.
    #[command(after_long_help = MERGE_EXAMPLES)]
    MergeDriver(MergeDriver),
}

// What a merge needs, and so what `setup` writes down.
#[derive(Args)]
pub struct DriverFlags {
    #[command(flatten)]
    pub change: ChangeFlags,
    #[command(flatten)]
    pub allowed: AllowedFlags,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
pub struct DiffDriver {
    /// One version of a file
    pub file: PathBuf,
    #[command(flatten)]
    pub secrets: ReadFlags,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
#[command(mut_args(rare(&["marker_size", "to", "signer"])))]
pub struct MergeDriver {
    /// The common ancestor; an empty file if there is none
    pub base: PathBuf,

    /// Our version, which the result replaces
    pub ours: PathBuf,

    /// Their version
    pub theirs: PathBuf,

    /// The file's name, by which its list is found; OURS by default
    pub name: Option<PathBuf>,

    /// The length of a conflict's markers
    #[arg(long, value_name = "N", default_value_t = 7, value_hint = ValueHint::Other)]
    pub marker_size: u16,

    #[command(flatten)]
    pub flags: DriverFlags,
}

/// Leaves these flags to `--help`, so that `-h` fits a screen.
fn rare(names: &[&str]) -> impl Fn(Arg) -> Arg {
    |flag| if names.contains(&flag.get_id().as_str()) { flag.hide_short_help(true) } else { flag }
}
