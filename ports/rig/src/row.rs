//! The record of one measured port.

use serde_json::Value;

use crate::vectors::Cipher;

/// What a port runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Avr,
    CortexM0,
    M6805,
    Asic,
}

impl Target {
    /// The name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avr => "avr",
            Self::CortexM0 => "cortex-m0",
            Self::M6805 => "6805",
            Self::Asic => "asic",
        }
    }
}

/// The room that a port takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// Code and tables for both directions; and all RAM, with the key and the stack.
    Memory { rom_bytes: u64, ram_bytes: u64 },
    /// Area, over that of a two-input NAND.
    Gates { gate_equivalents: f64 },
}

/// What the cipher's authors give for a design of the same kind.
#[derive(Clone, Debug)]
pub struct Published {
    /// Their name for the design.
    pub variant: &'static str,
    /// The paper and its table, printed under ours.
    pub source: &'static str,
    pub cycles_per_block: u64,
    pub size: Size,
}

/// One port's figures.
#[derive(Clone, Debug)]
pub struct Row {
    pub target: Target,
    pub cipher: Cipher,
    pub variant: String,
    /// In the slower direction.
    pub cycles_per_block: u64,
    pub size: Size,
    /// Further figures, by their names in JSON. Each is also a column of the target's table.
    pub extra: Vec<(&'static str, Value)>,
    pub published: Vec<Published>,
}
