//! Who may open a file: making its slots, and opening them.

mod holder;
mod kdf;
mod key;
#[cfg(not(feature = "public-keys"))]
mod no_signatures;
mod passphrase;
#[cfg(feature = "public-keys")]
pub mod public_keys;
mod secrets;
mod wrap;

pub use holder::{Holder, Opener};
pub use key::Key;
#[cfg(not(feature = "public-keys"))]
pub use no_signatures::{Signing, Verified};
pub use passphrase::Passphrase;
#[cfg(feature = "public-keys")]
pub use public_keys::signature::{Signing, Verified};
pub use secrets::Secrets;

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::error::Result;
use crate::format::{FileKey, Slot};
use crate::options::Options;

/// Something that a file can be encrypted to.
///
/// A new way to open files is one of these and an [`Identity`]:
///
/// ```
/// use twinefish::{FileKey, Identity, Key, Options, Recipient, Result, Secrets, Slot};
///
/// /// A key whose slot also says which key it is for.
/// #[derive(Clone)]
/// struct Labelled(&'static [u8], Key);
///
/// impl Recipient for Labelled {
///     fn make_slot(&self, file_key: &FileKey, options: &Options) -> Result<Slot> {
///         Slot::new(100, [self.0, self.1.make_slot(file_key, options)?.body()].concat())
///     }
/// }
///
/// impl Identity for Labelled {
///     fn open_slots(&self, slots: &[Slot], options: &Options) -> Result<Option<(usize, FileKey)>> {
///         let is_mine = |slot: &Slot| slot.id() == 100 && slot.body().starts_with(self.0);
///         let Some(index) = slots.iter().position(is_mine) else { return Ok(None) };
///         let inner = Slot::new(2, slots[index].body()[self.0.len()..].into())?;
///         Ok(self.1.open_slots(&[inner], options)?.map(|(_, file_key)| (index, file_key)))
///     }
/// }
///
/// let (key, options) = (Labelled(b"backups", Key::generate()?), Options::default());
/// let (mut secrets, mut file) = (Secrets::default(), Vec::new());
/// secrets.add_recipient(key.clone());
/// secrets.add_identity(key);
/// twinefish::encrypt(&secrets, &options, &b"hello"[..], &mut file)?;
/// twinefish::verify(&secrets, &options, &file[..])?;
/// # Ok::<(), twinefish::Error>(())
/// ```
pub trait Recipient: Send + Sync {
    /// A slot from which the matching [`Identity`], and nobody else, gets `file_key` back.
    fn make_slot(&self, file_key: &FileKey, options: &Options) -> Result<Slot>;

    /// The slot and its labels. All slots of a file must have the same labels, so with them a
    /// recipient limits whom it shares a file with, as age's plugins do. Most have none.
    fn make_labelled_slot(
        &self,
        file_key: &FileKey,
        options: &Options,
    ) -> Result<(Slot, BTreeSet<String>)> {
        Ok((self.make_slot(file_key, options)?, BTreeSet::new()))
    }
}

/// Something that opens the slots of a [`Recipient`].
pub trait Identity: Send + Sync {
    /// The index of the first slot that it opens and the key from it, or `None` if none is for it.
    ///
    /// It gets all of a file's slots at once, so that it can bound its work and ask its user once.
    /// They are not authenticated yet.
    fn open_slots(&self, slots: &[Slot], options: &Options) -> Result<Option<(usize, FileKey)>>;

    /// What makes a slot that this opens, so that [`renew`](crate::Unlocked::renew) can keep its access.
    fn as_recipient(&self) -> Option<Arc<dyn Recipient>> {
        None
    }
}
