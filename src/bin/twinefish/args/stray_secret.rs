//! Keeping a secret out of messages, and so out of logs, when it was typed as an argument.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use itertools::Itertools;

use super::pack::ArchiveCommand;
use super::{Command, tips};
use crate::report::Failure;

/// Takes a word that may be a secret out of a usage error of `command`.
pub(super) fn hide_in(mut error: clap::Error, command: &str) -> clap::Error {
    let text_of = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let argument = text_of(ContextKind::InvalidArg);
    let is_flag =
        argument.starts_with('-') && argument.bytes().all(|it| matches!(it, b'-' | b'a'..=b'z'));
    let is_for_a_passphrase =
        argument.split(' ').next().is_some_and(|it| it.contains("passphrase"));
    // The key of `raw` can be any text, so any misplaced word may be the key, or a part of it.
    let (quoted, may_be_secret) = match error.kind() {
        ErrorKind::UnknownArgument => {
            (ContextKind::InvalidArg, matches!(command, "keygen" | "raw") && !is_flag)
        }
        ErrorKind::InvalidSubcommand => (ContextKind::InvalidSubcommand, command == "raw"),
        _ => (ContextKind::InvalidValue, command == "raw" || is_for_a_passphrase),
    };
    // An empty value is how clap notes that one is missing.
    if !may_be_secret || text_of(quoted).is_empty() {
        return error;
    }
    error.insert(quoted, ContextValue::String("...".into()));
    // clap's tips repeat the word.
    tips::set(error, "the argument is not shown, as it may be a passphrase or a key")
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
