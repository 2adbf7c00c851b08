//! Reading from a disk that is failing.

use std::io;

use super::ReadAt;

/// The unit in which disks fail.
const SECTOR_LEN: u64 = 512;

/// Reads zeros for a sector that the disk cannot read, which makes its chunk a damaged one.
pub struct PastBadSectors<'a>(pub &'a dyn ReadAt);

impl ReadAt for PastBadSectors<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        self.0.read_at(buffer, offset).or_else(|_| {
            let in_sector =
                (SECTOR_LEN - offset % SECTOR_LEN).min(self.size()?.saturating_sub(offset));
            let len = buffer.len().min(in_sector as usize);
            let sector = &mut buffer[..len];
            self.0.read_at(sector, offset).or_else(|_| {
                sector.fill(0);
                Ok(len)
            })
        })
    }

    fn size(&self) -> io::Result<u64> {
        self.0.size()
    }
}
