//! Public keys that a file can be encrypted to.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use age::plugin::{self, RecipientPluginV1};
use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use ssh_key::sha2::{Digest, Sha256};

use super::prompter::{AgeCallbacks, Prompter, missing};
use super::recipient_slot;
use crate::access::Recipient;
use crate::error::{KeyError, Result};
use crate::format::signer_key::parse_ssh;
use crate::format::{FileKey, Slot};
use crate::options::Options;
use crate::text;

/// A public key with its comment: age's X25519 or post-quantum kind, SSH Ed25519 or RSA, or a
/// plugin's. Two are equal if their keys are.
#[derive(Clone)]
pub struct PublicKey {
    /// As it is usually written, without the comment.
    text: String,
    comment: String,
    kind: Kind,
    is_hidden: bool,
    callbacks: AgeCallbacks,
}

#[derive(Clone)]
enum Kind {
    X25519(age::x25519::Recipient),
    PostQuantum(Arc<age::pq::Recipient>),
    Ssh { recipient: Arc<age::ssh::Recipient>, fingerprint: String },
    Plugin(plugin::Recipient),
}

impl PublicKey {
    /// The text that followed the key, often a name. It proves nothing.
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// The key itself if it is short, and otherwise its type and SHA-256 fingerprint.
    pub fn short_form(&self) -> String {
        match &self.kind {
            Kind::X25519(_) | Kind::Plugin(_) => self.text.clone(),
            Kind::Ssh { fingerprint, .. } => fingerprint.clone(),
            Kind::PostQuantum(_) => {
                let hash = BASE64_STANDARD_NO_PAD.encode(Sha256::digest(&self.text));
                format!("age1pq SHA256:{hash}")
            }
        }
    }

    /// The name of its plugin. Encrypting to it runs the program `age-plugin-NAME`, so do not take
    /// such a key from a file that anyone may have written.
    pub fn plugin(&self) -> Option<&str> {
        if let Kind::Plugin(recipient) = &self.kind { Some(recipient.plugin()) } else { None }
    }

    /// Leaves out of its slots the note that tells the file's other readers who it is.
    pub fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    /// Lets its plugin talk to the user.
    ///
    /// # Errors
    ///
    /// [`Error::KeyFailed`](crate::Error::KeyFailed) if that plugin is not installed.
    pub fn with_prompter(mut self, prompter: Arc<dyn Prompter>) -> Result<Self> {
        self.callbacks = AgeCallbacks(Some(prompter));
        self.with_recipient(|_| Ok(()))?;
        Ok(self)
    }

    /// Whether it stands up to a quantum computer. A plugin is run, and asked.
    pub fn is_post_quantum(&self) -> Result<bool> {
        self.with_recipient(recipient_slot::is_post_quantum)
    }

    fn with_recipient<T>(&self, work: impl FnOnce(&dyn age::Recipient) -> Result<T>) -> Result<T> {
        match &self.kind {
            Kind::X25519(recipient) => work(recipient),
            Kind::PostQuantum(recipient) => work(&**recipient),
            Kind::Ssh { recipient, .. } => work(&**recipient),
            Kind::Plugin(recipient) => {
                let (name, recipients) = (recipient.plugin(), std::slice::from_ref(recipient));
                let plugin = RecipientPluginV1::new(name, recipients, &[], self.callbacks.clone());
                work(&plugin.map_err(|_| missing(name))?)
            }
        }
    }

    fn new(text: String, comment: &str, kind: Kind) -> Self {
        Self {
            text,
            comment: comment.trim().into(),
            kind,
            is_hidden: false,
            callbacks: AgeCallbacks::default(),
        }
    }

    /// Reads a slot's note or a private key's own line, whose comment may hold anything.
    pub(crate) fn with_any_comment(line: &str) -> Result<Self, KeyError> {
        let (_, key) = text::split_at_public_key(line)?;
        if key.contains(['\n', '\r', '\0']) {
            return Err(KeyError::new("a public key is one line"));
        }
        let is_age = key.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("age1"));
        if is_age { Self::from_age(key) } else { Self::from_ssh(key) }
    }

    fn from_age(line: &str) -> Result<Self, KeyError> {
        let (text, comment) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let text = text.to_ascii_lowercase();
        // The last `1` ends the name of the type. A native type would pass for a plugin's name.
        let kind = match text.rsplit_once('1').map(|(name, _)| name) {
            Some("age") => text.parse().ok().map(Kind::X25519),
            Some("age1pq") => text.parse().ok().map(|key| Kind::PostQuantum(Arc::new(key))),
            Some("age1tag" | "age1tagpq") => {
                return Err(KeyError::unusable(
                    "age1tag keys are refused, as a token may not open the stanza that would be \
                     written; use the key that its plugin gives",
                ));
            }
            _ => text.parse().ok().map(Kind::Plugin),
        };
        let kind = kind.ok_or(KeyError::new("the age public key is mistyped or cut short"))?;
        Ok(Self::new(text, comment.trim_start().trim_start_matches('#'), kind))
    }

    fn from_ssh(line: &str) -> Result<Self, KeyError> {
        use age::ssh::ParseRecipientKeyError::{RsaModulusTooLarge, RsaModulusTooSmall};

        let (key, text, comment) = parse_ssh(line)?;
        let algorithm = key.algorithm();
        let recipient = text.parse().map_err(|error| match error {
            RsaModulusTooSmall => KeyError::unusable("an RSA key below 2,048 bits is too weak"),
            RsaModulusTooLarge => KeyError::unusable("the RSA key is too large"),
            _ if key.is_ed25519() || key.is_rsa() => {
                KeyError::new("the SSH public key is mistyped")
            }
            _ => KeyError::unusable(format!(
                "{algorithm} keys cannot receive files; only ssh-ed25519 and ssh-rsa can"
            )),
        })?;
        let fingerprint = format!("{algorithm} {}", key.fingerprint(ssh_key::HashAlg::Sha256));
        Ok(Self::new(text, comment, Kind::Ssh { recipient: Arc::new(recipient), fingerprint }))
    }
}

impl FromStr for PublicKey {
    type Err = KeyError;

    /// Reads one line, which may start with the options of `authorized_keys`.
    fn from_str(line: &str) -> Result<Self, KeyError> {
        let key = Self::with_any_comment(line)?;
        text::check_one_key(line).map(|()| key)
    }
}

impl Recipient for PublicKey {
    fn make_slot(&self, file_key: &FileKey, _: &Options) -> Result<Slot> {
        let note = if self.is_hidden { String::new() } else { self.to_string() };
        self.with_recipient(|recipient| recipient_slot::make(recipient, &note, file_key))
    }
}

impl PartialEq for PublicKey {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for PublicKey {}

impl Hash for PublicKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl fmt::Display for PublicKey {
    /// The key, then a space and its comment if it has one.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let space = if self.comment.is_empty() { "" } else { " " };
        write!(f, "{}{space}{}", self.text, self.comment)
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PublicKey").field(&self.short_form()).field(&self.comment).finish()
    }
}
