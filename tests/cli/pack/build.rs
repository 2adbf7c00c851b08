//! Archives made byte by byte from `docs/archives.md`, so that they can be as wrong as a test likes.

use tar::EntryType;

/// One member of a tar archive, with nothing checked.
pub fn member(kind: EntryType, path: &str, target: &str, mode: u32, content: &[u8]) -> Vec<u8> {
    let mut bytes = header(kind, path, target, mode, content.len() as u64);
    bytes.extend(content);
    bytes.resize(bytes.len().next_multiple_of(512), 0);
    bytes
}

pub fn header(kind: EntryType, path: &str, target: &str, mode: u32, len: u64) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(kind);
    header.set_mode(mode);
    header.set_size(len);
    header.set_uid(rustix::process::getuid().as_raw().into());
    header.set_gid(rustix::process::getgid().as_raw().into());
    header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
    header.as_old_mut().linkname[..target.len()].copy_from_slice(target.as_bytes());
    header.set_cksum();
    header.as_bytes().into()
}

pub fn file(path: &str, content: &str) -> Vec<u8> {
    member(EntryType::Regular, path, "", 0o644, content.as_bytes())
}

pub fn folder(path: &str) -> Vec<u8> {
    member(EntryType::Directory, path, "", 0o755, b"")
}

pub fn symlink(path: &str, target: &str) -> Vec<u8> {
    member(EntryType::Symlink, path, target, 0o777, b"")
}

pub fn hard_link(path: &str, target: &str) -> Vec<u8> {
    member(EntryType::Link, path, target, 0o644, b"")
}

/// A header that gives the next member this path.
pub fn long_name(path: &str) -> Vec<u8> {
    member(EntryType::GNULongName, "././@LongLink", "", 0, path.as_bytes())
}

/// A header with these pax records for the next member, each as `KEY=VALUE`.
pub fn pax(records: &[&str]) -> Vec<u8> {
    let record = |text: &&str| format!("{:07} {text}\n", text.len() + 9);
    let records: String = records.iter().map(record).collect();
    member(EntryType::XHeader, "records", "", 0, records.as_bytes())
}

pub fn tar(members: &[Vec<u8>]) -> Vec<u8> {
    [members.concat(), vec![0; 1024]].concat()
}

pub fn compress(bytes: &[u8]) -> Vec<u8> {
    zstd::bulk::compress(bytes, 1).unwrap()
}

/// Frames that hold this many MiB of one byte.
pub fn bomb(byte: u8, mib: usize) -> Vec<u8> {
    compress(&[byte; 1 << 20]).repeat(mib)
}

/// The compressed table that lists these files, with their lengths.
pub fn table(files: &[(&str, u64)]) -> Vec<u8> {
    let mut bytes = (files.len() as u32).to_le_bytes().to_vec();
    bytes.extend(files.iter().map(|_| 0));
    bytes.extend(files.iter().flat_map(|(_, len)| len.to_le_bytes()));
    bytes.extend(files.iter().flat_map(|(path, _)| path.bytes().chain([0])));
    compress(&bytes)
}

/// An archive of one frame and one table, both compressed.
pub fn framed(frame: &[u8], table: &[u8]) -> Vec<u8> {
    let skippable = |id: u8, parts: &[&[u8]]| {
        let len = parts.concat().len() as u32;
        [&[id, 0x2A, 0x4D, 0x18][..], &len.to_le_bytes(), &parts.concat()].concat()
    };
    let number = |position: usize| (position as u64).to_le_bytes();
    let mut bytes = vec![0x28, 0xB5, 0x2F, 0xFD, 0x20, 0, 1, 0, 0];
    let stored_len = (frame.len() as u32).to_le_bytes();
    bytes.extend(skippable(0x5A, &[b"twfpack1", &number(9), &stored_len, &[1]]));
    bytes.extend(frame);
    let frames_end = number(bytes.len());
    bytes.extend(skippable(0x5C, &[&number(9), table]));
    bytes.extend(skippable(0x5D, &[b"twfpack1", &number(bytes.len()), &frames_end, &frames_end]));
    bytes
}
