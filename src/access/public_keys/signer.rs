//! Whatever can vouch for a file with an SSH key.

use crate::error::Result;

/// The namespace of our SSH signatures, which keeps them from meaning anything to another program.
pub const NAMESPACE: &str = "twinefish";

/// Signs with an SSH key: a [`PrivateKey`](super::PrivateKey), or your own way to an agent.
///
/// It is called once a file, to certify a fresh key that then signs each chunk.
///
/// ```
/// use twinefish::public_keys::PrivateKey;
/// use twinefish::{Error, Key, Options, Secrets};
///
/// # let id_ed25519 = include_bytes!("../../../tests/data/keys/ssh-ed25519");
/// let signer = PrivateKey::parse_all(id_ed25519)?.remove(0);
/// let (mut secrets, mut options) = (Secrets::from(Key::generate()?), Options::default());
/// let (mut unsigned, mut signed) = (Vec::new(), Vec::new());
/// twinefish::encrypt(&secrets, &options, &b"a release"[..], &mut unsigned)?;
/// secrets.set_signer(signer.clone());
/// twinefish::encrypt(&secrets, &options, &b"a release"[..], &mut signed)?;
///
/// options.trusted_signers = Some(signer.signer_key().into_iter().collect());
/// twinefish::verify(&secrets, &options, &signed[..])?;
/// let refusal = twinefish::verify(&secrets, &options, &unsigned[..]);
/// assert!(matches!(refusal, Err(Error::Untrusted { signer: None })));
/// # Ok::<(), Error>(())
/// ```
pub trait Signer: Send + Sync {
    /// What `ssh-keygen -Y sign -n twinefish` prints for `statement`: an SSHSIG in its armor, with
    /// the namespace [`NAMESPACE`] and SHA-512. It is checked before it is used.
    fn sign(&self, statement: &[u8]) -> Result<String>;
}
