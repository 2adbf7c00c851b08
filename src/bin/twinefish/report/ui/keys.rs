//! Keeping a key out of a message, and so out of logs, when it was given where a name belongs.

use std::path::Path;

use twinefish::Key;

const MASK: &str = "[a secret key, not shown]";
const AGE_START: &str = "AGE-SECRET-KEY-";
/// What ends the first line of an SSH key, and starts its last.
const SSH_EDGES: (&str, &str) = ("PRIVATE KEY-----\\", "-----END");

/// `message` has been escaped, so a line end inside an argument is a backslash and a letter.
pub fn masked(message: &str) -> String {
    let words = message.split(|c: char| c.is_whitespace() || "'\"`,;()$".contains(c));
    let words = words.flat_map(|word| word.split("\\n")).flat_map(|word| word.split("\\r"));
    let ssh_bodies = message.split(SSH_EDGES.0).skip(1).filter_map(|rest| {
        rest.split(SSH_EDGES.1).next().filter(|body| body.starts_with(['n', 'r']))
    });
    let secrets = ssh_bodies.map(|body| &body[1..]).chain(words.filter_map(key_in));
    let secrets = secrets.filter(|secret| !secret.is_empty());
    secrets.fold(message.into(), |message: String, secret| message.replace(secret, MASK))
}

/// Files are often named by a hash, which looks like a key, so the name of one is none.
fn key_in(word: &str) -> Option<&str> {
    let word = word.trim_end_matches([':', '.']);
    let value = word.split_once('=').filter(|_| word.starts_with('-')).map_or(word, |(_, v)| v);
    let stem = value.strip_suffix(".twf").unwrap_or(value);
    let is_key = stem.parse::<Key>().is_ok() || stem.to_ascii_uppercase().contains(AGE_START);
    let exists = |name| Path::new(name).symlink_metadata().is_ok();
    // A message may speak of the prefix itself.
    let is_whole = stem.len() > 2 * AGE_START.len();
    (is_key && is_whole && !exists(value) && !exists(stem)).then_some(stem)
}
