//! The secrets, recipients and signers that a command's flags name.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use itertools::{Itertools, chain};
use twinefish::public_keys::{PrivateKey, PublicKey, SignerKey};
use twinefish::{Key, Passphrase, Secrets};

use super::public_keys::Listed;
use super::signer::ChosenSigner;
use super::{Origin, SecretReader, prompt, public_keys};
use crate::args::secrets::{NewSecretFlags, ReadFlags, SecretFlags, SignFlags, WriteFlags};
use crate::report::{Failure, ui};

pub const MIXED_KINDS: &str = "only some of the public keys are post-quantum, so the file is not";

/// A secret, and the path or variable that its flag gave.
#[derive(Clone)]
pub struct Named<T>(pub String, pub T);

#[derive(Clone, Default)]
pub struct ChosenSecrets {
    pub passphrase: Option<Named<Passphrase>>,
    /// Whether to ask for a passphrase.
    pub asks: bool,
    pub keys: Vec<Named<Key>>,
    pub identities: Vec<Named<PrivateKey>>,
    pub recipients: Vec<PublicKey>,
    pub hides_recipients: bool,
    pub signer: Option<ChosenSigner>,
    pub trusted: Option<Vec<SignerKey>>,
}

/// A group of flags that names secrets.
pub trait Flags {
    fn read(&self, reader: &mut SecretReader) -> Result<ChosenSecrets>;
}

impl Flags for SecretFlags {
    /// With no flag at all, the defaults in the environment stand in, or else the prompt.
    fn read(&self, reader: &mut SecretReader) -> Result<ChosenSecrets> {
        let mut chosen = ChosenSecrets::named_by(self, reader)?;
        if chosen.is_empty() {
            let default = |name| std::env::var_os(name).filter(|path| !path.is_empty());
            let default = |name| Origin::files(name, &default(name).map(PathBuf::from));
            chosen.add_keys(default("TWINEFISH_KEY_FILE"), reader).context("TWINEFISH_KEY_FILE")?;
            chosen
                .add_identities(default("TWINEFISH_IDENTITY"), reader)
                .context("TWINEFISH_IDENTITY")?;
            chosen.asks = chosen.is_empty();
        }
        Ok(chosen)
    }
}

impl Flags for ReadFlags {
    fn read(&self, reader: &mut SecretReader) -> Result<ChosenSecrets> {
        let chosen = self.own.read(reader)?;
        Ok(ChosenSecrets { trusted: public_keys::trusted(&self.trust.signer, reader)?, ..chosen })
    }
}

impl Flags for WriteFlags {
    fn read(&self, reader: &mut SecretReader) -> Result<ChosenSecrets> {
        let files = Origin::files("--to-file", &self.recipients.to_file);
        let recipients = Listed::read(&self.recipients.to, &files, reader)?.into_recipients()?;
        let chosen = match recipients.is_empty() {
            true => self.own.read(reader)?,
            false => ChosenSecrets::named_by(&self.own, reader)?,
        };
        ChosenSecrets { recipients, ..chosen }.with_signing(&self.signing, reader)
    }
}

impl Flags for NewSecretFlags {
    fn read(&self, reader: &mut SecretReader) -> Result<ChosenSecrets> {
        let mut chosen = ChosenSecrets { asks: self.new_passphrase, ..ChosenSecrets::default() };
        let file = Origin::files("--new-passphrase-file", &self.new_passphrase_file);
        let descriptor = Origin::descriptor("--new-passphrase-fd", self.new_passphrase_fd);
        let variable = Origin::variables("--new-passphrase-env", &self.new_passphrase_env);
        chosen.set_passphrase(chain!(file, descriptor, variable).next(), reader)?;
        chosen.add_keys(Origin::files("--new-key-file", &self.new_key_file), reader)?;
        chosen.add_keys(Origin::variables("--new-key-env", &self.new_key_env), reader)?;
        let files = Origin::files("--new-to-file", &self.new_to_file);
        chosen.recipients = Listed::read(&self.new_to, &files, reader)?.into_recipients()?;
        chosen.asks |= chosen.is_empty();
        Ok(chosen)
    }
}

impl ChosenSecrets {
    pub fn read(flags: &impl Flags, reader: &mut SecretReader) -> Result<Self> {
        flags.read(reader)
    }

    /// What the flags themselves name, which may be nothing.
    pub fn named_by(flags: &SecretFlags, reader: &mut SecretReader) -> Result<Self> {
        let mut chosen = Self { asks: flags.passphrase, ..Self::default() };
        let file = Origin::files("--passphrase-file", &flags.passphrase_file);
        let descriptor = Origin::descriptor("--passphrase-fd", flags.passphrase_fd);
        let variable = Origin::variables("--passphrase-env", &flags.passphrase_env);
        chosen.set_passphrase(chain!(file, descriptor, variable).next(), reader)?;
        chosen.add_keys(Origin::files("--key-file", &flags.key_file), reader)?;
        chosen.add_keys(Origin::variables("--key-env", &flags.key_env), reader)?;
        chosen.add_identities(Origin::files("--identity", &flags.identity), reader)?;
        chosen.add_identities(Origin::variables("--identity-env", &flags.identity_env), reader)?;
        Ok(chosen)
    }

    pub fn with_signing(self, flags: &SignFlags, reader: &mut SecretReader) -> Result<Self> {
        let signer =
            flags.sign.as_ref().map(|path| ChosenSigner::read(path, reader)).transpose()?;
        Ok(Self { signer, hides_recipients: flags.hide_recipients, ..self })
    }

    pub fn has_passphrase(&self) -> bool {
        self.asks || self.passphrase.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    /// How many slots they will write, unless an identity is also a recipient.
    pub fn count(&self) -> usize {
        let public = self.identities.len() + self.recipients.len();
        usize::from(self.has_passphrase()) + self.keys.len() + public
    }

    /// Asks twice for the passphrase, if it is to be asked for, and checks it.
    pub fn ask_to_write(&mut self, prompt: &str) -> Result<()> {
        if std::mem::take(&mut self.asks) {
            self.passphrase = Some(Named("prompt".into(), prompt::ask_twice(prompt)?));
        }
        match &self.passphrase {
            Some(Named(_, passphrase)) if passphrase.is_public_key() => bail!(
                Failure::refusal("the passphrase is a public key, so anyone could decrypt with it")
                    .hint("encrypt to a public key with --to or --to-file")
            ),
            Some(Named(_, passphrase)) if passphrase.has_outer_space() => {
                bail!(Failure::refusal(prompt::OUTER_SPACE).hint(
                    "take the space out, as it is easily missed when the passphrase is typed"
                ))
            }
            _ => {}
        }
        if self.mixes_kinds(Vec::new())? {
            ui::warn(MIXED_KINDS);
        }
        Ok(())
    }

    /// The secrets to encrypt with, after [`ask_to_write`](Self::ask_to_write).
    pub fn for_writing(mut self, prompt: &str) -> Result<Secrets> {
        self.ask_to_write(prompt)?;
        self.to_secrets()
    }

    /// The secrets to encrypt with, as they are.
    pub fn to_secrets(&self) -> Result<Secrets> {
        let mut secrets = self.symmetric();
        for key in self.public_keys()? {
            secrets.add_recipient(if self.hides_recipients { key.hidden() } else { key });
        }
        self.plugin_identities().for_each(|identity| secrets.add_recipient(identity.clone()));
        if let Some(signer) = &self.signer {
            secrets.set_signer(signer.clone());
        }
        Ok(secrets)
    }

    /// The passphrase and the keys.
    pub fn symmetric(&self) -> Secrets {
        let mut secrets = Secrets::default();
        self.passphrase.iter().for_each(|Named(_, given)| secrets.set_passphrase(given.clone()));
        self.keys.iter().for_each(|Named(_, key)| secrets.add_key(key));
        secrets
    }

    /// The recipients, and the public keys of the identities that tell them, each once.
    fn public_keys(&self) -> Result<Vec<PublicKey>> {
        let mut all = self.recipients.clone();
        for Named(name, identity) in
            self.identities.iter().filter(|Named(_, key)| key.plugin().is_none())
        {
            let key = identity.public_key().with_context(|| ui::escape(name))?;
            if !all.contains(&key) {
                all.push(key);
            }
        }
        Ok(all)
    }

    /// Those that do not tell their public keys.
    fn plugin_identities(&self) -> impl Iterator<Item = &PrivateKey> {
        self.identities.iter().map(|Named(_, key)| key).filter(|key| key.plugin().is_some())
    }

    /// Whether only some of the public keys are post-quantum. `beside` says that of each recipient
    /// whom the file has already.
    pub fn mixes_kinds(&self, mut beside: Vec<bool>) -> Result<bool> {
        // A plugin has to be run to learn its kind, so a key that is alone is not asked.
        if beside.len() + self.recipients.len() + self.identities.len() > 1 {
            let identities = self.identities.iter().map(|Named(_, key)| key.is_post_quantum());
            for kind in self.recipients.iter().map(PublicKey::is_post_quantum).chain(identities) {
                beside.push(kind?);
            }
        }
        Ok(!beside.iter().all_equal())
    }

    fn set_passphrase(&mut self, origin: Option<Origin>, reader: &mut SecretReader) -> Result<()> {
        if let Some(origin) = origin {
            self.passphrase =
                reader.passphrase(&origin)?.map(|read| Named(origin.argument(), read));
            self.asks = self.passphrase.is_none();
        }
        Ok(())
    }

    fn add_keys(&mut self, origins: Vec<Origin>, reader: &mut SecretReader) -> Result<()> {
        for origin in origins {
            let key = reader.key(&origin)?;
            if !self.keys.iter().any(|Named(_, known)| *known == key) {
                self.keys.push(Named(origin.argument(), key));
            }
        }
        Ok(())
    }

    fn add_identities(&mut self, origins: Vec<Origin>, reader: &mut SecretReader) -> Result<()> {
        for origin in origins {
            let keys = public_keys::private_keys(&reader.bytes(&origin)?, &origin)?;
            self.identities.extend(keys.into_iter().map(|key| Named(origin.argument(), key)));
        }
        Ok(())
    }
}
