//! Key slots: the file key, wrapped under one secret each.

use blake3::Hasher;
use subtle::ConstantTimeEq;

use super::FileKey;
use super::cost::Cost;
use super::kdf::Salt;
use crate::error::{Damage, Error, Result};
use crate::secret::{Key, Secret32};

pub const MAX_SLOTS: usize = 256;

const PASSPHRASE: u8 = 1;
const KEY: u8 = 2;
/// Kinds from here up change what the payload means, so they cannot be skipped.
const FIRST_EXTENSION: u8 = 128;

/// `check`, then `masked`.
pub type WrappedKey = [[u8; 32]; 2];

/// One way to open a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slot {
    /// By a passphrase.
    Passphrase(Cost, Salt, WrappedKey),
    /// By a key.
    Key(WrappedKey),
    /// By something that a later release defines.
    Unknown(u8),
}

/// What wraps a file key. The SIV construction needs no nonce, so one can serve many files.
pub struct SlotKey(Secret32);

impl SlotKey {
    pub fn from_key(key: &Key) -> Self {
        Self(Secret32::derived("twinefish v1 key slot", &[key.as_bytes()]))
    }

    pub fn from_argon2id(hash: &Secret32) -> Self {
        Self(Secret32::derived("twinefish v1 passphrase slot", &[hash.bytes()]))
    }

    pub fn wrap(&self, file_key: &FileKey) -> WrappedKey {
        let check = *self.check(file_key).bytes();
        [check, *self.mask(&check, file_key.0.bytes()).bytes()]
    }

    pub fn unwrap(&self, [check, masked]: &WrappedKey) -> Option<FileKey> {
        let candidate = FileKey(self.mask(check, masked));
        bool::from(self.check(&candidate).bytes().ct_eq(check)).then_some(candidate)
    }

    fn check(&self, file_key: &FileKey) -> Secret32 {
        Secret32::hashed(Hasher::new_keyed(self.0.bytes()), &[&[0], file_key.0.bytes()])
    }

    fn mask(&self, check: &[u8; 32], bytes: &[u8; 32]) -> Secret32 {
        let mut masked = Secret32::hashed(Hasher::new_keyed(self.0.bytes()), &[&[1], check]);
        for (masked, byte) in masked.bytes_mut().iter_mut().zip(bytes) {
            *masked ^= byte;
        }
        masked
    }
}

impl Slot {
    pub(super) fn encode(&self, header: &mut Vec<u8>) {
        let (kind, body) = match self {
            Self::Passphrase(cost, salt, wrapped) => {
                let cost = [cost.memory_kib(), cost.passes(), cost.lanes()].map(u32::to_le_bytes);
                (PASSPHRASE, [cost.as_flattened(), salt, wrapped.as_flattened()].concat())
            }
            Self::Key(wrapped) => (KEY, wrapped.as_flattened().to_vec()),
            Self::Unknown(kind) => (*kind, Vec::new()),
        };
        header.push(kind);
        header.extend((body.len() as u16).to_le_bytes());
        header.extend(body);
    }

    fn decode(kind: u8, mut body: &[u8]) -> Option<Self> {
        let body = &mut body;
        let slot = match kind {
            PASSPHRASE => {
                let mut number = || take(body).map(u32::from_le_bytes);
                let cost = Cost::new(number()?, number()?, number()?).ok()?;
                Self::Passphrase(cost, take(body)?, [take(body)?, take(body)?])
            }
            KEY => Self::Key([take(body)?, take(body)?]),
            _ => return Some(Self::Unknown(kind)),
        };
        body.is_empty().then_some(slot)
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*first)
}

/// Reads the slots that fill `space`.
pub(super) fn decode_all(mut space: &[u8]) -> Result<Vec<Slot>> {
    let mut slots = Vec::new();
    while !space.is_empty() {
        if slots.len() == MAX_SLOTS {
            return Err(Damage::Header("it has more than 256 key slots").into());
        }
        let overrun = Damage::Header("a key slot runs past its space");
        let [kind, low, high] = take(&mut space).ok_or(overrun.clone())?;
        let body =
            space.split_off(..usize::from(u16::from_le_bytes([low, high]))).ok_or(overrun)?;
        slots.push(Slot::decode(kind, body).ok_or(Damage::Header("a key slot is not valid"))?);
    }
    if slots.is_empty() {
        return Err(Damage::Header("it has no key slot").into());
    }
    if slots.iter().filter(|slot| matches!(slot, Slot::Passphrase(..))).count() > 1 {
        return Err(Damage::Header("it has more than one passphrase slot").into());
    }

    let kind_if_unknown = |slot: &Slot| if let Slot::Unknown(id) = *slot { Some(id) } else { None };
    let unknown: Vec<u8> = slots.iter().filter_map(kind_if_unknown).collect();
    match unknown.iter().max() {
        Some(&id) if id >= FIRST_EXTENSION || unknown.len() == slots.len() => {
            Err(Error::Unsupported { what: "key slot kind", id })
        }
        _ => Ok(slots),
    }
}
