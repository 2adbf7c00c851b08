//! Any text is refused or read as its own digits in some unit, and a size survives being printed.
#![no_main]

#[path = "../../src/bin/twinefish/args/size.rs"]
mod size;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(bytes) = size::parse_size(text) {
        assert_eq!(size::parse_size(&size::format_size(bytes)), Ok(bytes));
        let digits: String = text.chars().filter(char::is_ascii_digit).collect();
        let count: u64 = digits.parse().unwrap();
        assert!((0..=6).any(|power| count.checked_mul(1 << (10 * power)) == Some(bytes)));
        assert_eq!(size::parse_size(&text.to_ascii_uppercase()), Ok(bytes));
    }
});
