//! Telling from its first bytes what an input is, when it is not a twinefish file.

use encoding_rs::UTF_8;
use memchr::memmem;

use crate::error::Foreign;

/// As many bytes as [`identify`] looks at.
pub const START_LEN: usize = 128;

const SIGNATURES: [(&[u8], Foreign); 9] = [
    (b"age-encryption.org/", Foreign::Age),
    (b"-----BEGIN AGE ENCRYPTED FILE", Foreign::Age),
    (b"-----BEGIN PGP MESSAGE", Foreign::OpenPgp),
    (b"Salted__", Foreign::OpenSsl),
    (b"U2FsdGVkX1", Foreign::OpenSsl),
    (b"scrypt\0", Foreign::Scrypt),
    (b"\0m\x02", Foreign::Mcrypt),
    (b"\0m\x03", Foreign::Mcrypt),
    (b"iVRXRg0KGg", Foreign::BareBase64),
];

pub fn identify(start: &[u8]) -> Foreign {
    let (text, ..) = UTF_8.decode(start);
    let trimmed = text.trim_start().as_bytes();
    match SIGNATURES.iter().find(|(signature, _)| trimmed.starts_with(signature)) {
        Some(&(_, foreign)) => foreign,
        None if start.is_empty() => Foreign::Empty,
        None if is_mangled(start) || is_mangled(trimmed) => Foreign::Mangled,
        None if is_openpgp(start) => Foreign::OpenPgp,
        None => Foreign::Unknown,
    }
}

/// Text-mode transfers change line ends, and turn the first byte into as many as three others.
fn is_mangled(start: &[u8]) -> bool {
    let after_name = memmem::find(start, b"TWF").filter(|&at| at <= 3).map(|at| &start[at + 3..]);
    matches!(after_name, Some([b'\r' | b'\n', ..]))
}

/// An encrypted message starts with a session key packet: a tag, a length and a version
/// (RFC 9580). Symmetric ones have tag 3 and public-key ones tag 1, in an old or a new framing.
fn is_openpgp(start: &[u8]) -> bool {
    matches!(
        start,
        [0x8C | 0xC3, _, 4..=6, ..]
            | [0x84, _, 3, ..]
            | [0x85, _, _, 3, ..]
            | [0xC1, 0..192, 3 | 6, ..]
            | [0xC1, 192..224, _, 3 | 6, ..]
    )
}
