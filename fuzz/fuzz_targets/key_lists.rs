//! Any text is refused or read as public or private keys, and a key survives being printed.
#![no_main]

use twinefish::public_keys::{KeyList, PrivateKey, PublicKey};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let list = KeyList::of_recipients(data).map(|list| (list.keys, list.revoked));
    let (keys, revoked) = list.unwrap_or_default();
    for key in keys {
        assert!(!revoked.contains(&key));
        // As it is when it goes through a note.
        assert_eq!(key.to_string().parse::<PublicKey>().as_ref(), Ok(&key));
    }
    for key in KeyList::of_signers(data).map(|list| list.keys).unwrap_or_default() {
        assert!(key.to_string().parse() == Ok(key));
    }
    for key in PrivateKey::parse_all(data).unwrap_or_default() {
        if let Ok(public) = key.public_key() {
            assert!(twinefish::text::holds_public_key(&public.to_string()));
        }
    }
});
