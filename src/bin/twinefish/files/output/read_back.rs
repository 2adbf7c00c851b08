//! Reading an output back from the disk, before its input is destroyed.

use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZeroU64;
use std::sync::Arc;

use anyhow::{Result, ensure};
use itertools::Itertools;
use twinefish::{Encrypted, FileKey, Options, ReadAt, Secrets, Source};

use crate::files::input::Uncounted;
use crate::sys;

/// A synced file that leaves the cache as it is read. Its pages are then used again and again,
/// which is faster than taking new ones, and pushes no other program's out.
pub(super) struct ReadOnce<'a>(pub &'a File);

impl ReadAt for ReadOnce<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        const STEP_LEN: u64 = 8 << 20;
        let len = Uncounted(self.0).read_at(buffer, offset)?;
        // It keeps a step behind, where other threads may still be reading.
        let step_start = offset / STEP_LEN * STEP_LEN;
        if offset + len as u64 >= step_start + STEP_LEN
            && let Some(done) = NonZeroU64::new(step_start)
        {
            sys::forget_cached_before(self.0, done);
        }
        Ok(len)
    }

    fn size(&self) -> io::Result<u64> {
        Uncounted(self.0).size()
    }
}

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

/// How to check an output as it is on disk, with the key of whichever file is encrypted.
pub enum ReadBack {
    /// It opens with these secrets, and decrypts to its input.
    Encrypted(FileKey, Arc<Secrets>),
    /// It is what its input decrypts to.
    Decrypted(FileKey),
    /// Both are encrypted. The output opens with these secrets, and every byte is authentic.
    Rewritten(FileKey, Arc<Secrets>),
}

impl ReadBack {
    pub fn check(&self, input: &dyn ReadAt, output: &dyn ReadAt, options: &Options) -> Result<()> {
        let (encrypted, file_key, plain) = match self {
            Self::Encrypted(file_key, _) => (output, file_key, Some(input)),
            Self::Decrypted(file_key) => (input, file_key, Some(output)),
            Self::Rewritten(file_key, _) => (output, file_key, None),
        };
        let file = Encrypted::new(Source::At(encrypted, 0))?;
        if let Self::Encrypted(_, secrets) | Self::Rewritten(_, secrets) = self {
            // Only its owner could try a recipient's slot.
            let expected = secrets.keys().len() + usize::from(secrets.passphrase().is_some());
            let openers = secrets.openers(file.header(), file_key, options, |_| true)?;
            ensure!(openers.iter().flatten().unique().count() == expected, "a slot does not open");
        }
        let file = file.unlock_with_key(file_key.clone(), options)?;
        let Some(plain) = plain else { return Ok(file.verify().map(drop)?) };
        let mut comparer = Comparer::new(plain);
        match file.decrypt(&mut comparer) {
            Err(twinefish::Error::Write(error)) => return Err(error.into()),
            result => drop(result?),
        }
        Ok(comparer.finish()?)
    }
}

#[cfg(test)]
mod tests {
    use twinefish::{Key, NewFile};

    use super::*;

    #[test]
    fn only_the_very_same_bytes_pass() {
        let (secrets, options) = (Secrets::from(Key::from_bytes(&[1; 32])), Options::default());
        let plain: Vec<u8> = (0..300_000).map(|i| (i % 251) as u8).collect();
        let mut encrypted = Vec::new();
        let file = NewFile::new(&secrets, &options).unwrap();
        let file_key = file.file_key().clone();
        file.encrypt(Source::At(&plain, 0), &mut encrypted).unwrap();
        let passes = |encrypted: &Vec<u8>, plain: Vec<u8>| {
            let passes = ReadBack::Encrypted(file_key.clone(), secrets.clone().into())
                .check(&plain, encrypted, &options);
            let reversed = ReadBack::Decrypted(file_key.clone()).check(encrypted, &plain, &options);
            assert_eq!(passes.is_ok(), reversed.is_ok());
            passes.is_ok()
        };
        assert!(passes(&encrypted, plain.clone()));
        assert!(!passes(&encrypted, plain[..299_999].to_vec()));
        assert!(!passes(&encrypted, [&plain[..], &[0]].concat()));
        assert!(!passes(&encrypted, [&plain[..299_999], &[255]].concat()));
        let rewritten = |secrets: &Secrets, output: &Vec<u8>| {
            ReadBack::Rewritten(file_key.clone(), secrets.clone().into())
                .check(&plain, output, &options)
        };
        assert!(rewritten(&secrets, &encrypted).is_ok());
        assert!(rewritten(&Key::from_bytes(&[2; 32]).into(), &encrypted).is_err());
        encrypted[200_000] ^= 1;
        assert!(rewritten(&secrets, &encrypted).is_err());
        assert!(!passes(&encrypted, plain));
    }
}
