//! Ciphertext on a descriptor that others write to as well. One stray byte would damage it.

use anyhow::{Context, Result, bail};

use super::target::Target;
use crate::files::input::looks_encrypted;
use crate::report::{Failure, ui};
use crate::sys::{self, FileKind, Stat};

/// Sees to it that `target` gets neither our messages nor a second encrypted file.
pub fn keep_for_ciphertext(target: &Target) -> Result<()> {
    let Target::Descriptor { number, .. } = target else { return Ok(()) };
    if follows_another_file(*number) {
        let failure =
            Failure::refusal("it holds an encrypted file already, and two cannot be joined")
                .hint("write each to a file of its own");
        return Err(failure).context(target.name());
    }
    if takes_messages(target) && !ui::mute() {
        bail!(mixed_with_messages(target));
    }
    Ok(())
}

/// For a run that starts another program, whose messages cannot be held back.
pub fn check_apart_from_stderr(target: &Target) -> Result<()> {
    if takes_messages(target) {
        bail!(mixed_with_messages(target));
    }
    Ok(())
}

/// As after `2>&1`, or under `nohup`.
fn takes_messages(target: &Target) -> bool {
    let Target::Descriptor { number, .. } = target else { return false };
    sys::inherited(*number).is_ok_and(|file| sys::shares_stderr(&file))
}

fn mixed_with_messages(target: &Target) -> Failure {
    let cause = "stderr goes to the same place, so a message would damage the encrypted data";
    Failure::refusal(format_args!("{}: {cause}", target.name()))
        .hint("name the output with -o, or send stderr elsewhere with 2>FILE")
}

/// As after `>>`. The descriptor itself may not be open for reading.
fn follows_another_file(descriptor: u16) -> bool {
    let stat = sys::inherited(descriptor).and_then(|file| Stat::of_file(&file));
    stat.is_ok_and(|stat| stat.kind == FileKind::Regular && stat.len > 0)
        && sys::open_regular(format!("/dev/fd/{descriptor}").as_ref(), true)
            .is_ok_and(looks_encrypted)
}
