//! The armor reader agrees with a naive one, however its input arrives.
#![no_main]

use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use twinefish::internal::ArmorReader;

const BEGIN: &str = "-----BEGIN TWINEFISH FILE-----";
const END: &str = "-----END TWINEFISH FILE-----";

struct InPieces<'a>(&'a [u8], usize);

impl Read for InPieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.1.min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

fn read(text: &[u8], piece_len: usize) -> Option<Vec<u8>> {
    let (head, rest) = text.split_at(text.len().min(8));
    let mut bytes = Vec::new();
    ArmorReader::new(head, InPieces(rest, piece_len)).ok()?.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

fn read_naively(text: &str) -> Option<Vec<u8>> {
    let (body, after) = text.split_once(BEGIN)?.1.split_once(END)?;
    let symbols: String = body.chars().filter(|&c| !c.is_whitespace() && c != '>').collect();
    BASE64_STANDARD.decode(symbols).ok().filter(|_| !after.contains(BEGIN))
}

libfuzzer_sys::fuzz_target!(|input: (u8, &[u8], &[u8], &[u8])| {
    let (piece_len, before, body, after) = input;
    let piece_len = usize::from(piece_len) + 1;
    assert_eq!(read(body, piece_len), read(body, usize::MAX));

    let bytes = [b" ", before, BEGIN.as_bytes(), body, END.as_bytes(), after].concat();
    let text = String::from_utf8_lossy(&bytes);
    let expected = read_naively(&text);
    assert_eq!(read(&bytes, piece_len), expected);
    let utf16: Vec<u8> =
        [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_be_bytes).collect();
    assert_eq!(read(&utf16, piece_len), expected);
});
