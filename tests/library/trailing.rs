//! Bytes after an intact file: a newline, a tape's padding, the rest of a disk, a second file.

use std::io::{Cursor, Read, Seek, SeekFrom};

use twinefish::{Damage, Decryptor, Error, Mode, Offset, Range};

use crate::salvage::salvaged;
use crate::support::{
    CHUNK, HEADER, SECRETS, decrypted, encrypted, options, pattern, range_of, source, stride,
};

const CASES: [(Mode, usize, usize); 5] = [
    (Mode::Ctr, 0, 1),
    (Mode::Ctr, CHUNK - 1, 1),
    (Mode::Ctr, 2 * CHUNK + 3000, 9 * CHUNK),
    (Mode::Cbc, CHUNK, 10_000),
    (Mode::Cbc, 5 * CHUNK + 9, 3 * CHUNK + 1),
];

fn followed(mode: Mode, len: usize, extra: usize) -> Vec<u8> {
    [encrypted(&pattern(len), &options(mode, 2)), vec![b'\n'; extra]].concat()
}

#[test]
fn they_are_counted_and_cost_salvage_nothing() {
    for (mode, len, extra) in CASES {
        let file = followed(mode, len, extra);
        let expected = Damage::TrailingBytes { len: extra as u64, is_exact: true };
        for read_len in [None, Some(50_000)] {
            let (result, released) = decrypted(source(&file, read_len), &options(mode, 2));
            assert!(matches!(result, Err(Error::Damaged(damage)) if damage == expected));
            let (losses, rescued) = salvaged(source(&file, read_len));
            assert_eq!(losses.trailing.as_ref(), Some(&expected));
            assert!(losses.zeroed.is_empty() && losses.end_lost_from.is_none());
            assert!(rescued == pattern(len) && released == rescued[..len / CHUNK * CHUNK]);
        }
        let tail = Range { offset: Offset::FromEnd(1), len: None };
        let result = range_of(source(&file, None), tail, &options(mode, 2));
        assert!(matches!(result, Err(Error::Damaged(damage)) if damage == expected));
    }
}

#[test]
fn on_a_disk_they_are_ignored_by_every_way_of_reading() {
    let (mode, len, extra) = CASES[2];
    let (file, plaintext, mut options) =
        (followed(mode, len, extra), pattern(len), options(mode, 2));
    options.ignore_trailing_bytes = true;
    let (result, released) = decrypted(source(&file, None), &options);
    assert!(result.is_ok() && released == plaintext);
    for (offset, start) in
        [(Offset::FromEnd(5), len - 5), (Offset::FromStart(6 * CHUNK as u64), len)]
    {
        let part = range_of(source(&file, None), Range { offset, len: None }, &options);
        assert_eq!(part.unwrap(), plaintext[start..]);
    }
    let mut decryptor = Decryptor::new(&SECRETS, &options, Cursor::new(&file)).unwrap();
    assert_eq!(decryptor.seek(SeekFrom::End(-5)).unwrap(), len as u64 - 5);
    assert_eq!(decryptor.read_to_end(&mut Vec::new()).unwrap(), 5);
}

#[test]
fn salvage_finds_the_end_after_a_damaged_chunk() {
    let mut file = followed(Mode::Ctr, 2 * CHUNK + 7, 2 * CHUNK);
    file[HEADER + stride(Mode::Ctr)] ^= 1;
    let (losses, rescued) = salvaged(source(&file, None));
    assert_eq!((losses.zeroed.len(), losses.end_lost_from), (1, None));
    assert_eq!(rescued[2 * CHUNK..], pattern(2 * CHUNK + 7)[2 * CHUNK..]);
}

#[test]
fn an_endless_stream_of_them_is_counted_for_one_gib() {
    let options = options(Mode::Ctr, 1);
    let file = encrypted(b"whole", &options);
    let result = twinefish::verify(&SECRETS, &options, file.chain(std::io::repeat(0)));
    let expected = Damage::TrailingBytes { len: 1 << 30, is_exact: false };
    assert!(matches!(result, Err(Error::Damaged(damage)) if damage == expected));
}

#[test]
fn salvage_searches_16_bad_chunks_in_a_row_for_the_end() {
    for (bad_before, is_found) in [(15, true), (16, false)] {
        let mut file = followed(Mode::Ctr, bad_before * CHUNK + 7, 2 * CHUNK);
        (0..bad_before).for_each(|index| file[HEADER + index * stride(Mode::Ctr)] ^= 1);
        assert_eq!(salvaged(source(&file, None)).0.trailing.is_some(), is_found);
    }
}
