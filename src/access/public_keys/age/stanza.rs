//! Stanzas, which hold a wrapped key, and carry all that a plugin and its client say.
//!
//! ```text
//! -> TYPE ARGUMENT…
//! the body in Base64, 64 columns a line, up to a line that is shorter
//! ```

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;
use zeroize::Zeroizing;

const COLUMNS: usize = 64;

pub struct Stanza {
    pub kind: String,
    pub arguments: Vec<String>,
    pub body: Zeroizing<Vec<u8>>,
}

/// Why some text does not start with a stanza.
#[derive(Debug, PartialEq, Eq)]
pub enum NoStanza {
    /// More text could make it one.
    Incomplete,
    Malformed,
}

impl Stanza {
    /// `arguments` are written in Base64.
    pub fn new(kind: &str, arguments: &[&[u8]], body: Vec<u8>) -> Self {
        let arguments = arguments.iter().map(|bytes| BASE64.encode(bytes)).collect();
        Self { kind: kind.into(), arguments, body: body.into() }
    }

    /// Reads one stanza, and returns the text after it too. Only the canonical form is one.
    pub fn parse(text: &[u8]) -> Result<(Self, &[u8]), NoStanza> {
        let (first_line, body_lines) = split_line(text)?;
        let words = first_line.strip_prefix(b"-> ").and_then(|words| str::from_utf8(words).ok());
        let words: Vec<_> = words.ok_or(NoStanza::Malformed)?.split(' ').collect();
        if words.iter().any(|word| word.is_empty() || !word.chars().all(|c| c.is_ascii_graphic())) {
            return Err(NoStanza::Malformed);
        }
        let (mut lines, mut rest) = (Vec::new(), body_lines);
        while lines.last().is_none_or(|last: &&[u8]| last.len() == COLUMNS) {
            let line;
            (line, rest) = split_line(rest)?;
            lines.push(line);
        }
        let symbols = Zeroizing::new(lines.concat());
        let mut body = Zeroizing::new(Vec::with_capacity(symbols.len() + 3));
        if lines.iter().any(|line| line.len() > COLUMNS)
            || BASE64.decode_vec(&*symbols, &mut body).is_err()
        {
            return Err(NoStanza::Malformed);
        }
        let arguments = words[1..].iter().map(|&word| word.into()).collect();
        Ok((Self { kind: words[0].into(), arguments, body }, rest))
    }

    /// Its type and its arguments.
    pub fn words(&self) -> Vec<&str> {
        [&self.kind].into_iter().chain(&self.arguments).map(String::as_str).collect()
    }

    /// The bytes of its arguments, if it is of this `kind` and has `N` of them, all in Base64.
    pub fn arguments_if<const N: usize>(&self, kind: &str) -> Option<[Vec<u8>; N]> {
        let arguments = (self.kind == kind).then_some(&self.arguments)?;
        let decoded: Option<Vec<_>> = arguments.iter().map(|word| decode(word)).collect();
        decoded?.try_into().ok()
    }
}

/// The text of a stanza.
pub fn encode(words: &[&str], body: &[u8]) -> Zeroizing<Vec<u8>> {
    let (words, symbols) = (Zeroizing::new(words.join(" ")), Zeroizing::new(BASE64.encode(body)));
    let (full_lines, last_line) = symbols.as_bytes().as_chunks::<COLUMNS>();
    let mut parts = vec![&b"-> "[..], words.as_bytes(), b"\n"];
    parts.extend(full_lines.iter().flat_map(|line| [&line[..], b"\n"]));
    parts.extend([last_line, b"\n"]);
    Zeroizing::new(parts.concat())
}

/// The bytes of an argument that is in Base64.
pub fn decode(argument: &str) -> Option<Vec<u8>> {
    BASE64.decode(argument).ok()
}

fn split_line(text: &[u8]) -> Result<(&[u8], &[u8]), NoStanza> {
    let end = memchr::memchr(b'\n', text).ok_or(NoStanza::Incomplete)?;
    Ok((&text[..end], &text[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_of_any_length_comes_back_and_every_shorter_text_is_incomplete() {
        for len in [0, 1, 47, 48, 49, 96] {
            let text = encode(&["a", "b"], &vec![0xFB; len]);
            let (stanza, rest) = Stanza::parse(&text).unwrap();
            assert_eq!((stanza.words(), rest), (vec!["a", "b"], &[][..]));
            assert_eq!(*stanza.body, vec![0xFB; len]);
            for end in 0..text.len() {
                assert_eq!(Stanza::parse(&text[..end]).err(), Some(NoStanza::Incomplete));
            }
        }
    }

    #[test]
    fn only_the_canonical_form_is_a_stanza() {
        let long_line = format!("-> a\n{}\n", "A".repeat(68));
        let first_lines =
            ["a\n\n", "-> \n\n", "-> a  b\n\n", "-> a \n\n", "-> é\n\n", "-> a\r\n\n"];
        let bodies = ["-> a\nAA==\n", "-> a\nAB\n", "-> a\nA\n", &long_line];
        for text in first_lines.into_iter().chain(bodies) {
            assert_eq!(Stanza::parse(text.as_bytes()).err(), Some(NoStanza::Malformed), "{text}");
        }
    }
}
