//! Any bytes are refused or read as part of an archive's index, and what is read has one spelling.
#![no_main]

use twinefish::archive::format::index;
use twinefish::archive::format::layout::{Marker, OPENING, Trailer};

const FRAMES_END: u64 = 1 << 40;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_table(bytes);

    let (mut covered, mut rewritten) = (OPENING.len() as u64, Vec::new());
    for section in index::sections(bytes, FRAMES_END).flatten() {
        assert_eq!(section.frames.start, covered);
        assert!((covered + 1..=FRAMES_END).contains(&section.frames.end));
        covered = section.frames.end;
        rewritten.extend(index::section_to_bytes(section.frames.start, section.table));
        // In an archive it is compressed, which would only hide it from the fuzzer.
        check_table(section.table);
    }
    assert!(bytes.starts_with(&rewritten));

    if let Some(marker) = Marker::parse(bytes, 0) {
        assert!(bytes.starts_with(&marker.to_bytes()));
    }
    if let Some(trailer) = Trailer::parse(bytes, 0) {
        assert_eq!(Trailer::parse(&trailer.to_bytes(), 0), Some(trailer));
    }
});

fn check_table(bytes: &[u8]) {
    if let Some(entries) = index::parse_table(bytes) {
        assert_eq!(index::table_to_bytes(&entries), bytes);
    }
}
