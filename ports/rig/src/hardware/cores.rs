//! The cores that are measured, and the published design beside each.

use crate::row::{Published, Size};
use crate::vectors::Cipher;

const TWINE_PAPER: &str = "Suzaki, Minematsu, Morioka and Kobayashi (SAC 2012), Table 10";
const TWOFISH_REPORT: &str =
    "The Twofish team's report of new performance figures, Table 4: estimates, never synthesised";

/// A module of `ports/verilog`, with its parameters.
#[derive(Clone, Copy, Debug)]
pub enum Design {
    Twine { decrypts: bool },
    TwineSerial,
    Twofish { blocks: u64 },
    TwofishSerial,
}

/// A design for one cipher.
#[derive(Clone, Debug)]
pub struct Core {
    pub cipher: Cipher,
    pub design: Design,
    published_clocks: u64,
    published_gates: u32,
    /// The clock rate that the published estimate assumes.
    pub published_mhz: Option<u32>,
}

pub const CORES: [Core; 10] = [
    Core::new(Cipher::Twine80, Design::Twine { decrypts: false }, 36, 1_503),
    Core::new(Cipher::Twine80, Design::Twine { decrypts: true }, 36, 1_799),
    Core::new(Cipher::Twine128, Design::Twine { decrypts: false }, 36, 1_866),
    Core::new(Cipher::Twine128, Design::Twine { decrypts: true }, 36, 2_285),
    Core::new(Cipher::Twine80, Design::TwineSerial, 393, 1_011),
    Core::new(Cipher::Twofish128, Design::TwofishSerial, 324, 8_000).at_mhz(80),
    Core::new(Cipher::Twofish128, Design::Twofish { blocks: 1 }, 16, 23_000).at_mhz(40),
    Core::new(Cipher::Twofish128, Design::Twofish { blocks: 2 }, 32, 26_000).at_mhz(80),
    Core::new(Cipher::Twofish128, Design::Twofish { blocks: 3 }, 48, 28_000).at_mhz(120),
    Core::new(Cipher::Twofish128, Design::Twofish { blocks: 4 }, 64, 30_000).at_mhz(150),
];

impl Core {
    const fn new(
        cipher: Cipher,
        design: Design,
        published_clocks: u64,
        published_gates: u32,
    ) -> Self {
        Self { cipher, design, published_clocks, published_gates, published_mhz: None }
    }

    const fn at_mhz(self, mhz: u32) -> Self {
        Self { published_mhz: Some(mhz), ..self }
    }

    pub fn blocks_at_once(&self) -> u64 {
        match self.design {
            Design::Twofish { blocks } => blocks,
            _ => 1,
        }
    }

    pub fn variant(&self) -> String {
        match self.blocks_at_once() {
            1 => self.kind().into(),
            blocks => format!("{blocks} {}", self.kind()),
        }
    }

    fn kind(&self) -> &'static str {
        match self.design {
            Design::Twine { decrypts: false } => "round a clock, encrypt",
            Design::Twine { decrypts: true } | Design::Twofish { blocks: 1 } => {
                "round a clock, both"
            }
            Design::Twofish { .. } => "interleaved, both",
            Design::TwineSerial => "serial, encrypt",
            Design::TwofishSerial => "byte-serial, both",
        }
    }

    /// The directory of its own sources.
    pub fn directory(&self) -> &'static str {
        match self.design {
            Design::Twine { .. } | Design::TwineSerial => "twine",
            Design::Twofish { .. } | Design::TwofishSerial => "twofish",
        }
    }

    /// The module and its parameters, as Yosys's `hierarchy -top` takes them.
    pub fn top(&self) -> String {
        match self.design {
            Design::Twine { decrypts } => format!(
                "twine -chparam KEY_BITS {} -chparam DECRYPTS {}",
                8 * self.cipher.key_len(),
                u8::from(decrypts),
            ),
            Design::TwineSerial => "twine80_serial".into(),
            Design::Twofish { blocks } => format!("twofish -chparam BLOCKS {blocks}"),
            Design::TwofishSerial => "twofish_serial".into(),
        }
    }

    pub fn published(&self) -> Published {
        Published {
            variant: self.kind(),
            source: if self.cipher == Cipher::Twofish128 { TWOFISH_REPORT } else { TWINE_PAPER },
            cycles_per_block: self.published_clocks,
            size: Size::Gates { gate_equivalents: self.published_gates.into() },
        }
    }
}
