//! The ways to assemble the port.

use crate::vectors::Cipher;

/// Addresses outside page zero, and clear of the largest expanded key.
const KEY_OUTSIDE: u16 = 0xE00;
const S_WORDS_OUTSIDE: u16 = 0xE80;

/// Each field is one of the settings in the port's README.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub class: u16,
    pub cipher: Cipher,
    pub host_expands: bool,
    /// `None` for the class's default.
    pub mds_tables: Option<u16>,
    pub subroutines: bool,
    /// Whether the key and the S words are outside page zero, as they are in ROM or EEPROM.
    pub key_outside: bool,
}

impl Settings {
    /// The class with its defaults.
    pub const fn class(class: u16) -> Self {
        Self {
            class,
            cipher: Cipher::Twofish128,
            host_expands: false,
            mds_tables: None,
            subroutines: false,
            key_outside: false,
        }
    }

    pub const fn cipher(self, cipher: Cipher) -> Self {
        Self { cipher, ..self }
    }

    pub const fn host_expands(self) -> Self {
        Self { host_expands: true, ..self }
    }

    pub const fn mds_tables(self, count: u16) -> Self {
        Self { mds_tables: Some(count), ..self }
    }

    pub const fn subroutines(self) -> Self {
        Self { subroutines: true, ..self }
    }

    pub const fn key_outside(self) -> Self {
        Self { key_outside: true, ..self }
    }

    /// The symbols to define for the assembler.
    pub fn symbols(self) -> Vec<(&'static str, u16)> {
        let mut symbols = vec![
            ("TWOFISH_CLASS", self.class),
            ("TWOFISH_KEY_BITS", 8 * self.cipher.key_len() as u16),
            ("TWOFISH_HOST_EXPANDS", self.host_expands.into()),
            ("TWOFISH_SUBROUTINES", self.subroutines.into()),
        ];
        symbols.extend(self.mds_tables.map(|count| ("TWOFISH_MDS_TABLES", count)));
        if self.key_outside {
            symbols.extend([("TWOFISH_KEY", KEY_OUTSIDE), ("TWOFISH_S_WORDS", S_WORDS_OUTSIDE)]);
        }
        symbols
    }
}
