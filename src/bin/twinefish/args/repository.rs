//! The arguments of `edit`, `sync` and `git`.

use std::path::PathBuf;

use clap::{Arg, Args, Subcommand, ValueHint};

use super::groups::{Engine, Exclusions, FormatFlags};
use super::secrets::{AllowedFlags, CarryFlags, ChangeFlags, ReadFlags};

const EDIT_EXAMPLES: &str = "\
Examples:
  twinefish edit -i me.key .env.twf
  # Allow only the recipients in team.txt; a new file is for all of them
  twinefish edit -i me.key -T team.txt .env.twf
  VISUAL=code twinefish edit diary.txt.twf";

const SYNC_EXAMPLES: &str = "\
Examples:
  # Give Bob access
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
  # Show the text that git compares
  twinefish git diff-driver -i me.key .env.twf";

const MERGE_EXAMPLES: &str = "\
Examples:
  # Merge three copies into ours.twf, with no repository
  twinefish git merge-driver -i me.key base.twf ours.twf theirs.twf";

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Repository {
    /// Edit an encrypted file in your editor, or create one
    ///
    /// The plaintext opens in $VISUAL or $EDITOR, in a private folder that is removed afterwards.
    /// That folder is in memory, unless TWINEFISH_PLAINTEXT_DIR names another place. The file is
    /// then encrypted again for the same people, with the same cipher, mode and armor. If that
    /// fails, or the editor fails, your edits are saved encrypted under another name.
    ///
    /// Anyone who has your public key could have written the file and made themselves a recipient.
    /// So `edit` asks before it encrypts your changes for other people. It does not ask if they are
    /// in a list that you trust: one given with -t or -T, or to `twinefish git setup`. If you
    /// gave `git setup` no list, the nearest .twinefish-recipients is trusted. If there is no
    /// trusted list, a signature by a --signer key is enough.
    #[command(after_long_help = EDIT_EXAMPLES)]
    Edit(Edit),

    /// Make files' access match their .twinefish-recipients list
    ///
    /// In a git work tree, the nearest .twinefish-recipients file lists who may open each .twf
    /// file. `sync` prints who gains and who loses access, and asks before it adds anyone or
    /// removes you. When someone loses access, the file is encrypted again under a new file key.
    /// Run `twinefish git setup` first; only --check works without it.
    ///
    /// If you cannot open a file and are not on its list, that file is reported and skipped.
    #[command(after_long_help = SYNC_EXAMPLES)]
    Sync(SyncArgs),

    /// Let git diff and merge encrypted files
    #[command(subcommand, after_long_help = SETUP_EXAMPLES, disable_help_subcommand = true)]
    Git(Git),
}

#[derive(Args)]
#[command(mut_args(rare(&["cipher", "armor", "signer"])))]
pub struct Edit {
    /// The encrypted file; it is created if it does not exist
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
    /// The files and folders to sync
    #[arg(value_name = "PATH", default_value = ".", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,

    /// Change nothing, and fail if a file needs fixing
    ///
    /// The exit status is 1 if a file's recipients differ from its list, if its plaintext has
    /// conflict markers, if an unencrypted file of the same name without .twf is not ignored by
    /// git, or if no file is covered by a list. It is 3 if your secrets do not open a file.
    #[arg(long, conflicts_with_all = ["sign", "hide_recipients", "drop_signature", "drop_slots"])]
    pub check: bool,

    /// With --check, print JSON for each file
    #[arg(long, requires = "check", conflicts_with = "yes")]
    pub json: bool,

    /// Do not ask before adding people or removing you
    #[arg(long, conflicts_with = "check")]
    pub yes: bool,

    #[command(flatten)]
    pub exclusions: Exclusions,
    #[command(flatten)]
    pub secrets: ChangeFlags,

    /// Remove any access that cannot be preserved, instead of failing
    ///
    /// That is the access of hidden recipients, of key slots of an unknown kind, and of any key
    /// file or passphrase that you do not give.
    #[arg(long, hide_short_help = true)]
    pub drop_slots: bool,

    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Subcommand)]
pub enum Git {
    /// Set this clone up to diff and merge *.twf files
    ///
    /// This adds a line to .gitattributes, and puts a diff driver and a merge driver in the clone's
    /// git configuration. The drivers run with the flags that you give here. Only paths and the
    /// names of variables are stored, never a secret. To change the flags, run `setup` again with
    /// all of them.
    ///
    /// It also marks the clone as trusted: from then on, new files are encrypted to the public keys
    /// in its .twinefish-recipients files.
    #[command(after_long_help = SETUP_EXAMPLES)]
    Setup(DriverFlags),

    /// Run by git: print who has access, then the plaintext
    ///
    /// If the file cannot be decrypted, one line says why. The exit status is still 0, so that git
    /// carries on.
    #[command(after_long_help = DIFF_EXAMPLES)]
    DiffDriver(DiffDriver),

    /// Run by git: merge the plaintexts of three versions
    ///
    /// The result is encrypted for those who can open both OURS and THEIRS and, if there is a list
    /// of allowed recipients, are on it. Conflicts are marked inside the encrypted result, and give
    /// exit status 1. OURS is left unchanged if you could not open the result, or if a plaintext is
    /// binary.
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

    /// The path for finding the .twinefish-recipients; OURS by default
    pub name: Option<PathBuf>,

    /// The length of conflict markers
    #[arg(long, value_name = "N", default_value_t = 7, value_hint = ValueHint::Other)]
    pub marker_size: u16,

    #[command(flatten)]
    pub flags: DriverFlags,
}

/// Leaves these flags to `--help`, so that `-h` fits a screen.
fn rare(names: &[&str]) -> impl Fn(Arg) -> Arg {
    |flag| if names.contains(&flag.get_id().as_str()) { flag.hide_short_help(true) } else { flag }
}
