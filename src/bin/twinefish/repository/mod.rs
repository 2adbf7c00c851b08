//! Secrets in a repository: editing them, and git's drivers.

mod consent;
mod digest;
mod edit;
mod editor;
mod folder;
mod git;
mod known_editors;
mod new_version;

use anyhow::{Result, bail};
use twinefish::{Options, Sink, Unlocked};

use crate::args::repository::Repository;
use crate::args::secrets::CarryFlags;
use crate::failure::Failure;
use crate::input::{Place, SecretsInUse};
use crate::secrets::SecretReader;
use crate::secrets::carry::Carrier;
use crate::tally::Tally;

pub fn run(command: Repository, tally: &Tally) -> Result<()> {
    match command {
        Repository::Edit(args) => edit::run(&args, tally),
        Repository::Git(command) => git::run(command, tally),
    }
}

/// Reads the secrets of a command that works on `files`.
fn read_secrets(
    flags: &CarryFlags,
    options: &Options,
    files: &[Place],
) -> Result<(Carrier, SecretsInUse)> {
    let mut reader = SecretReader::new(files);
    Ok((Carrier::read(flags, options, &mut reader)?, reader.finish()))
}

/// Decrypts a file that a new version will replace, which must then lose nothing of it.
fn decrypt_to_replace(file: Unlocked, plaintext: Sink) -> Result<()> {
    if file.decrypt(plaintext)?.has_other_text {
        bail!(
            Failure::refusal("it has other text around its armor, which would be lost")
                .hint("put the armored block in a file of its own")
        );
    }
    Ok(())
}
