//! Reading a member's headers. Where the standards leave room, it reads them as GNU tar does.

use std::io::BufRead;
use std::ops::Range;

use jiff::SignedDuration;

use super::block::{
    BLOCK_LEN, Block, GID, LINK_NAME, MODE, MTIME, SIZE, UID, before_nul, flag, padding_len,
};
use super::pax::{PaxRecords, SparseRecords};
use super::sparse::{Extents, SparseMap, data_len, without_holes};
use crate::archive::error::{ArchiveError, Result, malformed};
use crate::archive::format::member::{
    Attributes, Entry, MAX_PATH_LEN, Member, MemberKind, Unsupported, normalize,
};

/// The most that the long names and pax records before one member may take.
const MAX_EXTENSIONS_LEN: u64 = 1 << 20;

/// What a member's headers say.
pub struct Headers {
    pub member: Member,
    /// Where the data that follows belongs. Those of a file lie within its length.
    pub extents: Extents,
    /// Whether it is a directory of an incremental archive, with orders to rename others.
    pub renames_directories: bool,
}

/// Reads the headers of one archive.
#[derive(Default)]
pub struct HeaderReader {
    global: PaxRecords,
}

/// The data of the headers before a member's own. Of each sort the last one counts.
#[derive(Default)]
struct Extensions {
    long_name: Option<Vec<u8>>,
    long_link_name: Option<Vec<u8>>,
    records: Option<Vec<u8>>,
}

impl HeaderReader {
    /// Reads a member's headers, up to its data. `None` is the end of the archive.
    pub fn read(&mut self, tar: &mut dyn BufRead) -> Result<Option<Headers>> {
        let Some((header, extensions)) = self.read_extensions(tar)? else { return Ok(None) };
        let Extensions { long_name, long_link_name, records: own_records } = extensions;
        let mut records = self.global.clone();
        // That record is global in form, and is about this member alone.
        self.global.continued = None;
        let is_well_formed = records.add(&own_records.unwrap_or_default()).is_some();
        let paths = [&records.continued, &records.sparse.path, &records.path, &long_name];
        let path = paths.into_iter().find_map(Clone::clone).unwrap_or_else(|| header.path());
        let target = records.link_path.take().or(long_link_name);
        let target = target.unwrap_or_else(|| header.text(LINK_NAME).into());

        let checked = is_well_formed.then_some(()).ok_or_else(bad_record);
        let headers = checked.and_then(|()| read_member(tar, &header, &records, &path, target));
        headers.map(Some).map_err(|error| error.about(&path))
    }

    /// Reads up to a member's own header.
    fn read_extensions(&mut self, tar: &mut dyn BufRead) -> Result<Option<(Block, Extensions)>> {
        let (mut found, mut room) = (Extensions::default(), MAX_EXTENSIONS_LEN);
        while let Some(header) = read_header(tar)? {
            let mut data = || read_extension(tar, &header, &mut room);
            match header.flag() {
                flag::LONG_NAME => found.long_name = Some(before_nul(&data()?).into()),
                flag::LONG_LINK_NAME => found.long_link_name = Some(before_nul(&data()?).into()),
                flag::PAX | flag::SOLARIS_PAX => found.records = Some(data()?),
                flag::GLOBAL_PAX => {
                    self.global.add(&data()?).ok_or_else(bad_record)?;
                    let PaxRecords { path, link_path, .. } = &self.global;
                    if path.iter().chain(link_path).any(|name| name.len() > MAX_PATH_LEN) {
                        let cause = "a name in a global pax header is longer than 4,096 bytes";
                        return Err(ArchiveError::TooLarge(cause.into()));
                    }
                    // These can only be about one member, and a map would grow without a limit.
                    (self.global.sparse, self.global.dumpdir) = Default::default();
                }
                // It is no member, and what came before it was about the label.
                flag::VOLUME_LABEL => found = data().map(|_| Extensions::default())?,
                _ => return Ok(Some((header, found))),
            }
        }
        match found.long_name.or(found.long_link_name).or(found.records) {
            Some(_) => Err(malformed("it ends inside a member's headers")),
            None => Ok(None),
        }
    }
}

/// `None` at the end of the archive: a block of zeros, or the end of `tar`.
fn read_header(tar: &mut dyn BufRead) -> Result<Option<Block>> {
    let Some(block) = Block::read(tar)? else { return Ok(None) };
    if block.is_header() {
        Ok(Some(block))
    } else if block != Block::ZEROS {
        Err(malformed("a tar header fails its checksum"))
    } else if Block::read(tar)?.is_some_and(|next| next != Block::ZEROS) {
        // An end has two such blocks. Stopping at one would drop members in silence.
        Err(malformed("a tar header is all zeros"))
    } else {
        Ok(None)
    }
}

/// Reads the data of `header`, if there is `room` for both.
fn read_extension(tar: &mut dyn BufRead, header: &Block, room: &mut u64) -> Result<Vec<u8>> {
    let size: u64 = header.number(SIZE).ok_or_else(bad_size)?;
    let too_large = || ArchiveError::TooLarge("a member has more than 1 MiB of headers".into());
    *room = room.checked_sub(size.saturating_add(BLOCK_LEN as u64)).ok_or_else(too_large)?;
    let mut data = Vec::with_capacity(size as usize);
    read_parts(tar, &without_holes(size), |_, part| data.extend(part)).map(|()| data)
}

fn read_member(
    tar: &mut dyn BufRead,
    header: &Block,
    records: &PaxRecords,
    path: &[u8],
    target: Vec<u8>,
) -> Result<Headers> {
    let size = match header.flag() {
        // No data follows these, whatever their size says.
        flag::HARD_LINK..=flag::FIFO => 0,
        _ => records.size.or_else(|| header.number(SIZE)).ok_or_else(bad_size)?,
    };
    let (mut normal_path, attributes) = (normalize(path), attributes(header, records));
    let mut kind = match attributes {
        _ if normal_path.len().max(target.len()) > MAX_PATH_LEN => Err(Unsupported::LongName),
        _ if records.continued.is_some() => Err(Unsupported::Continuation),
        checked => checked.and_then(|_| kind(header, path, size)),
    };

    let (mut len, mut extents) = (size, without_holes(size));
    let mut dumpdir = Dumpdir::default();
    dumpdir.scan(records.dumpdir.as_deref().unwrap_or_default());
    if header.flag() == flag::DUMPDIR {
        read_parts(tar, &extents, |_, part| dumpdir.scan(part))?;
        extents.clear();
    } else if header.flag() == flag::SPARSE_FILE || records.sparse != SparseRecords::default() {
        match read_map(tar, header, &records.sparse, size)? {
            Some(map) => (len, extents) = (map.file_len, map.extents),
            None => kind = Err(Unsupported::SparseForm),
        }
    }

    let kind = kind.unwrap_or_else(MemberKind::Other);
    let target = match kind {
        MemberKind::Symlink => target,
        MemberKind::Hardlink => normalize(&target),
        _ => Vec::new(),
    };
    // A longer one is refused, and only named.
    normal_path.truncate(MAX_PATH_LEN);
    let len = if kind == MemberKind::File { len } else { 0 };
    let entry = Entry { kind, len, path: normal_path, target };
    let member = Member { entry, attributes: attributes.unwrap_or_default() };
    Ok(Headers { member, extents, renames_directories: dumpdir.has_rename })
}

fn kind(header: &Block, path: &[u8], size: u64) -> Result<MemberKind, Unsupported> {
    match header.flag() {
        flag::HARD_LINK => Ok(MemberKind::Hardlink),
        flag::SYMLINK => Ok(MemberKind::Symlink),
        flag::DIRECTORY | flag::DUMPDIR => Ok(MemberKind::Directory),
        flag::CHARACTER_DEVICE | flag::BLOCK_DEVICE => Err(Unsupported::Device),
        flag::FIFO => Err(Unsupported::Fifo),
        flag::CONTINUATION => Err(Unsupported::Continuation),
        // The oldest programs had no other way to say so.
        _ if path.ends_with(b"/") && size == 0 => Ok(MemberKind::Directory),
        // POSIX has an unknown type extracted as a file.
        _ => Ok(MemberKind::File),
    }
}

fn attributes(header: &Block, records: &PaxRecords) -> Result<Attributes, Unsupported> {
    if let Some(field) = records.bad_field {
        return Err(Unsupported::BadField(field));
    }
    let id = |record: Option<i128>, field| record.or_else(|| header.number(field))?.try_into().ok();
    let (owner, mode) = (id(records.uid, UID).zip(id(records.gid, GID)), header.number(MODE));
    let modified = records.mtime.or_else(|| header.number(MTIME).map(SignedDuration::from_secs));
    Ok(Attributes {
        mode: mode.map(|mode: u32| mode & 0o7777).ok_or(Unsupported::BadField("mode"))?,
        owner: owner.ok_or(Unsupported::BadField("owner"))?,
        modified: modified.ok_or(Unsupported::BadField("time"))?,
    })
}

/// `None` if the map is in an unknown form.
fn read_map(
    tar: &mut dyn BufRead,
    header: &Block,
    records: &SparseRecords,
    size: u64,
) -> Result<Option<SparseMap>> {
    let map = match (header.flag(), records.version) {
        (flag::SPARSE_FILE, _) => header.is_gnu().then(|| SparseMap::read_gnu(header, tar, size)),
        (_, (0, 0 | 1)) => Some(SparseMap::from_records(records, size)),
        (_, (1, 0)) => Some(SparseMap::read_lines(records, tar, size)),
        _ => None,
    };
    map.transpose()
}

/// Looks through a dumpdir. Each of its entries is a letter, a name and a NUL, and `R` renames.
#[derive(Default)]
struct Dumpdir {
    previous_byte: u8,
    has_rename: bool,
}

impl Dumpdir {
    fn scan(&mut self, part: &[u8]) {
        for &byte in part {
            self.has_rename |= self.previous_byte == 0 && byte == b'R';
            self.previous_byte = byte;
        }
    }
}

/// Reads a member's data to the end of its last block. It gives `take` each part, with the offset
/// that `extents` have for it.
pub fn read_parts(
    tar: &mut dyn BufRead,
    extents: &[Range<u64>],
    mut take: impl FnMut(u64, &[u8]),
) -> Result<()> {
    let mut read = |Range { mut start, end }: Range<u64>, take: &mut dyn FnMut(u64, &[u8])| {
        while start < end {
            let buffered = tar.fill_buf()?;
            let len = (end - start).min(buffered.len() as u64) as usize;
            if len == 0 {
                return Err(malformed("it ends inside a member"));
            }
            take(start, &buffered[..len]);
            tar.consume(len);
            start += len as u64;
        }
        Ok(())
    };
    extents.iter().try_for_each(|extent| read(extent.clone(), &mut take))?;
    read(0..padding_len(data_len(extents)), &mut |_, _| {})
}

fn bad_record() -> ArchiveError {
    malformed("a pax record is malformed")
}

fn bad_size() -> ArchiveError {
    malformed("a tar header has a malformed size")
}
