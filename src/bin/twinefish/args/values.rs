//! The values that flags take.

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use twinefish::internal::Offset;
use twinefish::{Cipher, Mode};

use super::size::parse_size;

pub const KERNEL_NAMES: [&str; 5] = ["portable", "ssse3", "avx2", "avx512", "neon"];

/// A parser of `choices` by their names, in any letter case.
fn one_of<T: Copy + Send + Sync>(
    choices: &'static [T],
    value: fn(T) -> PossibleValue,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().copied().map(value)).try_map(move |name| {
        choices
            .iter()
            .copied()
            .find(|&choice| value(choice).matches(&name, true))
            .ok_or("unknown name")
    })
}

pub fn cipher() -> impl TypedValueParser<Value = Cipher> {
    one_of(Cipher::ALL, |cipher| match cipher {
        Cipher::Twofish256 => PossibleValue::new(cipher.name()).alias("twofish"),
        Cipher::Twine128 => PossibleValue::new(cipher.name()).alias("twine"),
        _ => PossibleValue::new(cipher.name()),
    })
}

pub fn mode() -> impl TypedValueParser<Value = Mode> {
    one_of(Mode::ALL, |mode| PossibleValue::new(mode.name()))
}

pub fn offset(text: &str) -> Result<Offset, &'static str> {
    match text.strip_prefix('-') {
        Some(size) => parse_size(size).map(Offset::FromEnd),
        None => parse_size(text).map(Offset::FromStart),
    }
}

pub fn memory_kib(text: &str) -> Result<u32, &'static str> {
    let bytes = parse_size(text)?;
    if !bytes.is_multiple_of(1024) {
        return Err("expected whole KiB, such as 256M");
    }
    u32::try_from(bytes / 1024).map_err(|_| "the format holds less than 4 TiB")
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TextbookMode {
    Ecb,
    Cbc,
    Ctr,
}
