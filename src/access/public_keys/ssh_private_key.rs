//! OpenSSH private keys, which may need a passphrase.

use std::str::FromStr;
use std::sync::{Arc, Mutex};

use age_core::format::Stanza;
use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD};
use ssh_key::{HashAlg, LineEnding};
use zeroize::Zeroizing;

use super::NAMESPACE;
use super::prompter::{AgeCallbacks, failure};
use crate::error::{Error, KeyError, Result};
use crate::threads::lock;

const BEGIN: &str = "-----BEGIN OPENSSH PRIVATE KEY-----";
const END: &str = "-----END OPENSSH PRIVATE KEY-----";

const TRIES: usize = 3;

pub struct SshPrivateKey {
    /// As in its file, so perhaps encrypted.
    stored: ssh_key::PrivateKey,
    /// How asking for its passphrase ended, so that it is asked once for all files.
    unlocked: Mutex<Option<Result<Arc<Unlocked>, String>>>,
}

pub struct Unlocked {
    key: ssh_key::PrivateKey,
    pub identity: age::ssh::Identity,
}

impl FromStr for SshPrivateKey {
    type Err = KeyError;

    /// Only the Base64 between the markers counts, however it was wrapped or indented.
    fn from_str(text: &str) -> Result<Self, KeyError> {
        let (_, rest) = text.split_once(BEGIN).ok_or(KeyError::new(
            "the private key is not in OpenSSH's format, which `ssh-keygen -p -f FILE` gives it",
        ))?;
        let (body, after) =
            rest.split_once(END).ok_or(KeyError::new("the private key lacks its END line"))?;
        if after.contains("PRIVATE KEY-----") || text.contains("AGE-SECRET-KEY-") {
            return Err(KeyError::new("an OpenSSH private key must have its file to itself"));
        }
        if body.contains("\\n") {
            return Err(KeyError::new("the private key has `\\n` where its lines should end"));
        }
        let mut symbols = Zeroizing::new(String::with_capacity(body.len()));
        symbols.extend(body.split_whitespace());
        let mut bytes = Zeroizing::new(vec![0; symbols.len()]);
        let stored = BASE64_STANDARD
            .decode_slice(&*symbols, &mut bytes)
            .ok()
            .and_then(|len| ssh_key::PrivateKey::from_bytes(&bytes[..len]).ok())
            .ok_or(KeyError::new("the OpenSSH private key is damaged or cut short"))?;
        Ok(Self { stored, unlocked: Mutex::default() })
    }
}

impl SshPrivateKey {
    /// As in its `.pub`. The comment of an encrypted key is encrypted too, and so is missing.
    pub fn public_line(&self) -> String {
        self.stored.public_key().to_openssh().unwrap_or_default()
    }

    /// Whether the stanza carries this key's tag, the start of its SHA-256.
    pub fn is_named_in(&self, stanza: &Stanza) -> bool {
        let tag = || {
            BASE64_STANDARD_NO_PAD.encode(&self.stored.fingerprint(HashAlg::Sha256).as_bytes()[..4])
        };
        stanza.tag == self.stored.algorithm().as_str() && stanza.args.first() == Some(&tag())
    }

    pub fn unlocked(&self, callbacks: &AgeCallbacks) -> Result<Arc<Unlocked>> {
        let unlock = || self.unlock(callbacks).map(Arc::new).map_err(|error| error.to_string());
        lock(&self.unlocked).get_or_insert_with(unlock).clone().map_err(Error::KeyFailed)
    }

    fn unlock(&self, callbacks: &AgeCallbacks) -> Result<Unlocked> {
        let key =
            if self.stored.is_encrypted() { self.decrypt(callbacks)? } else { self.stored.clone() };
        // age reads fewer of OpenSSH's ciphers, so it gets the key in the clear.
        let text = key.to_openssh(LineEnding::LF).map_err(failure)?;
        let identity = age::ssh::Identity::from_buffer(text.as_bytes(), None).map_err(failure)?;
        Ok(Unlocked { key, identity })
    }

    fn decrypt(&self, callbacks: &AgeCallbacks) -> Result<ssh_key::PrivateKey> {
        let prompter = callbacks.prompter()?;
        for tries_left in (0..TRIES).rev() {
            match self.stored.decrypt(&*prompter.ask_secret("Passphrase")?) {
                Ok(key) => return Ok(key),
                Err(_) if tries_left > 0 => prompter.tell("wrong passphrase"),
                Err(_) => {}
            }
        }
        Err(failure("wrong passphrase for the SSH key"))
    }
}

impl Unlocked {
    pub fn sign(&self, statement: &[u8]) -> Result<String> {
        let signature = self.key.sign(NAMESPACE, HashAlg::Sha512, statement);
        signature.and_then(|signature| signature.to_pem(LineEnding::LF)).map_err(|_| {
            failure(format_args!("{} keys sign only by way of their .pub", self.key.algorithm()))
        })
    }
}
