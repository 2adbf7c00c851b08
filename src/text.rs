//! The text of a secret, as editors and shells save it. Every result is wiped on drop.

use encoding_rs::{DecoderResult, UTF_8};
use zeroize::Zeroizing;

use crate::error::SecretError;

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
