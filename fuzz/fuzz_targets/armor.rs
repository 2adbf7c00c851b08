//! The armor reader agrees with a naive one, however its input arrives.
#![no_main]

use std::io::{self, Read};
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use twinefish::{Key, Options, Secrets};

const BEGIN: &str = "-----BEGIN TWINEFISH FILE-----";
const END: &str = "-----END TWINEFISH FILE-----";

struct InPieces<'a>(&'a [u8], usize);

impl Read for InPieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.1.min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

static FIXTURE: LazyLock<(Secrets, Options, Vec<u8>)> = LazyLock::new(|| {
    let (secrets, options, mut file) =
        (Key::from_bytes(&[1; 32]).into(), Options::default(), Vec::new());
    twinefish::encrypt(&secrets, &options, &b"hello"[..], &mut file).unwrap();
    (secrets, options, file)
});

fn verifies(text: &[u8], piece_len: usize) -> bool {
    twinefish::verify(&FIXTURE.0, &FIXTURE.1, InPieces(text, piece_len)).is_ok()
}

fn read_naively(text: &str) -> Option<Vec<u8>> {
    let (body, after) = text.split_once(BEGIN)?.1.split_once(END)?;
    let symbols: String = body.chars().filter(|&c| !c.is_whitespace() && c != '>').collect();
    BASE64_STANDARD.decode(symbols).ok().filter(|_| !after.contains(BEGIN))
}

type Insertion<'a> = (u8, &'a [u8]);

libfuzzer_sys::fuzz_target!(|input: (u8, &[u8], Vec<Insertion>, &[u8])| {
    let (piece_len, before, insertions, after) = input;
    let piece_len = usize::from(piece_len) + 1;
    assert_eq!(verifies(before, piece_len), verifies(before, usize::MAX));

    let mut body = BASE64_STANDARD.encode(&FIXTURE.2).into_bytes();
    for (at, inserted) in insertions {
        let at = usize::from(at).min(body.len());
        body.splice(at..at, inserted.iter().copied());
    }
    let bytes = [b" ", before, BEGIN.as_bytes(), &body, END.as_bytes(), after].concat();
    let text = String::from_utf8_lossy(&bytes);
    let expected = read_naively(&text).as_ref() == Some(&FIXTURE.2);
    assert_eq!(verifies(&bytes, piece_len), expected);
    let utf16: Vec<u8> =
        [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_be_bytes).collect();
    assert_eq!(verifies(&utf16, piece_len), expected);
});
