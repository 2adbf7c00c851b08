//! The 256 MiB table that Twofish's designers described and did not build.
//!
//! Under a 128-bit key, each of full keying's four tables depends on just two bytes. So all 65,536
//! of each can be made in advance, and setting a key only copies the right four.

use twinefish_ciphers::twofish::keying::{Setup, Stepwise};

type FullTables = [[u32; 256]; 4];

const BYTE_PAIRS: usize = 1 << 16;

pub struct HugeTable(Vec<FullTables>);

impl HugeTable {
    pub const LEN: u64 = (BYTE_PAIRS * size_of::<FullTables>()) as u64;

    /// `None` if the system refuses the memory.
    pub fn new() -> Option<Self> {
        let mut all = Vec::new();
        all.try_reserve_exact(BYTE_PAIRS).ok()?;
        all.extend((0..=u16::MAX).map(|pair| {
            let mut tables = [[0; 256]; 4];
            Stepwise.fill_full(&pair.to_le_bytes().map(|byte| [byte; 4]), &mut tables);
            tables
        }));
        Some(Self(all))
    }
}

impl Setup for HugeTable {
    fn fill_partial(&self, s: &[[u8; 4]], tables: &mut [[u8; 256]; 4]) {
        Stepwise.fill_partial(s, tables);
    }

    fn fill_full(&self, s: &[[u8; 4]], tables: &mut FullTables) {
        let [first, second] = s else { return Stepwise.fill_full(s, tables) };
        for (lane, table) in tables.iter_mut().enumerate() {
            *table = self.0[usize::from(u16::from_le_bytes([first[lane], second[lane]]))][lane];
        }
    }
}
