//! Reading an output back: does the encrypted file decrypt to the plain one?

use std::io::{self, Read, Write};

use anyhow::Result;
use twinefish::{Encrypted, FileKey, Header, Options, ReadAt, Source};

/// Fails unless what is written to it is what `plain` holds.
pub(super) struct Comparer<'a> {
    plain: &'a dyn ReadAt,
    offset: u64,
}

impl<'a> Comparer<'a> {
    pub fn new(plain: &'a dyn ReadAt) -> Self {
        Self { plain, offset: 0 }
    }

    pub fn finish(self) -> io::Result<()> {
        match self.plain.read_at(&mut [0], self.offset)? {
            0 => Ok(()),
            _ => Err(io::Error::other("they differ in length")),
        }
    }
}

impl Write for Comparer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Within the part of its stack that the pipeline wipes.
        let mut buffer = [0; 32_768];
        let len = bytes.len().min(buffer.len());
        Source::At(self.plain, self.offset).read_exact(&mut buffer[..len])?;
        self.offset += len as u64;
        if buffer[..len] == bytes[..len] { Ok(len) } else { Err(io::Error::other("they differ")) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn check_pair(
    encrypted: &dyn ReadAt,
    plain: &dyn ReadAt,
    options: &Options,
    unlock: impl FnOnce(&Header) -> Result<FileKey>,
) -> Result<()> {
    let file = Encrypted::new(Source::At(encrypted, 0))?;
    let file_key = unlock(file.header())?;
    let mut comparer = Comparer::new(plain);
    match file.unlock_with_key(file_key, options)?.decrypt(&mut comparer) {
        Err(twinefish::Error::Write(error)) => return Err(error.into()),
        result => drop(result?),
    }
    Ok(comparer.finish()?)
}

#[cfg(test)]
mod tests {
    use twinefish::{Key, Secrets};

    use super::*;

    #[test]
    fn only_the_very_same_bytes_pass() {
        let (secrets, options) = (Secrets::from(Key::from_bytes(&[1; 32])), Options::default());
        let plain: Vec<u8> = (0..300_000).map(|i| (i % 251) as u8).collect();
        let mut encrypted = Vec::new();
        twinefish::encrypt(&secrets, &options, &plain[..], &mut encrypted).unwrap();
        let passes = |encrypted: &Vec<u8>, plain: Vec<u8>| {
            check_pair(encrypted, &plain, &options, |header| Ok(secrets.unlock(header, &options)?))
                .is_ok()
        };
        assert!(passes(&encrypted, plain.clone()));
        assert!(!passes(&encrypted, plain[..299_999].to_vec()));
        assert!(!passes(&encrypted, [&plain[..], &[0]].concat()));
        assert!(!passes(&encrypted, [&plain[..299_999], &[255]].concat()));
        encrypted[200_000] ^= 1;
        assert!(!passes(&encrypted, plain));
    }
}
