//! Files of public keys: a `.pub`, an age recipients file, `authorized_keys`, `allowed_signers`.

use std::collections::HashSet;

use super::{NAMESPACE, PublicKey, SignerKey};
use crate::error::KeyError;
use crate::text;

/// The most bytes that a list may have: room for 256 post-quantum keys, in UTF-16 too.
pub const MAX_LIST_LEN: usize = 2 << 20;

/// The keys of a file. Blank lines and `#` comments are passed over.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KeyList<K> {
    /// Those that can be used, in order. There may be none.
    pub keys: Vec<K>,
    /// Why each other key cannot.
    pub skipped: Vec<KeyError>,
    /// Those of the skipped keys whose owners may have no other in the list, and so would be left
    /// out. Keys have one owner if they have the same comment, or if the list has nothing but bare
    /// SSH keys, as one person's page on a forge has.
    pub left_out: Vec<KeyError>,
}

impl KeyList<PublicKey> {
    /// Reads keys to encrypt to. A key of a type that cannot receive is skipped.
    ///
    /// # Errors
    ///
    /// Any line that is no key at all, as it may be one that was mistyped, or that has two keys.
    pub fn of_recipients(content: &[u8]) -> Result<Self, KeyError> {
        Self::parse(content, |options, key| match options.contains(&"cert-authority") {
            true => Err(KeyError::unusable("it is a certificate authority's key")),
            false => key.parse(),
        })
    }
}

impl KeyList<SignerKey> {
    /// Reads keys to trust. A key with a restriction that cannot be honoured is skipped.
    ///
    /// ```
    /// use twinefish::public_keys::KeyList;
    ///
    /// let key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIB/5KZT//blMfILhdladySBOWvCusITne1+z573tcyz/";
    /// let allowed_signers = format!("ann@example.org {key}\nbo@example.org namespaces=\"git\" {key}");
    /// let list = KeyList::of_signers(allowed_signers.as_bytes())?;
    /// assert_eq!((list.keys.len(), list.skipped[0].line()), (1, Some(2)));
    /// # Ok::<(), twinefish::KeyError>(())
    /// ```
    pub fn of_signers(content: &[u8]) -> Result<Self, KeyError> {
        Self::parse(content, |options, key| {
            let key = key.parse()?;
            options.into_iter().try_for_each(check_honoured).map(|()| key)
        })
    }
}

impl<K> KeyList<K> {
    /// `parse_key` takes the words before a key, and the rest of its line.
    fn parse(
        content: &[u8],
        parse_key: impl Fn(Vec<&str>, &str) -> Result<K, KeyError>,
    ) -> Result<Self, KeyError> {
        if content.len() > MAX_LIST_LEN {
            return Err(KeyError::new("it is larger than 2 MiB"));
        }
        let text = text::decode_any_len(content).map_err(KeyError::new)?;
        let (mut keys, mut comments, mut skipped) = (Vec::new(), HashSet::new(), Vec::new());
        for (number, line) in text::uncommented_lines(&text) {
            let on_line = |error: KeyError| error.on_line(number);
            let (before, key) = text::split_at_public_key(line).map_err(on_line)?;
            text::check_one_key(line).map_err(on_line)?;
            let is_separator = |c: char| c == ',' || c.is_whitespace();
            let options = text::words(before, is_separator).map(|(_, word)| word).collect();
            match parse_key(options, key).map_err(on_line) {
                Ok(parsed) => {
                    keys.push(parsed);
                    comments.extend(comment_of(key));
                }
                Err(error) if error.is_only_unusable() => skipped.push((error, comment_of(key))),
                Err(error) => return Err(error),
            }
        }
        let is_one_page = text::lines(&text).all(|line| line.trim().is_empty() || is_bare(line));
        let has_another = |comment: Option<&str>| {
            (is_one_page && !keys.is_empty()) || comment.is_some_and(|own| comments.contains(own))
        };
        let left_out = skipped.iter().filter(|(_, comment)| !has_another(*comment));
        let left_out = left_out.map(|(error, _)| error.clone()).collect();
        Ok(Self { keys, skipped: skipped.into_iter().map(|(error, _)| error).collect(), left_out })
    }
}

/// What follows the key that `line` starts with.
fn comment_of(line: &str) -> Option<&str> {
    let mut rest = text::words(line, char::is_whitespace).skip(1);
    let (start, _) = rest.find(|(_, word)| !word.starts_with("AAAA") && *word != "#")?;
    Some(&line[start..])
}

/// Whether `line` is an SSH key and no more.
fn is_bare(line: &str) -> bool {
    let words: Vec<_> = line.split_whitespace().take(3).collect();
    matches!(words[..], [_, key] if key.starts_with("AAAA"))
}

/// `word` is an option or a principal. Options that only shape a login session do not matter.
fn check_honoured(word: &str) -> Result<(), KeyError> {
    let (name, value) =
        word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
    match (&name.to_ascii_lowercase()[..], value) {
        ("namespaces", Some(names)) => {
            let names: Vec<_> = names.trim_matches('"').split(',').map(str::trim).collect();
            let allows = names.iter().any(|&name| name == NAMESPACE || name == "*");
            let may_forbid = names.iter().any(|name| name.starts_with('!'));
            let other = KeyError::unusable("it is trusted for other namespaces than twinefish");
            (allows && !may_forbid).then_some(()).ok_or(other)
        }
        ("cert-authority" | "restrict" | "verify-required", None) | (_, Some(_)) => {
            Err(KeyError::unusable(format!("its restriction {name:.32} cannot be honoured")))
        }
        _ => Ok(()),
    }
}
