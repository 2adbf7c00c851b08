//! Private keys that open recipient slots.

use std::fmt;
use std::sync::Arc;

use age::Identity as _;
use age::plugin::{self, IdentityPluginV1, RecipientPluginV1};
use age::secrecy::ExposeSecret;
use age_core::format::Stanza;
use twinefish_ciphers::wipe::scrubbed;
use zeroize::Zeroizing;

use super::prompter::{AgeCallbacks, Prompter, failure, missing};
use super::ssh_private_key::SshPrivateKey;
use super::{PublicKey, Signer, SignerKey, recipient_slot};
use crate::access::{Identity, Recipient};
use crate::error::{Error, KeyError, Result};
use crate::format::{FileKey, Slot};
use crate::options::Options;
use crate::text;

/// An age identity or an OpenSSH private key, wiped when its last clone is dropped.
///
/// As a [`Recipient`] it stands for its own public key. An OpenSSH key is a [`Signer`] too.
#[derive(Clone)]
pub struct PrivateKey {
    kind: Arc<Kind>,
    callbacks: AgeCallbacks,
}

enum Kind {
    X25519(age::x25519::Identity),
    PostQuantum(age::pq::Identity),
    Plugin(plugin::Identity),
    Ssh(Box<SshPrivateKey>),
}

impl PrivateKey {
    /// A new hybrid ML-KEM-768 and X25519 identity, which age 1.3 and later can use too.
    pub fn generate_post_quantum() -> Self {
        scrubbed(|| Self::new(Kind::PostQuantum(age::pq::Identity::generate())))
    }

    /// A new X25519 identity. Its public key is short, and not post-quantum.
    pub fn generate_x25519() -> Self {
        scrubbed(|| Self::new(Kind::X25519(age::x25519::Identity::generate())))
    }

    /// Reads a file of age identities, or of one OpenSSH private key. There is at least one.
    pub fn parse_all(content: &[u8]) -> Result<Vec<Self>, KeyError> {
        scrubbed(|| {
            if content.starts_with(b"age-encryption.org/") || content.starts_with(b"-----BEGIN AGE")
            {
                return Err(KeyError::new("it is encrypted with age, which must decrypt it first"));
            }
            let text = text::decode(content).map_err(KeyError::new)?;
            if text.contains("PRIVATE KEY-----") || text.contains("PuTTY-User-Key-File") {
                return Ok(vec![Self::new(Kind::Ssh(Box::new(text.parse()?)))]);
            }
            let parse =
                |(number, line)| Self::from_age(line).map_err(|error| error.on_line(number));
            let keys = text::uncommented_lines(&text).map(parse).collect::<Result<Vec<_>, _>>()?;
            if keys.is_empty() { Err(KeyError::new("it holds no private key")) } else { Ok(keys) }
        })
    }

    /// Lets it ask for its passphrase, or lets its plugin talk to the user. It asks only when
    /// it must, and not again once it has the answer.
    ///
    /// # Errors
    ///
    /// [`Error::KeyFailed`] if its plugin is not installed.
    pub fn with_prompter(mut self, prompter: Arc<dyn Prompter>) -> Result<Self> {
        self.callbacks = AgeCallbacks(Some(prompter));
        if let Kind::Plugin(identity) = &*self.kind {
            self.start_plugin(identity)?;
        }
        Ok(self)
    }

    /// The key to encrypt to. A plugin's identity does not tell its own, and some SSH keys can
    /// only sign.
    pub fn public_key(&self) -> Result<PublicKey, KeyError> {
        match &*self.kind {
            Kind::X25519(identity) => scrubbed(|| identity.to_public().to_string()).parse(),
            Kind::PostQuantum(identity) => scrubbed(|| identity.to_public().to_string()).parse(),
            Kind::Plugin(_) => Err(KeyError::unusable("only its plugin knows its public key")),
            Kind::Ssh(key) => PublicKey::with_any_comment(&key.public_line()),
        }
    }

    /// Whether it stands up to a quantum computer. A plugin is run, and asked.
    pub fn is_post_quantum(&self) -> Result<bool> {
        match &*self.kind {
            Kind::Plugin(identity) => {
                recipient_slot::is_post_quantum(&self.plugin_recipient(identity)?)
            }
            kind => Ok(matches!(kind, Kind::PostQuantum(_))),
        }
    }

    /// The name of its plugin.
    pub fn plugin(&self) -> Option<&str> {
        if let Kind::Plugin(identity) = &*self.kind { Some(identity.plugin()) } else { None }
    }

    /// The key to trust for its signatures, if it is an OpenSSH key.
    pub fn signer_key(&self) -> Option<SignerKey> {
        if let Kind::Ssh(key) = &*self.kind { key.public_line().parse().ok() } else { None }
    }

    /// The secret line that an identity file holds, for a key that was generated.
    pub fn to_secret_text(&self) -> Option<Zeroizing<String>> {
        let text = scrubbed(|| match &*self.kind {
            Kind::X25519(identity) => Some(identity.to_string()),
            Kind::PostQuantum(identity) => Some(identity.to_string()),
            Kind::Plugin(_) | Kind::Ssh(_) => None,
        })?;
        Some(Zeroizing::new(text.expose_secret().into()))
    }

    fn new(kind: Kind) -> Self {
        Self { kind: Arc::new(kind), callbacks: AgeCallbacks::default() }
    }

    fn from_age(line: &str) -> Result<Self, KeyError> {
        text::check_one_key(line)?;
        let word = line.split_whitespace().next().unwrap_or_default();
        let word = Zeroizing::new(word.to_ascii_uppercase());
        let kind = if word.starts_with("AGE-SECRET-KEY-PQ-") {
            word.parse().ok().map(Kind::PostQuantum)
        } else if word.starts_with("AGE-SECRET-KEY-") {
            word.parse().ok().map(Kind::X25519)
        } else if word.starts_with("AGE-PLUGIN-") {
            word.parse().ok().map(Kind::Plugin)
        } else if text::holds_public_key(line) {
            return Err(KeyError::new("it is a public key, and a private one is needed"));
        } else {
            return Err(KeyError::new("it is neither an age identity nor an OpenSSH private key"));
        };
        kind.map(Self::new).ok_or(KeyError::new("the age identity is mistyped or cut short"))
    }

    fn start_plugin(&self, identity: &plugin::Identity) -> Result<IdentityPluginV1<AgeCallbacks>> {
        let (name, identities) = (identity.plugin(), std::slice::from_ref(identity));
        IdentityPluginV1::new(name, identities, self.callbacks.clone()).map_err(|_| missing(name))
    }

    fn plugin_recipient(&self, identity: &plugin::Identity) -> Result<impl age::Recipient> {
        let (name, identities) = (identity.plugin(), std::slice::from_ref(identity));
        RecipientPluginV1::new(name, &[], identities, self.callbacks.clone())
            .map_err(|_| missing(name))
    }

    /// All stanzas go to the plugin at once, so that a token is touched once.
    fn open_by_plugin(&self, identity: &plugin::Identity, slots: &[Slot]) -> Result<Opened> {
        let stanzas: Vec<_> = slots.iter().flat_map(recipient_slot::stanzas).collect();
        if stanzas.is_empty() {
            return Ok(None);
        }
        let secret = self.start_plugin(identity)?.unwrap_stanzas(&stanzas).transpose();
        Ok(secret.map_err(failure)?.and_then(|secret| {
            let open = |(index, slot)| Some((index, recipient_slot::open(slot, &secret)?));
            slots.iter().enumerate().find_map(open)
        }))
    }
}

type Opened = Option<(usize, FileKey)>;

/// The first stanza of each slot that `is_mine` accepts. With one try a slot, a header of
/// thousands of stanzas costs no more than one of 256.
fn candidates(
    slots: &[Slot],
    is_mine: impl Fn(&Stanza) -> bool,
) -> impl Iterator<Item = (usize, Stanza)> {
    let first = move |(index, slot)| Some((index, recipient_slot::stanzas(slot).find(&is_mine)?));
    slots.iter().enumerate().filter_map(first)
}

fn open_first(
    identity: &dyn age::Identity,
    slots: &[Slot],
    mut candidates: impl Iterator<Item = (usize, Stanza)>,
) -> Opened {
    candidates.find_map(|(index, stanza)| {
        let secret = identity.unwrap_stanza(&stanza)?.ok()?;
        Some((index, recipient_slot::open(&slots[index], &secret)?))
    })
}

impl Identity for PrivateKey {
    fn open_slots(&self, slots: &[Slot], _: &Options) -> Result<Opened> {
        /// A stanza that names an SSH key is for it, unless it was made to waste its time.
        const MAX_SSH_TRIES: usize = 4;

        let of_type = |name: &'static str| candidates(slots, move |stanza| stanza.tag == name);
        scrubbed(|| match &*self.kind {
            Kind::X25519(identity) => Ok(open_first(identity, slots, of_type("X25519"))),
            Kind::PostQuantum(identity) => {
                Ok(open_first(identity, slots, of_type("mlkem768x25519")))
            }
            Kind::Plugin(identity) => self.open_by_plugin(identity, slots),
            Kind::Ssh(key) => {
                let mine = candidates(slots, |stanza| key.is_named_in(stanza));
                let mut mine = mine.take(MAX_SSH_TRIES).peekable();
                match mine.peek() {
                    Some(_) => {
                        Ok(open_first(&key.unlocked(&self.callbacks)?.identity, slots, mine))
                    }
                    None => Ok(None),
                }
            }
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
        let Kind::Plugin(identity) = &*self.kind else {
            return self.public_key()?.make_slot(file_key, options);
        };
        recipient_slot::make(&self.plugin_recipient(identity)?, "", file_key)
    }
}

impl Signer for PrivateKey {
    fn sign(&self, statement: &[u8]) -> Result<String> {
        match &*self.kind {
            Kind::Ssh(key) => scrubbed(|| key.unlocked(&self.callbacks)?.sign(statement)),
            _ => Err(Error::InvalidArgument("an age identity cannot sign; an SSH key can")),
        }
    }
}

impl fmt::Debug for PrivateKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PrivateKey").finish_non_exhaustive()
    }
}
