//! Keys, and the files that hold them.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use twinefish_ciphers::wipe::scrubbed;

use super::wrap::SlotKey;
use super::{Identity, Recipient};
use crate::error::{Error, SecretError};
use crate::format::slot::Fields;
use crate::format::{FileKey, Slot};
use crate::options::Options;
use crate::secret::Secret32;
use crate::text;

/// A 32-byte key, wiped on drop. Unlike a passphrase it is used at once, so it must be random.
#[derive(Clone, PartialEq, Eq)]
pub struct Key(Secret32);

impl Key {
    /// Draws a key from the operating system.
    pub fn generate() -> Result<Self, Error> {
        Secret32::random().map(Self)
    }

    /// Copies a key.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        Self(Secret32::copy_of(bytes))
    }

    /// Reads the content of a key file: one line of hex or Base64 among blank lines and `#`
    /// comments in any encoding, or 32 raw bytes that are not text.
    ///
    /// ```
    /// use twinefish::Key;
    ///
    /// let key = Key::parse(format!("# backups\n{}\n", "2A".repeat(32)))?;
    /// assert_eq!(key.as_bytes(), &[42; 32]);
    /// assert!(Key::parse("a password of exactly 32 letters").is_err());
    /// # Ok::<(), twinefish::SecretError>(())
    /// ```
    pub fn parse(content: impl AsRef<[u8]>) -> Result<Self, SecretError> {
        let content = content.as_ref();
        scrubbed(|| match content.try_into() {
            Ok(raw) if !is_text(content) => Ok(Self::from_bytes(raw)),
            _ if content.len() > text::MAX_LEN => Err(SecretError::TooLong),
            _ => text::decode_with_comments(content)?.parse(),
        })
    }

    /// The key itself.
    pub fn as_bytes(&self) -> &[u8; 32] {
        self.0.bytes()
    }

    fn slot_key(&self) -> SlotKey {
        SlotKey::derived("twinefish v1 key slot", &[self.as_bytes()])
    }
}

impl FromStr for Key {
    type Err = SecretError;

    /// [`parse`](Self::parse), without the raw form.
    fn from_str(text: &str) -> Result<Self, SecretError> {
        let uncommented = text::lines(text).filter_map(|line| line.split('#').next());
        let line = text::only_line(uncommented)?.trim();
        scrubbed(|| {
            if let Some(Ok(bytes)) =
                text::from_hex(line).as_deref().map(|bytes| bytes[..].try_into())
            {
                return Ok(Self::from_bytes(bytes));
            }
            let mut key = Secret32::zeroed();
            let is_base64 = STANDARD.decode_slice(line, key.bytes_mut()) == Ok(32);
            is_base64.then_some(Self(key)).ok_or(SecretError::NotAKey)
        })
    }
}

impl Recipient for Key {
    fn make_slot(&self, file_key: &FileKey, _: &Options) -> Result<Slot, Error> {
        Ok(Slot::for_key(&scrubbed(|| self.slot_key().wrap(file_key))))
    }
}

impl Identity for Key {
    fn open_slots(&self, slots: &[Slot], _: &Options) -> Result<Option<(usize, FileKey)>, Error> {
        scrubbed(|| {
            let slot_key = self.slot_key();
            Ok(slots.iter().enumerate().find_map(|(index, slot)| match slot.fields() {
                Fields::Key(wrapped) => Some((index, slot_key.unwrap(&wrapped)?)),
                _ => None,
            }))
        })
    }
}

/// Whether this may be a password, which must never be taken for a key.
fn is_text(content: &[u8]) -> bool {
    let is_utf8 = str::from_utf8(content).is_ok();
    // Most random bytes are valid UTF-16, so there only the alphabets up to Cyrillic count.
    let printable = |c: char| (c.is_whitespace() || !c.is_control()) && (is_utf8 || c < '\u{500}');
    text::decode(content).is_ok_and(|text| text.chars().all(printable))
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Key").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn raw_bytes_are_a_key_unless_they_are_text() {
        let mut like_utf16 = [0x9C; 32];
        like_utf16[..2].copy_from_slice(&[0xFF, 0xFE]);
        for raw in [[0; 32], [0xA7; 32], [0x1B; 32], like_utf16] {
            assert_eq!(Key::parse(raw).unwrap().as_bytes(), &raw);
        }
        let utf16: Vec<u8> =
            "\u{FEFF}my password 1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for password in
            [&b"thirty-one letters and newline.\n"[..], "é".repeat(16).as_bytes(), &utf16]
        {
            assert_eq!(password.len(), 32);
            assert_eq!(Key::parse(password).unwrap_err(), SecretError::NotAKey);
        }
    }

    #[test]
    fn a_key_of_the_wrong_length_is_never_cut_or_padded() {
        let base64 = |len| STANDARD.encode(vec![0xFB; len]);
        let hex = |digits| "a".repeat(digits);
        for text in [hex(43), hex(62), hex(63), hex(65), hex(66), base64(31), base64(33)] {
            assert_eq!(Key::parse(&text).unwrap_err(), SecretError::NotAKey, "{text}");
        }
        assert_eq!(Key::parse(base64(32)).unwrap().as_bytes(), &[0xFB; 32]);
        assert_eq!(Key::parse("# only a comment\n").unwrap_err(), SecretError::Empty);
        let two = format!("{0}\n{0}\n", hex(64));
        assert_eq!(Key::parse(two).unwrap_err(), SecretError::SeveralLines);
    }

    #[test]
    fn it_is_never_printed() {
        assert_eq!(format!("{:?}", Key::generate().unwrap()), "Key { .. }");
    }
}
