//! The text of keys and passphrases, as editors and shells save it. What is decoded is wiped on drop.

use encoding_rs::UTF_8;
use zeroize::Zeroizing;

use crate::error::{KeyError, SecretError};

/// The most bytes that the source of a secret may hold.
pub const MAX_LEN: usize = 64 * 1024;

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// Decodes UTF-8, or UTF-16 that has a byte order mark, and drops the mark.
///
/// ```
/// assert_eq!(*twinefish::text::decode(b"\xFF\xFEh\0i\0")?, "hi");
/// # Ok::<(), twinefish::SecretError>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<Zeroizing<String>, SecretError> {
    if bytes.len() > MAX_LEN {
        return Err(SecretError::TooLong);
    }
    let (mut text, error) = decode_lossily(bytes)?;
    // A file that was converted twice has a second mark.
    let marks = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
    text.drain(..marks);
    error.map_or(Ok(text), Err)
}

/// [`decode`] for a file of keys, of any length. Keys are ASCII, so only a comment loses by a byte
/// of another encoding, which becomes U+FFFD. Files that were joined lose all their marks.
///
/// ```
/// assert_eq!(*twinefish::text::decode_with_comments(b"# caf\xE9")?, "# caf\u{FFFD}");
/// # Ok::<(), twinefish::SecretError>(())
/// ```
pub fn decode_with_comments(bytes: &[u8]) -> Result<Zeroizing<String>, SecretError> {
    let (mut text, _) = decode_lossily(bytes)?;
    text.retain(|c| c != BYTE_ORDER_MARK);
    Ok(text)
}

/// The text, and what was wrong if some bytes had to be replaced.
fn decode_lossily(bytes: &[u8]) -> Result<(Zeroizing<String>, Option<SecretError>), SecretError> {
    let mut decoder = UTF_8.new_decoder();
    // Room for the worst case: a string that grows leaves its old copy behind.
    let room = decoder.max_utf8_buffer_length(bytes.len()).ok_or(SecretError::TooLong)?;
    let mut text = Zeroizing::new(String::with_capacity(room));
    let (.., has_replaced) = decoder.decode_to_string(bytes, &mut text, true);
    if text.contains('\0') {
        return Err(SecretError::Nul);
    }
    let is_utf8 = decoder.encoding() == UTF_8;
    let error = if is_utf8 { SecretError::InvalidUtf8 } else { SecretError::InvalidUtf16 };
    Ok((text, has_replaced.then_some(error)))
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

/// An age key has 62 characters, and every other but a plugin's is longer.
pub(crate) const MIN_PUBLIC_KEY_LEN: usize = 60;

/// Whether `text` is an age or SSH public key, which is no secret and so must not serve as one.
pub fn holds_public_key(text: &str) -> bool {
    let has_long_word =
        |key: &str| key.split_whitespace().take(2).any(|word| word.len() >= MIN_PUBLIC_KEY_LEN);
    uncommented_lines(text)
        .any(|(_, line)| split_at_public_key(line).is_ok_and(|(_, key)| has_long_word(key)))
}

/// The lines that are neither blank nor comments, trimmed, with their numbers.
pub(crate) fn uncommented_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(lines(text).map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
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

pub(crate) fn starts_with_any_case(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
}

/// Splits a line into what comes before its public key, such as options, and the rest.
pub(crate) fn split_at_public_key(line: &str) -> Result<(&str, &str), KeyError> {
    let line = line.trim();
    let starts_with_any =
        |starts: &[&str]| starts.iter().any(|start| starts_with_any_case(line, start));
    if line.contains("PRIVATE KEY-----")
        || line.contains("AGE-SECRET-KEY-")
        || starts_with_any(&["AGE-SECRET-KEY-", "AGE-PLUGIN-", "PuTTY-User-Key-File"])
    {
        return Err(KeyError::new("it is a private key, and a public one is needed"));
    }
    // Every SSH key's Base64 starts so, with the zeros of a length.
    let mut pairs = words(line, char::is_whitespace).zip(words(line, char::is_whitespace).skip(1));
    let ssh = pairs.find(|(_, (_, next))| next.starts_with("AAAA")).map(|((start, _), _)| start);
    match ssh.or(starts_with_any(&["age1", "ssh-", "ecdsa-", "sk-"]).then_some(0)) {
        Some(start) => Ok((line[..start].trim_end(), &line[start..])),
        None if line.contains("BEGIN SSH2 PUBLIC KEY") => Err(KeyError::new(
            "it is a public key as PuTTY saves it; `ssh-keygen -i -f FILE` prints it as one line",
        )),
        None if line.contains("BEGIN PUBLIC KEY") => Err(KeyError::new(
            "it is a public key in PEM format; if it is RSA, `ssh-keygen -i -m PKCS8 -f FILE` \
             prints it as one line",
        )),
        None => Err(KeyError::new("it is not a public key; public keys start with age1 or ssh-")),
    }
}
