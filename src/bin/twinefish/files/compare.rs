//! Reading an output back: does the encrypted file decrypt to the plain one?

use std::io::{self, Read, Write};

use anyhow::{Result, ensure};
use twinefish::Options;
use twinefish::internal::{FileKey, Header, Opened, ReadAt, Source};

/// Fails unless what is written to it is what its source holds.
struct Comparer<'a>(Source<'a>);

impl Write for Comparer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Within the part of its stack that the pipeline wipes.
        let mut buffer = [0; 32_768];
        let len = bytes.len().min(buffer.len());
        self.0.read_exact(&mut buffer[..len])?;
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
    let file = Opened::new(Source::At(encrypted, 0))?;
    let file_key = unlock(&file.header)?;
    let mut comparer = Comparer(Source::At(plain, 0));
    match file.decrypt(&file_key, options, &mut comparer) {
        Err(twinefish::Error::Write(error)) => return Err(error.into()),
        result => result?,
    }
    ensure!(comparer.0.read(&mut [0])? == 0, "they differ in length");
    Ok(())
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
