//! Tips for common mistakes in the arguments, where clap's own would mislead.

use clap::error::{ContextKind, ContextValue, ErrorKind};

/// `command` is the first word of the command line.
pub(super) fn add_to(mut error: clap::Error, command: &str) -> clap::Error {
    let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidArg) else { return error };
    let tip = match (command, word.as_str()) {
        _ if error.kind() != ErrorKind::UnknownArgument => return error,
        ("keygen", "pq" | "x25519") => "join the type to its flag, as in --pair=x25519",
        ("keygen", word) if !word.starts_with('-') => {
            "name the new key's file with -o; to protect a key that you have, run `twinefish \
             encrypt -p -a -o NEW OLD`"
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
