//! Any bytes are refused or read as a tar archive, whose members keep the promises that extraction
//! counts on, and are read the same after `pack` has written them.
#![no_main]

use twinefish::archive::format::tar::{self, BLOCK_LEN, HeaderReader, Headers};
use twinefish::archive::{MAX_PATH_LEN, MemberKind, normalize};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    bytes.as_chunks_mut().0.iter_mut().for_each(mend_checksum);
    let (mut rest, mut reader) = (&bytes[..], HeaderReader::default());
    while let Ok(Some(headers)) = reader.read(&mut rest) {
        check(&headers);
        if tar::read_parts(&mut rest, &headers.extents, |_, _| {}).is_err() {
            break;
        }
    }
});

/// No fuzzer would guess one. A block whose checksum starts with a zero digit is meant as a header.
fn mend_checksum(block: &mut [u8; BLOCK_LEN]) {
    if block[148] == b'0' {
        block[148..156].fill(b' ');
        let sum: u32 = block.iter().copied().map(u32::from).sum();
        block[148..156].copy_from_slice(format!("{sum:07o}\0").as_bytes());
    }
}

fn check(Headers { member, extents, .. }: &Headers) {
    let entry = &member.entry;
    assert_eq!(normalize(&entry.path), entry.path);
    if matches!(entry.kind, MemberKind::Other(_)) {
        return;
    }
    assert!(entry.path.len().max(entry.target.len()) <= MAX_PATH_LEN);
    let extents = if entry.kind == MemberKind::File { &extents[..] } else { &[] };
    let ends = extents.iter().flat_map(|extent| [extent.start, extent.end]);
    assert!(ends.chain([entry.len]).is_sorted());

    // Only a pax record can have a NUL in a name, and no file system can.
    if !entry.path.contains(&0) && !entry.target.contains(&0) && entry.path != b"/" {
        let written = tar::headers_to_bytes(member, extents);
        let again = HeaderReader::default().read(&mut &written[..]).unwrap().unwrap();
        assert_eq!(&again.member, member);
        assert_eq!(tar::data_len(&again.extents), tar::data_len(extents));
    }
}
