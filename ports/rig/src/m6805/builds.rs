//! The builds that are measured, and the published rows that each is set against.

use super::settings::Settings;
use crate::row::{Published, Size};
use crate::vectors::Cipher::{Twofish192, Twofish256};

pub const PUBLISHED_WORKING_LEN: u64 = 36;

const TABLE: &str = "The Twofish team's report of new performance figures, Table 3. RAM is \
    recomputed: its key memory plus its 36 bytes of working RAM.";
const TABLE_184: &str = "The Twofish team's report of new performance figures, Table 3. RAM is \
    recomputed: its key memory plus its 36 bytes of working RAM. Key setup is recomputed: its \
    cell is blank, and the text puts it at about one block's clocks.";
const TEXT: &str = "The Twofish team's report of new performance figures, text on longer keys. \
    Clocks a block and ROM are recomputed: Table 3's first row plus the most that the text adds. \
    RAM is recomputed: its key memory plus its 36 bytes of working RAM.";

pub struct Build {
    pub name: &'static str,
    pub settings: Settings,
    pub published: &'static [ReportRow],
}

/// A row of the Twofish team's report.
#[derive(Clone, Copy, Debug)]
pub struct ReportRow {
    source: &'static str,
    pub key_memory_len: u64,
    pub rom_len: u64,
    pub clocks: u64,
    /// `None` where the host expands the key.
    pub key_setup: Option<u64>,
}

const CLASS_24: Settings = Settings::class(24);
const CLASS_184: Settings = Settings::class(184);
const CLASS_1208: Settings = Settings::class(1208);
const CLASS_3256: Settings = Settings::class(3256);
const HOSTED_1208: Settings = CLASS_1208.host_expands();

#[rustfmt::skip]
pub const BUILDS: &[Build] = &[
    build("class 24", CLASS_24, &[class_24(2200, 26_500)]),
    build("class 24, one MDS table", CLASS_24.mds_tables(1), &[class_24(2150, 32_900), class_24(2000, 35_000)]),
    build("class 24, no MDS table", CLASS_24.mds_tables(0), &[class_24(1750, 37_100)]),
    build("class 24, 192-bit key", CLASS_24.cipher(Twofish192), &[long_key(36, 100, 2600, 2550)]),
    build("class 24, 256-bit key", CLASS_24.cipher(Twofish256), &[long_key(48, 200, 5200, 3400)]),
    build("class 184, two MDS tables", CLASS_184.mds_tables(2), &[]),
    build("class 184", CLASS_184, &[class_184(1900, 15_300)]),
    build("class 184, one MDS table, subroutines", CLASS_184.mds_tables(1).subroutines(), &[class_184(1700, 18_100)]),
    build("class 184, no MDS table, subroutines", CLASS_184.mds_tables(0).subroutines(), &[class_184(1450, 19_200)]),
    build("class 1208", HOSTED_1208, &[by_host(1208, 1300, 12_700)]),
    build("class 1208, one MDS table", HOSTED_1208.mds_tables(1), &[by_host(1208, 1100, 15_500)]),
    build("class 1208, no MDS table, subroutines", HOSTED_1208.mds_tables(0).subroutines(), &[by_host(1208, 850, 16_600)]),
    build("class 3256", CLASS_3256.host_expands(), &[by_host(3256, 1000, 11_900)]),
    build("class 1208 with key setup", CLASS_1208, &[]),
    build("class 3256 with key setup", CLASS_3256, &[]),
];

const fn build(name: &'static str, settings: Settings, published: &'static [ReportRow]) -> Build {
    Build { name, settings, published }
}

const fn class_24(rom_len: u64, clocks: u64) -> ReportRow {
    ReportRow { source: TABLE, key_memory_len: 24, rom_len, clocks, key_setup: Some(1750) }
}

const fn class_184(rom_len: u64, clocks: u64) -> ReportRow {
    ReportRow { source: TABLE_184, key_memory_len: 184, rom_len, clocks, key_setup: Some(clocks) }
}

const fn by_host(key_memory_len: u64, rom_len: u64, clocks: u64) -> ReportRow {
    ReportRow { source: TABLE, key_memory_len, rom_len, clocks, key_setup: None }
}

const fn long_key(key_memory_len: u64, more_rom: u64, more_clocks: u64, setup: u64) -> ReportRow {
    ReportRow {
        source: TEXT,
        key_memory_len,
        rom_len: 2200 + more_rom,
        clocks: 26_500 + more_clocks,
        key_setup: Some(setup),
    }
}

impl ReportRow {
    pub fn to_published(self, variant: &'static str) -> Published {
        let ram_bytes = self.key_memory_len + PUBLISHED_WORKING_LEN;
        Published {
            variant,
            source: self.source,
            cycles_per_block: self.clocks,
            size: Size::Memory { rom_bytes: self.rom_len, ram_bytes },
        }
    }
}
