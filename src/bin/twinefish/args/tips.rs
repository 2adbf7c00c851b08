//! Tips for common mistakes in the arguments, where clap's own would mislead.

use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};

/// `command` is the first word of the command line.
pub(super) fn add_to(mut error: clap::Error, command: &str) -> clap::Error {
    let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidArg) else { return error };
    let tip = match (command, word.as_str()) {
        _ if error.kind() != ErrorKind::UnknownArgument => return error,
        ("keygen", "pq") => "join the type to its flag: --pair=pq",
        ("keygen", "x25519") => "join the type to its flag: --pair=x25519",
        ("keygen", word) if Path::new(word).is_file() => {
            "to protect a key that you have, run `twinefish encrypt -p -a --remove -o NEW OLD`"
        }
        ("keygen", word) if !word.starts_with('-') => {
            error.insert(ContextKind::InvalidArg, ContextValue::String("...".into()));
            "`keygen` takes only flags, such as -o FILE (the argument is not shown, as it may be a \
             passphrase)"
        }
        ("unpack", "-o" | "--output" | "--output-dir") => "name the folder to unpack into with -C",
        ("encrypt" | "pack", "-R" | "--recipient" | "--recipients-file") => {
            "give a public key with -t, or a file of public keys with -T"
        }
        ("encrypt" | "decrypt" | "pack" | "unpack", "--password") => {
            "-p asks for a passphrase, and --passphrase-file reads one from a file"
        }
        _ => return error,
    };
    error.remove(ContextKind::SuggestedArg);
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}
