//! The everyday jobs, in one call each.

use std::io::{Read, Write};

use super::{Encrypted, NewFile, Sink, Source, Summary};
use crate::access::Secrets;
use crate::error::Result;
use crate::options::Options;

/// Encrypts all of `input` to `output`, so that any one of `secrets` decrypts it.
///
/// Neither needs a buffer. After an error the output has no final chunk, so it never decrypts.
/// For an output that is not `Send`, there is [`Encryptor`](super::Encryptor).
///
/// ```
/// # use twinefish::{Key, Options};
/// # use std::io::Read;
/// # let (secrets, mut file) = (Key::generate()?.into(), Vec::new());
/// let input = std::io::stdin().lock();
/// # let input = input.take(0);
/// twinefish::encrypt(&secrets, &Options::default(), input, &mut file)?;
/// # Ok::<(), twinefish::Error>(())
/// ```
pub fn encrypt(
    secrets: &Secrets,
    options: &Options,
    input: impl Read,
    mut output: impl Write + Send,
) -> Result<()> {
    encrypt_from(secrets, options, Source::stream(input), &mut output)
}

/// [`encrypt`] for any [`Source`], such as a file that all threads read at once.
pub fn encrypt_from(
    secrets: &Secrets,
    options: &Options,
    source: Source,
    sink: Sink,
) -> Result<()> {
    NewFile::new(secrets, options)?.encrypt(source, sink)
}

/// Decrypts all of `input`, binary or armored, to `output`.
///
/// Only authenticated bytes are written. But they are written as they come, so after an error
/// `output` may hold the start of the plaintext.
pub fn decrypt(
    secrets: &Secrets,
    options: &Options,
    input: impl Read,
    mut output: impl Write + Send,
) -> Result<()> {
    Encrypted::new(Source::stream(input))?.unlock(secrets, options)?.decrypt(&mut output).map(drop)
}

/// Fails exactly where [`decrypt`] would, without making the plaintext.
///
/// ```
/// use twinefish::{Key, Options};
///
/// let (secrets, options, mut file) = (Key::generate()?.into(), Options::default(), Vec::new());
/// twinefish::encrypt(&secrets, &options, &b"hello"[..], &mut file)?;
/// assert!(twinefish::verify(&secrets, &options, &file[..]).is_ok());
/// assert!(twinefish::verify(&secrets, &options, &file[..file.len() - 1]).is_err());
/// # Ok::<(), twinefish::Error>(())
/// ```
pub fn verify(secrets: &Secrets, options: &Options, input: impl Read) -> Result<()> {
    Encrypted::new(Source::stream(input))?.unlock(secrets, options)?.verify().map(drop)
}

/// Describes a file. It reads all of `input`, to learn its length.
///
/// ```
/// use twinefish::{Cipher, Key, Options, SlotKind};
///
/// let mut file = Vec::new();
/// twinefish::encrypt(&Key::generate()?.into(), &Options::default(), &b"hello"[..], &mut file)?;
///
/// let summary = twinefish::inspect(&file[..])?;
/// assert_eq!((summary.cipher, summary.plaintext_len), (Cipher::Twofish256, 5));
/// assert_eq!(summary.slots, [SlotKind::Key]);
/// # Ok::<(), twinefish::Error>(())
/// ```
pub fn inspect(input: impl Read) -> Result<Summary> {
    Encrypted::new(Source::stream(input))?.summarize()
}
