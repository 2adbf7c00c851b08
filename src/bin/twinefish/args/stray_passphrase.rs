//! Keeping a passphrase out of messages, and so out of logs, when it was typed as an argument.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue};
use itertools::Itertools;

use super::Command;
use super::pack::ArchiveCommand;
use crate::report::Failure;

/// `--passphrase=WORD` is an error, which must not repeat the word.
pub(super) fn hide_in(mut error: clap::Error) -> clap::Error {
    let is_about_one = error.get(ContextKind::InvalidArg).is_some_and(|flag| {
        flag.to_string().split_whitespace().next().is_some_and(|name| name.contains("passphrase"))
    });
    if is_about_one && error.get(ContextKind::InvalidValue).is_some_and(|it| it.to_string() != "") {
        error.insert(ContextKind::InvalidValue, ContextValue::String("...".into()));
    }
    error
}

/// Refuses `-p WORD` where no file has that name. Other programs take a passphrase so, and an
/// error about a missing file would repeat it.
pub fn check(args: &[OsString], command: &Command) -> Result<(), Failure> {
    // There the word can be a file that is yet to be made, a member or a program.
    match command {
        Command::Repository(_) => return Ok(()),
        Command::Archive(ArchiveCommand::Unpack(args))
            if args.file.as_deref().is_some_and(Path::exists) =>
        {
            return Ok(());
        }
        Command::Encrypt(args) if args.from_command => return Ok(()),
        _ => {}
    }
    let asks = |flag: &OsString| match flag.as_encoded_bytes() {
        // The short flags that take no value can come before it, as in `-fp`.
        [b'-', others @ .., b'p'] => others.iter().all(|letter| b"acdefqrv".contains(letter)),
        flag => flag == b"--passphrase" || flag == b"--new-passphrase",
    };
    let is_stray = |word: &OsString| {
        let path = Path::new(word);
        // The name of an encrypted file is hardly a passphrase.
        !word.as_encoded_bytes().starts_with(b"-")
            && path.symlink_metadata().is_err()
            && path.extension().is_none_or(|suffix| suffix != "twf")
    };
    let own = args.iter().take_while(|&word| word != "--");
    match own.tuple_windows().find(|(flag, word)| asks(flag) && is_stray(word)) {
        Some((flag, _)) => Err(Failure::refusal(format_args!(
            "the argument after {} is not an existing file (not shown, as it may be a passphrase)",
            flag.display()
        ))
        .hint(
            "that flag takes no value: it prompts for the passphrase. If you meant a file, \
             check its name",
        )),
        None => Ok(()),
    }
}
