//! The flags that say who may open a file, and who wrote it.

use std::ffi::OsString;
use std::ops::Deref;
use std::path::PathBuf;

use clap::{Args, ValueHint};

#[derive(Args)]
pub struct PassphraseFlags {
    /// Ask for a passphrase as well as using keys
    ///
    /// With no secret flag at all it is asked for anyway, unless TWINEFISH_KEY_FILE or
    /// TWINEFISH_IDENTITY names a file to use, or a default identity opens the file.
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
}

#[derive(Args)]
pub struct SecretFlags {
    #[command(flatten)]
    pub passphrase: PassphraseFlags,

    /// Use a key from `keygen`; may be repeated
    #[arg(short, long, value_name = "PATH")]
    pub key_file: Vec<PathBuf>,

    /// Use a key from an environment variable; may be repeated
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub key_env: Vec<OsString>,

    /// Use an age identity or an SSH private key
    ///
    /// It may be repeated. When encrypting, it stands for its own public key. With no secret flag
    /// or variable at all, a file is opened with ~/.config/twinefish/identity, ~/.ssh/id_ed25519
    /// or ~/.ssh/id_rsa if one fits, except by `inspect`. A key's own passphrase is asked for on
    /// the terminal, or else by SSH_ASKPASS.
    #[arg(short, long, value_name = "PATH")]
    pub identity: Vec<PathBuf>,

    /// Use an identity from an environment variable; may be repeated
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub identity_env: Vec<OsString>,

    /// Allow Argon2id costs above the readers' limits
    ///
    /// They keep a hostile file from exhausting its reader. The error says which limit was exceeded.
    #[arg(long, hide_short_help = true)]
    pub no_kdf_limit: bool,
}

#[derive(Args, Default, PartialEq)]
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

    /// Use a new key from an environment variable; may be repeated
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub new_key_env: Vec<OsString>,

    /// Encrypt to this public key; may be repeated
    #[arg(long, value_name = "KEY", hide_short_help = true)]
    #[arg(allow_hyphen_values = true, value_hint = ValueHint::Other)]
    pub new_to: Vec<String>,

    /// Encrypt to the public keys in a file
    ///
    /// It may be repeated.
    #[arg(long, value_name = "PATH")]
    pub new_to_file: Vec<PathBuf>,
}

#[derive(Args)]
pub struct RecipientFlags {
    /// Encrypt to a public key; may be repeated
    ///
    /// It is one of age, of SSH or of a plugin.
    #[arg(short = 't', long, value_name = "KEY")]
    #[arg(allow_hyphen_values = true, value_hint = ValueHint::Other)]
    pub to: Vec<String>,

    /// Encrypt to each public key in a file
    ///
    /// It may be repeated. The file may be a .pub, an age recipients file, authorized_keys, or a forge's .keys page.
    #[arg(short = 'T', long, value_name = "PATH")]
    pub to_file: Vec<PathBuf>,
}

#[derive(Args)]
pub struct SignFlags {
    /// Sign with this SSH private key
    ///
    /// A .pub signs by way of `ssh-keygen -Y sign`, which reaches agents and hardware keys.
    #[arg(long, value_name = "PATH", hide_short_help = true)]
    pub sign: Option<PathBuf>,

    /// Do not record who the recipients are
    ///
    /// `revoke` and `edit` then cannot carry the others' access over.
    #[arg(long, hide_short_help = true)]
    pub hide_recipients: bool,
}

#[derive(Args)]
pub struct TrustFlags {
    /// Insist on a signature by a key in this file
    ///
    /// It may be repeated. The file may be a .pub, authorized_keys, or git's allowed_signers. An
    /// input that none of them has signed gives status 6.
    #[arg(long, value_name = "PATH", hide_short_help = true)]
    pub signer: Vec<PathBuf>,
}

// For a command that writes new files.
#[derive(Args)]
pub struct WriteFlags {
    #[command(flatten)]
    pub own: SecretFlags,
    #[command(flatten)]
    pub recipients: RecipientFlags,
    #[command(flatten)]
    pub signing: SignFlags,
}

// For a command that only reads them.
#[derive(Args)]
pub struct ReadFlags {
    #[command(flatten)]
    pub own: SecretFlags,
    #[command(flatten)]
    pub trust: TrustFlags,
}

// For a command that writes a file anew, in its place.
#[derive(Args)]
pub struct ChangeFlags {
    #[command(flatten)]
    pub reading: ReadFlags,
    #[command(flatten)]
    pub signing: SignFlags,

    /// Let a signed file lose its signature
    #[arg(long, conflicts_with = "sign", hide_short_help = true)]
    pub drop_signature: bool,
}

#[derive(Args)]
pub struct AllowedFlags {
    /// Allow this recipient, and refuse a file that has others; may be repeated
    #[arg(short = 't', long, value_name = "KEY", hide_short_help = true)]
    #[arg(allow_hyphen_values = true, value_hint = ValueHint::Other)]
    pub to: Vec<String>,

    /// Allow only the recipients in this file
    ///
    /// It may be repeated. Anyone who has your public key can plant a file that names them as a
    /// recipient too. In a git work tree, the nearest .twinefish-recipients is the default.
    #[arg(short = 'T', long, value_name = "PATH")]
    pub to_file: Vec<PathBuf>,
}

// For a command that writes a file anew and carries everyone's access over.
#[derive(Args)]
pub struct CarryFlags {
    #[command(flatten)]
    pub change: ChangeFlags,
    #[command(flatten)]
    pub allowed: AllowedFlags,

    /// Drop the slots that cannot be carried over
    ///
    /// Those are hidden recipients, unknown kinds, and keys or a passphrase that are not given.
    #[arg(long, hide_short_help = true)]
    pub drop_slots: bool,
}

impl Deref for WriteFlags {
    type Target = SecretFlags;

    fn deref(&self) -> &SecretFlags {
        &self.own
    }
}

impl Deref for ReadFlags {
    type Target = SecretFlags;

    fn deref(&self) -> &SecretFlags {
        &self.own
    }
}
