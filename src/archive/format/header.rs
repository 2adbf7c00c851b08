//! Tar's headers. Those written are GNU's, which take any bytes as a name; all kinds are read.

use std::io::{self, Read};

use jiff::SignedDuration;
use tar::{EntryType, Header};

use super::index::{Entry, MAX_PATH_LEN, MemberKind};
use super::{Attributes, BLOCK_LEN, Member, normalize, sparse};

/// The most that one member's headers may take. The tar crate would read any length into memory.
const MAX_HEADERS_LEN: u64 = 1 << 20;

/// Where the bytes that follow a member's headers belong in its file: offsets and lengths. They
/// all lie within a file's length.
pub type Extents = Vec<(u64, u64)>;

pub fn to_bytes(Member { entry, attributes }: &Member) -> Vec<u8> {
    let slash: &[u8] = if entry.kind == MemberKind::Directory { b"/" } else { b"" };
    let path = [&entry.path, slash].concat();
    let kind = match entry.kind {
        MemberKind::Directory => EntryType::Directory,
        MemberKind::Symlink => EntryType::Symlink,
        MemberKind::Hardlink => EntryType::Link,
        MemberKind::File | MemberKind::Other => EntryType::Regular,
    };
    let mut bytes = Vec::with_capacity(BLOCK_LEN);
    for (kind, text) in [(EntryType::GNULongLink, &entry.target), (EntryType::GNULongName, &path)] {
        if text.len() > NAME_FIELD_LEN {
            let none = Attributes { mode: 0, owner: (0, 0), modified: SignedDuration::ZERO };
            let header = block(kind, b"././@LongLink", b"", text.len() as u64 + 1, &none);
            bytes.extend([header.as_bytes(), &text[..], &[0]].concat());
            bytes.resize(bytes.len().next_multiple_of(BLOCK_LEN), 0);
        }
    }
    bytes.extend(block(kind, &path, &entry.target, entry.len, attributes).as_bytes());
    bytes
}

const NAME_FIELD_LEN: usize = 100;

fn block(kind: EntryType, path: &[u8], target: &[u8], len: u64, attributes: &Attributes) -> Header {
    let mut header = Header::new_gnu();
    let seconds = attributes.modified.as_secs();
    header.set_entry_type(kind);
    header.set_size(len);
    header.set_mode(attributes.mode);
    header.set_uid(attributes.owner.0.into());
    header.set_gid(attributes.owner.1.into());
    header.set_mtime(seconds.cast_unsigned());
    let fields = header.as_old_mut();
    if seconds < 0 {
        // Two's complement, over the whole field.
        fields.mtime[..4].fill(0xFF);
    }
    for (field, text) in [(&mut fields.name, path), (&mut fields.linkname, target)] {
        let len = text.len().min(NAME_FIELD_LEN);
        field[..len].copy_from_slice(&text[..len]);
    }
    header.set_cksum();
    header
}

/// Reads a member's headers, and nothing after them. `None` is the end of the archive.
pub fn read(tar: &mut dyn Read) -> io::Result<Option<(Member, Extents)>> {
    let mut headers = Recorded { input: tar.take(MAX_HEADERS_LEN), bytes: Vec::new() };
    let member = read_recorded(&mut headers);
    if headers.input.limit() == 0 {
        return Err(io::Error::other("a member has more than 1 MiB of headers"));
    }
    member
}

fn read_recorded(headers: &mut Recorded) -> io::Result<Option<(Member, Extents)>> {
    let mut archive = tar::Archive::new(&mut *headers);
    // These describe the archive, and no member.
    let is_comment = |found: &io::Result<tar::Entry<_>>| {
        found.as_ref().is_ok_and(|found| b"gV".contains(&found.header().entry_type().as_byte()))
    };
    let Some(mut found) = archive.entries()?.find(|found| !is_comment(found)).transpose()? else {
        return Ok(None);
    };
    let (header, len, end) = (found.header().clone(), found.size(), found.raw_file_position());
    let mut member = describe(&found)?;
    let mut has_pax_map = false;
    for record in found.pax_extensions()?.into_iter().flatten().flatten() {
        let number = || record.value().ok()?.parse().ok();
        match record.key_bytes() {
            b"mtime" => {
                let time = record.value().ok().and_then(parse_seconds);
                member.attributes.modified = time.unwrap_or(member.attributes.modified);
            }
            b"GNU.sparse.name" => member.entry.path = normalize(record.value_bytes()),
            b"GNU.sparse.realsize" => member.entry.len = number().ok_or_else(sparse::malformed)?,
            b"GNU.sparse.major" if number() == Some(1) => has_pax_map = true,
            // The forms before 1.0 (2006).
            b"GNU.sparse.major" | b"GNU.sparse.size" => member.entry.kind = MemberKind::Other,
            _ => {}
        }
    }
    drop(found);
    if member.entry.path.len().max(member.entry.target.len()) > MAX_PATH_LEN {
        return Err(io::Error::other("a name is longer than 4,096 bytes"));
    }
    let extents = if header.entry_type().is_gnu_sparse() {
        member.entry.len = len;
        sparse::gnu_map(&header, headers.bytes.get(end as usize..).unwrap_or_default())?
    } else if has_pax_map {
        sparse::read_pax_map(headers, len, member.entry.len)?
    } else {
        member.entry.len = if member.entry.kind == MemberKind::File { len } else { 0 };
        vec![(0, len)]
    };
    Ok(Some((member, extents)))
}

fn describe(found: &tar::Entry<impl Read>) -> io::Result<Member> {
    let (header, path) = (found.header(), found.path_bytes());
    let kind = match header.entry_type() {
        // The oldest tars had no other way to say so.
        EntryType::Regular if path.ends_with(b"/") => MemberKind::Directory,
        EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => MemberKind::File,
        EntryType::Symlink => MemberKind::Symlink,
        EntryType::Link => MemberKind::Hardlink,
        // `D` is a folder in one of GNU's incremental archives.
        other if other.is_dir() || other.as_byte() == b'D' => MemberKind::Directory,
        _ => MemberKind::Other,
    };
    let target = match (kind, found.link_name_bytes()) {
        (MemberKind::Symlink, Some(target)) => target.into(),
        (MemberKind::Hardlink, Some(target)) => normalize(&target),
        _ => Vec::new(),
    };
    // Some programs leave these fields blank.
    let id = |id: io::Result<u64>| id.ok().and_then(|id| id.try_into().ok()).unwrap_or(0);
    let attributes = Attributes {
        mode: header.mode()? & 0o7777,
        owner: (id(header.uid()), id(header.gid())),
        modified: SignedDuration::from_secs(header.mtime().unwrap_or(0).cast_signed()),
    };
    let entry = Entry { kind, len: found.size(), path: normalize(&path), target };
    Ok(Member { entry, attributes })
}

/// Seconds with a decimal fraction.
fn parse_seconds(text: &str) -> Option<SignedDuration> {
    format!("{text}s").parse().ok()
}

/// Keeps what it reads, as the tar crate reads a sparse file's map and does not show it.
struct Recorded<'a> {
    input: io::Take<&'a mut dyn Read>,
    bytes: Vec<u8>,
}

impl Read for Recorded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&len| self.bytes.extend(&buffer[..len]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_is_read_back_at_the_edges_of_each_field() {
        for (name_len, len, id, seconds) in [
            (99, 0, 0, 0),
            (100, (1 << 33) - 1, (1 << 21) - 1, (1 << 33) - 1),
            (101, 1 << 33, 1 << 21, 1 << 33),
            (512, 1 << 60, u32::MAX, -1),
            (MAX_PATH_LEN, 1, 1, -1 << 40),
        ] {
            let (path, modified) = (vec![0xFF; name_len], SignedDuration::from_secs(seconds));
            let attributes = Attributes { mode: 0o1750, owner: (id, id), modified };
            for (kind, len) in
                [(MemberKind::File, len), (MemberKind::Directory, 0), (MemberKind::Symlink, 0)]
            {
                let target = if kind.is_link() { path.clone() } else { Vec::new() };
                let entry = Entry { kind, len, path: path.clone(), target };
                let bytes = to_bytes(&Member { entry: entry.clone(), attributes });
                let mut rest = &bytes[..];
                let (member, extents) = read(&mut rest).unwrap().unwrap();
                assert_eq!((member.entry, member.attributes), (entry, attributes));
                assert_eq!((extents, rest), (vec![(0, len)], &[][..]));
            }
        }
    }

    #[test]
    fn a_pax_time_keeps_its_fraction() {
        assert_eq!(
            parse_seconds("1700000000.25"),
            Some(SignedDuration::new(1700000000, 250000000))
        );
        assert_eq!(parse_seconds("-1.5"), Some(SignedDuration::from_millis(-1500)));
        assert_eq!(parse_seconds("soon"), None);
    }
}
