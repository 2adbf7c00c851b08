//! Who has each slot of a file, and giving them a slot in another.
//!
//! Anyone with a public key can plant a file that opens, with slots lifted from other files. So a
//! secret counts as a slot's only if it opens that very slot, to this file's key.

use twinefish_ciphers::wipe::scrubbed;

#[cfg(feature = "public-keys")]
use super::public_keys::PublicKey;
use super::{Identity, Opener, Secrets};
use crate::error::{Error, Result};
use crate::format::{FileKey, Header, SlotKind};
use crate::options::Options;

/// How many slots one secret is believed to have. Finding each costs a private-key operation.
const MAX_SLOTS_OF_ONE_SECRET: usize = 4;

/// Who has one slot, from [`Unlocked::holders`](crate::Unlocked::holders).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Holder {
    /// The slot's place in the header, counted from 0.
    pub index: usize,
    /// The slot's kind.
    pub kind: SlotKind,
    /// The public key that the slot's note names. That is its writer's word, and no proof.
    #[cfg(feature = "public-keys")]
    pub note: Option<PublicKey>,
    /// For a slot without a note, the given secret that opens it.
    pub opener: Option<Opener>,
}

impl Secrets {
    /// For each slot of `header` that is `wanted`, the one of these that opens it to `file_key`.
    pub fn openers(
        &self,
        header: &Header,
        file_key: &FileKey,
        options: &Options,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<Vec<Option<Opener>>> {
        let mut openers = vec![None; header.slots().len()];
        for (opener, identity) in self.in_order_of_cost() {
            let is_open_question = |&index: &usize| openers[index].is_none() && wanted(index);
            let indices: Vec<_> = (0..openers.len()).filter(is_open_question).collect();
            for index in slots_of(identity, header, &indices, file_key, options)? {
                openers[index] = Some(opener);
            }
        }
        Ok(openers)
    }

    /// Lets `holder` open the files that these secrets encrypt. `given` are the secrets that it
    /// was found with. A recipient who was hidden stays so.
    ///
    /// # Errors
    ///
    /// [`Error::CannotCarry`] if neither a note nor a given secret tells who it is, or if the note
    /// names a plugin's key, as that would run a program which only the file has chosen.
    pub fn add_holder(&mut self, holder: &Holder, given: &Self) -> Result<()> {
        let lost = |cause| Error::CannotCarry { slot: holder.index, cause };
        #[cfg(feature = "public-keys")]
        if let Some(note) = &holder.note {
            if note.plugin().is_some() {
                return Err(lost("it would run a plugin that only the untrusted file names"));
            }
            self.add_recipient(note.clone());
            return Ok(());
        }
        let added = holder.opener.and_then(|opener| self.copy_from(given, opener));
        added.ok_or(lost("none of the given secrets opens it"))
    }
}

/// Those of the slots at `indices` that `identity` opens to `file_key`.
fn slots_of(
    identity: &dyn Identity,
    header: &Header,
    indices: &[usize],
    file_key: &FileKey,
    options: &Options,
) -> Result<Vec<usize>> {
    let slots: Vec<_> = indices.iter().map(|&index| header.slots()[index].clone()).collect();
    let (mut found, mut start) = (Vec::new(), 0);
    for _ in 0..MAX_SLOTS_OF_ONE_SECRET {
        let opened = scrubbed(|| identity.open_slots(&slots[start..], options))?;
        let Some((offset, key)) = opened.filter(|(offset, _)| *offset < slots.len() - start) else {
            break;
        };
        found.extend((key == *file_key).then_some(indices[start + offset]));
        start += offset + 1;
    }
    Ok(found)
}
