//! Sizes such as `64K` and `1GiB`.

/// A number of bytes with an optional K, M, G or T in any spelling, always in powers of 1024.
pub fn parse_size(text: &str) -> Result<u64, &'static str> {
    const NOT_A_SIZE: &str = "expected a whole number of bytes, with an optional K, M, G or T";
    const TOO_LARGE: &str = "the size is too large";

    let text = text.trim();
    let (digits, unit) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let shift = match unit.trim_start().to_ascii_lowercase().as_str() {
        _ if digits.is_empty() => return Err(NOT_A_SIZE),
        "" | "b" => 0,
        "k" | "kb" | "kib" => 10,
        "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        "t" | "tb" | "tib" => 40,
        _ => return Err(NOT_A_SIZE),
    };
    digits.parse::<u64>().ok().and_then(|count| count.checked_mul(1 << shift)).ok_or(TOO_LARGE)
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
        for text in [
            "",
            "K",
            "-1",
            "+1",
            "1.5M",
            "1P",
            "1KK",
            "1 0",
            "٣",
            "16777216T",
            "18446744073709551616",
        ] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
