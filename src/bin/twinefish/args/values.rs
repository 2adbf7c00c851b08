//! The values that flags take.

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use twinefish::{Cipher, Mode, Offset};

use super::size::parse_size;

pub const KERNEL_NAMES: [&str; 5] = ["portable", "ssse3", "avx2", "avx512", "neon"];

/// The same kernels without GFNI and VBMI, to measure them on a CPU that has those.
pub const BASE_KERNEL_NAMES: [&str; 2] = ["avx2-base", "avx512-base"];

pub fn kernel() -> PossibleValuesParser {
    let hidden = BASE_KERNEL_NAMES.map(|name| PossibleValue::new(name).hide(true));
    PossibleValuesParser::new(KERNEL_NAMES.map(PossibleValue::new).into_iter().chain(hidden))
}

pub fn cipher() -> impl TypedValueParser<Value = Cipher> {
    let names = Cipher::ALL.iter().map(|&cipher| match cipher {
        Cipher::Twofish256 => PossibleValue::new(cipher.name()).alias("twofish"),
        Cipher::Twine128 => PossibleValue::new(cipher.name()).alias("twine"),
        _ => PossibleValue::new(cipher.name()),
    });
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

pub fn mode() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(Mode::ALL.iter().map(|mode| mode.name())).try_map(|name| name.parse())
}

pub fn offset(text: &str) -> Result<Offset, &'static str> {
    match text.strip_prefix('-') {
        Some(size) => parse_size(size).map(Offset::FromEnd),
        None => parse_size(text).map(Offset::FromStart),
    }
}

pub fn memory_kib(text: &str) -> Result<u32, &'static str> {
    let bytes = parse_size(text)?;
    // Other programs take a bare number for KiB or MiB, and as bytes it would be a weak cost.
    if !text.contains(char::is_alphabetic) {
        return Err("give it a unit, as in 256M or 262144K");
    }
    if !bytes.is_multiple_of(1024) {
        return Err("expected whole KiB, such as 256M");
    }
    u32::try_from(bytes / 1024).map_err(|_| "the memory must be less than 4 TiB")
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TextbookMode {
    Ecb,
    Cbc,
    Ctr,
}
