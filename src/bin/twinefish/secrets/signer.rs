//! The key of `--sign`: a private key, or a public one that `ssh-keygen` finds the rest of.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use twinefish::public_keys::{KeyList, NAMESPACE, Signer, SignerKey};
use twinefish::{Error, text};

use super::{Origin, SecretReader, public_keys};
use crate::report::progress;
use crate::sync::lock;

#[derive(Clone)]
pub struct ChosenSigner {
    pub key: SignerKey,
    signer: Arc<dyn Signer>,
}

impl ChosenSigner {
    pub fn read(path: &Path, reader: &mut SecretReader) -> Result<Self> {
        let origin = Origin::file("--sign", path);
        let content = reader.bytes(&origin)?;
        if text::decode(&content).is_ok_and(|text| text::holds_public_key(&text)) {
            let list = KeyList::of_signers(&content).with_context(|| origin.name())?;
            let key = list.keys.into_iter().next().context("only an SSH key can sign");
            let signer = Arc::new(SshKeygen { public_key: path.into(), turn: Mutex::default() });
            return Ok(Self { key: key.with_context(|| origin.name())?, signer });
        }
        let private = public_keys::private_keys(&content, &origin)?.remove(0);
        let key = private.signer_key().context("only an SSH key can sign");
        Ok(Self { key: key.with_context(|| origin.name())?, signer: Arc::new(private) })
    }
}

impl Signer for ChosenSigner {
    fn sign(&self, statement: &[u8]) -> twinefish::Result<String> {
        self.signer.sign(statement)
    }
}

/// Signs as git does, which brings in agents and hardware keys.
struct SshKeygen {
    public_key: PathBuf,
    /// It may ask for a passphrase or a touch, so one runs at a time.
    turn: Mutex<()>,
}

impl SshKeygen {
    fn run(&self, statement: &[u8]) -> Result<String> {
        let mut command = Command::new("ssh-keygen");
        command.args(["-q", "-Y", "sign", "-n", NAMESPACE, "-f"]).arg(&self.public_key);
        // Its stderr stays ours: that is where it asks for a touch, and says what is wrong.
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let written = child.stdin.take().map(|mut stdin| stdin.write_all(statement));
        let output = child.wait_with_output()?;
        anyhow::ensure!(output.status.success(), "it failed ({})", output.status);
        written.transpose()?;
        Ok(String::from_utf8(output.stdout)?)
    }
}

impl Signer for SshKeygen {
    fn sign(&self, statement: &[u8]) -> twinefish::Result<String> {
        let _turn = lock(&self.turn);
        progress::suspend(|| self.run(statement))
            .map_err(|error| Error::KeyFailed(format!("cannot sign with ssh-keygen: {error}")))
    }
}
