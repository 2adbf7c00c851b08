//! Sizes such as `64K` and `1GiB`.

/// A number of bytes with an optional K, M, G or T in any spelling, always in powers of 1024.
pub fn parse_size(text: &str) -> Result<u64, &'static str> {
    const NOT_A_SIZE: &str = "expected a whole number of bytes, with an optional K, M, G or T";

    // The crate would round `1.5`, and read `1 0` as ten.
    if text.trim().trim_start_matches(char::is_numeric).contains(char::is_numeric) {
        return Err(NOT_A_SIZE);
    }
    parse_size::Config::new().with_binary().parse_size(text.trim()).map_err(|error| match error {
        parse_size::Error::PosOverflow => "the size is too large",
        _ => NOT_A_SIZE,
    })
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
        for text in
            ["", "K", "-1", "+1", "1.5M", "1 0", "1KK", "٣", "16777216T", "18446744073709551616"]
        {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
