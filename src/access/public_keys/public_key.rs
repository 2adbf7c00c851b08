//! Public keys that a file can be encrypted to.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use sha2::{Digest, Sha256};

use super::age::stanza::Stanza;
use super::age::{StanzaKey, encoding, post_quantum, ssh, x25519};
use super::key_line::KeyLine;
use super::plugin::PluginKey;
use super::prompter::{Nobody, Prompter};
use super::recipient_slot;
use crate::access::Recipient;
use crate::error::{KeyError, Result};
use crate::format::signer_key::parse_ssh;
use crate::format::{FileKey, Slot};
use crate::options::Options;
use crate::text;

/// The label of a stanza that stands up to a quantum computer. age refuses to mix it with others.
/// Here the weaker key is the caller's choice, so the label is only reported.
const POST_QUANTUM: &str = "postquantum";

/// A public key with its comment: age's X25519 or post-quantum kind, SSH Ed25519 or RSA, or a
/// plugin's. Two are equal if their keys are.
#[derive(Clone)]
pub struct PublicKey {
    /// As it is usually written, without the comment.
    text: String,
    comment: String,
    receiver: Arc<Receiver>,
    is_hidden: bool,
    prompter: Arc<dyn Prompter>,
}

/// What wraps a key for one recipient.
pub(super) enum Receiver {
    X25519(x25519::PublicKey),
    PostQuantum(Box<post_quantum::PublicKey>),
    Ssh { recipient: ssh::Recipient, fingerprint: String },
    Plugin(PluginKey),
}

impl Receiver {
    /// The slot, and the labels that every slot beside it must have.
    pub fn make_slot(
        &self,
        note: &str,
        file_key: &FileKey,
        prompter: &dyn Prompter,
    ) -> Result<(Slot, BTreeSet<String>)> {
        let secret = StanzaKey::random()?;
        let (stanzas, mut labels) = self.wrap(&secret, prompter)?;
        labels.remove(POST_QUANTUM);
        Ok((recipient_slot::make(&secret, &stanzas, note, file_key)?, labels))
    }

    pub fn is_post_quantum(&self, prompter: &dyn Prompter) -> Result<bool> {
        Ok(match self {
            // Only wrapping a key shows a plugin's labels.
            Self::Plugin(_) => self.wrap(&StanzaKey::random()?, prompter)?.1.contains(POST_QUANTUM),
            native => matches!(native, Self::PostQuantum(_)),
        })
    }

    fn wrap(
        &self,
        secret: &StanzaKey,
        prompter: &dyn Prompter,
    ) -> Result<(Vec<Stanza>, BTreeSet<String>)> {
        let stanza = match self {
            Self::X25519(recipient) => x25519::wrap(recipient, secret),
            Self::PostQuantum(recipient) => post_quantum::wrap(recipient, secret),
            Self::Ssh { recipient, .. } => recipient.wrap(secret),
            Self::Plugin(key) => return key.wrap(secret, prompter),
        };
        Ok((vec![stanza?], BTreeSet::new()))
    }
}

impl PublicKey {
    /// The text that followed the key, often a name. It proves nothing.
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// The key itself if it is short, and otherwise its type and SHA-256 fingerprint.
    pub fn short_form(&self) -> String {
        match &*self.receiver {
            Receiver::X25519(_) | Receiver::Plugin(_) => self.text.clone(),
            Receiver::Ssh { fingerprint, .. } => fingerprint.clone(),
            Receiver::PostQuantum(_) => {
                let hash = BASE64_STANDARD_NO_PAD.encode(Sha256::digest(&self.text));
                format!("age1pq SHA256:{hash}")
            }
        }
    }

    /// The name of its plugin. Encrypting to it runs the program `age-plugin-NAME`, so do not take
    /// such a key from a file that anyone may have written.
    pub fn plugin(&self) -> Option<&str> {
        if let Receiver::Plugin(key) = &*self.receiver { Some(key.name()) } else { None }
    }

    /// Leaves out of its slots the note that tells the file's other readers who it is.
    pub fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    /// Lets its plugin talk to the user. The plugin is not looked for until it is needed.
    pub fn set_prompter(&mut self, prompter: Arc<dyn Prompter>) {
        self.prompter = prompter;
    }

    /// [`set_prompter`](Self::set_prompter), for a key that is sure to be used.
    ///
    /// # Errors
    ///
    /// [`Error::KeyFailed`](crate::Error::KeyFailed) if its plugin is not installed.
    pub fn with_prompter(self, prompter: Arc<dyn Prompter>) -> Result<Self> {
        if let Receiver::Plugin(key) = &*self.receiver {
            key.program()?;
        }
        Ok(Self { prompter, ..self })
    }

    /// Whether it stands up to a quantum computer. A plugin is run, and asked.
    pub fn is_post_quantum(&self) -> Result<bool> {
        self.receiver.is_post_quantum(&*self.prompter)
    }

    /// Reads a key and its comment, which may hold anything, as in a slot's note.
    pub(crate) fn with_any_comment(line: &str) -> Result<Self, KeyError> {
        if line.contains(['\n', '\r', '\0']) {
            return Err(KeyError::new("a public key must be on one line"));
        }
        let (text, receiver, comment) = if text::starts_with_any_case(line, "age1") {
            let (text, comment) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let receiver = age_receiver(text);
            let receiver =
                receiver.ok_or(KeyError::new("the age public key is mistyped or cut short"))?;
            (text.to_ascii_lowercase(), receiver, comment.trim_start().trim_start_matches('#'))
        } else {
            let (key, text, comment) = parse_ssh(line)?;
            let hash = key.fingerprint(ssh_key::HashAlg::Sha256);
            let fingerprint = format!("{} {hash}", key.algorithm());
            (text, Receiver::Ssh { recipient: ssh::Recipient::new(&key)?, fingerprint }, comment)
        };
        let (comment, receiver) = (comment.trim().into(), Arc::new(receiver));
        Ok(Self { text, comment, receiver, is_hidden: false, prompter: Arc::new(Nobody) })
    }
}

/// age's `age1tag` and `age1tagpq` keys go to the plugins of those names, as its specification allows.
fn age_receiver(text: &str) -> Option<Receiver> {
    let (prefix, bytes) = encoding::decode(text)?;
    Some(match &prefix[..] {
        x25519::PUBLIC_PREFIX => Receiver::X25519(x25519::public_key(&bytes)?),
        post_quantum::PUBLIC_PREFIX => {
            Receiver::PostQuantum(post_quantum::public_key(&bytes)?.into())
        }
        _ => Receiver::Plugin(PluginKey::recipient(&prefix, text)?),
    })
}

impl FromStr for PublicKey {
    type Err = KeyError;

    /// Reads one line, which may start with the options of `authorized_keys`.
    fn from_str(line: &str) -> Result<Self, KeyError> {
        let line = text::decode_with_comments(line.as_bytes()).map_err(KeyError::new)?;
        let line = KeyLine::parse(line.trim())?;
        let key = Self::with_any_comment(line.key)?;
        line.check_for_receiving().map(|()| key)
    }
}

impl Recipient for PublicKey {
    fn make_slot(&self, file_key: &FileKey, options: &Options) -> Result<Slot> {
        Ok(self.make_labelled_slot(file_key, options)?.0)
    }

    fn make_labelled_slot(
        &self,
        file_key: &FileKey,
        _: &Options,
    ) -> Result<(Slot, BTreeSet<String>)> {
        let note = if self.is_hidden { String::new() } else { self.to_string() };
        self.receiver.make_slot(&note, file_key, &*self.prompter)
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
