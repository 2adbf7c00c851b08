//! The signature slot, in which an SSH key certifies a key for one file, and that key's
//! signatures on the chunks.

use std::sync::Arc;

use ed25519_dalek::{Signature, Signer as _, SigningKey, VerifyingKey};
use ssh_key::encoding::{Decode, Decoder, Encode};
use ssh_key::{HashAlg, SshSig};
use twinefish_ciphers::wipe::scrubbed;

use super::{NAMESPACE, Signer, SignerKey};
use crate::error::{Damage, Error, Result};
use crate::format::layout::TAG_LEN;
use crate::format::signer_key::is_known_type;
use crate::format::slot::{Fields, take, take_counted};
use crate::format::{FileKey, Header, Slot, Suite, header};
use crate::options::Options;
use crate::secret::Secret32;

/// The slot's body is a multiple of this long, so that its length says little of the signer.
const BODY_UNIT: usize = 256;
const MASK: &str = "twinefish v1 signature slot";

const BAD_SIGNATURE: Damage = Damage::Header("the signature is not valid");

type Statement = [u8; 32];

/// What the signer signs. It covers the other slots, so a recipient cannot readdress the file.
fn statement(
    file_key: &FileKey,
    key: &VerifyingKey,
    suite: Suite,
    other_slots: &[Slot],
) -> Statement {
    let settings = header::encode_settings(suite, other_slots);
    let parts = [file_key.as_bytes(), key.as_bytes(), &settings[..]];
    scrubbed(|| *Secret32::derived("twinefish v1 signed statement", &parts).bytes())
}

fn chunk_message(statement: &Statement, index: u64, tag: &[u8]) -> Vec<u8> {
    [statement, &index.to_le_bytes()[..], tag].concat()
}

/// Signs the chunks of one file. Its key is wiped with its last clone.
#[derive(Clone)]
pub struct Signing {
    key: Arc<SigningKey>,
    statement: Statement,
}

impl Signing {
    /// Adds the signature slot to `slots`.
    pub fn begin(
        signer: &dyn Signer,
        file_key: &FileKey,
        suite: Suite,
        slots: &mut Vec<Slot>,
    ) -> Result<Self> {
        let seed = Secret32::random()?;
        let key = scrubbed(|| Arc::new(SigningKey::from_bytes(seed.bytes())));
        let statement = statement(file_key, &key.verifying_key(), suite, slots);
        let sshsig = SshSig::from_pem(signer.sign(&statement)?).map_err(|_| {
            Error::key_failed("the signer did not return an SSH signature of a known type")
        })?;
        let mut encoded = Vec::new();
        sshsig.encode(&mut encoded).map_err(Error::key_failed)?;
        check_sshsig(&encoded, &statement).map_err(|_| {
            Error::key_failed("the signer returned a signature that does not verify")
        })?;

        let len = (encoded.len() as u16).to_le_bytes();
        let mut body = [key.verifying_key().as_bytes(), &len[..], &encoded].concat();
        body.resize(body.len().next_multiple_of(BODY_UNIT), 0);
        file_key.mask(MASK, &[], &mut body);
        slots.push(Slot::for_signature(body)?);
        Ok(Self { key, statement })
    }

    /// Fills in the rest of a trailer that has its tag.
    pub fn sign_chunk(&self, index: u64, trailer: &mut [u8]) {
        let (tag, signature) = trailer.split_at_mut(TAG_LEN);
        let message = chunk_message(&self.statement, index, tag);
        signature.copy_from_slice(&self.key.sign(&message).to_bytes());
    }
}

/// A signature slot that holds, and so can check chunks.
#[derive(Clone)]
pub struct Verified {
    pub signer: SignerKey,
    key: VerifyingKey,
    statement: Statement,
}

impl Verified {
    /// Checks the header's signature if it has one, and then that `options` trust its signer.
    pub fn of(header: &Header, file_key: &FileKey, options: &Options) -> Result<Option<Self>> {
        let verified = match header.slots().split_last() {
            Some((last, others)) if matches!(last.fields(), Fields::Signature) => {
                Some(Self::from_slot(last, file_key, header.layout().suite, others)?)
            }
            _ => None,
        };
        let signer = verified.as_ref().map(|verified| &verified.signer);
        match &options.trusted_signers {
            Some(trusted) if !signer.is_some_and(|signer| trusted.contains(signer)) => {
                Err(Error::Untrusted { signer: signer.map(SignerKey::fingerprint) })
            }
            _ => Ok(verified),
        }
    }

    fn from_slot(slot: &Slot, file_key: &FileKey, suite: Suite, others: &[Slot]) -> Result<Self> {
        let mut body = slot.body().to_vec();
        file_key.mask(MASK, &[], &mut body);
        let rest = &mut &body[..];
        let key = take(rest).and_then(|key| VerifyingKey::from_bytes(&key).ok());
        let (key, sshsig) = key.zip(take_counted(rest)).ok_or(BAD_SIGNATURE)?;
        let is_padded = body.len().is_multiple_of(BODY_UNIT) && rest.len() < BODY_UNIT;
        if key.is_weak() || !is_padded || rest.iter().any(|&byte| byte != 0) {
            return Err(BAD_SIGNATURE.into());
        }
        let statement = statement(file_key, &key, suite, others);
        Ok(Self { signer: check_sshsig(sshsig, &statement)?, key, statement })
    }

    pub fn holds_for_chunk(&self, index: u64, trailer: &[u8]) -> bool {
        let (tag, signature) = trailer.split_at(TAG_LEN);
        holds_strictly(&self.key, &chunk_message(&self.statement, index, tag), signature)
    }
}

fn holds_strictly(key: &VerifyingKey, message: &[u8], signature: &[u8]) -> bool {
    Signature::from_slice(signature)
        .is_ok_and(|signature| key.verify_strict(message, &signature).is_ok())
}

/// Who signed `statement`, by an SSHSIG in its binary form.
fn check_sshsig(encoded: &[u8], statement: &Statement) -> Result<SignerKey> {
    if signer_type(encoded).is_some_and(|name| !is_known_type(name)) {
        return Err(Error::Unsupported { what: "type of signer in slot kind", id: 128 });
    }
    let verified = || {
        let mut decoder = Decoder::from_bytes(encoded).ok()?;
        let sshsig = SshSig::decode(&mut decoder).ok().filter(|_| decoder.is_finished())?;
        let key = sshsig.public_key();
        ssh_key::PublicKey::from(key.clone()).verify(NAMESPACE, statement, &sshsig).ok()?;
        // `ssh_key` takes Ed25519 keys under which anyone could sign.
        if let Some(key) = key.ed25519() {
            let signed = SshSig::signed_data(NAMESPACE, HashAlg::Sha512, statement).ok()?;
            let key = VerifyingKey::from_bytes(&key.0).ok()?;
            holds_strictly(&key, &signed, sshsig.signature_bytes()).then_some(())?;
        }
        if let Some(key) = key.sk_ed25519() {
            VerifyingKey::from_bytes(&key.public_key().0).ok().filter(|key| !key.is_weak())?;
        }
        (sshsig.version() == 1 && sshsig.hash_alg() == HashAlg::Sha512)
            .then(|| SignerKey(key.clone()))
    };
    verified().ok_or(BAD_SIGNATURE.into())
}

/// The name of the key's type, after the magic, the version and the key's length.
fn signer_type(sshsig: &[u8]) -> Option<&str> {
    let rest = &mut sshsig.strip_prefix(b"SSHSIG\0\0\0\x01")?.get(4..)?;
    let len = take(rest).map(u32::from_be_bytes)?;
    str::from_utf8(rest.get(..usize::try_from(len).ok()?)?).ok()
}

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    use super::*;
    use crate::public_keys::PrivateKey;

    const STATEMENT: Statement = [5; 32];
    const TOKEN: &str = "sk-ssh-ed25519@openssh.com";

    fn strings(parts: &[&[u8]]) -> Vec<u8> {
        parts.iter().flat_map(|part| [&(part.len() as u32).to_be_bytes(), *part].concat()).collect()
    }

    /// An SSHSIG as a security key makes it, by OpenSSH's PROTOCOL.u2f and PROTOCOL.sshsig.
    fn by_token(
        kind: &str,
        hash: HashAlg,
        key: &[u8],
        sign: impl Fn(&[u8]) -> [u8; 64],
    ) -> Vec<u8> {
        let flags_and_counter = [1, 0, 0, 0, 9];
        let data = SshSig::signed_data(NAMESPACE, hash, &STATEMENT).unwrap();
        let signed = [&Sha256::digest("ssh:")[..], &flags_and_counter, &Sha256::digest(data)];
        let signature = strings(&[kind.as_bytes(), &sign(&signed.concat())]);
        let fields = strings(&[
            &strings(&[kind.as_bytes(), key, b"ssh:"]),
            NAMESPACE.as_bytes(),
            b"",
            hash.as_str().as_bytes(),
            &[&signature[..], &flags_and_counter].concat(),
        ]);
        [&b"SSHSIG\0\0\0\x01"[..], &fields].concat()
    }

    #[test]
    fn a_security_key_signs_with_sha_512_unless_anyone_could_sign_for_it() {
        let key = SigningKey::from_bytes(&[1; 32]);
        let check = |kind, hash| {
            let sign = |data: &[u8]| key.sign(data).to_bytes();
            check_sshsig(&by_token(kind, hash, key.verifying_key().as_bytes(), sign), &STATEMENT)
        };
        assert!(check(TOKEN, HashAlg::Sha512).unwrap().to_string().starts_with(TOKEN));
        assert!(matches!(check(TOKEN, HashAlg::Sha256), Err(Error::Damaged(_))));
        assert!(matches!(check("ssh-future", HashAlg::Sha512), Err(Error::Unsupported { .. })));

        // With the neutral point as the key and as R, and S = 0, any message verifies.
        let forged = std::array::from_fn(|index| u8::from(index == 0));
        let weak = by_token(TOKEN, HashAlg::Sha512, &forged[..32], |_| forged);
        assert!(matches!(check_sshsig(&weak, &STATEMENT), Err(Error::Damaged(_))));
    }

    #[test]
    fn a_slot_has_only_one_right_padding() {
        let signer = include_bytes!("../../../tests/data/keys/ssh-ed25519");
        let signer = PrivateKey::parse_all(signer).unwrap().remove(0);
        let (file_key, suite) = (FileKey::from_bytes(&[3; 32]), Options::default().suite());
        let mut slots = Vec::new();
        Signing::begin(&signer, &file_key, suite, &mut slots).unwrap();
        let holds_after = |change: fn(&mut Vec<u8>)| {
            let mut body = slots[0].body().to_vec();
            file_key.mask(MASK, &[], &mut body);
            change(&mut body);
            file_key.mask(MASK, &[], &mut body);
            Verified::from_slot(&Slot::for_signature(body).unwrap(), &file_key, suite, &[]).is_ok()
        };
        assert!(holds_after(|_| {}));
        assert!(!holds_after(|body| *body.last_mut().unwrap() = 1));
        assert!(!holds_after(|body| body.push(0)));
        assert!(!holds_after(|body| body.extend([0; BODY_UNIT])));
    }
}
