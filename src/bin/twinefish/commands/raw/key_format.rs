//! From the way a key is written to its bytes. No error here holds any of the key.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_PAD_INDIFFERENT, URL_SAFE_PAD_INDIFFERENT};
use twinefish::{Key, SecretError, text};
use zeroize::Zeroizing;

use crate::args::raw::KeyFormat;

pub type Bytes = Zeroizing<Vec<u8>>;

pub const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// Why something is not a key in some format.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum FormatError {
    #[error(transparent)]
    NotText(#[from] SecretError),
    #[error("it is not an even number of hex digits")]
    NotHex,
    #[error("it is not valid Base64")]
    NotBase64,
}

pub fn decode(content: &[u8], format: KeyFormat) -> Result<Bytes, FormatError> {
    match format {
        _ if content.len() > text::MAX_LEN => Err(SecretError::TooLong.into()),
        KeyFormat::Hex => text::from_hex(&uncommented(content)?).ok_or(FormatError::NotHex),
        KeyFormat::Base64 => from_base64(&uncommented(content)?),
        KeyFormat::Text => Ok(only_line(&text::decode(content)?)?),
        KeyFormat::Bytes => Ok(copy_of(content)),
    }
}

/// A key file whose format is not given, and the format that it was taken to have. Scripts depend
/// on every one of these guesses.
pub fn guess(content: &[u8]) -> (Bytes, KeyFormat) {
    let text = text::decode(content).unwrap_or_default();
    if let Some(key) = text::from_hex(&text) {
        return (key, KeyFormat::Hex);
    }
    // A file from `keygen` is longer than any raw key, so none is taken for the other.
    match text.parse::<Key>() {
        Ok(key) if decode(content, KeyFormat::Hex).is_ok() => {
            (copy_of(key.as_bytes()), KeyFormat::Hex)
        }
        Ok(key) => (copy_of(key.as_bytes()), KeyFormat::Base64),
        Err(_) => (copy_of(content), KeyFormat::Bytes),
    }
}

/// The one line that is not blank.
fn only_line(text: &str) -> Result<Bytes, SecretError> {
    let mut lines = text.split(LINE_ENDS).filter(|line| !line.trim().is_empty());
    let line = lines.next().ok_or(SecretError::Empty)?;
    if lines.next().is_some() {
        Err(SecretError::SeveralLines)
    } else {
        Ok(copy_of(line.as_bytes()))
    }
}

/// The lines as one, without their `#` comments and outer spaces.
fn uncommented(content: &[u8]) -> Result<Zeroizing<String>, SecretError> {
    let text = text::decode(content)?;
    let mut joined = Zeroizing::new(String::with_capacity(text.len()));
    joined.extend(text.split(LINE_ENDS).filter_map(|line| line.split('#').next()).map(str::trim));
    if joined.is_empty() { Err(SecretError::Empty) } else { Ok(joined) }
}

/// In either alphabet, with or without its `=`.
fn from_base64(text: &str) -> Result<Bytes, FormatError> {
    let mut key = Zeroizing::new(vec![0; base64::decoded_len_estimate(text.len())]);
    let len = [STANDARD_PAD_INDIFFERENT, URL_SAFE_PAD_INDIFFERENT]
        .iter()
        .find_map(|alphabet| alphabet.decode_slice(text, &mut key).ok());
    key.truncate(len.ok_or(FormatError::NotBase64)?);
    Ok(key)
}

fn copy_of(bytes: &[u8]) -> Bytes {
    Zeroizing::new(bytes.to_vec())
}
