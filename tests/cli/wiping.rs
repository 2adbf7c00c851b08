//! What is in the program's memory as it exits.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::FileExt;
use std::process::Command;

use twinefish::{Encrypted, Key, Options, Secrets, Source};

use crate::support::trace::Traced;
use crate::support::{Outcome, Sandbox, file_keys, is_emulated, skip};

/// Long enough to outlast what an allocator writes at the start of a freed block.
const PASSPHRASE: &str = "a long passphrase whose end is: zyzzyva quokka";
const PLAINTEXT: &str = "plaintext that must not linger. ";

/// Stops the program as it exits, and copies all memory that it could write.
fn image_at_exit(command: Command) -> Vec<u8> {
    let program = Traced::start(command);
    // Opened now, as the program is about to forbid that.
    let [mut maps, memory] =
        ["maps", "mem"].map(|name| File::open(format!("/proc/{}/{name}", program.pid)).unwrap());
    assert_eq!(program.next_report(), None);

    let (mut regions, mut image) = (String::new(), Vec::new());
    maps.read_to_string(&mut regions).unwrap();
    for region in regions.lines().filter(|region| region.contains(" rw")) {
        let mut bounds =
            region.split(['-', ' ']).map(|address| u64::from_str_radix(address, 16).unwrap());
        let (start, end, len) = (bounds.next().unwrap(), bounds.next().unwrap(), image.len());
        image.resize(len + (end - start) as usize, 0);
        memory.read_exact_at(&mut image[len..], start).unwrap();
    }
    program.finish();
    image
}

/// Every key between `key` and the first chunk.
fn keys_of(file: &Vec<u8>, key: Key) -> Vec<(&'static str, Vec<u8>)> {
    let header = Encrypted::new(Source::At(file, 0)).unwrap().header().clone();
    let slot_key = blake3::derive_key("twinefish v1 key slot", key.as_bytes());
    let file_key = *Secrets::from(key).unlock(&header, &Options::default()).unwrap().as_bytes();
    let keys = file_keys(file, &file_key).into_iter().chain([("slot key", slot_key)]);
    keys.map(|(name, key)| (name, key.into())).collect()
}

#[test]
fn no_secret_and_no_plaintext_is_left() {
    if is_emulated() {
        return skip("the memory would be the emulator's");
    }
    let sandbox = Sandbox::new();
    let key = *blake3::hash(b"a key").as_bytes();
    sandbox.write("key", hex::encode(key));
    sandbox.write("pw", PASSPHRASE);
    let both = "-k key --passphrase-file pw --kdf-memory 1M";
    for (len, args) in [
        (3, &format!("encrypt {both} -f data")[..]),
        (50_000, &format!("encrypt {both} -f --mode cbc --remove data")),
        (50_000, "decrypt -f --passphrase-file pw data.twf"),
        (50_000, "decrypt -f -k key --offset -9 -o data data.twf"),
        (50_000, "rekey -q -k key --new-key-file key --new-passphrase-file pw data.twf"),
    ] {
        sandbox.write("data", PLAINTEXT.repeat(len));
        let image = image_at_exit(sandbox.command(args));
        let holds = |bytes: &[u8]| memchr::memmem::find(&image, bytes).is_some();
        assert!(holds(b"NO_COLOR=1"), "the image misses the stack");

        let mut secrets = keys_of(&sandbox.read("data.twf"), Key::from_bytes(&key));
        secrets.extend([("key", key.into()), ("key file", hex::encode(key).into())]);
        secrets.extend([("passphrase", PASSPHRASE.into()), ("plaintext", PLAINTEXT.into())]);
        secrets.retain(|(_, secret)| holds(&secret[..16]) || holds(&secret[secret.len() - 16..]));
        assert_eq!(
            secrets.iter().map(|(name, _)| *name).collect::<Vec<_>>(),
            [""; 0],
            "left by {args}"
        );
    }
    sandbox.run("verify -k key data.twf").ok();
}
