//! Reading lists of public keys from flags and files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use twinefish::public_keys::{KeyList, MAX_LIST_LEN, PrivateKey, PublicKey, SignerKey};

use super::bounded::read_bounded;
use super::plugin_host::PluginHost;
use super::protected::is_twinefish_file;
use super::{Origin, SecretReader};
use crate::report::{Failure, ui};
use crate::sys::{self, FileKind, Stat};

pub const MAX_SLOTS: usize = 256;

/// The people whom some flags list.
#[derive(Clone, Default)]
pub struct Listed {
    /// Each once.
    pub keys: Vec<PublicKey>,
    /// Those that any of the lists marks as revoked, and that are therefore not among `keys`.
    pub revoked: Vec<PublicKey>,
    /// Why a file that is written for these keys would leave one of the people out.
    left_out: Option<Failure>,
    /// Why keys were passed over whose owners have others.
    spare: Vec<String>,
}

impl Listed {
    /// The keys of `--to` and `--to-file` or their like. `file_flag` is the one that gave `files`.
    pub fn read(
        keys: &[String],
        file_flag: &'static str,
        files: &[PathBuf],
        reader: &mut SecretReader,
    ) -> Result<Self> {
        let typed = keys.iter().map(|key| from_argument(key, file_flag));
        let files = Origin::files(file_flag, files);
        Self::joined(typed.chain(files.iter().map(|origin| from_file(origin, reader))))
    }

    /// The keys of a file that nobody has named, and that anyone may have put at `path`.
    pub fn found_at(path: &Path, name: &str) -> Result<Self> {
        let read = || {
            let is_regular = Stat::of_name(path)?.kind == FileKind::Regular;
            ensure!(is_regular, "a recipients list must be a regular file, not a link");
            let content = read_bounded(sys::open_regular(path, false)?, MAX_LIST_LEN)?;
            Ok(KeyList::of_recipients(&content)?)
        };
        Self::joined([Ok(Self::new(read(), name)?)]).context(name.to_owned())
    }

    fn joined(lists: impl IntoIterator<Item = Result<Self>>) -> Result<Self> {
        let mut all = Self::default();
        for list in lists {
            let Self { keys, revoked, left_out, spare } = list?;
            all.left_out = all.left_out.or(left_out);
            all.spare.extend(spare);
            all.keys.extend(keys);
            all.revoked.extend(revoked);
        }
        let revoked: HashSet<_> = all.revoked.iter().collect();
        all.keys = all.keys.into_iter().unique().filter(|key| !revoked.contains(key)).collect();
        all.keys.iter_mut().for_each(|key| key.set_prompter(host_of(key)));
        // No key at all would mean that there is no list.
        if all.keys.is_empty() && !revoked.is_empty() {
            bail!("every public key that is given is marked as revoked");
        }
        Ok(all)
    }

    /// Fails unless one file can be open to everyone on the list.
    pub fn check_all_can_receive(&self) -> Result<()> {
        if let Some(failure) = &self.left_out {
            bail!(failure.clone());
        }
        if self.keys.len() > MAX_SLOTS {
            let cause = "there are more than 256 recipients, which is the limit for one file";
            bail!(Failure::refusal(cause));
        }
        Ok(())
    }

    /// The keys to write a file for, unless someone on the list could not open it.
    pub fn into_recipients(self) -> Result<Vec<PublicKey>> {
        self.check_all_can_receive()?;
        self.spare.iter().for_each(ui::warn);
        for key in &self.revoked {
            ui::warn(format_args!("{} is marked as revoked; skipped", describe(key)));
        }
        // A plugin that is missing is known before anything is asked for or written.
        let checked = |key: PublicKey| key.clone().with_prompter(host_of(&key));
        Ok(self.keys.into_iter().map(checked).try_collect()?)
    }

    fn new(list: Result<KeyList<PublicKey>>, name: &str) -> Result<Self> {
        let list = usable(list, name, "be a recipient")?;
        let left_out = list.left_out.first().map(|error| {
            let hint = "add a key for that person that can be a recipient, or remove that line";
            let cause =
                format!("{name}: someone on this list would be unable to open the file: {error}");
            Failure::refusal(cause).hint(hint)
        });
        let spare = skip_notices(&list, name).collect();
        Ok(Self { keys: list.keys, revoked: list.revoked, left_out, spare })
    }
}

fn host_of(key: &PublicKey) -> Arc<PluginHost> {
    PluginHost::named(format!("age-plugin-{}", key.plugin().unwrap_or_default()))
}

/// It may be several lines, as from `-t "$(cat keys)"`. It is never shown: it may be a private key.
fn from_argument(text: &str, file_flag: &str) -> Result<Listed> {
    let list = KeyList::of_recipients(text.as_bytes()).map_err(|error| {
        let failure = Failure::refusal(&error);
        if Path::new(text).is_file() {
            failure.hint(format_args!("to give a file of public keys, use {file_flag}"))
        } else if text.starts_with("ssh-") && !text.contains([' ', '.']) {
            failure.hint("an SSH key has spaces in it, so put it in quotes")
        } else {
            failure
        }
    });
    Listed::new(list.map_err(Into::into), "the public key on the command line")
}

pub fn from_file(origin: &Origin, reader: &mut SecretReader) -> Result<Listed> {
    let content = reader.list_bytes(origin)?;
    if is_twinefish_file(&content) {
        let cause =
            format!("{}: this is an encrypted file, not a list of public keys", origin.name());
        bail!(Failure::refusal(cause).hint(
            "if it is a protected identity, `twinefish keygen --public` prints its public keys"
        ));
    }
    let list = KeyList::of_recipients(&content).map_err(|error| {
        let failure = Failure::refusal(error);
        match PrivateKey::parse_all(&content) {
            Ok(keys) if keys.iter().all(|key| key.public_key().is_ok()) => {
                failure.hint("`twinefish keygen --public FILE` prints its public key")
            }
            _ => failure,
        }
    });
    Listed::new(list.map_err(Into::into), &origin.name())
}

/// `None` if no file is named, which asks for no signature.
pub fn trusted(files: &[PathBuf], reader: &mut SecretReader) -> Result<Option<Vec<SignerKey>>> {
    let (mut all, mut revoked) = (Vec::new(), HashSet::new());
    for origin in Origin::files("--signer", files) {
        let list = KeyList::of_signers(&reader.list_bytes(&origin)?);
        let list = usable(list.map_err(Into::into), &origin.name(), "be trusted as a signer")?;
        // Trusting fewer keys lets no file through.
        skip_notices(&list, &origin.name()).for_each(ui::warn);
        all.extend(list.keys);
        revoked.extend(list.revoked);
    }
    all.retain(|key| !revoked.contains(key));
    Ok((!files.is_empty()).then_some(all))
}

/// Fails unless some key of the list can be used, or it is a list of keys that must not be.
fn usable<K>(list: Result<KeyList<K>>, name: &str, purpose: &str) -> Result<KeyList<K>> {
    let list = list.context(name.to_owned())?;
    match (&list.keys[..], &list.skipped[..]) {
        _ if !list.revoked.is_empty() => Ok(list),
        ([], []) => bail!("{name}: it has no public keys"),
        ([], [first, ..]) => bail!("{name}: no key in it can {purpose}: {first}"),
        _ => Ok(list),
    }
}

fn skip_notices<K>(list: &KeyList<K>, name: &str) -> impl Iterator<Item = String> {
    list.skipped.iter().map(move |error| format!("{name}: {error}; skipped"))
}

/// The key or its fingerprint, and only then the comment, which anyone can choose.
pub fn describe(key: &PublicKey) -> String {
    format!("{} {}", key.short_form(), ui::escape(key.comment())).trim_end().into()
}
