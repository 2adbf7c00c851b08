//! Finding the markers of a conflict in a text that arrives in pieces.

/// git's own length, which `conflict-marker-size` may raise.
const MARKER_LEN: usize = 7;

/// Looks for a line that starts with a row of `<` or of `>`, and then a space. A row of `=` alone
/// may well be the text's own.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum MarkerSearch {
    #[default]
    AtLineStart,
    /// The line so far is this byte, this many times.
    InRow(u8, usize),
    InOtherLine,
    Found,
}

impl MarkerSearch {
    pub fn update(&mut self, mut bytes: &[u8]) {
        while let Some((&byte, rest)) = bytes.split_first() {
            bytes = rest;
            *self = match (*self, byte) {
                (Self::Found, _) => return,
                (_, b'\n') => Self::AtLineStart,
                (Self::AtLineStart, b'<' | b'>') => Self::InRow(byte, 1),
                (Self::InRow(same, len), _) if byte == same => {
                    Self::InRow(same, MARKER_LEN.min(len + 1))
                }
                (Self::InRow(_, MARKER_LEN), b' ') => Self::Found,
                _ => {
                    bytes = &rest[memchr::memchr(b'\n', rest).unwrap_or(rest.len())..];
                    Self::InOtherLine
                }
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_is_found_however_the_bytes_arrive() {
        for (text, has_one) in [
            ("<<<<<<< ours\n", true),
            ("a\r\n\n>>>>>>>>>>>> theirs", true),
            ("a <<<<<<< ours\n", false),
            ("<<<<<< ours\n<<<>>>> x\n<<<<<<<x\n", false),
            ("Title\n=======\n", false),
        ] {
            for piece_len in 1..=text.len() {
                let mut search = MarkerSearch::default();
                text.as_bytes().chunks(piece_len).for_each(|piece| search.update(piece));
                assert_eq!(search == MarkerSearch::Found, has_one, "{text:?}");
            }
        }
    }
}
