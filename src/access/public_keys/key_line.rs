//! One line of a list of public keys, by the grammar of the file that it comes from.
//!
//! ```text
//! age's recipients                            KEY [COMMENT]
//! a .pub, authorized_keys           [OPTIONS] TYPE BASE64 [COMMENT]
//! allowed_signers        PRINCIPALS [OPTIONS] TYPE BASE64 [COMMENT]
//! known_hosts               [@MARKER] HOSTS   TYPE BASE64 [COMMENT]
//! ```

use super::NAMESPACE;
use super::age::encoding;
use crate::error::KeyError;
use crate::text::{self, MIN_PUBLIC_KEY_LEN};

pub struct KeyLine<'a> {
    marker: Option<&'a str>,
    /// A lone word before the key may be these or principals, and is taken for these.
    options: Vec<&'a str>,
    /// Whether the options follow principals, so that each of them is a restriction.
    has_principals: bool,
    /// The key and its comment.
    pub key: &'a str,
}

impl<'a> KeyLine<'a> {
    /// Every key of `line`: one, or several that commas join, as sops has them.
    pub fn parse_all(line: &'a str) -> Result<Vec<Self>, KeyError> {
        let parts = line.split(',').map(str::trim).filter(|part| !part.is_empty());
        let alone = |part| Self::parse(part).ok().filter(|parsed| parsed.key == part);
        let is_bare = |line: &Self| line.comment().is_none() && !line.key.contains('#');
        match parts.map(alone).collect::<Option<Vec<_>>>() {
            // A comment runs to the end of the line, so a key after one is part of it.
            Some(keys) if !keys.is_empty() && keys.iter().all(is_bare) => Ok(keys),
            Some(keys) if keys.len() > 1 && keys.iter().rev().skip(1).all(is_bare) => Ok(keys),
            _ => Ok(vec![Self::parse(line)?]),
        }
    }

    pub fn parse(line: &'a str) -> Result<Self, KeyError> {
        let (before, key) = text::split_at_public_key(line)?;
        let mut fields: Vec<_> =
            text::words(before, char::is_whitespace).map(|(_, word)| word).collect();
        // An option may quote a command that has a key in it.
        let unquoted = fields.iter().filter(|field| !field.contains('"'));
        check_at_most_one_key(unquoted.copied().chain(key.split_whitespace()))?;

        let marker = fields.first().copied().filter(|first| first.starts_with('@'));
        fields.drain(..usize::from(marker.is_some()));
        if fields.iter().any(|field| field.starts_with("@revoked")) {
            return Err(KeyError::new("@revoked must be the first word of its line"));
        }
        if marker.is_some_and(|marker| !matches!(marker, "@revoked" | "@cert-authority")) {
            return Err(KeyError::new(
                "the line starts with an unknown marker; only @revoked and @cert-authority \
                 are known",
            ));
        }
        let (has_principals, options) = match fields[..] {
            [] => (false, ""),
            [options] => (false, options),
            [_principals, options] => (true, options),
            _ => return Err(KeyError::new("too many words come before the key")),
        };
        let options = text::words(options, |c| c == ',').map(|(_, option)| option).collect();
        Ok(Self { marker, options, has_principals, key })
    }

    pub fn is_revoked(&self) -> bool {
        self.marker == Some("@revoked")
    }

    /// What follows the key.
    pub fn comment(&self) -> Option<&'a str> {
        let mut rest = text::words(self.key, char::is_whitespace).skip(1);
        let (start, _) = rest.find(|(_, word)| !word.starts_with("AAAA") && *word != "#")?;
        Some(&self.key[start..])
    }

    /// Fails if the line says that its key is not a person's own, or not any more.
    pub fn check_for_receiving(&self) -> Result<(), KeyError> {
        let is_authority = |option: &&str| option.eq_ignore_ascii_case("cert-authority");
        if self.is_revoked() {
            Err(KeyError::unusable("the key is marked as revoked"))
        } else if self.marker.is_some() || self.options.iter().any(is_authority) {
            Err(KeyError::unusable("the key is a certificate authority's, not a person's"))
        } else {
            Ok(())
        }
    }

    /// Also fails for a restriction that cannot be honoured. Options that only shape a login
    /// session do not matter.
    pub fn check_for_signing(&self) -> Result<(), KeyError> {
        self.check_for_receiving()?;
        self.options.iter().try_for_each(|option| {
            let (name, value) = option.split_once('=').unzip();
            let name = name.unwrap_or(option).to_ascii_lowercase();
            let restricts =
                self.has_principals || matches!(&name[..], "restrict" | "verify-required");
            match value {
                Some(patterns) if name == "namespaces" => {
                    let other = KeyError::unusable(
                        "the key's namespaces= option does not include twinefish",
                    );
                    allows_our_namespace(patterns.trim_matches('"')).then_some(()).ok_or(other)
                }
                None if !restricts => Ok(()),
                _ => Err(KeyError::unusable(format!(
                    "the key has the restriction {name:.32}, which twinefish cannot enforce"
                ))),
            }
        })
    }
}

/// Refuses a second key, public or private, which would pass for a comment or an option.
pub fn check_at_most_one_key<'a>(words: impl Iterator<Item = &'a str>) -> Result<(), KeyError> {
    let pieces = words.flat_map(|word| word.split([',', ';']));
    match pieces.map(count_keys).sum::<usize>() {
        0 | 1 => Ok(()),
        _ => Err(KeyError::new("the line has more than one key; put each on a line of its own")),
    }
}

/// A key is glued to what comes before it when files are joined, and one has no last line end.
fn count_keys(word: &str) -> usize {
    let is_long = |rest: &str| rest.len() >= MIN_PUBLIC_KEY_LEN;
    let starts_age_key = |rest: &str| {
        let starts = ["age1", "age-secret-key-", "age-plugin-"];
        // A plugin's key can be short, and is then known by its checksum.
        starts.iter().any(|start| text::starts_with_any_case(rest, start))
            && (is_long(rest) || encoding::decode(rest).is_some())
    };
    if word.starts_with("AAAA") && is_long(word) {
        // Base64 can hold `age1` by chance, so only a whole key at its end counts.
        let glued = word.rfind("age1").and_then(|at| encoding::decode(&word[at..]));
        return 1 + usize::from(glued.is_some());
    }
    usize::from(word.char_indices().map(|(at, _)| &word[at..]).any(starts_age_key))
}

/// By OpenSSH's rule for a list of patterns: one must match, and none that starts with `!` may.
fn allows_our_namespace(patterns: &str) -> bool {
    let patterns = || patterns.split(',').map(str::trim);
    let mut negated = patterns().filter_map(|pattern| pattern.strip_prefix('!'));
    patterns().any(matches_our_namespace) && !negated.any(matches_our_namespace)
}

/// `*` stands for any characters, and `?` for one.
fn matches_our_namespace(pattern: &str) -> bool {
    let name = NAMESPACE.as_bytes();
    // The lengths of those starts of the name that the pattern so far matches, in order.
    let mut matched = vec![0];
    for symbol in pattern.bytes() {
        let fits =
            |len: &usize| name.get(*len).is_some_and(|&next| symbol == b'?' || symbol == next);
        matched = match (symbol, matched.first()) {
            (b'*', Some(&shortest)) => (shortest..=name.len()).collect(),
            _ => matched.into_iter().filter(fits).map(|len| len + 1).collect(),
        };
    }
    matched.contains(&name.len())
}
