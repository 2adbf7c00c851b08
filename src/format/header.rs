//! The header: cipher, mode and slots, under a MAC and a checksum.

use std::ops::RangeInclusive;

use twinefish_ciphers::wipe::scrubbed;

use super::layout::Layout;
use super::{Cipher, Cost, FileKey, Mode, Slot, SlotKind, Suite, slot};
use crate::error::{Damage, Error, Result};

/// The first bytes of every binary twinefish file.
pub const MAGIC: [u8; 8] = *b"\x89TWF\r\n\x1A\n";
pub const VERSION: u8 = 1;

/// The magic and the header's length.
pub const PREFIX_LEN: usize = 12;

const LEN_RANGE: RangeInclusive<usize> = 55..=1 << 20;
const SLOTS_AT: usize = 15;
const MAC_LEN: usize = 32;
const CHECKSUM_LEN: usize = 8;

pub const BAD_CHECKSUM: Damage = Damage::Header("its checksum does not match");

/// A file's header. Anyone may have written it, until the file is [`Unlocked`](crate::Unlocked).
#[derive(Clone, Debug)]
pub struct Header {
    suite: Suite,
    slots: Vec<Slot>,
    bytes: Vec<u8>,
}

fn mac(file_key: &FileKey, before: &[u8]) -> blake3::Hash {
    scrubbed(|| blake3::keyed_hash(file_key.header_key().bytes(), before))
}

fn checksum(before: &[u8]) -> [u8; CHECKSUM_LEN] {
    blake3::hash(before).as_bytes().as_chunks().0[0]
}

pub fn checksum_holds(header: &[u8]) -> bool {
    header.split_last_chunk().is_some_and(|(before, &stated)| checksum(before) == stated)
}

/// The length of the header that starts with `prefix`.
pub fn stated_len(prefix: &[u8]) -> Result<usize> {
    let len = prefix.last_chunk().map(|&len| u32::from_le_bytes(len) as usize);
    let len = len.filter(|len| LEN_RANGE.contains(len));
    Ok(len.ok_or(Damage::Header("its length is out of range"))?)
}

/// The version, the suite and `slots`, as a header holds them after its prefix.
pub fn encode_settings(suite: Suite, slots: &[Slot]) -> Vec<u8> {
    let mut bytes = [&[VERSION][..], &suite.ids()].concat();
    slots.iter().for_each(|slot| slot.encode(&mut bytes));
    bytes
}

impl Header {
    /// Refuses what a reader would.
    pub(crate) fn new(suite: Suite, slots: Vec<Slot>, file_key: &FileKey) -> Result<Self> {
        let settings = encode_settings(suite, &slots);
        let len = PREFIX_LEN + settings.len() + MAC_LEN + CHECKSUM_LEN;
        let opens_nothing = slots.iter().all(|slot| slot.kind() == SlotKind::Signature);
        if opens_nothing || slot::broken_rule(&slots).is_some() {
            return Err(Error::InvalidArgument(
                "a file needs 1 to 256 slots, with no more than one for a passphrase",
            ));
        }
        if !LEN_RANGE.contains(&len) {
            return Err(Error::InvalidArgument("the slots do not fit in a header of 1 MiB"));
        }
        let mut bytes = [&MAGIC[..], &(len as u32).to_le_bytes(), &settings].concat();
        bytes.extend(mac(file_key, &bytes).as_bytes());
        bytes.extend(checksum(&bytes));
        Ok(Self { suite, slots, bytes })
    }

    /// `bytes` have their [`stated_len`].
    pub(crate) fn parse(bytes: Vec<u8>) -> Result<Self> {
        let [version, cipher, mode] = bytes[PREFIX_LEN..].as_chunks().0[0];
        if version != VERSION {
            return Err(Error::Unsupported { what: "format version", id: version });
        }
        let suite = Suite::from_ids([cipher, mode])?;
        let slots = slot::decode_all(&bytes[SLOTS_AT..bytes.len() - MAC_LEN - CHECKSUM_LEN])?;
        Ok(Self { suite, slots, bytes })
    }

    /// The cipher.
    pub fn cipher(&self) -> Cipher {
        self.suite.cipher
    }

    /// The mode.
    pub fn mode(&self) -> Mode {
        self.suite.mode
    }

    /// The slots, in order.
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// Those that open it, which is all but a signature.
    pub fn key_slots(&self) -> &[Slot] {
        &self.slots[..self.slots.len() - usize::from(self.layout().is_signed)]
    }

    /// The cost of its passphrase slot, if it has one.
    pub fn cost(&self) -> Option<Cost> {
        self.slots.iter().find_map(|slot| match slot.kind() {
            SlotKind::Passphrase(cost) => Some(cost),
            _ => None,
        })
    }

    /// Always true, unless it was read [for salvage](crate::Encrypted::for_salvage).
    pub fn checksum_holds(&self) -> bool {
        checksum_holds(&self.bytes)
    }

    /// The header as the file holds it, without armor.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn layout(&self) -> Layout {
        let is_signed = self.slots.last().is_some_and(|slot| slot.kind() == SlotKind::Signature);
        Layout { suite: self.suite, header_len: self.bytes.len() as u64, is_signed }
    }

    /// Checks that it is intact, and that whoever wrote it knew `file_key`.
    pub(crate) fn authenticate(&self, file_key: &FileKey) -> Result<()> {
        let (before, rest) = self.bytes.split_at(self.bytes.len() - MAC_LEN - CHECKSUM_LEN);
        if !self.checksum_holds() {
            return Err(BAD_CHECKSUM.into());
        }
        // `Hash` compares in constant time.
        let is_authentic = mac(file_key, before) == rest[..MAC_LEN];
        is_authentic.then_some(()).ok_or(Damage::AlteredHeader.into())
    }
}
