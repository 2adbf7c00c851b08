//! SSH public keys, as a signature slot names them and as people write them.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ssh_key::HashAlg;
use ssh_key::public::KeyData;

use crate::error::KeyError;
use crate::text;

/// The SSH public key of someone who signs files.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SignerKey(pub(crate) KeyData);

impl SignerKey {
    /// `SHA256:…`, as `ssh-keygen -l` shows it.
    pub fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }
}

/// Whether readers can check a signature by a key of this type.
pub fn is_known_type(name: &str) -> bool {
    matches!(
        name,
        "ssh-ed25519"
            | "ssh-rsa"
            | "ecdsa-sha2-nistp256"
            | "ecdsa-sha2-nistp384"
            | "ecdsa-sha2-nistp521"
            | "sk-ssh-ed25519@openssh.com"
            | "sk-ecdsa-sha2-nistp256@openssh.com"
    )
}

/// Reads `TYPE BASE64 COMMENT` into the key, its first two words, and the comment.
pub fn parse_ssh(line: &str) -> Result<(KeyData, String, &str), KeyError> {
    let mut words = text::words(line, char::is_whitespace);
    let mut word = || words.next().unwrap_or((line.len(), ""));
    let ((_, name), (_, base64), (comment_at, _)) = (word(), word(), word());
    let mistyped = || KeyError::new("the SSH public key is mistyped or cut short");
    let bytes = BASE64_STANDARD.decode(base64).map_err(|_| mistyped())?;
    // The key starts with the length and the name of its type.
    let start = [&(name.len() as u32).to_be_bytes(), name.as_bytes()].concat();
    if !bytes.starts_with(&start) {
        return Err(mistyped());
    }
    if !is_known_type(name) {
        return Err(KeyError::unusable(format!("{name:.48} keys are not supported")));
    }
    let key = ssh_key::PublicKey::from_bytes(&bytes).map_err(|_| mistyped())?;
    Ok((key.key_data().clone(), format!("{name} {base64}"), &line[comment_at..]))
}

impl FromStr for SignerKey {
    type Err = KeyError;

    /// Reads the line of a `.pub`.
    fn from_str(line: &str) -> Result<Self, KeyError> {
        let line = text::decode_with_comments(line.as_bytes()).map_err(KeyError::new)?;
        match text::split_at_public_key(&line)? {
            (_, key) if text::starts_with_any_case(key, "age1") => {
                Err(KeyError::unusable("an age key cannot sign"))
            }
            ("", key) => parse_ssh(key).map(|(key, ..)| Self(key)),
            _ => Err(KeyError::new("other words come before the key")),
        }
    }
}

impl fmt::Display for SignerKey {
    /// The line of a `.pub`, with no comment.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&ssh_key::PublicKey::from(self.0.clone()).to_openssh().map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for SignerKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SignerKey").field(&self.fingerprint()).finish()
    }
}
