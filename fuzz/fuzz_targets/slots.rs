//! A recipient slot or a signature slot that someone with the file key has edited: it is refused
//! or read, no other key comes out of it, and no edit passes for the signer's.
#![no_main]

use std::sync::LazyLock;

use twinefish::public_keys::{PrivateKey, stanza_type};
use twinefish::{Encrypted, FileKey, Identity, Options, Secrets, Source};

const MAC_AND_CHECKSUM: usize = 40;

struct Fixture {
    key: PrivateKey,
    options: Options,
    header: Vec<u8>,
    file_key: FileKey,
}

static FIXTURE: LazyLock<Fixture> = LazyLock::new(|| {
    let key = PrivateKey::parse_all(include_bytes!("../../tests/data/keys/ssh-ed25519"))
        .unwrap()
        .remove(0);
    let (mut secrets, options, mut file) = (Secrets::default(), Options::default(), Vec::new());
    secrets.add_recipient(key.clone());
    secrets.add_identity(key.clone());
    secrets.set_signer(key.clone());
    twinefish::encrypt(&secrets, &options, &b""[..], &mut file).unwrap();
    let unlocked =
        Encrypted::new(Source::At(&file, 0)).unwrap().unlock(&secrets, &options).unwrap();
    let (header, file_key) = (unlocked.header().as_bytes().into(), unlocked.file_key().clone());
    Fixture { key, options, header, file_key }
});

libfuzzer_sys::fuzz_target!(|edits: Vec<(u16, &[u8])>| {
    let Fixture { key, options, header: original, file_key } = &*FIXTURE;
    let mut header = original[..original.len() - MAC_AND_CHECKSUM].to_vec();
    // The masks are XORs, so this reaches the note and the SSHSIG too.
    for (at, flips) in edits {
        let at = 15 + usize::from(at) % (header.len() - 15);
        header[at..].iter_mut().zip(flips).for_each(|(byte, flip)| *byte ^= flip);
    }
    let header_key = blake3::derive_key("twinefish v1 header", file_key.as_bytes());
    header.extend(*blake3::keyed_hash(&header_key, &header).as_bytes());
    header.extend(blake3::hash(&header).as_bytes()[..8].to_vec());

    let Ok(file) = Encrypted::new(Source::At(&header, 0)) else { return };
    let slots = file.header().slots();
    assert!(
        slots
            .iter()
            .filter_map(stanza_type)
            .all(|name| name.bytes().all(|byte| byte.is_ascii_graphic()))
    );
    assert!(key.open_slots(slots, options).unwrap().is_none_or(|(_, opened)| opened == *file_key));
    let Ok(unlocked) = file.unlock_with_key(file_key.clone(), options) else { return };
    assert_eq!(unlocked.recipients().len(), unlocked.header().slots().len());
    assert!(unlocked.signer().is_none() || header == *original);
});
