//! The keys in a key file that is in the clear, or why it has none.

use anyhow::{Context, Result};
use twinefish::public_keys::PrivateKey;
use twinefish::{Key, KeyError, SecretError, text};

use super::plugin_host::PluginHost;
use crate::report::Failure;

/// `name` is what messages call the file.
pub fn parse_key(content: &[u8], name: &str) -> Result<Key> {
    Key::parse(content).map_err(|error| not_a_key(error, content)).context(name.to_owned())
}

/// For a variable, whose 32 bytes in some encoding are a password, and never a key's raw form.
pub fn parse_text_key(content: &[u8], name: &str) -> Result<Key> {
    let parsed = text::decode_with_comments(content).and_then(|text| text.parse());
    parsed.map_err(|error| not_a_key(error, content)).context(name.to_owned())
}

/// There is at least one.
pub fn parse_identities(content: &[u8], name: &str) -> Result<Vec<PrivateKey>> {
    let mut keys = PrivateKey::parse_all(content)
        .map_err(|error| not_an_identity(error, content))
        .context(name.to_owned())?;
    keys.iter_mut().for_each(|key| key.set_prompter(PluginHost::named(name)));
    Ok(keys)
}

fn not_an_identity(error: KeyError, content: &[u8]) -> Failure {
    let text = text::decode_with_comments(content).unwrap_or_default();
    if text.parse::<Key>().is_ok() {
        Failure::refusal("it is a key file, as --key-file takes, and not a key pair's private key")
    } else {
        Failure::refusal(error)
    }
}

fn not_a_key(error: SecretError, content: &[u8]) -> Failure {
    let text = text::decode_with_comments(content).unwrap_or_default();
    let is_hex_key =
        |word: &str| word.len() == 64 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let (cause, hint) = if text::holds_public_key(&text) {
        (
            "it is a public key".into(),
            "to encrypt to it, give it with --to-file; in `grant` and `rekey` that is \
             --new-to-file, and in `revoke` --old-to-file. To open a file, give its private key \
             with --identity",
        )
    } else if text.contains("AGE-SECRET-KEY-") || text.contains("PRIVATE KEY-----") {
        ("it is the private key of a key pair".into(), "use it with --identity")
    } else if error == SecretError::Empty
        && text.split(|c: char| !c.is_ascii_hexdigit()).any(is_hex_key)
    {
        (
            "the key is inside a comment, probably because the file's lines were joined into one"
                .into(),
            "give the 64 digits alone, as `twinefish keygen --bare` prints them",
        )
    } else {
        (
            error.to_string(),
            "make a key with `twinefish keygen`, or give a passphrase with --passphrase-file",
        )
    };
    Failure::refusal(format_args!("not a key file: {cause}")).hint(hint)
}
