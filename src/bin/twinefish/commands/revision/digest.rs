//! What can be said of a plaintext without keeping it.

use std::io::{self, Write};
use std::path::Path;

use zeroize::Zeroizing;

use super::markers::MarkerSearch;
use crate::sys;

/// To git, a file is binary if it has a zero byte among this many at its start.
const SAMPLE_LEN: u64 = 8000;

/// Sums up what is written to it.
#[derive(Default)]
pub struct Digest {
    hasher: Zeroizing<blake3::Hasher>,
    markers: MarkerSearch,
    pub is_binary: bool,
}

impl Digest {
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let mut digest = Self::default();
        io::copy(&mut sys::open_regular(path, true)?, &mut digest)?;
        Ok(digest)
    }

    pub fn hash(&self) -> blake3::Hash {
        self.hasher.finalize()
    }

    pub fn has_conflict_markers(&self) -> bool {
        self.markers == MarkerSearch::Found && !self.is_binary
    }

    pub fn total_len(&self) -> u64 {
        self.hasher.count()
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let unsampled_len = SAMPLE_LEN.saturating_sub(self.total_len()) as usize;
        self.is_binary |= bytes[..unsampled_len.min(bytes.len())].contains(&0);
        self.hasher.update(bytes);
        self.markers.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_zero_near_the_start_is_binary_however_the_bytes_arrive() {
        for (zero_at, is_binary) in [(0, true), (7999, true), (8000, false)] {
            for piece_len in [1, 3000, 9000] {
                let (mut bytes, mut digest) = ([b'a'; 9000], Digest::default());
                bytes[zero_at] = 0;
                bytes.chunks(piece_len).for_each(|piece| digest.write_all(piece).unwrap());
                assert_eq!((digest.is_binary, digest.hash()), (is_binary, blake3::hash(&bytes)));
            }
        }
    }
}
