//! Any bytes are refused or read, and text means the same however it was saved.
#![no_main]

use twinefish::Passphrase;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let passphrase = Passphrase::new(data);
    let Ok(text) = str::from_utf8(data) else { return };
    let saved = format!("\u{FEFF}{text}\r\n\n");
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Passphrase::new(&saved), passphrase);
    assert_eq!(Passphrase::new(utf16), passphrase);
});
