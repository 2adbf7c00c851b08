//! The arguments of the commands that show and change who may open a file.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::groups::{Engine, FormatFlags, Inputs};
use super::secrets::{CarryFlags, ChangeFlags, NewSecretFlags, ReadFlags};

#[derive(Args)]
pub struct Inspect {
    #[command(flatten)]
    pub inputs: Inputs,

    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub secrets: ReadFlags,
}

#[derive(Args)]
#[command(mut_arg("files", |files| files.required(true).help("What to encrypt again")))]
pub struct Rekey {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub secrets: ChangeFlags,
    #[command(flatten)]
    pub new_secrets: NewSecretFlags,

    /// Allow fewer slots than before
    ///
    /// Without it, a recovery key cannot be left out by accident.
    #[arg(long)]
    pub drop_slots: bool,

    #[command(flatten)]
    pub format: FormatFlags,

    /// Write binary in place of text
    #[arg(long, conflicts_with = "armor")]
    pub no_armor: bool,

    #[command(flatten)]
    pub trial: Trial,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
#[command(mut_arg("files", |files| files.required(true).help("What to give access to")))]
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
#[command(mut_arg("files", |files| files.required(true).help("What to take access from")))]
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
    /// Remove a recipient, by key, hash or comment
    ///
    /// The hash is the fingerprint that `inspect` shows. This may be repeated, as may the next two. If one of them matches no slot, nothing is changed.
    #[arg(long, value_name = "WHO")]
    #[arg(allow_hyphen_values = true, value_hint = ValueHint::Other)]
    pub old_to: Vec<String>,

    /// Remove each recipient in this file
    #[arg(long, value_name = "PATH")]
    pub old_to_file: Vec<PathBuf>,

    /// Remove this key
    #[arg(long, value_name = "PATH")]
    pub old_key_file: Vec<PathBuf>,

    /// Remove the passphrase, whatever it is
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
    /// Argon2id's memory for a new passphrase, with a unit
    #[arg(long, value_name = "SIZE", value_parser = super::values::memory_kib)]
    #[arg(hide_short_help = true)]
    pub kdf_memory: Option<u32>,

    /// Argon2id's passes for a new passphrase
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub kdf_passes: Option<u32>,

    /// Argon2id's lanes for a new passphrase
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub kdf_lanes: Option<u32>,
}

impl From<&CostFlags> for FormatFlags {
    fn from(&CostFlags { kdf_memory, kdf_passes, kdf_lanes }: &CostFlags) -> Self {
        Self { cipher: None, mode: None, armor: false, kdf_memory, kdf_passes, kdf_lanes }
    }
}
