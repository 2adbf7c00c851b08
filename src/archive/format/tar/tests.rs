//! What no tar program at hand writes. The tests of `unpack` have what they do.

use jiff::SignedDuration;

use super::block::{Block, MODE, NAME, SIZE, flag};
use super::pax::PaxRecords;
use super::sparse::MAX_EXTENTS;
use super::*;
use crate::archive::format::member::{
    Attributes, Entry, MAX_PATH_LEN, Member, MemberKind, Unsupported,
};

fn member(flag: u8, name: &str, data: &[u8]) -> Vec<u8> {
    let mut header = Block::gnu(flag);
    header.set_text(NAME, name.as_bytes());
    header.set_number(SIZE, data.len() as u64);
    [&header.with_checksum().0, data, &vec![0; padding_len(data.len() as u64) as usize]].concat()
}

fn pax(flag: u8, records: &[&str]) -> Vec<u8> {
    let record = |text: &&str| format!("{:03} {text}\n", text.len() + 5);
    member(flag, "", records.iter().map(record).collect::<String>().as_bytes())
}

fn file(name: &str) -> Vec<u8> {
    member(flag::FILE, name, b"")
}

/// The headers of all members, or the error's message.
fn read(parts: &[Vec<u8>]) -> Result<Vec<Headers>, String> {
    let (tar, mut reader, mut all) =
        (&mut &parts.concat()[..], HeaderReader::default(), Vec::new());
    while let Some(headers) = reader.read(tar).map_err(|error| error.to_string())? {
        read_parts(tar, &headers.extents, |_, _| {}).map_err(|error| error.to_string())?;
        all.push(headers);
    }
    Ok(all)
}

#[track_caller]
fn assert_is_read_back(member: Member, extents: Extents) {
    let bytes = headers_to_bytes(&member, &extents);
    let mut rest = &bytes[..];
    let found = HeaderReader::default().read(&mut rest).unwrap().unwrap();
    assert_eq!((found.member, rest), (member, &[][..]));
    assert!(found.extents == extents);
}

#[test]
fn what_is_written_is_read_back_at_the_edges_of_each_field() {
    for (name_len, len, id, modified) in [
        (99, 0, 0, SignedDuration::ZERO),
        (100, (1 << 33) - 1, (1 << 21) - 1, SignedDuration::new((1 << 33) - 1, 1)),
        (101, 1 << 33, 1 << 21, SignedDuration::from_secs(1 << 33)),
        (512, 1 << 60, u32::MAX, SignedDuration::from_secs(-1)),
        (1, 1, 1, SignedDuration::from_nanos(-1)),
        (1, u64::MAX, 1, SignedDuration::MAX),
        (MAX_PATH_LEN, 1, 1, SignedDuration::MIN),
    ] {
        let path = vec![0xFF; name_len];
        let attributes = Attributes { mode: 0o1750, owner: (id, id), modified };
        for (kind, len) in
            [(MemberKind::File, len), (MemberKind::Directory, 0), (MemberKind::Symlink, 0)]
        {
            let target = if kind.is_link() { path.clone() } else { Vec::new() };
            let entry = Entry { kind, len, path: path.clone(), target };
            assert_is_read_back(Member { entry, attributes }, without_holes(len));
        }
    }
}

#[test]
fn a_map_is_read_back_at_the_edges_of_its_blocks_and_at_its_limit() {
    for count in [0, 1, 3, 4, 5, 24, 25, 26, MAX_EXTENTS as u64 - 1] {
        let extents = (0..count).map(|i| i << 20..(i << 20) + 512).collect();
        let entry =
            Entry { kind: MemberKind::File, len: 1 << 40, path: "a".into(), target: vec![] };
        assert_is_read_back(Member { entry, attributes: Attributes::default() }, extents);
    }
}

#[test]
fn extents_are_widened_to_blocks_and_too_many_lose_their_shortest_holes() {
    let data = [1..2, 600..1024, 2048..2049, 4000..9000, 9500..9600];
    assert_eq!(storable_extents(data, 5000), [0..1024, 2048..2560, 3584..5000]);

    let starts = (0..MAX_EXTENTS as u64).map(|i| (i / 2 * 100 + i % 2 * 2) * 512);
    let extents = storable_extents(starts.map(|start| start..start + 512), 1 << 40);
    assert_eq!((extents.len(), &extents[..2]), (MAX_EXTENTS / 2, &[0..1536, 51200..52736][..]));
}

#[test]
fn numbers_are_read_as_old_programs_wrote_them() {
    for (field, number) in [
        (b"0000644\0", Some(0o644)),
        (b"   644 \0", Some(0o644)),
        (b"77777777", Some(0o77777777)),
        (b"\0\0\0\0\0\0\0\0", Some(0)),
        (b"        ", Some(0)),
        (b"\x80\0\0\0\0\0\x01\0", Some(256)),
        (b"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFE", Some(-2)),
        (b"0000648\0", None),
        (b"-000644\0", None),
    ] {
        let mut block = Block::ZEROS;
        block.set_text(MODE, field);
        assert_eq!(block.number::<i64>(MODE), number, "{field:?}");
    }
}

#[test]
fn a_checksum_may_be_of_signed_bytes() {
    let mut header = file("é");
    let unsigned = u32::from_str_radix(str::from_utf8(&header[148..155]).unwrap(), 8).unwrap();
    for (less, holds) in [(512, true), (256, false)] {
        header[148..155].copy_from_slice(format!("{:07o}", unsigned - less).as_bytes());
        assert_eq!(starts_an_archive(&header), holds);
    }
}

#[test]
fn a_record_ends_where_its_length_says() {
    let mut records = PaxRecords::default();
    records.add(b"18 a=\n10 path=x\n\n\n12 path=a\nb\n23 mtime=-0.2500000009\n\0\0").unwrap();
    assert_eq!(records.path.unwrap(), b"a\nb");
    assert_eq!(records.mtime, Some(SignedDuration::from_millis(-250)));
    for bad in ["5 a=b\n", "7 a=b\n", "0 a=b\n", "5 ab\n", "a=b\n", "11 size=-1\n"] {
        assert!(PaxRecords::default().add(bad.as_bytes()).is_none(), "{bad}");
    }
}

#[test]
fn a_global_record_holds_until_another_replaces_it() {
    let all = read(&[
        pax(flag::GLOBAL_PAX, &["uid=7", "gid=8"]),
        file("a"),
        pax(flag::PAX, &["uid=9", "gid="]),
        file("b"),
        file("c"),
        pax(flag::GLOBAL_PAX, &["uid="]),
        file("d"),
    ]);
    let owners = all.unwrap().into_iter().map(|headers| headers.member.attributes.owner);
    assert_eq!(owners.collect::<Vec<_>>(), [(7, 8), (9, 0), (7, 8), (0, 8)]);
}

#[test]
fn a_member_that_cannot_be_extracted_has_its_cause_and_costs_no_other() {
    for (extension, cause) in [
        (pax(flag::PAX, &["uid=4294967296"]), Unsupported::BadField("owner")),
        (pax(flag::PAX, &["GNU.sparse.major=2"]), Unsupported::SparseForm),
        (pax(flag::PAX, &["GNU.sparse.major=1", "GNU.sparse.minor=1"]), Unsupported::SparseForm),
        (pax(flag::GLOBAL_PAX, &["GNU.volume.filename=a"]), Unsupported::Continuation),
        (member(flag::LONG_NAME, "", &[b'a'; MAX_PATH_LEN + 1]), Unsupported::LongName),
    ] {
        let all = read(&[extension, member(flag::FILE, "a", &[1; 600]), member(b'Z', "b", b"1")]);
        let kinds: Vec<_> = all.unwrap().iter().map(|found| found.member.entry.kind).collect();
        assert_eq!(kinds, [MemberKind::Other(cause), MemberKind::File]);
    }
}

#[test]
fn only_gnus_header_has_room_for_a_map() {
    let mut header = Block::gnu(flag::SPARSE_FILE);
    header.set_text(NAME, b"a");
    header.0[257..265].copy_from_slice(b"ustar\x0000");
    let kind = read(&[header.with_checksum().0.into()]).unwrap()[0].member.entry.kind;
    assert_eq!(kind, MemberKind::Other(Unsupported::SparseForm));
}

#[test]
fn a_map_must_fit_its_file_and_its_data() {
    let read_both = |numbers: &str| {
        let map = format!("GNU.sparse.map={numbers}");
        let old = pax(flag::PAX, &["GNU.sparse.size=2000", &map]);
        let new = pax(flag::PAX, &["GNU.sparse.major=1", "GNU.sparse.realsize=2000"]);
        let lines = format!("{},{numbers},", numbers.split(',').count() / 2).replace(',', "\n");
        [(old, String::new()), (new, format!("{lines:\0<512}"))].map(|(records, lines)| {
            let data = member(flag::FILE, "a", &[lines.as_bytes(), &[1; 515]].concat());
            read(&[records, data]).map(|mut all| all.remove(0).extents)
        })
    };
    assert_eq!(read_both("0,512,1997,3"), [(); 2].map(|()| Ok(vec![0..512, 1997..2000])));
    assert_eq!(read_both("1,512,1997,3"), [(); 2].map(|()| Ok(vec![1..513, 1997..2000])));
    let out_of_range = "18446744073709551615,515";
    for bad in ["600,512,0,3", "1486,515", "0,514", "0,516", "0,3,600,512", out_of_range, "0"] {
        let refusal = || Err("damaged archive: a: its sparse map is malformed".into());
        assert_eq!(read_both(bad), [refusal(), refusal()], "{bad}");
    }
}

#[test]
fn an_archive_may_not_end_where_members_would_be_lost() {
    let zeros = || vec![0; BLOCK_LEN];
    for parts in [vec![file("a")], vec![file("a"), zeros()], vec![file("a"), zeros(), zeros()]] {
        assert_eq!(read(&parts).unwrap().len(), 1);
    }
    for (parts, cause) in [
        (vec![zeros(), file("a")], "all zeros"),
        (vec![pax(flag::PAX, &["path=a"]), zeros()], "ends inside a member's headers"),
        (vec![file("a")[..511].into()], "ends inside a tar header"),
        (vec![vec![1; BLOCK_LEN]], "fails its checksum"),
    ] {
        assert!(read(&parts).is_err_and(|error| error.contains(cause)), "{cause}");
    }
}
