//! Reading public and private keys from flags and files, and answering their questions.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use twinefish::public_keys::{KeyList, PrivateKey, Prompter, PublicKey, SignerKey};
use twinefish::{Error, KeyError};
use zeroize::Zeroizing;

use super::{Origin, SecretReader, prompt};
use crate::failure::Failure;
use crate::ui;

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

/// The keys of `--to` and `--to-file` or their like, each once, with their plugins found.
pub fn recipients(
    keys: &[String],
    files: &[PathBuf],
    reader: &mut SecretReader,
) -> Result<Vec<PublicKey>> {
    let mut all = Vec::new();
    for key in keys
        .iter()
        .map(|key| from_argument(key))
        .chain(files.iter().map(|path| from_file(path, reader)))
    {
        for key in key? {
            if !all.contains(&key) {
                let name = format!("age-plugin-{}", key.plugin().unwrap_or_default());
                all.push(key.with_prompter(Arc::new(OnTerminal(name)))?);
            }
            if all.len() > MAX_RECIPIENTS {
                bail!(Failure::refusal(
                    "there are more than 256 recipients, which is all that a file can have"
                ));
            }
        }
    }
    Ok(all)
}

const MAX_RECIPIENTS: usize = 256;

/// It may be several lines, as from `-t "$(cat keys)"`. It is never shown: it may be a private key.
fn from_argument(text: &str) -> Result<Vec<PublicKey>> {
    let list = KeyList::of_recipients(text.as_bytes()).map_err(|error| {
        let failure = Failure::refusal(&error);
        let is_file = Path::new(text).is_file();
        if is_file { failure.hint("a file of public keys goes with --to-file") } else { failure }
    });
    usable(list.map_err(Into::into), "the public key on the command line", "receive files")
}

pub fn from_file(path: &Path, reader: &mut SecretReader) -> Result<Vec<PublicKey>> {
    let list = KeyList::of_recipients(&reader.list_bytes(path)?);
    usable(list.map_err(Into::into), &Origin::File(path.into()).name(), "receive files")
}

/// `None` if no file is named, which asks for no signature.
pub fn trusted(files: &[PathBuf], reader: &mut SecretReader) -> Result<Option<Vec<SignerKey>>> {
    let mut all = Vec::new();
    for path in files {
        let list = KeyList::of_signers(&reader.list_bytes(path)?);
        all.extend(usable(
            list.map_err(Into::into),
            &Origin::File(path.into()).name(),
            "be trusted",
        )?);
    }
    Ok((!files.is_empty()).then_some(all))
}

/// Warns of the keys that are skipped, and fails if that is all of them.
fn usable<K>(list: Result<KeyList<K>>, name: &str, purpose: &str) -> Result<Vec<K>> {
    let list = list.context(name.to_owned())?;
    let skip = |error: &KeyError| ui::warn(format_args!("{name}: {error}; skipped"));
    match (&list.keys[..], &list.skipped[..]) {
        ([], [only]) => bail!("{name}: no key in it can {purpose}: {only}"),
        (_, skipped) => skipped.iter().for_each(skip),
    }
    anyhow::ensure!(!list.keys.is_empty(), "{name}: no key in it can {purpose}");
    Ok(list.keys)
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
