//! Keeping a secret out of messages, and so out of logs, when it was typed as an argument.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use itertools::Itertools;

use super::pack::ArchiveCommand;
use super::repository::Repository;
use super::{Command, tips};
use crate::report::Failure;

/// Takes a word that may be a secret out of a usage error of `command`.
pub(super) fn hide_in(mut error: clap::Error, command: &str, args: &[OsString]) -> clap::Error {
    let text_of = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let argument = text_of(ContextKind::InvalidArg);
    // The key of `raw` can be any text, so any misplaced word may be the key, or a part of it.
    let (quoted, may_be_secret) = match error.kind() {
        ErrorKind::UnknownArgument => {
            let is_suspect = matches!(command, "keygen" | "raw")
                || after_prompt_flags(args).any(|(_, word)| word.to_string_lossy() == argument);
            (ContextKind::InvalidArg, is_suspect && !looks_like_a_flag(&argument))
        }
        ErrorKind::InvalidSubcommand => (ContextKind::InvalidSubcommand, command == "raw"),
        _ => {
            let is_for_a_passphrase = argument.contains("passphrase") || argument == "--protect";
            (ContextKind::InvalidValue, command == "raw" || is_for_a_passphrase)
        }
    };
    // An empty value is how clap notes that one is missing.
    if !may_be_secret || text_of(quoted).is_empty() {
        return error;
    }
    error.insert(quoted, ContextValue::String("...".into()));
    // clap's tips repeat the word.
    let tip = if command == "keygen" {
        "`keygen` takes only flags, such as -o FILE (the argument is not shown, as it may be a \
         passphrase)"
    } else {
        "the argument is not shown, as it may be a passphrase or a key"
    };
    tips::set(error, tip)
}

/// Refuses `-p WORD` where no file has that name. Other programs take a passphrase so, and an
/// error about a missing file would repeat it.
pub fn check(args: &[OsString], command: &Command) -> Result<(), Failure> {
    // There the word can be a file that is yet to be made, a member or a program.
    match command {
        Command::Repository(Repository::Edit(_) | Repository::Git(_)) => return Ok(()),
        Command::Archive(ArchiveCommand::Unpack(args))
            if args.file.as_deref().is_some_and(Path::exists) =>
        {
            return Ok(());
        }
        Command::Encrypt(args) if args.from_command => return Ok(()),
        _ => {}
    }
    let is_stray = |word: &OsString| {
        let path = Path::new(word);
        // The name of an encrypted file is hardly a passphrase.
        !word.as_encoded_bytes().starts_with(b"-")
            && path.symlink_metadata().is_err()
            && path.extension().is_none_or(|suffix| suffix != "twf")
    };
    match after_prompt_flags(args).find(|(_, word)| is_stray(word)) {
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

/// Each flag that prompts for a passphrase, with the word after it.
fn after_prompt_flags(args: &[OsString]) -> impl Iterator<Item = (&OsString, &OsString)> {
    let prompts = |flag: &OsString| match flag.as_encoded_bytes() {
        // The short flags that take no value can come before it, as in `-fp`.
        [b'-', others @ .., b'p'] => others.iter().all(|letter| b"acdefqrv".contains(letter)),
        flag => flag == b"--passphrase" || flag == b"--new-passphrase",
    };
    let own = args.iter().take_while(|&word| word != "--");
    own.tuple_windows().filter(move |(flag, _)| prompts(flag))
}

/// With digits it may be a key that has run into its flag.
fn looks_like_a_flag(word: &str) -> bool {
    word.starts_with('-') && word.bytes().all(|it| matches!(it, b'-' | b'a'..=b'z'))
}
