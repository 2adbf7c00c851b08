//! Recipient slots: an age stanza wraps 16 random bytes, and those wrap the file key.

use super::age::stanza::{self, Stanza};
use super::age::{StanzaKey, passphrase_file};
use crate::access::wrap::SlotKey;
use crate::error::Result;
use crate::format::slot::{Fields, WrappedFileKey};
use crate::format::{FileKey, Slot};

/// A note is a multiple of this long, so that its length says little.
const NOTE_UNIT: usize = 256;

/// A slot of the `stanzas` that wrap `secret`. An empty `note` hides whom it is for.
pub fn make(
    secret: &StanzaKey,
    stanzas: &[Stanza],
    note: &str,
    file_key: &FileKey,
) -> Result<Slot> {
    let text_of = |stanza: &Stanza| stanza::encode(&stanza.words(), &stanza.body).to_vec();
    let text: Vec<_> = stanzas.iter().flat_map(text_of).collect();
    let wrapped = slot_key(secret, &text).wrap(file_key);
    let mut note = note.as_bytes().to_vec();
    note.resize(note.len().next_multiple_of(NOTE_UNIT), 0);
    mask_note(&mut note, &wrapped, file_key);
    Slot::for_recipient(&wrapped, &note, &text)
}

/// The file key, if `secret` came from this slot's stanzas.
pub fn open(slot: &Slot, secret: &StanzaKey) -> Option<FileKey> {
    let Fields::Recipient { wrapped, stanzas, .. } = slot.fields() else { return None };
    slot_key(secret, stanzas).unwrap(&wrapped)
}

/// A slot's stanzas, up to the first that does not parse.
pub fn stanzas(slot: &Slot) -> impl Iterator<Item = Stanza> {
    let mut text = match slot.fields() {
        Fields::Recipient { stanzas, .. } => stanzas,
        _ => &[],
    };
    std::iter::from_fn(move || {
        let stanza;
        (stanza, text) = Stanza::parse(text).ok()?;
        Some(stanza)
    })
}

/// The type of a recipient slot's first stanza, such as `X25519` or `ssh-rsa`.
pub fn stanza_type(slot: &Slot) -> Option<String> {
    stanzas(slot).next().map(|stanza| stanza.kind)
}

/// Whether a slot's stanza is of the one type that age allows no other beside.
pub fn must_be_alone(slot: &Slot) -> bool {
    stanzas(slot).any(|stanza| stanza.kind == passphrase_file::KIND)
}

/// Only the header's MAC protects it, so the caller has checked that.
pub fn note(slot: &Slot, file_key: &FileKey) -> Option<String> {
    let Fields::Recipient { wrapped, note, .. } = slot.fields() else { return None };
    let mut note = note.to_vec();
    mask_note(&mut note, &wrapped, file_key);
    let note = String::from_utf8(note).ok().filter(|note| note.len().is_multiple_of(NOTE_UNIT))?;
    Some(note.trim_end_matches('\0').to_owned()).filter(|note| !note.contains('\0'))
}

fn slot_key(secret: &StanzaKey, stanzas: &[u8]) -> SlotKey {
    SlotKey::derived("twinefish v1 recipient slot", &[secret.bytes(), stanzas])
}

fn mask_note(note: &mut [u8], [check, _]: &WrappedFileKey, file_key: &FileKey) {
    file_key.mask("twinefish v1 recipient note", check, note);
}
