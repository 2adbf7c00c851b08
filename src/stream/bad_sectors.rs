//! Reading a disk that is failing.

use std::io::{self, Read};

use super::ReadAt;

/// The unit in which disks fail.
const SECTOR_LEN: u64 = 512;

/// Reads zeros for a sector that the disk cannot read, which makes its chunk a damaged one.
pub struct PastBadSectors<'a> {
    pub disk: &'a dyn ReadAt,
    pub offset: u64,
}

impl Read for PastBadSectors<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self { disk, offset } = *self;
        // An interruption is no damage: the caller tries again.
        let pass_on_interruption = |error: io::Error| match error.kind() {
            io::ErrorKind::Interrupted => Err(error),
            _ => Ok(()),
        };
        let read = disk.read_at(buffer, offset).or_else(|error| {
            pass_on_interruption(error)?;
            let in_sector =
                (SECTOR_LEN - offset % SECTOR_LEN).min(disk.size()?.saturating_sub(offset));
            let len = buffer.len().min(in_sector as usize);
            let sector = &mut buffer[..len];
            disk.read_at(sector, offset).or_else(|error| {
                pass_on_interruption(error)?;
                sector.fill(0);
                Ok(len)
            })
        });
        read.inspect(|&len| self.offset += len as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 1,300 bytes of which none can be read.
    struct Dead;

    impl ReadAt for Dead {
        fn read_at(&self, _: &mut [u8], _: u64) -> io::Result<usize> {
            Err(io::Error::other("a bad sector"))
        }

        fn size(&self) -> io::Result<u64> {
            Ok(1300)
        }
    }

    #[test]
    fn zeros_end_with_the_sector_the_buffer_or_the_disk() {
        for (offset, room, len) in
            [(0, 2000, 512), (600, 2000, 424), (600, 9, 9), (1100, 2000, 200), (1300, 2000, 0)]
        {
            let mut buffer = vec![1; room];
            assert_eq!(PastBadSectors { disk: &Dead, offset }.read(&mut buffer).unwrap(), len);
            assert_eq!(buffer, [vec![0; len], vec![1; room - len]].concat());
        }
    }
}
