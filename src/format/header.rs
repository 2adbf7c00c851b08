//! The header: cipher, mode and key slots, under a MAC and a checksum.

use std::io::Read;
use std::ops::RangeInclusive;

use super::FileKey;
use super::cost::Cost;
use super::slot::{self, Slot};
use super::suite::Suite;
use crate::error::{Damage, Error, Result};
use crate::wipe::scrubbed;

/// The first bytes of every binary twinefish file.
pub const MAGIC: [u8; 8] = *b"\x89TWF\r\n\x1A\n";
pub const VERSION: u8 = 1;

const LEN_RANGE: RangeInclusive<usize> = 55..=1 << 20;
const VERSION_AT: usize = 12;
const SLOTS_AT: usize = 15;
const MAC_LEN: usize = 32;
const CHECKSUM_LEN: usize = 8;

pub const CUT_SHORT: Damage = Damage::CutShort("it ends inside the header");
pub const BAD_CHECKSUM: Damage = Damage::Header("its checksum does not hold");

/// A well-formed header. Nothing in it can be trusted before [`authenticate`](Self::authenticate).
#[derive(Debug)]
pub struct Header {
    /// The cipher and mode.
    pub suite: Suite,
    /// The ways to open the file.
    pub slots: Vec<Slot>,
    bytes: Vec<u8>,
}

/// A header's bytes, of the length that they state.
pub struct Unparsed(Vec<u8>);

fn mac(file_key: &FileKey, before: &[u8]) -> blake3::Hash {
    scrubbed(|| blake3::keyed_hash(file_key.header_key().bytes(), before))
}

fn checksum(before: &[u8]) -> [u8; CHECKSUM_LEN] {
    blake3::hash(before).as_bytes().as_chunks().0[0]
}

fn checksum_holds(header: &[u8]) -> bool {
    header.split_last_chunk().is_some_and(|(before, &stated)| checksum(before) == stated)
}

pub fn encode(suite: Suite, slots: &[Slot], file_key: &FileKey) -> Vec<u8> {
    let mut bytes = [&MAGIC[..], &[0; 4], &[VERSION], &suite.ids()].concat();
    for slot in slots {
        slot.encode(&mut bytes);
    }
    let len = (bytes.len() + MAC_LEN + CHECKSUM_LEN) as u32;
    bytes[MAGIC.len()..VERSION_AT].copy_from_slice(&len.to_le_bytes());
    bytes.extend(mac(file_key, &bytes).as_bytes());
    bytes.extend(checksum(&bytes));
    bytes
}

impl Unparsed {
    /// Reads the rest of a header after its magic, and not a byte more.
    pub fn read_after_magic(input: &mut impl Read) -> Result<Self> {
        let mut bytes = MAGIC.to_vec();
        let mut read_up_to = |bytes: &mut Vec<u8>, len: usize| {
            let missing = (len - bytes.len()) as u64;
            bytes.reserve_exact(missing as usize);
            input.take(missing).read_to_end(bytes).map_err(Error::from_reader)?;
            if bytes.len() == len { Ok(()) } else { Err(Error::from(CUT_SHORT)) }
        };
        read_up_to(&mut bytes, VERSION_AT)?;
        let len = u32::from_le_bytes(bytes[MAGIC.len()..].as_chunks().0[0]) as usize;
        if !LEN_RANGE.contains(&len) {
            return Err(Damage::Header("its length is out of range").into());
        }
        read_up_to(&mut bytes, len)?;
        Ok(Self(bytes))
    }

    pub fn checksum_holds(&self) -> bool {
        checksum_holds(&self.0)
    }

    pub fn parse(self) -> Result<Header> {
        let Self(bytes) = self;
        let [version, cipher, mode] = bytes[VERSION_AT..].as_chunks().0[0];
        if version != VERSION {
            return Err(Error::Unsupported { what: "format version", id: version });
        }
        let suite = Suite::from_ids([cipher, mode])?;
        let slots = slot::decode_all(&bytes[SLOTS_AT..bytes.len() - MAC_LEN - CHECKSUM_LEN])?;
        Ok(Header { suite, slots, bytes })
    }
}

impl Header {
    /// Its length in the file.
    pub fn stored_len(&self) -> u64 {
        self.bytes.len() as u64
    }

    /// Always true, unless it was read for salvage.
    pub fn checksum_holds(&self) -> bool {
        checksum_holds(&self.bytes)
    }

    /// The cost of its passphrase slot, if it has one.
    pub fn cost(&self) -> Option<Cost> {
        self.slots.iter().find_map(|slot| match slot {
            Slot::Passphrase(cost, ..) => Some(*cost),
            _ => None,
        })
    }

    /// Checks that whoever wrote this header knew `file_key`.
    pub fn authenticate(&self, file_key: &FileKey) -> Result<()> {
        let (before, rest) = self.bytes.split_at(self.bytes.len() - MAC_LEN - CHECKSUM_LEN);
        // `Hash` compares in constant time.
        if mac(file_key, before) == rest[..MAC_LEN] {
            Ok(())
        } else {
            Err(Damage::AlteredHeader.into())
        }
    }
}
