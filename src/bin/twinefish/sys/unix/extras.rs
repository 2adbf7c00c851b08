//! What a file has besides its bytes and its mode: holes, and extended attributes.

use std::fs::File;
use std::iter;
use std::ops::Range;

use rustix::fs::{SeekFrom, flistxattr, flistxattr_query, seek};
use rustix::io::Errno;

/// The parts of the first `len` bytes of `file` that are no holes, in order. Where the system
/// cannot tell, all the rest is one such part. This moves the file's position.
pub fn data_ranges(file: &File, len: u64) -> impl Iterator<Item = Range<u64>> {
    let data_from = move |offset: u64| match seek(file, SeekFrom::Data(offset)) {
        Err(Errno::NXIO) => None,
        Err(_) => Some(offset..len),
        Ok(start) => {
            let end = seek(file, SeekFrom::Hole(start)).ok();
            let is_sound = |&end: &u64| offset <= start && start < end;
            Some(end.filter(is_sound).map_or(offset..len, |end| start..end))
        }
    };
    iter::successors(data_from(0), move |last| (last.end < len).then(|| data_from(last.end))?)
}

/// The names of its extended attributes, with a NUL after each.
pub fn extended_attribute_names(file: &File) -> Vec<u8> {
    let mut names = vec![0; flistxattr_query(file).unwrap_or(0)];
    if !names.is_empty() {
        let len = flistxattr(file, &mut names).unwrap_or(0);
        names.truncate(len);
    }
    names
}
