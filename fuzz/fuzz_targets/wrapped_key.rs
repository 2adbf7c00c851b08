//! Any file is refused, or read as a private key: in the clear, or under another program's passphrase.
#![no_main]

use base64::prelude::{BASE64_STANDARD, Engine};
use ssh_key::Kdf;
use twinefish::Options;
use twinefish::public_keys::{PrivateKey, WrappedKey};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    read(data, false);
    // A change to Base64 seldom gets far, so the bytes are also tried as the inside of each format.
    let key = ssh_key::PrivateKey::from_bytes(data);
    let is_cheap = key.is_ok_and(|key| matches!(key.kdf(), Kdf::Bcrypt { rounds: 1, .. }));
    for label in ["OPENSSH PRIVATE KEY", "RSA PRIVATE KEY", "PRIVATE KEY"] {
        let symbols = BASE64_STANDARD.encode(data);
        let text = format!("-----BEGIN {label}-----\n{symbols}\n-----END {label}-----\n");
        read(text.as_bytes(), is_cheap);
    }
});

/// bcrypt may take seconds within its limit, so it is run only if it `is_cheap`.
fn read(file: &[u8], is_cheap: bool) {
    for key in PrivateKey::parse_all(file).unwrap_or_default() {
        let _ = (key.public_key(), key.signer_key());
    }
    let Ok(Some(wrapped)) = WrappedKey::parse(file) else { return };
    if wrapped.public_key().is_some() && !is_cheap {
        return;
    }
    let mut options = Options::default();
    options.kdf_memory_available = Some(1 << 20);
    if let Ok(clear) = wrapped.open(b"open sesame", &options) {
        let key = PrivateKey::parse_all(&clear).unwrap().remove(0);
        assert!(wrapped.signer_key().is_none_or(|shown| key.signer_key() == Some(shown)));
    }
}
