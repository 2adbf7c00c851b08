//! Writing a member's headers.
//!
//! Names and holes are in GNU's form, which takes any bytes as a name where pax needs a character
//! set. The one thing that it lacks, a fraction of a second, goes in a pax record.

use std::ops::Range;

use super::block::{BLOCK_LEN, Block, GID, LINK_NAME, MODE, MTIME, NAME, SIZE, UID, flag};
use super::{pax, sparse};
use crate::archive::format::member::{Attributes, Entry, Member, MemberKind};

/// The headers of `member`, which the data of its `extents` has to follow.
pub fn headers_to_bytes(Member { entry, attributes }: &Member, extents: &[Range<u64>]) -> Vec<u8> {
    let (Entry { kind, len, path, target }, Attributes { mode, owner, modified }) =
        (entry, *attributes);
    let size = sparse::data_len(extents);
    let (flag, slash): (_, &[u8]) = match kind {
        MemberKind::Directory => (flag::DIRECTORY, b"/"),
        MemberKind::Symlink => (flag::SYMLINK, b""),
        MemberKind::Hardlink => (flag::HARD_LINK, b""),
        _ if size < *len => (flag::SPARSE_FILE, b""),
        _ => (flag::FILE, b""),
    };
    let (mut header, mut bytes) = (Block::gnu(flag), Vec::with_capacity(3 * BLOCK_LEN));
    if modified.subsec_nanos() != 0 {
        add_extension(&mut bytes, flag::PAX, b"././@PaxHeader", pax::mtime_record(modified));
    }
    let path = [path, slash].concat();
    for (flag, field, text) in
        [(flag::LONG_LINK_NAME, LINK_NAME, target), (flag::LONG_NAME, NAME, &path)]
    {
        if text.len() > field.len() {
            add_extension(&mut bytes, flag, b"././@LongLink", [text, &b"\0"[..]].concat());
        }
        header.set_text(field, text);
    }
    header.set_number(MODE, mode);
    header.set_number(UID, owner.0);
    header.set_number(GID, owner.1);
    header.set_number(SIZE, size);
    header.set_number(MTIME, modified.as_secs());
    let map = (size < *len).then(|| sparse::write_gnu_map(&mut header, extents, *len));
    bytes.extend(header.with_checksum().0);
    bytes.extend(map.unwrap_or_default());
    bytes
}

/// Adds a header whose `data` describes the next. All its other fields are the same each time, so
/// that it compresses to almost nothing.
fn add_extension(bytes: &mut Vec<u8>, flag: u8, name: &[u8], data: impl AsRef<[u8]>) {
    let (mut header, data) = (Block::gnu(flag), data.as_ref());
    header.set_text(NAME, name);
    for field in [MODE, UID, GID, MTIME] {
        header.set_number(field, 0);
    }
    header.set_number(SIZE, data.len() as u64);
    bytes.extend(header.with_checksum().0);
    bytes.extend(data);
    bytes.resize(bytes.len().next_multiple_of(BLOCK_LEN), 0);
}
