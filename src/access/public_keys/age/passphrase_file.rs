//! A small file that `age -p` wrote, as people keep an identity in.

use chacha20poly1305::Nonce;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use zeroize::Zeroizing;

use super::stanza::{self, Stanza};
use super::{StanzaKey, decrypt, hkdf};
use crate::access::kdf;
use crate::error::{Error, KeyError, Result};
use crate::options::Options;
use crate::secret::Secret32;

pub const KIND: &str = "scrypt";
/// How every age file starts.
pub const MAGIC: &[u8] = b"age-encryption.org/";

const SALT_LABEL: &[u8] = b"age-encryption.org/v1/scrypt";
/// scrypt fills a KiB for each unit of its work factor, so this is the 2 GiB that Argon2id may have.
const MAX_LOG_WORK: u8 = 21;

const DAMAGED: &str = "the file that `age -p` wrote is damaged or cut short";

pub struct PassphraseFile {
    salt: [u8; 16],
    log_work: u8,
    wrapped_key: [u8; 32],
    /// As far as its MAC covers it.
    header: Vec<u8>,
    mac: Vec<u8>,
    nonce: [u8; 16],
    /// No key file is longer than one chunk.
    chunk: Vec<u8>,
}

impl PassphraseFile {
    pub fn parse(file: &[u8]) -> Result<Self, KeyError> {
        let stanzas = file.strip_prefix(b"age-encryption.org/v1\n").unwrap_or_default();
        let (stanza, rest) = Stanza::parse(stanzas).map_err(|_| KeyError::new(DAMAGED))?;
        if stanza.kind != KIND {
            return Err(KeyError::new(
                "age encrypted this key file to a public key, not with a passphrase; decrypt it \
                 first with `age -d`",
            ));
        }
        let parse = || {
            let [salt, log_work] = &stanza.arguments[..] else { return None };
            let (mac, payload) = rest.strip_prefix(b"--- ")?.split_at_checked(43)?;
            let (nonce, chunk) = payload.strip_prefix(b"\n")?.split_first_chunk()?;
            Some(Self {
                salt: stanza::decode(salt)?.try_into().ok()?,
                log_work: (1..48).find(|log: &u8| log.to_string() == *log_work)?,
                wrapped_key: stanza.body[..].try_into().ok()?,
                header: file[..file.len() - rest.len() + "---".len()].into(),
                mac: stanza::decode(str::from_utf8(mac).ok()?)?,
                nonce: *nonce,
                chunk: chunk.into(),
            })
        };
        parse().ok_or(KeyError::new(DAMAGED))
    }

    pub fn check_limit(&self) -> Result<()> {
        let too_costly = Error::TooCostly("scrypt would need over 2 GiB of memory");
        (self.log_work <= MAX_LOG_WORK).then_some(()).ok_or(too_costly)
    }

    pub fn decrypt(&self, passphrase: &[u8], options: &Options) -> Result<Zeroizing<Vec<u8>>> {
        let key = StanzaKey::open(&self.scrypt(passphrase, options)?, &self.wrapped_key);
        let key = key.ok_or(Error::WrongSecret)?;
        let plaintext = || {
            let mac = Hmac::<Sha256>::new_from_slice(hkdf(key.bytes(), &[], "header").bytes());
            mac.ok()?.chain_update(&self.header).verify_slice(&self.mac).ok()?;
            // The nonce of chunk 0, with the flag that makes it the last.
            let nonce = Nonce::from([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]);
            decrypt(&hkdf(key.bytes(), &self.nonce, "payload"), &nonce, &self.chunk)
        };
        Ok(plaintext().ok_or(KeyError::new(DAMAGED))?)
    }

    fn scrypt(&self, passphrase: &[u8], options: &Options) -> Result<Secret32> {
        // The crate would abort if it could not have its memory.
        drop(kdf::allocate(1024 << self.log_work, options.kdf_memory_available)?);
        let params = scrypt::Params::new(self.log_work, 8, 1).map_err(Error::key_failed)?;
        let (salt, mut key) = ([SALT_LABEL, &self.salt].concat(), Secret32::zeroed());
        scrypt::scrypt(passphrase, &salt, &params, key.bytes_mut()).map_err(Error::key_failed)?;
        Ok(key)
    }
}
