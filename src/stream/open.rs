//! The start of every read: binary or armor, and the header.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Source;
use crate::error::{Damage, Error, Result};
use crate::format::armor::ArmorReader;
use crate::format::header::{BAD_CHECKSUM, CUT_SHORT, Header, MAGIC, Unparsed};

/// A file whose header has been read, and whose chunks are next.
pub struct Opened<'a> {
    /// The header, not yet authenticated.
    pub header: Header,
    /// What is known of its armor, if it has any.
    pub armor: Option<Armor>,
    pub(super) chunks: Source<'a>,
}

/// What reading finds out about a file's armor.
#[derive(Clone)]
pub struct Armor(Arc<AtomicBool>);

impl Armor {
    /// Whether there is other text around it. Certain once the whole file has been read.
    pub fn has_other_text(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl<'a> Opened<'a> {
    /// Reads the header.
    pub fn new(source: Source<'a>) -> Result<Self> {
        Self::read(source, |header| {
            if header.checksum_holds() { header.parse() } else { Err(BAD_CHECKSUM.into()) }
        })
    }

    /// Reads the header even if its checksum fails: a slot and each chunk vouch for themselves.
    pub fn for_salvage(source: Source<'a>) -> Result<Self> {
        Self::read(source, |header| {
            let is_intact = header.checksum_holds();
            header.parse().map_err(|error| if is_intact { error } else { BAD_CHECKSUM.into() })
        })
    }

    fn read(
        mut source: Source<'a>,
        parse: impl FnOnce(Unparsed) -> Result<Header>,
    ) -> Result<Self> {
        let mut armor = None;
        let mut head = read_head(&mut source)?;
        if head.is_empty() || !MAGIC.starts_with(&head) {
            let reader = ArmorReader::new(&head, source)?;
            armor = Some(Armor(reader.has_other_text()));
            source = Source::Stream(Box::new(reader));
            head = read_head(&mut source)?;
        }
        if !MAGIC.starts_with(&head) {
            return Err(Damage::Header("the armor does not start with one").into());
        }
        if head != MAGIC {
            return Err(CUT_SHORT.into());
        }
        let header = parse(Unparsed::read_after_magic(&mut source)?)?;
        Ok(Self { header, armor, chunks: source })
    }
}

fn read_head(source: &mut Source) -> Result<Vec<u8>> {
    let mut head = Vec::with_capacity(MAGIC.len());
    source.take(MAGIC.len() as u64).read_to_end(&mut head).map_err(Error::from_reader)?;
    Ok(head)
}
