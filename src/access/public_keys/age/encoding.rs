//! The text of age's keys: Bech32, with no limit on its length.

use std::ops::RangeInclusive;

use bech32::primitives::decode::CheckedHrpstring;
use bech32::{Bech32, Checksum, Hrp};
use zeroize::Zeroizing;

enum LongBech32 {}

impl Checksum for LongBech32 {
    type MidstateRepr = <Bech32 as Checksum>::MidstateRepr;
    type CorrectionField = <Bech32 as Checksum>::CorrectionField;

    const CODE_LENGTH: usize = usize::MAX;
    const CHECKSUM_LENGTH: usize = Bech32::CHECKSUM_LENGTH;
    const GENERATOR_SH: [u32; 5] = Bech32::GENERATOR_SH;
    const ROOT_EXPONENTS: RangeInclusive<usize> = Bech32::ROOT_EXPONENTS;
    const ROOT_GENERATOR: Self::CorrectionField = Bech32::ROOT_GENERATOR;
    const TARGET_RESIDUE: u32 = Bech32::TARGET_RESIDUE;
}

/// The prefix that names a key's type, in lower case, and its bytes. `text` may be in any case.
pub fn decode(text: &str) -> Option<(String, Zeroizing<Vec<u8>>)> {
    let text = Zeroizing::new(text.to_ascii_lowercase());
    let checked = CheckedHrpstring::new::<LongBech32>(&text).ok()?;
    checked.validate_segwit_padding().ok()?;
    let mut bytes = Zeroizing::new(Vec::with_capacity(text.len()));
    bytes.extend(checked.byte_iter());
    Some((checked.hrp().to_string(), bytes))
}

/// In lower case.
pub fn encode(prefix: &'static str, bytes: &[u8]) -> Zeroizing<String> {
    // With room enough it is never moved, and so leaves no copy.
    let mut text = Zeroizing::new(String::with_capacity(prefix.len() + 2 * bytes.len() + 8));
    bech32::encode_lower_to_fmt::<LongBech32, _>(&mut *text, Hrp::parse_unchecked(prefix), bytes)
        .expect("a string takes any length");
    text
}
