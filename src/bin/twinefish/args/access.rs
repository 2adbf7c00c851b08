//! The arguments of the commands that show and change who may open a file.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::groups::{Engine, FormatFlags, Inputs};
use super::secrets::{CarryFlags, ChangeFlags, NewSecretFlags, ReadFlags};

#[derive(Args)]
#[command(mut_arg("passphrase", |flag| flag.long_help(None)))]
pub struct Inspect {
    #[command(flatten)]
    pub inputs: Inputs,

    /// Print one JSON object per file
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub secrets: ReadFlags,
}

#[derive(Args)]
#[command(mut_arg("files", |files| files.required(true).help("The files to re-encrypt")))]
pub struct Rekey {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub secrets: ChangeFlags,
    #[command(flatten)]
    pub new_secrets: NewSecretFlags,

    /// Allow fewer key slots than before
    ///
    /// A file has one key slot for each passphrase, key or recipient that can open it. Without this
    /// flag, ending up with fewer is an error, so that a recovery key is not left out by accident.
    #[arg(long)]
    pub drop_slots: bool,

    #[command(flatten)]
    pub format: FormatFlags,

    /// Turn an armored (text) file into binary
    #[arg(long, conflicts_with = "armor")]
    pub no_armor: bool,

    #[command(flatten)]
    pub trial: Trial,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
#[command(mut_arg("files", |files| files.required(true).help("The files to give access to")))]
pub struct Grant {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub new_secrets: NewSecretFlags,
    #[command(flatten)]
    pub secrets: CarryFlags,
    #[command(flatten)]
    pub cost: CostFlags,
    #[command(flatten)]
    pub trial: Trial,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
#[command(mut_arg("files", |files| files.required(true).help("The files to remove access from")))]
#[command(override_usage = "twinefish revoke [OPTIONS] --old-... <FILE>...")]
pub struct Revoke {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub old: Revoked,
    #[command(flatten)]
    pub secrets: CarryFlags,
    #[command(flatten)]
    pub trial: Trial,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
#[group(required = true, multiple = true)]
pub struct Revoked {
    /// Remove a recipient, by public key or comment
    ///
    /// WHO is a public key, the fingerprint that `inspect` shows, or the key's whole comment, such
    /// as bob@laptop. --old-to, --old-to-file and --old-key-file may each be repeated. If one of
    /// them matches none of the files, nothing is changed.
    #[arg(long, value_name = "WHO")]
    #[arg(allow_hyphen_values = true, value_hint = ValueHint::Other)]
    pub old_to: Vec<String>,

    /// Remove each recipient listed in this file
    #[arg(long, value_name = "PATH")]
    pub old_to_file: Vec<PathBuf>,

    /// Remove the key that this key file holds
    #[arg(long, value_name = "PATH")]
    pub old_key_file: Vec<PathBuf>,

    /// Remove the passphrase; you need not know it
    #[arg(long)]
    pub old_passphrase: bool,
}

#[derive(Args)]
pub struct Trial {
    /// Print who would gain and lose access, and change nothing
    #[arg(long, hide_short_help = true)]
    pub dry_run: bool,
}

// What a new passphrase costs.
#[derive(Args)]
pub struct CostFlags {
    /// Memory for hashing a new passphrase with Argon2id, with a unit, such as 512M
    #[arg(long, value_name = "SIZE", value_parser = super::values::memory_kib)]
    #[arg(hide_short_help = true)]
    pub kdf_memory: Option<u32>,

    /// Number of Argon2id passes for a new passphrase
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub kdf_passes: Option<u32>,

    /// Number of Argon2id lanes (its parallelism) for a new passphrase
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub kdf_lanes: Option<u32>,
}

impl From<&CostFlags> for FormatFlags {
    fn from(&CostFlags { kdf_memory, kdf_passes, kdf_lanes }: &CostFlags) -> Self {
        Self { cipher: None, mode: None, armor: false, kdf_memory, kdf_passes, kdf_lanes }
    }
}
