//! A key that is accepted is really in the file, and comments never change one.
#![no_main]

use base64::prelude::{BASE64_STANDARD, Engine};
use twinefish::Key;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(key) = Key::parse(data) else { return };
    let Ok(text) = str::from_utf8(data) else { return };
    if data == key.as_bytes() {
        return assert!(
            text.chars().any(|c| c.is_control() && !c.is_whitespace()),
            "a password became a key"
        );
    }
    let digits: String = text.chars().filter(char::is_ascii_hexdigit).collect();
    let as_hex = digits.to_lowercase().contains(&hex::encode(key.as_bytes()));
    // Files that were joined have byte order marks inside, which do not count.
    let unmarked = text.replace('\u{FEFF}', "");
    assert!(as_hex || unmarked.contains(&BASE64_STANDARD.encode(key.as_bytes())));
    assert_eq!(Key::parse(format!("{text}\r\n# a comment\n")).unwrap().as_bytes(), key.as_bytes());
});
