//! Private keys that another program has put under a passphrase.

use std::fmt;

use ssh_key::LineEnding;
use twinefish_ciphers::wipe::scrubbed;
use zeroize::Zeroizing;

use super::age::passphrase_file::{self, PassphraseFile};
use super::age::ssh;
use super::pem::{self, EncryptedPem, Pem};
use super::ssh_private_key::SshPrivateKey;
use super::{PublicKey, SignerKey, recipient_slot};
use crate::error::{Error, KeyError, Result, SecretError};
use crate::format::Slot;
use crate::options::Options;
use crate::text;

/// An identity file that `age -p` wrapped, or an encrypted SSH key in OpenSSH's format or in PEM.
///
/// It never prompts, so that its caller chooses when a passphrase is worth asking for:
///
/// ```
/// use twinefish::Options;
/// use twinefish::public_keys::{PrivateKey, WrappedKey};
///
/// # let id_ed25519 = include_bytes!("../../../tests/data/keys/ssh-locked");
/// let wrapped = WrappedKey::parse(id_ed25519)?.expect("it has a passphrase");
/// let keys = PrivateKey::parse_all(&wrapped.open(b"open sesame", &Options::default())?)?;
/// assert_eq!(Some(keys[0].public_key()), wrapped.public_key());
/// # Ok::<(), twinefish::Error>(())
/// ```
pub struct WrappedKey(Wrapping);

enum Wrapping {
    Age(PassphraseFile),
    OpenSsh(Box<SshPrivateKey>),
    Pem(EncryptedPem),
}

impl WrappedKey {
    /// Reads a key file. `None` if it is under no passphrase, whatever else it may be.
    pub fn parse(content: &[u8]) -> Result<Option<Self>, KeyError> {
        if content.len() > text::MAX_LEN {
            return Err(KeyError::new(SecretError::TooLong));
        }
        if content.starts_with(passphrase_file::MAGIC) {
            return Ok(Some(Self(Wrapping::Age(PassphraseFile::parse(content)?))));
        }
        scrubbed(|| {
            let text = text::decode_with_comments(content).unwrap_or_default();
            let form = match Pem::find(&text)? {
                Some(pem) if pem.label == pem::AGE => {
                    Some(Wrapping::Age(PassphraseFile::parse(&pem.bytes)?))
                }
                Some(pem) if pem.is_encrypted() => Some(Wrapping::Pem(EncryptedPem::new(&pem)?)),
                Some(pem) if pem.label == pem::OPENSSH => {
                    let key = Box::new(SshPrivateKey::new(&pem)?);
                    key.is_encrypted().then_some(Wrapping::OpenSsh(key))
                }
                _ => None,
            };
            Ok(form.map(Self))
        })
    }

    /// The key to encrypt to, if the file shows it, as only OpenSSH's format does.
    pub fn public_key(&self) -> Option<Result<PublicKey, KeyError>> {
        if let Wrapping::OpenSsh(key) = &self.0 { Some(key.public_key()) } else { None }
    }

    /// The key to trust for its signatures, if the file shows it.
    pub fn signer_key(&self) -> Option<SignerKey> {
        if let Wrapping::OpenSsh(key) = &self.0 { key.signer_key() } else { None }
    }

    /// False if it is plain without the passphrase that `slot` is not for this key.
    pub fn may_open(&self, slot: &Slot) -> bool {
        recipient_slot::stanzas(slot).any(|stanza| match &self.0 {
            Wrapping::Age(_) => true,
            Wrapping::OpenSsh(key) => key.is_named_in(&stanza),
            Wrapping::Pem(_) => stanza.kind == ssh::RSA_KIND,
        })
    }

    /// Refuses a cost with which a hostile key file could exhaust its reader.
    pub fn check_limit(&self) -> Result<()> {
        match &self.0 {
            Wrapping::Age(file) => file.check_limit(),
            Wrapping::OpenSsh(key) => key.check_limit(),
            Wrapping::Pem(_) => Ok(()),
        }
    }

    /// The key file without its passphrase, for [`PrivateKey::parse_all`](super::PrivateKey::parse_all).
    ///
    /// # Errors
    ///
    /// [`Error::WrongSecret`] for a wrong passphrase, and [`Error::Key`] for a damaged key.
    pub fn open(&self, passphrase: &[u8], options: &Options) -> Result<Zeroizing<Vec<u8>>> {
        if options.kdf_limit {
            self.check_limit()?;
        }
        scrubbed(|| {
            let key = match &self.0 {
                Wrapping::Age(file) => return file.decrypt(passphrase, options),
                Wrapping::OpenSsh(key) => Ok(key.decrypt(passphrase)?),
                Wrapping::Pem(key) => key.decrypt(passphrase)?.try_into(),
            };
            let text = key.and_then(|key| key.to_openssh(LineEnding::LF));
            Ok(Zeroizing::new(text.map_err(Error::key_failed)?.as_bytes().into()))
        })
    }
}

impl fmt::Debug for WrappedKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WrappedKey").finish_non_exhaustive()
    }
}
