//! Reading public and private keys from flags and files, and answering their questions.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use twinefish::Error;
use twinefish::public_keys::{KeyList, PrivateKey, Prompter, PublicKey, SignerKey};
use zeroize::Zeroizing;

use super::{Origin, SecretReader, prompt};
use crate::report::{Failure, ui};

/// Asks on the terminal on behalf of one key, which it names.
struct OnTerminal(String);

impl OnTerminal {
    fn prompt(&self, question: &str) -> String {
        format!("{} for {}: ", ui::escape(question.trim_end_matches([':', ' '])), self.0)
    }
}

impl Prompter for OnTerminal {
    fn tell(&self, message: &str) {
        ui::note(format_args!("{}: {message}", self.0));
    }

    fn ask(&self, question: &str) -> twinefish::Result<String> {
        prompt::ask_shown(&self.prompt(question)).map_err(|error| self.failed(&error))
    }

    fn ask_secret(&self, question: &str) -> twinefish::Result<Zeroizing<Vec<u8>>> {
        prompt::ask_hidden(&self.prompt(question)).map_err(|error| self.failed(&error))
    }
}

impl OnTerminal {
    fn failed(&self, error: &anyhow::Error) -> Error {
        Error::KeyFailed(format!("{}: {error:#}", self.0))
    }
}

pub const MAX_SLOTS: usize = 256;

/// The people whom some flags list.
#[derive(Clone, Default)]
pub struct Listed {
    /// Each once.
    pub keys: Vec<PublicKey>,
    /// Why a file that is written for these keys would leave one of the people out.
    left_out: Option<Failure>,
    /// Why keys were passed over whose owners have others.
    spare: Vec<String>,
}

impl Listed {
    /// The keys of `--to` and `--to-file` or their like, with their plugins found.
    pub fn read(keys: &[String], files: &[Origin], reader: &mut SecretReader) -> Result<Self> {
        let mut all = Self::default();
        let typed = keys.iter().map(|key| from_argument(key));
        for list in typed.chain(files.iter().map(|origin| from_file(origin, reader))) {
            let Self { keys, left_out, spare } = list?;
            all.left_out = all.left_out.or(left_out);
            all.spare.extend(spare);
            all.keys.extend(keys);
        }
        let with_prompter = |key: PublicKey| {
            let name = format!("age-plugin-{}", key.plugin().unwrap_or_default());
            key.with_prompter(Arc::new(OnTerminal(name)))
        };
        all.keys = all.keys.into_iter().unique().map(with_prompter).try_collect()?;
        Ok(all)
    }

    /// The keys to write a file for, unless someone on the list could not open it.
    pub fn into_recipients(self) -> Result<Vec<PublicKey>> {
        if let Some(failure) = self.left_out {
            bail!(failure);
        }
        if self.keys.len() > MAX_SLOTS {
            let cause = "there are more than 256 recipients, which is all that a file can have";
            bail!(Failure::refusal(cause));
        }
        self.spare.iter().for_each(ui::warn);
        Ok(self.keys)
    }

    fn new(list: Result<KeyList<PublicKey>>, name: &str) -> Result<Self> {
        let list = usable(list, name, "receive files")?;
        let left_out = list.left_out.first().map(|error| {
            let hint = "list a key of theirs that can receive, or take that line out";
            let cause = format!("{name}: someone on it could not open the file: {error}");
            Failure::refusal(cause).hint(hint)
        });
        Ok(Self { spare: skip_notices(&list, name).collect(), keys: list.keys, left_out })
    }
}

/// It may be several lines, as from `-t "$(cat keys)"`. It is never shown: it may be a private key.
fn from_argument(text: &str) -> Result<Listed> {
    let list = KeyList::of_recipients(text.as_bytes()).map_err(|error| {
        let failure = Failure::refusal(&error);
        let is_file = Path::new(text).is_file();
        if is_file { failure.hint("a file of public keys goes with --to-file") } else { failure }
    });
    Listed::new(list.map_err(Into::into), "the public key on the command line")
}

pub fn from_file(origin: &Origin, reader: &mut SecretReader) -> Result<Listed> {
    let list = KeyList::of_recipients(&reader.list_bytes(origin)?);
    Listed::new(list.map_err(Into::into), &origin.name())
}

/// `None` if no file is named, which asks for no signature.
pub fn trusted(files: &[PathBuf], reader: &mut SecretReader) -> Result<Option<Vec<SignerKey>>> {
    let mut all = Vec::new();
    for origin in Origin::files("--signer", files) {
        let list = KeyList::of_signers(&reader.list_bytes(&origin)?);
        let list = usable(list.map_err(Into::into), &origin.name(), "be trusted")?;
        // Trusting fewer keys lets no file through.
        skip_notices(&list, &origin.name()).for_each(ui::warn);
        all.extend(list.keys);
    }
    Ok((!files.is_empty()).then_some(all))
}

/// Fails unless some key of the list can be used.
fn usable<K>(list: Result<KeyList<K>>, name: &str, purpose: &str) -> Result<KeyList<K>> {
    let list = list.context(name.to_owned())?;
    match (&list.keys[..], &list.skipped[..]) {
        ([], []) => bail!("{name}: no key in it can {purpose}"),
        ([], [first, ..]) => bail!("{name}: no key in it can {purpose}: {first}"),
        _ => Ok(list),
    }
}

fn skip_notices<K>(list: &KeyList<K>, name: &str) -> impl Iterator<Item = String> {
    list.skipped.iter().map(move |error| format!("{name}: {error}; skipped"))
}

pub fn private_keys(content: &[u8], origin: &Origin) -> Result<Vec<PrivateKey>> {
    let prompter = Arc::new(OnTerminal(origin.name()));
    let read = || -> twinefish::Result<_> {
        let keys = PrivateKey::parse_all(content)?;
        keys.into_iter().map(|key| key.with_prompter(prompter.clone())).collect()
    };
    read().with_context(|| origin.name())
}

/// The key or its fingerprint, and only then the comment, which anyone can choose.
pub fn describe(key: &PublicKey) -> String {
    format!("{} {}", key.short_form(), ui::escape(key.comment())).trim_end().into()
}
