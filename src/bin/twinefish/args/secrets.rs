//! The flags that give secrets.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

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
