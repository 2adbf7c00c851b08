//! The maps of sparse files, which `tar -S` and bsdtar write. `pack` leaves zeros to zstd.

use std::io::{self, Read};

use tar::{GnuExtSparseHeader, Header};

use super::BLOCK_LEN;
use super::header::Extents;

pub fn malformed() -> io::Error {
    io::Error::other("the map of a sparse file is malformed")
}

/// The map in `header` and the blocks after it, which the tar crate has checked.
pub fn gnu_map(header: &Header, more: &[u8]) -> io::Result<Extents> {
    let blocks = more.as_chunks().0.iter().map(|bytes| {
        let mut block = GnuExtSparseHeader::new();
        *block.as_mut_bytes() = *bytes;
        block
    });
    let (first, blocks) = (header.as_gnu().ok_or_else(malformed)?, blocks.collect::<Vec<_>>());
    let extents = first.sparse.iter().chain(blocks.iter().flat_map(GnuExtSparseHeader::sparse));
    let extents = extents.filter(|extent| !extent.is_empty());
    extents.map(|extent| Ok((extent.offset()?, extent.length()?))).collect()
}

/// Reads the blocks that start a member of `stored_len` bytes: lines with a count, and then with
/// an offset and a length in turn.
pub fn read_pax_map(tar: &mut impl Read, stored_len: u64, file_len: u64) -> io::Result<Extents> {
    let mut map = tar.take(stored_len);
    let mut extents = Extents::new();
    let (mut end, mut data_len) = (0, 0);
    for _ in 0..read_number(&mut map)? {
        let (offset, len) = (read_number(&mut map)?, read_number(&mut map)?);
        let is_in_order = |&new_end: &u64| end <= offset && new_end <= file_len;
        end = offset.checked_add(len).filter(is_in_order).ok_or_else(malformed)?;
        data_len += len;
        extents.push((offset, len));
    }
    let map_len = stored_len - map.limit();
    map.read_exact(&mut [0; BLOCK_LEN][..map_len.wrapping_neg() as usize % BLOCK_LEN])?;
    if map.limit() == data_len { Ok(extents) } else { Err(malformed()) }
}

fn read_number(map: &mut impl Read) -> io::Result<u64> {
    let (mut line, mut byte) = (String::new(), [0]);
    while byte != *b"\n" {
        map.read_exact(&mut byte).map_err(|_| malformed())?;
        line.push(byte[0].into());
    }
    line.trim_end().parse().map_err(|_| malformed())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_must_fit_its_file_and_its_data() {
        let read = |map: &str| read_pax_map(&mut map.as_bytes().chain(io::repeat(0)), 515, 10).ok();
        assert_eq!(read("2\n0\n1\n8\n2\n"), Some(vec![(0, 1), (8, 2)]));
        for map in
            ["2\n8\n2\n0\n1\n", "1\n8\n3\n", "1\n0\n2\n", "1\n18446744073709551615\n3\n", "9\n"]
        {
            assert_eq!(read(map), None, "{map}");
        }
    }
}
