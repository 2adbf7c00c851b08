//! What `edit` and git's drivers share: a file's plaintext in a private folder, and its next version.

pub mod digest;
pub mod folder;
pub mod new_version;

use anyhow::{Result, bail};
use twinefish::{Options, Sink, Unlocked};

use crate::args::secrets::CarryFlags;
use crate::files::input::{Place, SecretsInUse};
use crate::report::Failure;
use crate::secrets::SecretReader;
use crate::secrets::carry::Carrier;

/// Reads the secrets of a command that works on `files`.
pub fn read_secrets(
    flags: &CarryFlags,
    options: &Options,
    files: &[Place],
) -> Result<(Carrier, SecretsInUse)> {
    let mut reader = SecretReader::new(files);
    Ok((Carrier::read(flags, options, &mut reader)?, reader.finish()))
}

/// Decrypts a file that a new version will replace, which must then lose nothing of it.
pub fn decrypt_to_replace(file: Unlocked, plaintext: Sink) -> Result<()> {
    if file.decrypt(plaintext)?.has_other_text {
        bail!(
            Failure::refusal("it has other text around its armor, which would be lost")
                .hint("put the armored block in a file of its own")
        );
    }
    Ok(())
}
