//! SSH private keys. One in OpenSSH's format may need a passphrase, and shows its public key without.

use std::sync::{Arc, Mutex};

use ssh_key::encoding::{Decode, Decoder};
use ssh_key::private::KeypairData;
use ssh_key::public::KeyData;
use ssh_key::{HashAlg, Kdf, LineEnding};
use zeroize::Zeroizing;

use super::age::stanza::Stanza;
use super::age::{StanzaKey, ssh};
use super::pem::{self, DAMAGED, Pem};
use super::{NAMESPACE, Prompter, PublicKey, SignerKey};
use crate::error::{Error, KeyError, Result};
use crate::options::Options;
use crate::threads::lock;

const TRIES: usize = 3;

/// About as long as the costliest Argon2id that a file may ask for. ssh-keygen uses 16 to 32.
const MAX_BCRYPT_ROUNDS: u32 = 4096;

pub struct SshPrivateKey {
    /// As in its file, so perhaps encrypted.
    stored: ssh_key::PrivateKey,
    /// The end of that file, which is the tag of a cipher that has one.
    tag: Option<ssh_key::cipher::Tag>,
    /// `None` for a key that can only sign.
    recipient: Option<ssh::Recipient>,
    /// How asking for its passphrase ended, so that it is asked once for all files.
    unlocked: Mutex<Option<Result<Arc<DecryptedKey>, String>>>,
}

struct DecryptedKey {
    key: ssh_key::PrivateKey,
    /// `None` for a key that can only sign.
    identity: Option<ssh::Identity>,
}

impl DecryptedKey {
    fn new(key: ssh_key::PrivateKey, can_receive: bool) -> Result<Arc<Self>, KeyError> {
        let identity = || ssh::Identity::new(key.key_data()).ok_or(KeyError::new(DAMAGED));
        Ok(Arc::new(Self { identity: can_receive.then(identity).transpose()?, key }))
    }
}

impl SshPrivateKey {
    pub fn new(pem: &Pem) -> Result<Self, KeyError> {
        let stored = match pem.label {
            pem::OPENSSH => ssh_key::PrivateKey::from_bytes(&pem.bytes),
            _ => pem.key_pair()?.try_into(),
        };
        let stored = stored.map_err(|_| KeyError::new(DAMAGED))?;
        let tag = pem.bytes.last_chunk::<16>().filter(|_| stored.cipher().has_tag());
        let recipient = ssh::Recipient::new(stored.public_key().key_data()).ok();
        let unlocked = match stored.is_encrypted() {
            true => None,
            false => Some(Ok(DecryptedKey::new(stored.clone(), recipient.is_some())?)),
        };
        Ok(Self { tag: tag.map(|&tag| tag.into()), recipient, stored, unlocked: unlocked.into() })
    }

    pub fn is_encrypted(&self) -> bool {
        self.stored.is_encrypted()
    }

    /// The comment of an encrypted key is encrypted too, and so is missing.
    pub fn public_key(&self) -> Result<PublicKey, KeyError> {
        let bare = ssh_key::PublicKey::from(self.stored.public_key().key_data().clone());
        let comment = String::from_utf8_lossy(self.stored.comment().as_bytes());
        let comment = comment.replace(['\n', '\r', '\0'], " ");
        PublicKey::with_any_comment(&format!(
            "{} {comment}",
            bare.to_openssh().map_err(KeyError::new)?
        ))
    }

    pub fn signer_key(&self) -> Option<SignerKey> {
        self.stored.public_key().to_openssh().ok()?.parse().ok()
    }

    pub fn is_named_in(&self, stanza: &Stanza) -> bool {
        self.recipient.as_ref().is_some_and(|recipient| recipient.is_named_in(stanza))
    }

    pub fn unwrap(
        &self,
        stanza: &Stanza,
        prompter: &dyn Prompter,
        options: &Options,
    ) -> Result<Option<StanzaKey>> {
        let unlocked = self.unlocked(prompter, options)?;
        let halves = self.recipient.as_ref().zip(unlocked.identity.as_ref());
        Ok(halves.and_then(|(recipient, identity)| recipient.unwrap(identity, stanza)))
    }

    pub fn sign(&self, statement: &[u8], prompter: &dyn Prompter) -> Result<String> {
        let key = &self.unlocked(prompter, &Options::default())?.key;
        let signature = key.sign(NAMESPACE, HashAlg::Sha512, statement);
        signature.and_then(|signature| signature.to_pem(LineEnding::LF)).map_err(|_| {
            Error::key_failed(format_args!(
                "to sign with {} keys, give the .pub file in place of the private key",
                key.algorithm()
            ))
        })
    }

    pub fn check_limit(&self) -> Result<()> {
        match self.stored.kdf() {
            Kdf::Bcrypt { rounds, .. } if *rounds > MAX_BCRYPT_ROUNDS => {
                Err(Error::TooCostly("bcrypt would take over 4,096 rounds"))
            }
            _ => Ok(()),
        }
    }

    /// The crate's own `decrypt` refuses PuTTYgen's padding, which may be a whole block.
    pub fn decrypt(&self, passphrase: &[u8]) -> Result<ssh_key::PrivateKey> {
        if passphrase.is_empty() {
            return Err(Error::WrongSecret);
        }
        let (cipher, damaged) = (self.stored.cipher(), || KeyError::new(DAMAGED));
        let derived = self.stored.kdf().derive_key_and_iv(cipher, passphrase);
        let (key, iv) = derived.map_err(|_| damaged())?;
        let mut plaintext =
            Zeroizing::new(self.stored.key_data().encrypted().ok_or_else(damaged)?.to_vec());
        cipher.decrypt(&key, &iv, &mut plaintext, self.tag).map_err(|_| Error::WrongSecret)?;

        // One random number, twice, tells a wrong passphrase from a damaged key.
        let (check, rest) = plaintext.split_at_checked(8).ok_or_else(damaged)?;
        if check[..4] != check[4..] {
            return Err(Error::WrongSecret);
        }
        let parse = || {
            let mut decoder = Decoder::from_bytes(rest).ok()?;
            let (pair, comment) =
                (KeypairData::decode(&mut decoder).ok()?, Vec::<u8>::decode(&mut decoder).ok()?);
            (KeyData::try_from(&pair).ok()? == *self.stored.public_key().key_data())
                .then_some(())?;
            ssh_key::PrivateKey::new(pair, comment).ok()
        };
        Ok(parse().ok_or_else(damaged)?)
    }

    fn unlocked(&self, prompter: &dyn Prompter, options: &Options) -> Result<Arc<DecryptedKey>> {
        if options.kdf_limit {
            self.check_limit()?;
        }
        let unlock = || self.ask_and_decrypt(prompter).map_err(|error| error.to_string());
        lock(&self.unlocked).get_or_insert_with(unlock).clone().map_err(Error::KeyFailed)
    }

    fn ask_and_decrypt(&self, prompter: &dyn Prompter) -> Result<Arc<DecryptedKey>> {
        for tries_left in (0..TRIES).rev() {
            match self.decrypt(&prompter.ask_secret("Passphrase")?) {
                Err(Error::WrongSecret) if tries_left > 0 => prompter.tell("wrong passphrase"),
                Err(Error::WrongSecret) => {}
                key => return Ok(DecryptedKey::new(key?, self.recipient.is_some())?),
            }
        }
        Err(Error::key_failed("wrong passphrase for the SSH key"))
    }
}
