//! Text as editors and shells save it.

use zeroize::Zeroizing;

use super::SecretError;

/// The most bytes that a source of a secret may hold.
pub const MAX_SECRET_LEN: usize = 64 * 1024;

/// [`decode_any_len`], for no more than a secret may have.
pub fn decode(bytes: &[u8]) -> Result<Zeroizing<String>, SecretError> {
    if bytes.len() > MAX_SECRET_LEN { Err(SecretError::TooLong) } else { decode_any_len(bytes) }
}

/// Decodes UTF-8, or UTF-16 that has a byte order mark, and drops the mark.
pub fn decode_any_len(bytes: &[u8]) -> Result<Zeroizing<String>, SecretError> {
    // Room for the worst case: a string that grows leaves its old copy behind.
    let mut text = Zeroizing::new(String::with_capacity(2 * bytes.len()));
    match bytes {
        [0xFF, 0xFE, units @ ..] => push_utf16(&mut text, units, u16::from_le_bytes)?,
        [0xFE, 0xFF, units @ ..] => push_utf16(&mut text, units, u16::from_be_bytes)?,
        _ if bytes.contains(&0) => return Err(SecretError::Nul),
        _ => text.push_str(str::from_utf8(bytes).map_err(|_| SecretError::InvalidUtf8)?),
    }
    if text.contains('\0') {
        return Err(SecretError::Nul);
    }
    let marks = text.len() - text.trim_start_matches('\u{FEFF}').len();
    text.drain(..marks);
    Ok(text)
}

fn push_utf16(
    text: &mut String,
    bytes: &[u8],
    unit: fn([u8; 2]) -> u16,
) -> Result<(), SecretError> {
    let (pairs, []) = bytes.as_chunks() else { return Err(SecretError::InvalidUtf16) };
    for character in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
        text.push(character.map_err(|_| SecretError::InvalidUtf16)?);
    }
    Ok(())
}

/// The lines of `text`, whether they end in LF, CRLF or CR, with some empty ones between.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r'])
}

/// The one line that is not blank.
pub fn only_line<'a>(lines: impl Iterator<Item = &'a str>) -> Result<&'a str, SecretError> {
    let mut lines = lines.filter(|line| !line.trim().is_empty());
    match (lines.next(), lines.next()) {
        (None, _) => Err(SecretError::Empty),
        (Some(line), None) => Ok(line),
        (Some(_), Some(_)) => Err(SecretError::SeveralLines),
    }
}
