//! Tips for common mistakes in the arguments, where clap's own would mislead.

use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};

/// A tip, if `error` is about a word that `command` does not take and that is a known mistake.
pub(super) fn find(error: &clap::Error, command: &str) -> Option<&'static str> {
    let word = error.get(ContextKind::InvalidArg)?.to_string();
    Some(match (command, word.as_str()) {
        _ if error.kind() != ErrorKind::UnknownArgument => return None,
        ("keygen", "pq") => "join the type to its flag: --pair=pq",
        ("keygen", "x25519") => "join the type to its flag: --pair=x25519",
        ("keygen", "--pq" | "--x25519") => "choose a key pair with --pair=pq or --pair=x25519",
        ("keygen", "--ed25519") => {
            "`ssh-keygen -t ed25519` makes such a key, and twinefish reads it"
        }
        ("keygen", word) if Path::new(word).is_file() => {
            "to print a private key's public key, use --public FILE; to make a protected copy of a \
             key, run `twinefish encrypt -p -a -o NEW FILE`"
        }
        ("unpack", "-o" | "--output" | "--output-dir") => "name the folder to unpack into with -C",
        ("encrypt" | "pack", "-R" | "--recipient" | "--recipients-file") => {
            "give a public key with -t, or a file of public keys with -T"
        }
        ("encrypt" | "decrypt" | "pack" | "unpack", "--password") => {
            "-p asks for a passphrase, and --passphrase-file reads one from a file"
        }
        _ => return None,
    })
}

/// Puts `tip` in the place of clap's own.
pub(super) fn set(mut error: clap::Error, tip: &'static str) -> clap::Error {
    error.remove(ContextKind::SuggestedArg);
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}
