use std::io::{BufWriter, Read, Write};

use super::{ArmorReader, ArmorWriter};
use crate::error::{Damage, Error, Foreign, Result};

const BEGIN: &str = "-----BEGIN TWINEFISH FILE-----";
const END: &str = "-----END TWINEFISH FILE-----";

struct InPieces<'a>(&'a [u8], usize);

impl Read for InPieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let len = self.1.min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

/// The bytes and whether there was other text, which must not depend on how the input arrives.
fn read(text: impl AsRef<[u8]>) -> Result<(Vec<u8>, bool)> {
    let (head, rest) = text.as_ref().split_at(8);
    let [whole, bytewise, odd] = [usize::MAX, 1, 33].map(|piece_len| {
        let reader = ArmorReader::new(head, InPieces(rest, piece_len))?;
        let mut reader = reader.ok_or(Error::NotTwinefish(Foreign::Unknown))?;
        let (mut bytes, mut buffer) = (Vec::new(), [0; 100]);
        while let len @ 1.. = reader.read(&mut buffer)? {
            bytes.extend(&buffer[..len]);
        }
        Ok((bytes, reader.has_other_text))
    });
    assert_eq!(format!("{whole:?}"), format!("{bytewise:?}"));
    assert_eq!(format!("{whole:?}"), format!("{odd:?}"));
    whole
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn the_writer_makes_lines_of_64_however_it_is_fed() {
    for len in [0, 1, 2, 47, 48, 49, 96, 7000] {
        let bytes: Vec<u8> = (0..len).map(|i| (i * 7) as u8).collect();
        let base64 = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, &bytes);
        let lines = base64.as_bytes().chunks(64).map(|line| str::from_utf8(line).unwrap());
        let expected =
            [BEGIN].into_iter().chain(lines).chain([END, ""]).collect::<Vec<_>>().join("\n");
        for piece_len in [1, 48, 50, 7000] {
            let mut text = Vec::new();
            let mut writer = ArmorWriter::new(&mut text);
            bytes.chunks(piece_len).for_each(|piece| writer.write_all(piece).unwrap());
            writer.finish().unwrap();
            assert_eq!(text, expected.as_bytes());
        }
        assert_eq!(read(expected).unwrap(), (bytes, false));
    }
}

#[test]
fn a_flush_passes_on_the_whole_lines() {
    let mut output = BufWriter::new(Vec::new());
    let mut writer = ArmorWriter::new(&mut output);
    writer.write_all(&[0; 50]).and_then(|()| writer.flush()).unwrap();
    assert_eq!(output.get_ref(), format!("{BEGIN}\n{}\n", "A".repeat(64)).as_bytes());
}

#[test]
fn any_white_space_and_quoting_is_forgiven_in_any_encoding() {
    let text = format!("\r\n{BEGIN}aG\u{A0}Vs\t\r\n> > bA\u{3000}=\u{2028}\x0B={END} \n");
    let marked = format!("\u{FEFF}{text}").into_bytes();
    for encoded in [marked, utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes)] {
        assert_eq!(read(encoded).unwrap(), (b"hell".to_vec(), false));
    }
}

#[test]
fn text_before_or_after_is_noticed() {
    for (before, after) in [("Dear Zoë,\n", ""), ("", "\n."), ("-----BEGIN ", "-----BEGIN ")] {
        let text = format!("{before}{BEGIN}aGk={END}{after}");
        assert_eq!(read(&text).unwrap(), (b"hi".to_vec(), true));
        assert_eq!(read(utf16(&text, u16::to_le_bytes)).unwrap(), (b"hi".to_vec(), true));
    }
}

#[test]
fn the_begin_marker_may_follow_so_many_characters_and_no_more() {
    let after = |len| format!("{}{BEGIN}aGk={END}", "x".repeat(len));
    assert!(read(after(1 << 20)).is_ok());
    assert!(matches!(read(after((1 << 20) + 1)), Err(Error::NotTwinefish(_))));
    assert!(read(utf16(&after(1 << 20), u16::to_le_bytes)).is_ok());
    assert!(read(utf16(&after((1 << 20) + 1), u16::to_le_bytes)).is_err());
}

#[test]
fn damage_is_reported_with_its_line() {
    let cases = [
        ("aGVs\naG*s\n", 4, "not valid Base64"),
        ("aGVs\u{200B}\n", 3, "not valid Base64"),
        ("aGk=\naGk=\n", 4, "`=` is out of place"),
        ("aGVs\\naGk=\\n", 3, "`\\n` in place of each line break"),
        ("aGk==\n", 3, "`=` is out of place"),
        ("aGVsb=\n", 3, "`=` is out of place"),
        ("aGVs\naGl=\n\n", 4, "invalid ending"),
        ("aA=\n", 3, "invalid ending"),
        ("aGk\n", 4, "invalid ending"),
    ];
    for (body, expected_line, expected_cause) in cases {
        match read(format!("hello\n{BEGIN}\n{body}{END}\n")) {
            Err(Error::Damaged(Damage::Armor { line, cause })) => {
                assert_eq!(line, expected_line, "{body}");
                assert!(cause.contains(expected_cause), "{body}: {cause}");
            }
            other => panic!("{body}: {other:?}"),
        }
    }
    for ending in ["", "-----END TWINE"] {
        let error = read(format!("{BEGIN}\naGk=\n{ending}")).unwrap_err();
        assert_eq!(error.to_string(), "damaged armor on line 3: the END marker is missing");
    }
}

#[test]
fn a_second_armor_is_refused() {
    assert!(matches!(read(format!("{BEGIN}aGk={END}\nand\n{BEGIN}")), Err(Error::SecondArmor)));
}

#[test]
fn no_other_character_passes_between_the_markers() {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c.is_whitespace() || "+/=>".contains(c);
    for c in ('\0'..='\u{FF}').filter(|&c| !is_allowed(c)) {
        let text = format!("{BEGIN}\naGV{c}\n\n{END}");
        for encoded in [utf16(&text, u16::to_le_bytes), text.into()] {
            assert_eq!(
                read(encoded).unwrap_err().to_string(),
                "damaged armor on line 2: a character that is not valid Base64"
            );
        }
    }
}
