//! Private keys between BEGIN and END lines, in the formats that are older than OpenSSH's own.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use md5::{Digest, Md5};
use rsa::pkcs1::DecodeRsaPrivateKey;
use rsa::pkcs8::{DecodePrivateKey, PrivateKeyInfoRef};
use ssh_key::Cipher;
use ssh_key::private::{Ed25519Keypair, KeypairData, RsaKeypair};
use zeroize::Zeroizing;

use crate::error::{Error, KeyError, Result};

pub const AGE: &str = "AGE ENCRYPTED FILE";
pub const OPENSSH: &str = "OPENSSH PRIVATE KEY";
const PKCS1: &str = "RSA PRIVATE KEY";
const PKCS8: &str = "PRIVATE KEY";

pub const DAMAGED: &str = "the private key is damaged or cut short";

/// What marks a kind of private key that is not read, and what to say of it.
const OTHER_KINDS: [(&str, &str); 6] = [
    (
        "PuTTY-User-Key-File",
        "it is a PuTTY key; export it with `puttygen FILE -O private-openssh-new -o NEW`",
    ),
    (
        "BEGIN SSH2 ENCRYPTED PRIVATE KEY",
        "it is an ssh.com key; export it with `puttygen FILE -O private-openssh-new -o NEW`",
    ),
    (
        "BEGIN ENCRYPTED PRIVATE KEY",
        "it is an encrypted PKCS#8 key; make a protected copy with \
         `(key=$(openssl pkey -in FILE) && echo \"$key\" | twinefish encrypt -p -a -o NEW)`",
    ),
    (
        "BEGIN EC PRIVATE KEY",
        "it is an ECDSA key in PEM format, which can only sign; to sign with it, first convert it \
         with `ssh-keygen -p -f FILE`",
    ),
    ("BEGIN DSA PRIVATE KEY", "it is a DSA key, which twinefish cannot use to decrypt or to sign"),
    ("BEGIN PGP PRIVATE KEY", "it is an OpenPGP key, and an age or SSH key is needed"),
];

pub struct Pem {
    pub label: &'static str,
    /// The header `DEK-Info` of a key that is encrypted: a cipher, a comma and an IV.
    encryption: Option<String>,
    pub bytes: Zeroizing<Vec<u8>>,
}

impl Pem {
    /// The key in `text`, if it has one. It may have been wrapped or indented in any way.
    pub fn find(text: &str) -> Result<Option<Self>, KeyError> {
        let begun = |label| Some((label, text.split_once(&format!("-----BEGIN {label}-----"))?));
        let Some((label, (before, rest))) =
            [OPENSSH, PKCS1, PKCS8, AGE].into_iter().find_map(begun)
        else {
            let other = OTHER_KINDS.iter().find(|(mark, _)| text.contains(mark));
            return other.map_or(Ok(None), |(_, cause)| Err(KeyError::new(cause)));
        };
        let (body, after) = rest
            .split_once(&format!("-----END {label}-----"))
            .ok_or(KeyError::new("the private key lacks its END line"))?;
        let has_key =
            |text: &str| text.contains("PRIVATE KEY-----") || text.contains("AGE-SECRET-KEY-");
        if has_key(before) || has_key(after) {
            return Err(KeyError::new(
                "the file holds more than one private key; put each SSH key in a file of its own",
            ));
        }
        if body.contains("\\n") {
            return Err(KeyError::new(
                "the private key has a literal `\\n` in place of each line break",
            ));
        }
        let words: Vec<_> = body.split_whitespace().collect();
        let (encryption, symbols) = match words[..] {
            ["Proc-Type:", "4,ENCRYPTED", "DEK-Info:", encryption, ref symbols @ ..] => {
                (Some(encryption.into()), symbols)
            }
            ref symbols => (None, symbols),
        };
        let mut bytes = Zeroizing::new(Vec::with_capacity(body.len() + 3));
        let decoded = BASE64_STANDARD.decode_vec(&*Zeroizing::new(symbols.concat()), &mut bytes);
        decoded.map_err(|_| KeyError::new(DAMAGED))?;
        Ok(Some(Self { label, encryption, bytes }))
    }

    /// The key of a file in PKCS#1 or PKCS#8 that is not encrypted.
    pub fn key_pair(&self) -> Result<KeypairData, KeyError> {
        if self.label == PKCS1 {
            return rsa_pair(&self.bytes);
        }
        let about =
            PrivateKeyInfoRef::try_from(&self.bytes[..]).map_err(|_| KeyError::new(DAMAGED))?;
        match about.algorithm.oid {
            rsa::pkcs1::ALGORITHM_OID => rsa_pair(about.private_key.as_bytes()),
            ed25519_dalek::pkcs8::ALGORITHM_OID => {
                let key = ed25519_dalek::SigningKey::from_pkcs8_der(&self.bytes);
                Ok(Ed25519Keypair::from(key.map_err(|_| KeyError::new(DAMAGED))?).into())
            }
            _ => Err(KeyError::new(
                "it is a PKCS#8 key that is neither RSA nor Ed25519; an ECDSA key can sign, but \
                 not decrypt, once you convert it with `ssh-keygen -p -f FILE`",
            )),
        }
    }

    pub fn is_encrypted(&self) -> bool {
        self.encryption.is_some()
    }
}

fn rsa_pair(pkcs1: &[u8]) -> Result<KeypairData, KeyError> {
    if rsa::pkcs1::RsaPrivateKeyRef::try_from(pkcs1).is_ok_and(|key| key.version().is_multi()) {
        return Err(KeyError::new(
            "it is an RSA key with more than two primes, which is not supported; make a new key \
             with `ssh-keygen`",
        ));
    }
    let key = rsa::PrivateKey::from_pkcs1_der(pkcs1).ok();
    let pair = key.and_then(|key| RsaKeypair::try_from(key).ok());
    pair.map(KeypairData::from).ok_or(KeyError::new(DAMAGED))
}

/// An RSA key under OpenSSL's first encryption, as PuTTYgen and older ssh-keygen write it.
pub struct EncryptedPem {
    cipher: Cipher,
    iv: Vec<u8>,
    ciphertext: Vec<u8>,
}

impl EncryptedPem {
    pub fn new(pem: &Pem) -> Result<Self, KeyError> {
        let header = pem.encryption.as_ref().filter(|_| pem.label == PKCS1);
        let (name, iv) = header.and_then(|header| header.split_once(',')).unwrap_or_default();
        let cipher = match name {
            "AES-128-CBC" => Cipher::Aes128Cbc,
            "AES-192-CBC" => Cipher::Aes192Cbc,
            "AES-256-CBC" => Cipher::Aes256Cbc,
            "DES-EDE3-CBC" => Cipher::TdesCbc,
            _ => {
                return Err(KeyError::new(
                    "it is a PEM key encrypted with a cipher other than AES or Triple DES; make a \
                     protected copy with `(key=$(openssl pkey -in FILE) && echo \"$key\" | \
                     twinefish encrypt -p -a -o NEW)`",
                ));
            }
        };
        let is_whole = pem.bytes.len().is_multiple_of(cipher.block_size());
        let iv = hex::decode(iv).ok().filter(|iv| is_whole && iv.len() == cipher.block_size());
        Ok(Self { cipher, iv: iv.ok_or(KeyError::new(DAMAGED))?, ciphertext: pem.bytes.to_vec() })
    }

    /// Nothing authenticates the key, so a passphrase is right if it gives DER.
    pub fn decrypt(&self, passphrase: &[u8]) -> Result<KeypairData> {
        let (key_len, _) = self.cipher.key_and_iv_size().unwrap_or_default();
        // OpenSSL's `EVP_BytesToKey`, with one round. Two hashes are enough for any key.
        let hash = |last: &[u8]| {
            Md5::new()
                .chain_update(last)
                .chain_update(passphrase)
                .chain_update(&self.iv[..8])
                .finalize()
        };
        let first = hash(&[]);
        let key = Zeroizing::new([&first[..], &hash(&first)].concat());

        let mut der = Zeroizing::new(self.ciphertext.clone());
        self.cipher
            .decrypt(&key[..key_len], &self.iv, &mut der, None)
            .map_err(Error::key_failed)?;
        let unpadded_len = der.len().saturating_sub(der.last().map_or(0, |&len| len.into()));
        let der = &der[..unpadded_len];
        rsa::pkcs1::RsaPrivateKeyRef::try_from(der).map_err(|_| Error::WrongSecret)?;
        Ok(rsa_pair(der)?)
    }
}
