//! Reading an encrypted archive: by its index where it has one and can seek, and otherwise
//! straight through.

mod catalog;
mod ciphertext;
mod foreign;
mod frames;
mod members;
mod plaintext;

use itertools::Itertools;

pub use ciphertext::Ciphertext;
pub use members::{Filter, Members};
pub use plaintext::Plaintext;

use super::error::{ArchiveError, Result};
use super::format::member::Entry;
use crate::format::{FileKey, Header};
use crate::options::Options;
use crate::stream::{Decryptor, Encrypted};
use catalog::Catalog;

/// An archive that a secret has opened. It can be read any number of times.
pub struct Archive<'a> {
    ciphertext: Ciphertext<'a>,
    header: Header,
    file_key: FileKey,
    options: Options,
    catalog: Option<Catalog>,
    is_salvage: bool,
}

impl<'a> Archive<'a> {
    /// `file` has read the header of `ciphertext`, and `file_key` came out of that.
    pub fn new(
        ciphertext: Ciphertext<'a>,
        file: &Encrypted,
        file_key: FileKey,
        options: Options,
        is_salvage: bool,
    ) -> Result<Self> {
        let header = file.header().clone();
        let mut archive = Self { ciphertext, header, file_key, options, catalog: None, is_salvage };
        if is_salvage {
            // An untrusted signer is refused now, and a damaged index is done without.
            archive.plaintext()?;
            archive.catalog = ciphertext.can_seek.then(|| archive.read_catalog().ok()?).flatten();
        } else if ciphertext.can_seek && !file.is_armored() {
            archive.catalog = archive.read_catalog()?;
        }
        Ok(archive)
    }

    pub fn is_salvage(&self) -> bool {
        self.is_salvage
    }

    /// Whether it has an index that could be read.
    pub fn has_index(&self) -> bool {
        self.catalog.is_some()
    }

    /// What the index lists, unchecked. Without an index, that is nothing.
    pub fn listed(&self) -> Result<impl Iterator<Item = Result<Entry>>> {
        let entries = self.catalog.as_ref().map(|catalog| catalog.entries(None)).transpose()?;
        Ok(entries.into_iter().flatten().map_ok(|(_, entry)| entry))
    }

    /// Starts a reading, for [`members`](Self::members).
    pub fn plaintext(&self) -> Result<Plaintext<'a>> {
        if !self.is_salvage {
            return Ok(Plaintext::Decrypted(Box::new(self.decryptor()?)));
        }
        let file = Encrypted::for_salvage(self.ciphertext.source())?;
        let file_key = self.key_for(file.header())?;
        Ok(Plaintext::Salvaged(Box::new(file.salvager(file_key, &self.options)?)))
    }

    /// The members that pass `filter`, and those that have to be read with them.
    pub fn members<'r>(
        &'r self,
        plaintext: &'r mut Plaintext<'a>,
        filter: Filter,
    ) -> Result<Members<'r, 'a>> {
        let filter = filter.filter(|_| !self.is_salvage);
        Members::new(plaintext, self.catalog.as_ref(), filter, self.options.threads)
    }

    fn read_catalog(&self) -> Result<Option<Catalog>> {
        Catalog::read(&mut self.decryptor()?)
    }

    fn decryptor(&self) -> Result<Decryptor<Ciphertext<'a>>> {
        Decryptor::unlocked_by(|header| self.key_for(header), &self.options, self.ciphertext)
    }

    /// Each reading starts at the header again, and only the first was checked for its signer.
    fn key_for(&self, header: &Header) -> Result<FileKey> {
        let is_the_same = header.as_bytes() == self.header.as_bytes();
        is_the_same.then(|| self.file_key.clone()).ok_or(ArchiveError::Changed)
    }
}
