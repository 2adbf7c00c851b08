//! The text of keys and passphrases, as editors and shells save it. What is decoded is wiped on drop.

use encoding_rs::{DecoderResult, UTF_8};
use zeroize::Zeroizing;

use crate::error::{KeyError, SecretError};

/// The most bytes that the source of a secret may hold.
pub const MAX_LEN: usize = 64 * 1024;

/// Decodes UTF-8, or UTF-16 that has a byte order mark, and drops the mark.
///
/// ```
/// assert_eq!(*twinefish::text::decode(b"\xFF\xFEh\0i\0")?, "hi");
/// # Ok::<(), twinefish::SecretError>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<Zeroizing<String>, SecretError> {
    if bytes.len() > MAX_LEN { Err(SecretError::TooLong) } else { decode_any_len(bytes) }
}

pub(crate) fn decode_any_len(bytes: &[u8]) -> Result<Zeroizing<String>, SecretError> {
    let mut decoder = UTF_8.new_decoder();
    // Room for the worst case: a string that grows leaves its old copy behind.
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = Zeroizing::new(String::with_capacity(room.ok_or(SecretError::TooLong)?));
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    match result {
        DecoderResult::InputEmpty if text.contains('\0') => return Err(SecretError::Nul),
        DecoderResult::InputEmpty => {}
        _ if decoder.encoding() != UTF_8 => return Err(SecretError::InvalidUtf16),
        _ if bytes.contains(&0) => return Err(SecretError::Nul),
        _ => return Err(SecretError::InvalidUtf8),
    }
    // A file that was converted twice has a second mark.
    let marks = text.len() - text.trim_start_matches('\u{FEFF}').len();
    text.drain(..marks);
    Ok(text)
}

/// Decodes hex as people write it: with any spaces and colons, and perhaps after `0x`.
///
/// ```
/// assert_eq!(twinefish::text::from_hex("0x01:ff").as_deref(), Some(&vec![1, 255]));
/// ```
pub fn from_hex(text: &str) -> Option<Zeroizing<Vec<u8>>> {
    let text = text.trim();
    let text = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text);
    let mut digits = Zeroizing::new(String::with_capacity(text.len()));
    digits.extend(text.chars().filter(|&c| c != ':' && !c.is_whitespace()));
    let mut bytes = Zeroizing::new(vec![0; digits.len() / 2]);
    (!digits.is_empty() && hex::decode_to_slice(&*digits, &mut bytes).is_ok()).then_some(bytes)
}

/// The lines of `text`, whether they end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The one line that is not blank.
pub(crate) fn only_line<'a>(lines: impl Iterator<Item = &'a str>) -> Result<&'a str, SecretError> {
    let mut lines = lines.filter(|line| !line.trim().is_empty());
    match (lines.next(), lines.next()) {
        (None, _) => Err(SecretError::Empty),
        (Some(line), None) => Ok(line),
        (Some(_), Some(_)) => Err(SecretError::SeveralLines),
    }
}

/// An age key has 62 characters, and every other is longer.
const MIN_PUBLIC_KEY_LEN: usize = 60;

/// Whether `text` is an age or SSH public key, which is no secret and so must not serve as one.
pub fn holds_public_key(text: &str) -> bool {
    let has_long_word =
        |key: &str| key.split_whitespace().take(2).any(|word| word.len() >= MIN_PUBLIC_KEY_LEN);
    uncommented_lines(text)
        .any(|(_, line)| split_at_public_key(line).is_ok_and(|(_, key)| has_long_word(key)))
}

/// Refuses a line with a second key, public or private, which would pass for a comment or an option.
#[cfg(feature = "public-keys")]
pub(crate) fn check_one_key(line: &str) -> Result<(), KeyError> {
    let holds_key = |word: &&str| {
        // A key can be glued to a comment, when files are joined and one has no last line end.
        let has_after = |start: &str| {
            let mut parts = word.as_bytes().windows(start.len());
            let found = parts.position(|part| part.eq_ignore_ascii_case(start.as_bytes()));
            found.is_some_and(|at| word.len() - at >= MIN_PUBLIC_KEY_LEN)
        };
        let is_ssh = word.starts_with("AAAA") && word.len() >= MIN_PUBLIC_KEY_LEN;
        is_ssh || has_after("AGE1") || has_after("AGE-SECRET-KEY-") || has_after("AGE-PLUGIN-")
    };
    // The options of `authorized_keys` may quote a command that has a key in it.
    let (options, rest) = split_at_public_key(line).unwrap_or(("", line));
    let unquoted = words(options, char::is_whitespace).filter(|(_, word)| !word.contains('"'));
    let all = unquoted.map(|(_, word)| word).chain(rest.split_whitespace());
    match all.flat_map(|word| word.split([',', ';'])).filter(holds_key).nth(1) {
        Some(_) => Err(KeyError::new("it has more than one key; put each on a line of its own")),
        None => Ok(()),
    }
}

/// The lines that are neither blank nor comments, trimmed, with their numbers.
pub(crate) fn uncommented_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // Files that were joined keep their byte order marks.
    let trimmed = lines(text).map(|line| line.trim_start_matches('\u{FEFF}').trim());
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// The words of `line` and where they start. Double quotes keep a word together.
pub(crate) fn words(
    line: &str,
    is_separator: impl Fn(char) -> bool,
) -> impl Iterator<Item = (usize, &str)> {
    let (mut is_quoted, mut previous) = (false, ' ');
    let separates = move |c: char| {
        is_quoted ^= c == '"' && previous != '\\';
        previous = c;
        !is_quoted && is_separator(c)
    };
    let start = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    line.split(separates).filter(|word| !word.is_empty()).map(move |word| (start(word), word))
}

/// Splits a line into what comes before its public key, such as options, and the rest.
pub(crate) fn split_at_public_key(line: &str) -> Result<(&str, &str), KeyError> {
    let line = line.trim_start_matches('\u{FEFF}').trim();
    let starts_with = |word: &str, start: &str| {
        word.get(..start.len()).is_some_and(|word| word.eq_ignore_ascii_case(start))
    };
    let marks = ["AGE-SECRET-KEY-", "AGE-PLUGIN-", "PuTTY-User-Key-File"];
    if line.contains("PRIVATE KEY-----")
        || line.contains(marks[0])
        || marks.iter().any(|mark| starts_with(line, mark))
    {
        return Err(KeyError::new("it is a private key, and a public one is needed"));
    }
    // Every SSH key's Base64 starts so, with the zeros of a length.
    let mut pairs = words(line, char::is_whitespace).zip(words(line, char::is_whitespace).skip(1));
    let ssh = pairs.find(|(_, (_, next))| next.starts_with("AAAA")).map(|((start, _), _)| start);
    let is_bare = ["age1", "ssh-", "ecdsa-", "sk-"].iter().any(|start| starts_with(line, start));
    match ssh.or(is_bare.then_some(0)) {
        Some(start) => Ok((line[..start].trim_end(), &line[start..])),
        None => Err(KeyError::new("it is not a public key, which starts with age1 or ssh-")),
    }
}
