//! Passphrases.

use std::fmt;

use subtle::ConstantTimeEq;
use unicode_normalization::UnicodeNormalization;
use zeroize::Zeroizing;

use super::{SecretError, text};
use crate::wipe::scrubbed;

/// One line of text in Unicode NFC, wiped on drop.
pub struct Passphrase(Zeroizing<String>);

impl Passphrase {
    /// Reads a passphrase as it was typed or saved, so that the same words always give the same
    /// key.
    ///
    /// The bytes are UTF-8, or UTF-16 with a byte order mark. The mark, line ends and blank lines
    /// are dropped and accents are composed. Spaces on the line are kept.
    ///
    /// ```
    /// use twinefish::Passphrase;
    ///
    /// assert_eq!(Passphrase::new("cafe\u{301}\r\n")?, Passphrase::new("café")?);
    /// assert!(Passphrase::new("two\nlines").is_err());
    /// # Ok::<(), twinefish::SecretError>(())
    /// ```
    pub fn new(bytes: impl AsRef<[u8]>) -> Result<Self, SecretError> {
        scrubbed(|| {
            let text = text::decode(bytes.as_ref())?;
            let line = text::only_line(text::lines(&text))?;
            // NFC makes UTF-8 at most three times as long.
            let mut composed = Zeroizing::new(String::with_capacity(3 * line.len()));
            composed.extend(line.nfc());
            Ok(Self(composed))
        })
    }

    /// Whether it starts or ends with white space, which is seldom meant.
    pub fn has_outer_space(&self) -> bool {
        self.0.trim().len() != self.0.len()
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl PartialEq for Passphrase {
    fn eq(&self, other: &Self) -> bool {
        self.as_bytes().ct_eq(other.as_bytes()).into()
    }
}

impl Eq for Passphrase {}

impl fmt::Debug for Passphrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Passphrase").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_and_tabs_on_the_line_are_kept_and_noticed() {
        for (saved, kept, outer) in
            [("\n a b\n", " a b", true), ("a\t\r\n \r\n", "a\t", true), ("a  b", "a  b", false)]
        {
            let passphrase = Passphrase::new(saved).unwrap();
            assert_eq!(passphrase.as_bytes(), kept.as_bytes());
            assert_eq!(passphrase.has_outer_space(), outer);
        }
    }

    #[test]
    fn anything_ambiguous_is_refused_with_its_cause() {
        let cases: [(&[u8], _); 11] = [
            (b"", SecretError::Empty),
            (b"\xEF\xBB\xBF \r\n\n", SecretError::Empty),
            (b"\xFF\xFE", SecretError::Empty),
            (b"a\rb", SecretError::SeveralLines),
            (b"a\n\nb\n", SecretError::SeveralLines),
            (b"\xE9\0b\0", SecretError::Nul),
            (b"\xFF\xFE\0\0a\0\0\0", SecretError::Nul),
            (b"caf\xE9", SecretError::InvalidUtf8),
            (b"\xFF\xFEa\0b", SecretError::InvalidUtf16),
            (b"\xFE\xFF\xD8\x00\0a", SecretError::InvalidUtf16),
            (&[b'a'; 65_537], SecretError::TooLong),
        ];
        for (bytes, cause) in cases {
            assert_eq!(Passphrase::new(bytes).unwrap_err(), cause, "{bytes:?}");
        }
        assert_eq!(Passphrase::new([b'a'; 65_536]).unwrap().as_bytes().len(), 65_536);
    }

    #[test]
    fn it_is_never_printed() {
        assert_eq!(format!("{:?}", Passphrase::new("hunter2").unwrap()), "Passphrase { .. }");
    }
}
