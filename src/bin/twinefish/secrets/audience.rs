//! Whom files are written for, and who signs them.

use anyhow::{Context, Result, bail};
use itertools::{Itertools, chain};
use twinefish::public_keys::PublicKey;
use twinefish::{Options, Secrets};

use super::protected::Holds;
use super::public_keys::Listed;
use super::signer::ChosenSigner;
use super::{Keyring, Named, Origin, SecretReader, prompt};
use crate::args::secrets::{NewSecretFlags, RecipientFlags, SignFlags, WriteFlags};
use crate::report::{Failure, ui};

pub const MIXED_KINDS: &str = "the file will not be post-quantum secure, because not all of its \
    recipients have post-quantum keys";

#[derive(Clone, Default)]
pub struct Audience {
    /// Each of these gets a slot too. An identity stands for its public key.
    pub own: Keyring,
    pub recipients: Vec<PublicKey>,
    /// Those that a list marks so, which not even an identity may stand for.
    pub revoked: Vec<PublicKey>,
    pub hides_recipients: bool,
    pub signer: Option<ChosenSigner>,
}

impl Audience {
    /// For new files. No default identity is ever among them.
    pub fn read(flags: &WriteFlags, options: &Options, reader: &mut SecretReader) -> Result<Self> {
        let RecipientFlags { to, to_file } = &flags.recipients;
        let listed = Listed::read(to, "--to-file", to_file, reader)?;
        let (revoked, recipients) = (listed.revoked.clone(), listed.into_recipients()?);
        let mut own = Keyring::named_by(&flags.own, options, reader)?;
        if recipients.is_empty() {
            own = own.or_variables(options, reader)?;
        }
        Ok(Self { own, recipients, revoked, ..Self::nobody(&flags.signing, options, reader)? })
    }

    /// Those whom `grant` and `rekey` give access.
    pub fn read_new(
        flags: &NewSecretFlags,
        options: &Options,
        reader: &mut SecretReader,
    ) -> Result<Self> {
        let mut passphrase = chain!(
            Origin::files("--new-passphrase-file", &flags.new_passphrase_file),
            Origin::descriptor("--new-passphrase-fd", flags.new_passphrase_fd),
            Origin::variables("--new-passphrase-env", &flags.new_passphrase_env),
        );
        let mut own = Keyring::of_passphrase(flags.new_passphrase, passphrase.next(), reader)?;
        let keys = chain(
            Origin::files("--new-key-file", &flags.new_key_file),
            Origin::variables("--new-key-env", &flags.new_key_env),
        );
        own.add_all(keys, Holds::Key, options, reader)?;
        let listed = Listed::read(&flags.new_to, "--new-to-file", &flags.new_to_file, reader)?;
        let recipients = listed.into_recipients()?;
        own.asks |= own.is_empty() && recipients.is_empty();
        Ok(Self { own, recipients, ..Self::default() })
    }

    /// Nobody yet, but signing and hiding recipients as the flags say.
    pub fn nobody(flags: &SignFlags, options: &Options, reader: &mut SecretReader) -> Result<Self> {
        let signer = flags.sign.as_ref().map(|path| ChosenSigner::read(path, options, reader));
        let (signer, hides_recipients) = (signer.transpose()?, flags.hide_recipients);
        Ok(Self { signer, hides_recipients, ..Self::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    /// How many slots they will have, unless an identity is also a recipient.
    pub fn count(&self) -> usize {
        usize::from(self.own.has_passphrase()) + self.own.key_count() + self.recipients.len()
    }

    /// Asks for all that writing needs, and checks it. `prompt` asks for a new passphrase.
    pub fn ask_to_write(&mut self, prompt: &str) -> Result<()> {
        self.own.unlock_for_writing()?;
        self.signer.iter().try_for_each(ChosenSigner::unlock)?;
        if std::mem::take(&mut self.own.asks) {
            self.own.passphrase = Some(Named("prompt".into(), prompt::ask_twice(prompt)?));
        }
        match &self.own.passphrase {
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
        let mut secrets = self.own.symmetric();
        for key in self.public_keys()? {
            secrets.add_recipient(if self.hides_recipients { key.hidden() } else { key });
        }
        self.own.plugin_identities().for_each(|Named(_, key)| secrets.add_recipient(key.clone()));
        if let Some(signer) = &self.signer {
            secrets.set_signer(signer.clone());
        }
        Ok(secrets)
    }

    /// The recipients, and the public keys of the identities that tell them, each once.
    pub fn public_keys(&self) -> Result<Vec<PublicKey>> {
        let mut all = self.recipients.clone();
        for (name, key) in self.own.public_keys() {
            let key = key.with_context(|| ui::escape(name))?;
            if self.revoked.contains(&key) {
                bail!(Failure::refusal(format_args!(
                    "{}: its key is marked as revoked",
                    ui::escape(name)
                )));
            }
            if !all.contains(&key) {
                all.push(key);
            }
        }
        Ok(all)
    }

    /// Whether only some of the public keys are post-quantum. `beside` says that of each recipient
    /// whom the file has already.
    pub fn mixes_kinds(&self, mut beside: Vec<bool>) -> Result<bool> {
        let (keys, plugins) = (self.public_keys()?, self.own.plugin_identities().collect_vec());
        // A plugin has to be run to learn its kind, so a key that is alone is not asked.
        if beside.len() + keys.len() + plugins.len() > 1 {
            let plugins = plugins.iter().map(|Named(_, key)| key.is_post_quantum());
            for kind in keys.iter().map(PublicKey::is_post_quantum).chain(plugins) {
                beside.push(kind?);
            }
        }
        Ok(!beside.iter().all_equal())
    }
}
