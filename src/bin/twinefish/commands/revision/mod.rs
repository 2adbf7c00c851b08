//! What `edit` and git's drivers share: a file's plaintext in a private folder, and its next version.

pub mod digest;
pub mod folder;
mod markers;
pub mod new_version;

use anyhow::{Result, bail};
use twinefish::{Sink, Unlocked};

use crate::report::Failure;

/// Decrypts a file that a new version will replace, which must then lose nothing of it.
pub fn decrypt_to_replace(file: Unlocked, plaintext: Sink) -> Result<()> {
    if file.decrypt(plaintext)?.has_other_text {
        bail!(
            Failure::refusal(
                "the file has other text around its armored block, and that text would be lost"
            )
            .hint("put the armored block in a file of its own")
        );
    }
    Ok(())
}
