//! Files of public keys: a `.pub`, an age recipients file, `authorized_keys`, `allowed_signers`.

use std::collections::HashSet;
use std::hash::Hash;

use super::key_line::KeyLine;
use super::{PublicKey, SignerKey};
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
    /// The keys that a line marks as `@revoked`. No other line brings one of them into `keys`.
    pub revoked: Vec<K>,
}

impl KeyList<PublicKey> {
    /// Reads keys to encrypt to. A key of a type that cannot receive is skipped.
    ///
    /// # Errors
    ///
    /// Any line that is no key at all, as it may be one that was mistyped, or that has a second
    /// key other than after a comma.
    pub fn of_recipients(content: &[u8]) -> Result<Self, KeyError> {
        Self::parse(content, PublicKey::with_any_comment, |line| line.check_for_receiving())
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
        Self::parse(content, str::parse, |line| line.check_for_signing())
    }
}

impl<K: Eq + Hash> KeyList<K> {
    /// `check` says whether the rest of a line lets its key be used.
    fn parse(
        content: &[u8],
        parse_key: impl Fn(&str) -> Result<K, KeyError>,
        check: impl Fn(&KeyLine) -> Result<(), KeyError>,
    ) -> Result<Self, KeyError> {
        if content.len() > MAX_LIST_LEN {
            return Err(KeyError::new("it is larger than 2 MiB"));
        }
        let text = text::decode_with_comments(content).map_err(KeyError::new)?;
        let (mut usable, mut unusable, mut revoked) = (Vec::new(), Vec::new(), HashSet::new());
        for (number, line) in text::uncommented_lines(&text) {
            for line in KeyLine::parse_all(line).map_err(|error| error.on_line(number))? {
                match (parse_key(line.key), check(&line)) {
                    (Err(error), _) if !error.is_only_unusable() => {
                        return Err(error.on_line(number));
                    }
                    (key, _) if line.is_revoked() => revoked.extend(key),
                    (Ok(key), Ok(())) => usable.push((key, line.comment())),
                    (Err(error), _) | (_, Err(error)) => {
                        unusable.push((error.on_line(number), line.comment()));
                    }
                }
            }
        }
        usable.retain(|(key, _)| !revoked.contains(key));

        let is_one_page = text::lines(&text).all(|line| line.trim().is_empty() || is_bare(line));
        let owners: HashSet<_> = usable.iter().filter_map(|(_, comment)| *comment).collect();
        let has_another = |comment: Option<&str>| {
            (is_one_page && !usable.is_empty()) || comment.is_some_and(|own| owners.contains(own))
        };
        let left_out = unusable.iter().filter(|(_, comment)| !has_another(*comment));
        Ok(Self {
            left_out: left_out.map(|(error, _)| error.clone()).collect(),
            keys: usable.into_iter().map(|(key, _)| key).collect(),
            skipped: unusable.into_iter().map(|(error, _)| error).collect(),
            revoked: revoked.into_iter().collect(),
        })
    }
}

/// Whether `line` is an SSH key and no more.
fn is_bare(line: &str) -> bool {
    let words: Vec<_> = line.split_whitespace().take(3).collect();
    matches!(words[..], [_, key] if key.starts_with("AAAA"))
}
