//! Decrypting what is left of a damaged file, on a disk that may be failing.

use std::io;
use std::ops::Range;

use twinefish_ciphers::wipe::scrubbed;

use super::payload::Payload;
use super::pipeline::{self, Buffer, Flow, Piece};
use super::{Body, ReadAt, Sink, Source};
use crate::error::{Damage, Error, Result};
use crate::format::layout::{CHUNK_LEN, plaintext_start};

/// In a longer run of bad chunks, only the input's last is searched for the end of the file. The
/// search is a thousand times slower than reading.
const MAX_SEARCHED_IN_A_RUN: u64 = 16;

/// What [salvage](super::Encrypted::salvage) found wrong.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Losses {
    /// Whether the header fails its checksum or its MAC.
    pub header_is_damaged: bool,
    /// The ranges of plaintext that zeros stand for, in order.
    pub zeroed: Vec<Range<u64>>,
    /// Where the output stops, if the final chunk is bad or missing.
    pub end_lost_from: Option<u64>,
    /// [`Damage::TrailingBytes`], if other bytes follow the final chunk. They cost nothing.
    pub trailing: Option<Damage>,
}

impl Losses {
    fn add_zeroed(&mut self, range: Range<u64>) {
        match self.zeroed.last_mut() {
            Some(last) if last.end == range.start => last.end = range.end,
            _ => self.zeroed.push(range),
        }
    }
}

pub fn run(payload: &Payload, mut body: Body<Source>, sink: Sink) -> Result<Losses> {
    let (mut losses, mut opener) = (Losses::default(), scrubbed(|| payload.opener()));
    let (mut done, mut bad_in_a_row) = (0, 0);
    let transform = |piece: Piece, output: &mut Buffer| {
        opener.looks_for_the_end = piece.is_last || bad_in_a_row < MAX_SEARCHED_IN_A_RUN;
        let flow = match opener.open(piece) {
            Ok((chunk, flow)) => {
                chunk.decrypt(output.grow(chunk.len));
                bad_in_a_row = 0;
                flow
            }
            Err(Error::Damaged(_)) if !piece.is_last => {
                output.grow(CHUNK_LEN).fill(0);
                losses.add_zeroed(plaintext_start(done)..plaintext_start(done + 1));
                bad_in_a_row += 1;
                Flow::Continue
            }
            Err(error) => return Err(error),
        };
        done += 1;
        Ok(flow)
    };
    // A failing disk is best read in order.
    let flow = match body.positioned() {
        Some((file, offset)) => {
            let disk = PastBadSectors(file);
            let mut chunks = Body::binary(Source::At(&disk, offset));
            pipeline::run_in_order(&mut chunks, payload.cut(0), sink, transform)
        }
        None => pipeline::run_in_order(&mut body, payload.cut(0), sink, transform),
    };
    match flow {
        // A bad final chunk, or armor that cannot be read any further.
        Err(Error::Damaged(_)) => losses.end_lost_from = Some(plaintext_start(done)),
        flow => match payload.check_end(flow?, body.known_len()?, &mut body) {
            Err(Error::Damaged(trailing)) => losses.trailing = Some(trailing),
            result => result?,
        },
    }
    Ok(losses)
}

/// The unit in which disks fail.
const SECTOR_LEN: u64 = 512;

/// Reads zeros for a sector that the disk cannot read, which makes its chunk a damaged one.
struct PastBadSectors<'a>(&'a dyn ReadAt);

impl ReadAt for PastBadSectors<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        // An interruption is no damage: the caller tries again.
        let pass_on_interruption = |error: io::Error| match error.kind() {
            io::ErrorKind::Interrupted => Err(error),
            _ => Ok(()),
        };
        self.0.read_at(buffer, offset).or_else(|error| {
            pass_on_interruption(error)?;
            let in_sector =
                (SECTOR_LEN - offset % SECTOR_LEN).min(self.size()?.saturating_sub(offset));
            let len = buffer.len().min(in_sector as usize);
            let sector = &mut buffer[..len];
            self.0.read_at(sector, offset).or_else(|error| {
                pass_on_interruption(error)?;
                sector.fill(0);
                Ok(len)
            })
        })
    }

    fn size(&self) -> io::Result<u64> {
        self.0.size()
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
            assert_eq!(PastBadSectors(&Dead).read_at(&mut buffer, offset).unwrap(), len);
            assert_eq!(buffer, [vec![0; len], vec![1; room - len]].concat());
        }
    }
}
