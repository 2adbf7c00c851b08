//! One reading of an archive's plaintext.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use super::ciphertext::Ciphertext;
use crate::archive::error::Result;
use crate::stream::{Decryptor, Losses, Salvager};

pub enum Plaintext<'a> {
    /// It stops at damage, and can skip without reading.
    Decrypted(Box<Decryptor<Ciphertext<'a>>>),
    /// It fails once for each loss, and goes on.
    Salvaged(Box<Salvager<'a>>),
}

impl Plaintext<'_> {
    /// If it is salvaged, reads to the end and returns all that is wrong with the file.
    pub fn into_losses(self) -> Result<Losses> {
        let Self::Salvaged(mut salvager) = self else { return Ok(Losses::default()) };
        salvager.write_rest(&mut io::sink())?;
        Ok(salvager.losses().clone())
    }

    pub(super) fn position(&mut self) -> io::Result<u64> {
        match self {
            Self::Decrypted(decryptor) => decryptor.stream_position(),
            Self::Salvaged(salvager) => Ok(salvager.position()),
        }
    }

    /// Goes forward to `position`, unless it is past that. Returns where it then is.
    pub(super) fn skip_to(&mut self, position: u64) -> io::Result<u64> {
        let distance = position.saturating_sub(self.position()?);
        match self {
            Self::Decrypted(decryptor) if distance > 0 => decryptor.seek(SeekFrom::Start(position)),
            _ => io::copy(&mut self.take(distance), &mut io::sink()).and_then(|_| self.position()),
        }
    }

    fn reader(&mut self) -> &mut dyn BufRead {
        match self {
            Self::Decrypted(decryptor) => decryptor,
            Self::Salvaged(salvager) => salvager,
        }
    }
}

impl BufRead for Plaintext<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.reader().fill_buf()
    }

    fn consume(&mut self, len: usize) {
        self.reader().consume(len);
    }
}

impl Read for Plaintext<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader().read(buffer)
    }
}

/// Reads all that is left of `input`.
pub fn drain(input: &mut impl BufRead) -> Result<()> {
    while let len @ 1.. = input.fill_buf()?.len() {
        input.consume(len);
    }
    Ok(())
}
