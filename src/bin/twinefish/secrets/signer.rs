//! The key of `--sign`: a private key, or a public one that `ssh-keygen` finds the rest of.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;
use twinefish::public_keys::{KeyList, NAMESPACE, PrivateKey, Signer, SignerKey};
use twinefish::{Error, Options, text};

use super::key_file::parse_identities;
use super::protected::{Holds, KeyFile, Protected};
use super::{Origin, SecretReader, askpass};
use crate::report::{Failure, progress};
use crate::sync::lock;
use crate::sys::{self, DependentChild};

#[derive(Clone)]
pub enum ChosenSigner {
    Clear(PrivateKey, SignerKey),
    Protected(Arc<Protected>),
    SshKeygen(Arc<SshKeygen>),
}

impl ChosenSigner {
    pub fn read(path: &Path, options: &Options, reader: &mut SecretReader) -> Result<Self> {
        let origin = Origin::file("--sign", path);
        let content = match reader.key_file(&origin, Holds::Identities, options)? {
            KeyFile::Protected(key) => return Ok(Self::Protected(key)),
            KeyFile::Clear(content) => content,
        };
        if text::decode_with_comments(&content).is_ok_and(|text| text::holds_public_key(&text)) {
            let signer = SshKeygen::new(path, &content).with_context(|| origin.name())?;
            return Ok(Self::SshKeygen(signer.into()));
        }
        private_key(&content, &origin.name()).map(|(private, key)| Self::Clear(private, key))
    }

    /// It asks for the passphrase of a key that does not show this without.
    pub fn key(&self) -> Result<SignerKey> {
        Ok(match self {
            Self::Clear(_, key) => key.clone(),
            Self::SshKeygen(signer) => signer.key.clone(),
            Self::Protected(file) => match file.signer_key() {
                Some(key) => key,
                None => private_key(&file.open()?, &file.name)?.1,
            },
        })
    }

    /// Asks for its passphrase now, and not when the first file is signed.
    pub fn unlock(&self) -> Result<()> {
        if let Self::Protected(file) = self {
            private_key(&file.open()?, &file.name)?;
        }
        Ok(())
    }

    fn try_sign(&self, statement: &[u8]) -> Result<String> {
        match self {
            Self::Clear(private, _) => Ok(private.sign(statement)?),
            Self::Protected(file) => {
                Ok(private_key(&file.open()?, &file.name)?.0.sign(statement)?)
            }
            Self::SshKeygen(signer) => {
                signer.sign(statement).context("cannot sign with ssh-keygen")
            }
        }
    }
}

impl Signer for ChosenSigner {
    fn sign(&self, statement: &[u8]) -> twinefish::Result<String> {
        self.try_sign(statement).map_err(|error| Error::Custom(Failure::of(&error).into()))
    }
}

fn private_key(content: &[u8], name: &str) -> Result<(PrivateKey, SignerKey)> {
    let private = parse_identities(content, name)?.remove(0);
    let key = private.signer_key().ok_or_else(only_ssh_can_sign).context(name.to_owned())?;
    Ok((private, key))
}

fn only_ssh_can_sign() -> Failure {
    Failure::refusal("only an SSH key can sign").hint("`ssh-keygen -t ed25519` makes one")
}

/// Signs as git does, which brings in agents and hardware keys.
pub struct SshKeygen {
    key: SignerKey,
    /// The `.pub`, if ssh-keygen can read it too. It then finds a private key beside it.
    path: Option<PathBuf>,
    /// It may ask for a passphrase or a touch, so one runs at a time.
    turn: Mutex<()>,
}

impl SshKeygen {
    fn new(path: &Path, content: &[u8]) -> Result<Self> {
        let key =
            KeyList::of_signers(content)?.keys.into_iter().next().ok_or_else(only_ssh_can_sign)?;
        let line = key.to_string();
        let mut lines = content.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_start);
        let is_plain = lines.any(|found| found.starts_with(line.as_bytes()));
        let is_readable = is_plain && path.is_file() && sys::descriptor_at(path).is_none();
        Ok(Self { key, path: is_readable.then(|| path.into()), turn: Mutex::default() })
    }

    fn sign(&self, statement: &[u8]) -> Result<String> {
        if let Some(path) = &self.path {
            return self.run(path, statement);
        }
        let mut copy =
            NamedTempFile::new().context("cannot write the public key to a temporary file")?;
        writeln!(copy, "{}", self.key)?;
        self.run(copy.path(), statement)
    }

    fn run(&self, public_key: &Path, statement: &[u8]) -> Result<String> {
        let _turn = lock(&self.turn);
        let mut command = Command::new("ssh-keygen");
        command.args(["-q", "-Y", "sign", "-n", NAMESPACE, "-f"]).arg(public_key);
        if askpass::is_on_terminal() {
            // As its stdin is a pipe, it would take it that there is no terminal.
            command.env("SSH_ASKPASS_REQUIRE", "never");
        }
        // Its stderr stays ours: that is where it asks for a touch, and says what is wrong.
        command.stdout(Stdio::piped());
        let output = progress::suspend(|| DependentChild::output(&mut command, statement))?;
        ensure!(output.status.success(), "the command failed ({})", output.status);
        Ok(String::from_utf8(output.stdout)?)
    }
}
