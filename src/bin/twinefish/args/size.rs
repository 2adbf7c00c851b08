//! Sizes such as `64K` and `1GiB`.

/// A number of bytes with an optional K, M, G or T in any spelling, always in powers of 1024.
pub fn parse_size(text: &str) -> Result<u64, &'static str> {
    const NOT_A_SIZE: &str = "expected a whole number of bytes, with an optional K, M, G or T";

    // The crate reads only the unit: it would round `1.5`, read `1 0` as ten, and wrap some long
    // numbers round to zero.
    let unit = text.trim().trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = text.trim().strip_suffix(unit).unwrap_or_default();
    if digits.is_empty() || unit.contains(char::is_numeric) {
        return Err(NOT_A_SIZE);
    }
    let units = parse_size::Config::new().with_binary();
    let unit_len = units.parse_size(format!("1{unit}")).map_err(|_| NOT_A_SIZE)?;
    let count = digits.parse::<u64>().ok();
    count.and_then(|count| count.checked_mul(unit_len)).ok_or("the size is too large")
}

/// `bytes` in the largest unit that divides it, in a form that [`parse_size`] reads back.
pub fn format_size(bytes: u64) -> String {
    let power = if bytes == 0 { 0 } else { (bytes.trailing_zeros() / 10).min(4) };
    format!("{} {}", bytes >> (10 * power), ["B", "KiB", "MiB", "GiB", "TiB"][power as usize])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_a_power_of_1024() {
        let cases = [
            ("0", 0),
            ("17b", 17),
            ("2k", 2048),
            ("2KB", 2048),
            ("3 MiB", 3 << 20),
            ("1gib", 1 << 30),
            ("5T", 5 << 40),
        ];
        for (text, bytes) in cases {
            assert_eq!(parse_size(text), Ok(bytes));
            assert_eq!(parse_size(&format_size(bytes)), Ok(bytes));
        }
        assert_eq!(format_size(1536 << 10), "1536 KiB");
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", "K", "-1", "+1", "1.5M", "1 0", "1KK", "٣"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
        for text in ["16777216T", "18446744073709551616", "184467440737095516155"] {
            assert_eq!(parse_size(text), Err("the size is too large"));
        }
    }
}
