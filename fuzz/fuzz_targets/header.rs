//! Any header is refused or described, also behind a checksum that holds, and none opens.
#![no_main]

use twinefish::{Encrypted, Key, Options, Secrets, Source};

const MAGIC: [u8; 8] = *b"\x89TWF\r\n\x1A\n";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = twinefish::inspect(data);

    let len = (MAGIC.len() + 4 + data.len() + 32 + 8) as u32;
    let mut file = [&MAGIC[..], &len.to_le_bytes(), data, &[0; 32]].concat();
    let checksum = blake3::hash(&file);
    file.extend(&checksum.as_bytes()[..8]);
    file.extend([0; 48]);
    if let Ok(summary) = twinefish::inspect(&file[..]) {
        assert_eq!(summary.header_len, u64::from(len));
        assert!((1..=256).contains(&summary.slots.len()));
        let secrets = Secrets::from(Key::from_bytes(&[0xEE; 32]));
        let opened = Encrypted::new(Source::At(&file, 0)).unwrap();
        thread_local!(static OPTIONS: Options = Options::default());
        assert!(OPTIONS.with(|options| secrets.unlock(opened.header(), options)).is_err());
    }
});
