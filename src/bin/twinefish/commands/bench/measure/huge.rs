//! The 256 MiB table that Twofish's designers described and did not build.
//!
//! Under a 128-bit key, each of full keying's four tables depends on just two bytes. So all 65,536
//! of each can be made in advance, and setting a key only copies the right four.

use memmap2::MmapMut;
use twinefish_ciphers::twofish::keying::{Setup, Stepwise};

const TABLE_LEN: usize = size_of::<[u32; 256]>();

/// For each pair of bytes, the table of each lane.
pub struct HugeTable(MmapMut);

impl HugeTable {
    pub const LEN: usize = (1 << 16) * 4 * TABLE_LEN;

    /// `None` if the system refuses the memory.
    pub fn new() -> Option<Self> {
        let mut memory = MmapMut::map_anon(Self::LEN).ok()?;
        // With small pages, every look-up would miss the TLB as well. It is only advice.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        let mut tables = [[0; 256]; 4];
        for (pair, stored) in (0..=u16::MAX).zip(memory.chunks_exact_mut(4 * TABLE_LEN)) {
            Stepwise.fill_full(&pair.to_le_bytes().map(|byte| [byte; 4]), &mut tables);
            for (bytes, word) in stored.as_chunks_mut().0.iter_mut().zip(tables.as_flattened()) {
                *bytes = word.to_ne_bytes();
            }
        }
        Some(Self(memory))
    }
}

impl Setup for HugeTable {
    fn fill_partial(&self, s: &[[u8; 4]], tables: &mut [[u8; 256]; 4]) {
        Stepwise.fill_partial(s, tables);
    }

    fn fill_full(&self, s: &[[u8; 4]], tables: &mut [[u32; 256]; 4]) {
        let [first, second] = s else { return Stepwise.fill_full(s, tables) };
        for (lane, table) in tables.iter_mut().enumerate() {
            let pair = usize::from(u16::from_le_bytes([first[lane], second[lane]]));
            let stored = &self.0[(4 * pair + lane) * TABLE_LEN..][..TABLE_LEN];
            for (word, bytes) in table.iter_mut().zip(stored.as_chunks().0) {
                *word = u32::from_ne_bytes(*bytes);
            }
        }
    }
}
