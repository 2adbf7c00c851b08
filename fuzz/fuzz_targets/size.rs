//! Any text is refused or read, and a size survives being printed.
#![no_main]

#[path = "../../src/bin/twinefish/args/size.rs"]
mod size;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(bytes) = size::parse_size(text) {
        assert_eq!(size::parse_size(&size::format_size(bytes)), Ok(bytes));
        assert_eq!(size::parse_size(&text.to_ascii_uppercase()), Ok(bytes));
    }
});
