//! The flags that say who may open a file, and who wrote it.

use std::ffi::OsString;
use std::ops::Deref;
use std::path::PathBuf;

use clap::{Args, ValueHint};

#[derive(Args)]
pub struct PassphraseFlags {
    /// Ask for a passphrase, even if keys are given
    ///
    /// If no flag gives a secret, twinefish asks for a passphrase anyway, unless TWINEFISH_KEY_FILE
    /// or TWINEFISH_IDENTITY names a file to use, or a default identity (see --identity) opens the
    /// file.
    #[arg(short, long, group = "one_passphrase")]
    pub passphrase: bool,

    /// Read the passphrase from a file
    #[arg(long, value_name = "PATH", group = "one_passphrase")]
    pub passphrase_file: Option<PathBuf>,

    /// Read the passphrase from this open file descriptor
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

    /// Use a `keygen` key file; may be repeated
    #[arg(short, long, value_name = "PATH")]
    pub key_file: Vec<PathBuf>,

    /// Use a key from an environment variable; may be repeated
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub key_env: Vec<OsString>,

    /// Use an age identity or an SSH private key
    ///
    /// This may be repeated. When encrypting, the file is encrypted to the identity's public key.
    /// If the identity has a passphrase, it is asked for on the terminal, or else through
    /// SSH_ASKPASS.
    ///
    /// If no flag or variable gives a secret, every command that opens files, except `inspect`,
    /// tries the default identities: ~/.config/twinefish/identity, ~/.ssh/id_ed25519 and
    /// ~/.ssh/id_rsa.
    #[arg(short, long, value_name = "PATH")]
    pub identity: Vec<PathBuf>,

    /// Use an identity from an environment variable; may be repeated
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub identity_env: Vec<OsString>,

    /// Allow an Argon2id cost above the safety limits
    ///
    /// The limits stop a hostile file from using up your memory or time. The error says which limit
    /// was exceeded.
    #[arg(long, hide_short_help = true)]
    pub no_kdf_limit: bool,
}

#[derive(Args, Default, PartialEq)]
pub struct NewSecretFlags {
    /// Ask for a new passphrase, even with new keys
    ///
    /// If no --new-* flag is given, twinefish asks for a new passphrase anyway.
    #[arg(long, group = "one_new_passphrase")]
    pub new_passphrase: bool,

    /// Read the new passphrase from a file
    #[arg(long, value_name = "PATH", group = "one_new_passphrase")]
    pub new_passphrase_file: Option<PathBuf>,

    /// Read the new passphrase from this open file descriptor
    #[arg(long, value_name = "N", group = "one_new_passphrase", hide_short_help = true)]
    pub new_passphrase_fd: Option<u16>,

    /// Read the new passphrase from an environment variable
    #[arg(long, value_name = "NAME", group = "one_new_passphrase", hide_short_help = true)]
    pub new_passphrase_env: Option<OsString>,

    /// Encrypt to this key file; may be repeated
    #[arg(long, value_name = "PATH")]
    pub new_key_file: Vec<PathBuf>,

    /// Encrypt to a key from an environment variable; may be repeated
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub new_key_env: Vec<OsString>,

    /// Encrypt to this public key; may be repeated
    #[arg(long, value_name = "KEY", hide_short_help = true)]
    #[arg(allow_hyphen_values = true, value_hint = ValueHint::Other)]
    pub new_to: Vec<String>,

    /// Encrypt to the public keys in a file
    ///
    /// This may be repeated.
    #[arg(long, value_name = "PATH")]
    pub new_to_file: Vec<PathBuf>,
}

#[derive(Args)]
pub struct RecipientFlags {
    /// Encrypt to a public key; may be repeated
    ///
    /// KEY is an age public key (age1...), an SSH public key, or the public key of an age plugin.
    #[arg(short = 't', long, value_name = "KEY")]
    #[arg(allow_hyphen_values = true, value_hint = ValueHint::Other)]
    pub to: Vec<String>,

    /// Encrypt to each public key in a file
    ///
    /// This may be repeated. The file may be an SSH .pub file, an age recipients file,
    /// authorized_keys, or a saved .keys page from a site such as GitHub.
    #[arg(short = 'T', long, value_name = "PATH")]
    pub to_file: Vec<PathBuf>,
}

#[derive(Args)]
pub struct SignFlags {
    /// Sign with this SSH private key
    ///
    /// If PATH is a .pub file, twinefish signs by running `ssh-keygen -Y sign`, which can use an
    /// SSH agent or a hardware key.
    #[arg(long, value_name = "PATH", hide_short_help = true)]
    pub sign: Option<PathBuf>,

    /// Do not record who the recipients are
    ///
    /// Normally, anyone who can open the file can see its other recipients. Without that record,
    /// `revoke` and `edit` cannot preserve the other recipients' access.
    #[arg(long, hide_short_help = true)]
    pub hide_recipients: bool,
}

#[derive(Args)]
pub struct TrustFlags {
    /// Require a signature by one of the public keys in this file
    ///
    /// This may be repeated. The file may be an SSH .pub file, authorized_keys, or git's
    /// allowed_signers. An input that none of the keys has signed gives exit status 6.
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

    /// Allow changing a signed file, which removes its signature
    #[arg(long, conflicts_with = "sign", hide_short_help = true)]
    pub drop_signature: bool,
}

#[derive(Args)]
pub struct AllowedFlags {
    /// Allow this recipient, and refuse a file with any that is not allowed; may be repeated
    #[arg(short = 't', long, value_name = "KEY", hide_short_help = true)]
    #[arg(allow_hyphen_values = true, value_hint = ValueHint::Other)]
    pub to: Vec<String>,

    /// Allow only the recipients in this file
    ///
    /// This may be repeated. A file that has any other recipient is refused. This matters because
    /// anyone who has your public key can plant a file that opens for you and for them. In a git
    /// work tree, the default is the nearest .twinefish-recipients.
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

    /// Remove any access that cannot be preserved, instead of failing
    ///
    /// That is the access of hidden recipients, of key slots of an unknown kind, and of any key
    /// file or passphrase that you do not give.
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
