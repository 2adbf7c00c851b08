//! What opens files: a passphrase, keys and identities.

use std::env;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use itertools::chain;
use twinefish::public_keys::{PrivateKey, PublicKey, SignerKey};
use twinefish::{FileKey, Identity, Key, KeyError, Opener, Options, Passphrase, Secrets, Slot};

use super::key_file::{parse_identities, parse_key, parse_text_key};
use super::origin::{Container, Origin};
use super::plugin_host::PluginHost;
use super::protected::{Holds, KeyFile, Protected};
use super::{SecretReader, public_keys};
use crate::args::secrets::{PassphraseFlags, ReadFlags, SecretFlags};

/// A secret, and the path or variable that its flag gave.
#[derive(Clone)]
pub struct Named<T>(pub String, pub T);

/// Who chose the secrets of a keyring.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Provenance {
    #[default]
    Flags,
    /// `TWINEFISH_KEY_FILE` and `TWINEFISH_IDENTITY`.
    Variables,
    /// Nobody: it has the default identities that there are, and asks for a passphrase.
    Defaults,
}

#[derive(Clone, Default)]
pub struct Keyring {
    pub passphrase: Option<Named<Passphrase>>,
    /// Whether to ask for a passphrase.
    pub asks: bool,
    pub keys: Vec<Named<Key>>,
    pub identities: Vec<Named<PrivateKey>>,
    /// The keys and identities whose own passphrases have not been asked for.
    pub locked: Vec<Named<Arc<Protected>>>,
    pub provenance: Provenance,
    /// The keys of `--signer`, one of which must have signed each file.
    pub trusted: Option<Vec<SignerKey>>,
}

impl Keyring {
    /// For opening files: what the flags name, or else the variables, or else the defaults.
    pub fn read(flags: &ReadFlags, options: &Options, reader: &mut SecretReader) -> Result<Self> {
        let mut keyring = Self::without_defaults(flags, options, reader)?;
        if keyring.provenance == Provenance::Defaults && reader.may_meet_recipients() {
            for path in default_identities() {
                let origin = Origin::file("--identity", &path);
                reader.if_usable(&path, |reader| {
                    keyring.add(&origin, Holds::Identities, options, reader)
                });
            }
            keyring.identities.retain(can_run);
        }
        Ok(keyring)
    }

    /// The same with no default identity.
    pub fn without_defaults(
        flags: &ReadFlags,
        options: &Options,
        reader: &mut SecretReader,
    ) -> Result<Self> {
        let keyring = Self::named_by(flags, options, reader)?.or_variables(options, reader)?;
        Ok(Self { trusted: public_keys::trusted(&flags.trust.signer, reader)?, ..keyring })
    }

    /// What the flags themselves name, which may be nothing.
    pub fn named_by(
        flags: &SecretFlags,
        options: &Options,
        reader: &mut SecretReader,
    ) -> Result<Self> {
        let mut keyring = Self::of_passphrase_flags(&flags.passphrase, reader)?;
        let keys = chain(
            Origin::files("--key-file", &flags.key_file),
            Origin::variables("--key-env", &flags.key_env),
        );
        let identities = chain(
            Origin::files("--identity", &flags.identity),
            Origin::variables("--identity-env", &flags.identity_env),
        );
        keyring.add_all(keys, Holds::Key, options, reader)?;
        keyring.add_all(identities, Holds::Identities, options, reader)?;
        Ok(keyring)
    }

    pub fn of_passphrase_flags(flags: &PassphraseFlags, reader: &mut SecretReader) -> Result<Self> {
        let mut origins = chain!(
            Origin::files("--passphrase-file", &flags.passphrase_file),
            Origin::descriptor("--passphrase-fd", flags.passphrase_fd),
            Origin::variables("--passphrase-env", &flags.passphrase_env),
        );
        Self::of_passphrase(flags.passphrase, origins.next(), reader)
    }

    pub fn of_passphrase(
        asks: bool,
        origin: Option<Origin>,
        reader: &mut SecretReader,
    ) -> Result<Self> {
        let Some(origin) = origin else { return Ok(Self { asks, ..Self::default() }) };
        let passphrase = reader.passphrase(&origin)?.map(|read| Named(origin.argument(), read));
        Ok(Self { asks: passphrase.is_none(), passphrase, ..Self::default() })
    }

    /// If it is empty, the files that the variables name stand in, or else the prompt.
    pub fn or_variables(mut self, options: &Options, reader: &mut SecretReader) -> Result<Self> {
        if !self.is_empty() {
            return Ok(self);
        }
        for (name, holds) in
            [("TWINEFISH_KEY_FILE", Holds::Key), ("TWINEFISH_IDENTITY", Holds::Identities)]
        {
            let origins = Origin::files(name, &path_in_variable(name));
            self.add_all(origins, holds, options, reader).context(name)?;
        }
        self.asks = self.is_empty();
        self.provenance = if self.asks { Provenance::Defaults } else { Provenance::Variables };
        Ok(self)
    }

    pub fn add_all(
        &mut self,
        origins: impl IntoIterator<Item = Origin>,
        holds: Holds,
        options: &Options,
        reader: &mut SecretReader,
    ) -> Result<()> {
        origins.into_iter().try_for_each(|origin| self.add(&origin, holds, options, reader))
    }

    fn add(
        &mut self,
        origin: &Origin,
        holds: Holds,
        options: &Options,
        reader: &mut SecretReader,
    ) -> Result<()> {
        let (argument, name) = (origin.argument(), origin.name());
        match (reader.key_file(origin, holds, options)?, holds, &origin.container) {
            (KeyFile::Protected(key), ..) => {
                if !self.locked.iter().any(|Named(_, known)| Arc::ptr_eq(known, &key)) {
                    self.locked.push(Named(argument, key));
                }
            }
            (KeyFile::Clear(content), Holds::Key, Container::Variable(_)) => {
                self.add_key(Named(argument, parse_text_key(&content, &name)?));
            }
            (KeyFile::Clear(content), ..) => {
                self.join(Self::of_file(&content, holds, argument, &name)?)
            }
        }
        Ok(())
    }

    fn of_file(content: &[u8], holds: Holds, argument: String, name: &str) -> Result<Self> {
        let mut keyring = Self::default();
        match holds {
            Holds::Key => keyring.keys.push(Named(argument, parse_key(content, name)?)),
            Holds::Identities => {
                let identities = parse_identities(content, name)?.into_iter();
                keyring.identities.extend(identities.map(|key| Named(argument.clone(), key)));
            }
        }
        Ok(keyring)
    }

    /// What it had keeps its place, by which an `Opener` knows it.
    fn join(&mut self, other: Self) {
        other.keys.into_iter().for_each(|key| self.add_key(key));
        self.identities.extend(other.identities);
    }

    fn add_key(&mut self, key: Named<Key>) {
        if !self.keys.iter().any(|Named(_, known)| *known == key.1) {
            self.keys.push(key);
        }
    }

    /// Asks for the passphrase of one of those that are [`locked`](Self::locked), and takes in
    /// what it holds. Returns that alone.
    pub fn unlock(&mut self, Named(argument, key): &Named<Arc<Protected>>) -> Result<Self> {
        let found = Self::of_file(&key.open()?, key.holds, argument.clone(), &key.name)?;
        self.locked.retain(|Named(_, other)| !Arc::ptr_eq(other, key));
        self.join(found.clone());
        Ok(found)
    }

    /// Unlocks all that cannot be encrypted to as they are.
    pub fn unlock_for_writing(&mut self) -> Result<()> {
        let mut needed = self.locked.clone().into_iter().filter(|key| key.1.public_key().is_none());
        needed.try_for_each(|key| self.unlock(&key).map(drop))
    }

    pub fn has_passphrase(&self) -> bool {
        self.asks || self.passphrase.is_some()
    }

    /// How many keys and identities it has. A file that is locked counts as one.
    pub fn key_count(&self) -> usize {
        self.keys.len() + self.identities.len() + self.locked.len()
    }

    pub fn is_empty(&self) -> bool {
        !self.has_passphrase() && self.key_count() == 0
    }

    /// The public keys of the identities that tell them without a question.
    pub fn public_keys(&self) -> impl Iterator<Item = (&str, Result<PublicKey, KeyError>)> {
        let native = self.identities.iter().filter(|Named(_, key)| key.plugin().is_none());
        chain(
            native.map(|Named(name, key)| (&name[..], key.public_key())),
            self.locked.iter().filter_map(|Named(name, key)| Some((&name[..], key.public_key()?))),
        )
    }

    /// The identities of plugins, which do not tell their public keys.
    pub fn plugin_identities(&self) -> impl Iterator<Item = &Named<PrivateKey>> {
        self.identities.iter().filter(|Named(_, key)| key.plugin().is_some())
    }

    /// Whether one of the identities is that of `key`. A plugin's may be that of any of its keys.
    pub fn may_own(&self, key: &PublicKey) -> bool {
        self.public_keys().any(|(_, own)| own.as_ref() == Ok(key))
            || self.plugin_identities().any(|Named(_, own)| own.plugin() == key.plugin())
    }

    /// Whether a key that is still locked may be the identity of `key`.
    pub fn may_keep_locked(&self, key: &PublicKey) -> bool {
        self.locked.iter().any(|Named(_, locked)| {
            locked.holds == Holds::Identities
                && locked.public_key().is_none_or(|own| own.as_ref() == Ok(key))
        })
    }

    /// The path or variable that one of [`to_secrets`](Self::to_secrets) came from.
    pub fn name_of(&self, secret: Opener) -> &str {
        match secret {
            Opener::Passphrase => self.passphrase.as_ref().map_or("", |Named(name, _)| name),
            Opener::Key(index) => &self.keys[index].0,
            Opener::Identity(index) => &self.identities[index].0,
        }
    }

    /// The passphrase and the keys.
    pub fn symmetric(&self) -> Secrets {
        let mut secrets = Secrets::default();
        self.passphrase.iter().for_each(|Named(_, given)| secrets.set_passphrase(given.clone()));
        self.keys.iter().for_each(|Named(_, key)| secrets.add_key(key));
        secrets
    }

    /// The secrets to decrypt with, as they are.
    pub fn to_secrets(&self) -> Secrets {
        let mut secrets = self.symmetric();
        self.identities.iter().for_each(|Named(_, key)| secrets.add_identity(key.clone()));
        secrets
    }

    /// The same for a file that is open already, where a missing plugin only leaves a slot unknown.
    pub fn to_installed_secrets(&self) -> Secrets {
        let mut secrets = self.symmetric();
        for identity in &self.identities {
            match can_run(identity) {
                true => secrets.add_identity(identity.1.clone()),
                false => secrets.add_identity(Uninstalled),
            }
        }
        secrets
    }
}

/// False if it is a plugin's, and that is not installed.
fn can_run(Named(name, key): &Named<PrivateKey>) -> bool {
    key.clone().with_prompter(PluginHost::named(&**name)).is_ok()
}

/// It opens nothing, and keeps the places by which an `Opener` knows the other identities.
struct Uninstalled;

impl Identity for Uninstalled {
    fn open_slots(&self, _: &[Slot], _: &Options) -> twinefish::Result<Option<(usize, FileKey)>> {
        Ok(None)
    }
}

fn default_identities() -> impl Iterator<Item = PathBuf> {
    // A relative path would lead into whatever folder the user is in.
    let home = env::home_dir().filter(|home| home.is_absolute());
    let config = path_in_variable("XDG_CONFIG_HOME").filter(|config| config.is_absolute());
    let config = config.or_else(|| Some(home.as_ref()?.join(".config")));
    let ssh = ["id_ed25519", "id_rsa"].map(|name| Some(home.as_ref()?.join(".ssh").join(name)));
    chain([config.map(|config| config.join("twinefish").join("identity"))], ssh).flatten()
}

pub fn path_in_variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|path| !path.is_empty()).map(PathBuf::from)
}
