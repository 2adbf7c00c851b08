//! Slots: a kind and a body each, and the rules that a header's slots keep together.

use super::Cost;
use crate::error::{Damage, Error, Result};

pub const MAX_SLOTS: usize = 256;

const PASSPHRASE: u8 = 1;
const KEY: u8 = 2;
const RECIPIENT: u8 = 3;
const SIGNATURE: u8 = 128;
/// Kinds from here up change what the payload means, so they cannot be skipped.
const FIRST_EXTENSION: u8 = 128;

const NOT_VALID: Error = Error::InvalidArgument("a key slot is too long, or not valid");

pub type Salt = [u8; 16];

/// A file key as a slot holds it: its check value, then the key itself, masked.
pub type WrappedFileKey = [[u8; 32]; 2];

/// One way to open a file. A slot of an unknown kind is kept as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    id: u8,
    body: Vec<u8>,
}

/// What opens a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlotKind {
    /// A passphrase, at this cost.
    Passphrase(Cost),
    /// A key.
    Key,
    /// A private key. Without the cargo feature `public-keys` this kind is unknown.
    Recipient,
    /// Nothing: it holds the file's signature.
    Signature,
    /// Something that this release does not know, with its number.
    Unknown(u8),
}

/// The parts of a slot's body.
#[cfg_attr(not(feature = "public-keys"), expect(dead_code))]
pub enum Fields<'a> {
    Passphrase { cost: Cost, salt: Salt, wrapped: WrappedFileKey },
    Key(WrappedFileKey),
    Recipient { wrapped: WrappedFileKey, note: &'a [u8], stanzas: &'a [u8] },
    Signature,
    Unknown,
}

impl Slot {
    /// A slot of a kind of your own, for a [`Recipient`](crate::Recipient) to return.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidArgument`] unless `id` is below 128, and `body` is shorter than 64 KiB and
    /// valid for that kind. The format will never assign 64 to 127.
    pub fn new(id: u8, body: Vec<u8>) -> Result<Self> {
        if id < FIRST_EXTENSION { Self { id, body }.checked() } else { Err(NOT_VALID) }
    }

    /// The number of its kind.
    pub fn id(&self) -> u8 {
        self.id
    }

    /// Its content.
    pub fn body(&self) -> &[u8] {
        &self.body
    }

    /// What opens it.
    pub fn kind(&self) -> SlotKind {
        match self.fields() {
            Fields::Passphrase { cost, .. } => SlotKind::Passphrase(cost),
            Fields::Key(_) => SlotKind::Key,
            Fields::Recipient { .. } => SlotKind::Recipient,
            Fields::Signature => SlotKind::Signature,
            Fields::Unknown => SlotKind::Unknown(self.id),
        }
    }

    pub(crate) fn for_passphrase(cost: Cost, salt: &Salt, wrapped: &WrappedFileKey) -> Self {
        let cost = [cost.memory_kib(), cost.passes(), cost.lanes()].map(u32::to_le_bytes);
        Self { id: PASSPHRASE, body: [cost.as_flattened(), salt, wrapped.as_flattened()].concat() }
    }

    pub(crate) fn for_key(wrapped: &WrappedFileKey) -> Self {
        Self { id: KEY, body: wrapped.as_flattened().into() }
    }

    #[cfg(feature = "public-keys")]
    pub(crate) fn for_recipient(
        wrapped: &WrappedFileKey,
        note: &[u8],
        stanzas: &[u8],
    ) -> Result<Self> {
        let note_len = (note.len() as u16).to_le_bytes();
        Self::new(RECIPIENT, [wrapped.as_flattened(), &note_len, note, stanzas].concat())
    }

    #[cfg(feature = "public-keys")]
    pub(crate) fn for_signature(body: Vec<u8>) -> Result<Self> {
        Self { id: SIGNATURE, body }.checked()
    }

    fn checked(self) -> Result<Self> {
        let is_valid = self.body.len() < 1 << 16 && self.parse().is_some();
        is_valid.then_some(self).ok_or(NOT_VALID)
    }

    /// Every `Slot` is valid, so this does not fail.
    pub(crate) fn fields(&self) -> Fields<'_> {
        self.parse().unwrap_or(Fields::Unknown)
    }

    fn parse(&self) -> Option<Fields<'_>> {
        let body = &mut &self.body[..];
        let wrapped = |body: &mut &[u8]| Some([take(body)?, take(body)?]);
        let fields = match self.id {
            PASSPHRASE => {
                let mut number = || take(body).map(u32::from_le_bytes);
                let cost = Cost::new(number()?, number()?, number()?).ok()?;
                Fields::Passphrase { cost, salt: take(body)?, wrapped: wrapped(body)? }
            }
            KEY => Fields::Key(wrapped(body)?),
            RECIPIENT if cfg!(feature = "public-keys") => {
                let (wrapped, note) = (wrapped(body)?, take_counted(body)?);
                let stanzas = Some(std::mem::take(body)).filter(|stanzas| !stanzas.is_empty())?;
                Fields::Recipient { wrapped, note, stanzas }
            }
            SIGNATURE if cfg!(feature = "public-keys") => return Some(Fields::Signature),
            _ => return Some(Fields::Unknown),
        };
        body.is_empty().then_some(fields)
    }

    pub(super) fn encode(&self, header: &mut Vec<u8>) {
        header.push(self.id);
        header.extend((self.body.len() as u16).to_le_bytes());
        header.extend(&self.body);
    }
}

pub fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*first)
}

/// Takes a length of two bytes, and then that many.
pub fn take_counted<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let len = take(bytes).map(u16::from_le_bytes)?;
    bytes.split_off(..usize::from(len))
}

/// Reads the slots that fill `space`.
pub(super) fn decode_all(mut space: &[u8]) -> Result<Vec<Slot>> {
    let mut slots = Vec::new();
    // One too many is enough to refuse them.
    while let Some(&id) = space.split_off_first().filter(|_| slots.len() <= MAX_SLOTS) {
        let body = take_counted(&mut space)
            .ok_or(Damage::Header("a key slot runs past the end of the header's slots"));
        let slot = Slot { id, body: body?.into() };
        slot.parse().ok_or(Damage::Header("a key slot is not valid"))?;
        slots.push(slot);
    }
    if let Some(cause) = broken_rule(&slots) {
        return Err(Damage::Header(cause).into());
    }
    match highest_unknown(&slots) {
        Some(id @ FIRST_EXTENSION..) => Err(unsupported(id)),
        _ => Ok(slots),
    }
}

/// Why no header may hold these slots.
pub(super) fn broken_rule(slots: &[Slot]) -> Option<&'static str> {
    if slots.is_empty() {
        Some("it has no key slot")
    } else if slots.len() > MAX_SLOTS {
        Some("it has more than 256 key slots")
    } else if slots.iter().filter(|slot| slot.id == PASSPHRASE).count() > 1 {
        Some("it has more than one passphrase slot")
    } else if slots.iter().rev().skip(1).any(|slot| slot.kind() == SlotKind::Signature) {
        Some("its signature is not its last slot")
    } else {
        None
    }
}

/// Fails if nothing that this release has could open any of `slots`.
pub fn check_some_known(slots: &[Slot]) -> Result<()> {
    if slots.iter().any(|slot| !matches!(slot.fields(), Fields::Unknown | Fields::Signature)) {
        return Ok(());
    }
    Err(unsupported(highest_unknown(slots).unwrap_or(SIGNATURE)))
}

fn highest_unknown(slots: &[Slot]) -> Option<u8> {
    slots.iter().filter(|slot| matches!(slot.fields(), Fields::Unknown)).map(Slot::id).max()
}

fn unsupported(id: u8) -> Error {
    match id {
        RECIPIENT | SIGNATURE if !cfg!(feature = "public-keys") => Error::NeedsPublicKeys,
        _ => Error::Unsupported { what: "key slot kind", id },
    }
}
