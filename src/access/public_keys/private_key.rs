//! Private keys that open recipient slots.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use hpke::{Deserializable, Serializable};
use twinefish_ciphers::wipe::scrubbed;
use zeroize::Zeroizing;

use super::age::stanza::Stanza;
use super::age::{StanzaKey, encoding, passphrase_file, post_quantum, system_rng, x25519};
use super::key_line::check_at_most_one_key;
use super::pem::{self, Pem};
use super::plugin::PluginKey;
use super::prompter::{Nobody, Prompter};
use super::public_key::Receiver;
use super::ssh_private_key::SshPrivateKey;
use super::{PublicKey, Signer, SignerKey, recipient_slot};
use crate::access::{Identity, Recipient};
use crate::error::{Error, KeyError, Result, SecretError};
use crate::format::{FileKey, Slot};
use crate::options::Options;
use crate::text;

/// A stanza that names an SSH key is for it, unless it was made to waste its time.
const MAX_SSH_TRIES: usize = 4;

/// An age identity or an SSH private key, wiped when its last clone is dropped.
///
/// As a [`Recipient`] it stands for its own public key. An SSH key is a [`Signer`] too.
#[derive(Clone)]
pub struct PrivateKey {
    kind: Arc<KeyKind>,
    prompter: Arc<dyn Prompter>,
}

enum KeyKind {
    X25519(x25519::StaticSecret),
    PostQuantum(Box<post_quantum::PrivateKey>),
    Plugin(PluginKey),
    Ssh(Box<SshPrivateKey>),
}

type OpenedSlot = Option<(usize, FileKey)>;

impl PrivateKey {
    /// A new hybrid ML-KEM-768 and X25519 identity, which age 1.3 and later can use too.
    pub fn generate_post_quantum() -> Self {
        scrubbed(|| Self::new(KeyKind::PostQuantum(post_quantum::generate().into())))
    }

    /// A new X25519 identity. Its public key is short, and not post-quantum.
    pub fn generate_x25519() -> Self {
        scrubbed(|| {
            Self::new(KeyKind::X25519(x25519::StaticSecret::random_from_rng(&mut system_rng())))
        })
    }

    /// Reads a file of age identities, or of one SSH private key in OpenSSH's format, PEM or
    /// PKCS#8. There is at least one.
    ///
    /// A key in OpenSSH's format asks its prompter for its passphrase. Any other file that is under
    /// one is for [`WrappedKey`](super::WrappedKey).
    pub fn parse_all(content: &[u8]) -> Result<Vec<Self>, KeyError> {
        let is_wrapped = || Err(KeyError::new("it is encrypted, and must be decrypted first"));
        if content.starts_with(passphrase_file::MAGIC) {
            return is_wrapped();
        }
        if content.len() > text::MAX_LEN {
            return Err(KeyError::new(SecretError::TooLong));
        }
        scrubbed(|| {
            let text = text::decode_with_comments(content).map_err(KeyError::new)?;
            let parse =
                |(number, line)| Self::from_age(line).map_err(|error| error.on_line(number));
            let keys = match Pem::find(&text)? {
                Some(pem) if pem.label == pem::AGE || pem.is_encrypted() => return is_wrapped(),
                Some(pem) => vec![Self::new(KeyKind::Ssh(SshPrivateKey::new(&pem)?.into()))],
                None => text::uncommented_lines(&text).map(parse).collect::<Result<_, _>>()?,
            };
            if keys.is_empty() { Err(KeyError::new("it holds no private key")) } else { Ok(keys) }
        })
    }

    /// Lets it ask for its passphrase, or lets its plugin talk to the user. It asks only when it
    /// must, and not again once it has the answer. The plugin is not looked for until it is needed.
    pub fn set_prompter(&mut self, prompter: Arc<dyn Prompter>) {
        self.prompter = prompter;
    }

    /// [`set_prompter`](Self::set_prompter), for a key that is sure to be used.
    ///
    /// # Errors
    ///
    /// [`Error::KeyFailed`] if its plugin is not installed.
    pub fn with_prompter(self, prompter: Arc<dyn Prompter>) -> Result<Self> {
        if let KeyKind::Plugin(key) = &*self.kind {
            key.program()?;
        }
        Ok(Self { prompter, ..self })
    }

    /// The key to encrypt to. A plugin's identity does not tell its own, and some SSH keys can
    /// only sign.
    pub fn public_key(&self) -> Result<PublicKey, KeyError> {
        let (prefix, bytes) = match &*self.kind {
            KeyKind::X25519(identity) => {
                let point = scrubbed(|| x25519::PublicKey::from(identity));
                (x25519::PUBLIC_PREFIX, point.as_bytes().to_vec())
            }
            KeyKind::PostQuantum(identity) => {
                (post_quantum::PUBLIC_PREFIX, scrubbed(|| post_quantum::public_bytes(identity)))
            }
            KeyKind::Plugin(_) => {
                return Err(KeyError::unusable(
                    "the public key of a plugin identity is known only to its plugin",
                ));
            }
            KeyKind::Ssh(key) => return key.public_key(),
        };
        PublicKey::with_any_comment(&encoding::encode(prefix, &bytes))
    }

    /// Whether it stands up to a quantum computer. A plugin is run, and asked.
    pub fn is_post_quantum(&self) -> Result<bool> {
        match &*self.kind {
            KeyKind::Plugin(key) => Receiver::Plugin(key.clone()).is_post_quantum(&*self.prompter),
            kind => Ok(matches!(kind, KeyKind::PostQuantum(_))),
        }
    }

    /// The name of its plugin.
    pub fn plugin(&self) -> Option<&str> {
        if let KeyKind::Plugin(key) = &*self.kind { Some(key.name()) } else { None }
    }

    /// The key to trust for its signatures, if it is an SSH key.
    pub fn signer_key(&self) -> Option<SignerKey> {
        if let KeyKind::Ssh(key) = &*self.kind { key.signer_key() } else { None }
    }

    /// The secret line that an identity file holds, for a key that was generated.
    pub fn to_secret_text(&self) -> Option<Zeroizing<String>> {
        let mut text = scrubbed(|| match &*self.kind {
            KeyKind::X25519(identity) => {
                Some(encoding::encode(x25519::SECRET_PREFIX, identity.as_bytes()))
            }
            KeyKind::PostQuantum(identity) => {
                Some(encoding::encode(post_quantum::SECRET_PREFIX, &identity.to_bytes()))
            }
            KeyKind::Plugin(_) | KeyKind::Ssh(_) => None,
        })?;
        text.make_ascii_uppercase();
        Some(text)
    }

    fn new(kind: KeyKind) -> Self {
        Self { kind: Arc::new(kind), prompter: Arc::new(Nobody) }
    }

    /// Reads an identity, and ignores the comment after it.
    fn from_age(line: &str) -> Result<Self, KeyError> {
        check_at_most_one_key(line.split_whitespace())?;
        if !text::starts_with_any_case(line, "AGE-") {
            return Err(KeyError::new(match text::holds_public_key(line) {
                true => "it is a public key, and a private one is needed",
                false => "it is neither an age identity nor an SSH private key",
            }));
        }
        let parse = |word| {
            let (prefix, bytes) = encoding::decode(word)?;
            Some(match &prefix[..] {
                x25519::SECRET_PREFIX => {
                    KeyKind::X25519(<[u8; 32]>::try_from(&bytes[..]).ok()?.into())
                }
                post_quantum::SECRET_PREFIX => {
                    KeyKind::PostQuantum(Box::new(Deserializable::from_bytes(&bytes).ok()?))
                }
                _ => KeyKind::Plugin(PluginKey::identity(&prefix, word)?),
            })
        };
        let kind = line.split_whitespace().next().and_then(parse);
        kind.map(Self::new).ok_or(KeyError::new("the age identity is mistyped or cut short"))
    }

    /// All stanzas go to the plugin at once, so that a token is touched once.
    fn open_by_plugin(&self, key: &PluginKey, slots: &[Slot]) -> Result<OpenedSlot> {
        let stanzas: Vec<_> = slots.iter().flat_map(recipient_slot::stanzas).collect();
        if stanzas.is_empty() {
            return Ok(None);
        }
        Ok(key.unwrap(&stanzas, &*self.prompter)?.and_then(|secret| {
            let open = |(index, slot)| Some((index, recipient_slot::open(slot, &secret)?));
            slots.iter().enumerate().find_map(open)
        }))
    }
}

/// Tries `unwrap` on the first stanza of each slot that `is_mine`, up to `max_tries` in all. With
/// one try a slot, a header of thousands of stanzas costs no more than one of 256.
fn open_first(
    slots: &[Slot],
    max_tries: usize,
    is_mine: impl Fn(&Stanza) -> bool,
    unwrap: impl Fn(&Stanza) -> Result<Option<StanzaKey>>,
) -> Result<OpenedSlot> {
    let first = |(index, slot)| Some((index, recipient_slot::stanzas(slot).find(&is_mine)?));
    for (index, stanza) in slots.iter().enumerate().filter_map(first).take(max_tries) {
        if let Some(secret) = unwrap(&stanza)?
            && let Some(file_key) = recipient_slot::open(&slots[index], &secret)
        {
            return Ok(Some((index, file_key)));
        }
    }
    Ok(None)
}

impl Identity for PrivateKey {
    fn open_slots(&self, slots: &[Slot], options: &Options) -> Result<OpenedSlot> {
        scrubbed(|| match &*self.kind {
            KeyKind::X25519(identity) => open_first(
                slots,
                slots.len(),
                |stanza| stanza.kind == x25519::KIND,
                |stanza| Ok(x25519::unwrap(identity, stanza)),
            ),
            KeyKind::PostQuantum(identity) => open_first(
                slots,
                slots.len(),
                |stanza| stanza.kind == post_quantum::KIND,
                |stanza| Ok(post_quantum::unwrap(identity, stanza)),
            ),
            KeyKind::Ssh(key) => open_first(
                slots,
                MAX_SSH_TRIES,
                |stanza| key.is_named_in(stanza),
                |stanza| key.unwrap(stanza, &*self.prompter, options),
            ),
            KeyKind::Plugin(key) => self.open_by_plugin(key, slots),
        })
    }

    fn as_recipient(&self) -> Option<Arc<dyn Recipient>> {
        match self.plugin() {
            Some(_) => Some(Arc::new(self.clone())),
            None => Some(Arc::new(self.public_key().ok()?.hidden())),
        }
    }
}

impl Recipient for PrivateKey {
    fn make_slot(&self, file_key: &FileKey, options: &Options) -> Result<Slot> {
        Ok(self.make_labelled_slot(file_key, options)?.0)
    }

    fn make_labelled_slot(
        &self,
        file_key: &FileKey,
        options: &Options,
    ) -> Result<(Slot, BTreeSet<String>)> {
        match &*self.kind {
            KeyKind::Plugin(key) => {
                Receiver::Plugin(key.clone()).make_slot("", file_key, &*self.prompter)
            }
            _ => self.public_key()?.make_labelled_slot(file_key, options),
        }
    }
}

impl Signer for PrivateKey {
    fn sign(&self, statement: &[u8]) -> Result<String> {
        match &*self.kind {
            KeyKind::Ssh(key) => scrubbed(|| key.sign(statement, &*self.prompter)),
            _ => Err(Error::InvalidArgument("an age identity cannot sign; an SSH key can")),
        }
    }
}

impl fmt::Debug for PrivateKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PrivateKey").finish_non_exhaustive()
    }
}
