//! What is in the program's memory as it exits.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::FileExt;
use std::process::Command;

use ssh_key::private::KeypairData;
use twinefish::ciphers::twofish::keying::Full;
use twinefish::{Encrypted, Key, Options, Secrets, Source};

use crate::protected_keys::with_locked_keys;
use crate::public_keys::{line_of, with_keys};
use crate::support::trace::Traced;
use crate::support::{CHUNK, Outcome, Sandbox, file_keys, is_emulated, skip};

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

/// The key of the passphrase's slot, and the Argon2id hash that it comes from.
fn passphrase_keys(file: &Vec<u8>) -> [(&'static str, Vec<u8>); 2] {
    let header = Encrypted::new(Source::At(file, 0)).unwrap().header().clone();
    let (cost, salt) = (header.cost().unwrap(), &header.slots()[0].body()[12..28]);
    let params = argon2::Params::new(cost.memory_kib(), cost.passes(), cost.lanes(), None).unwrap();
    let (mut hash, memory) = ([0; 32], vec![argon2::Block::new(); params.block_count()]);
    argon2::Argon2::from(params)
        .hash_password_into_with_memory(PASSPHRASE.as_bytes(), salt, &mut hash, memory)
        .unwrap();
    let slot_key = blake3::derive_key("twinefish v1 passphrase slot", &hash);
    [("Argon2id hash", hash.into()), ("passphrase's slot key", slot_key.into())]
}

/// Parts of the key schedule of the file's last chunk, which is the one that a thread ends with.
fn schedule_of(file: &[u8], file_key: &[u8], chunks: usize) -> [(&'static str, Vec<u8>); 2] {
    let payload_key =
        blake3::derive_key("twinefish v1 payload", &[file_key, &file[13..15]].concat());
    let (mut keys, index) = ([0; 64], chunks as u64 - 1);
    blake3::Hasher::new_keyed(&payload_key)
        .update(&index.to_le_bytes())
        .finalize_xof()
        .fill(&mut keys);
    let full = <Full>::new(&keys[32..]).unwrap();
    let bytes = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
    [
        ("subkeys", bytes(&full.subkeys().as_flattened()[8..16])),
        ("S-box table", bytes(&full.tables()[0][..8])),
    ]
}

#[test]
fn no_private_key_is_left() {
    if is_emulated() {
        return skip("the memory would be the emulator's");
    }
    let sandbox = with_keys();
    sandbox
        .run("encrypt -q -T age-x25519.pub -T age-pq.pub -T ssh-ed25519.pub -T ssh-rsa.pub data")
        .ok();
    for (name, args) in [
        ("age-x25519", "verify data.twf -i"),
        ("age-pq", "verify data.twf -i"),
        ("ssh-ed25519", "verify data.twf -i"),
        ("ssh-rsa", "verify data.twf -i"),
        ("ssh-ed25519", "encrypt -k key -f -o signed data --sign"),
    ] {
        let text = line_of(&sandbox, name);
        let mut secrets =
            match ssh_key::PrivateKey::from_openssh(&text).as_ref().map(|key| key.key_data()) {
                Ok(KeypairData::Ed25519(pair)) => vec![pair.private.to_bytes().to_vec()],
                Ok(KeypairData::Rsa(pair)) => {
                    // Big numbers are held in little-endian limbs.
                    let prime = pair.private().p().as_bytes();
                    vec![prime.to_vec(), prime[32..].iter().rev().copied().collect()]
                }
                _ => {
                    let (_, seed) = bech32::decode(text.lines().last().unwrap()).unwrap();
                    // Without the last byte, which X25519 changes.
                    vec![seed[..31].to_vec()]
                }
            };
        // A line from the secret half of the file.
        secrets.push(text.lines().rev().find(|line| line.len() >= 70).unwrap().into());
        if name == "ssh-ed25519" {
            *secrets.last_mut().unwrap() = text.lines().nth(4).unwrap()[..40].into();
        }
        let image = image_at_exit(sandbox.command(&format!("{args} {name}")));
        let is_left =
            |secret: &Vec<u8>| memchr::memmem::find(&image, &secret[secret.len() - 16..]).is_some();
        assert!(
            !secrets.iter().any(is_left),
            "{args} {name}: {:?}",
            Vec::from_iter(secrets.iter().map(is_left))
        );
    }
}

#[test]
fn neither_a_protected_key_nor_its_passphrase_is_left() {
    if is_emulated() {
        return skip("the memory would be the emulator's");
    }
    let sandbox = with_locked_keys();
    sandbox.write("sesame", PASSPHRASE);
    let setup = "twinefish encrypt -T age-x25519.pub data
        twinefish encrypt -a --passphrase-file sesame --kdf-memory 1M -o locked age-x25519";
    sandbox.shell(setup).ok();
    let mut verify = sandbox.command("verify -i locked data.twf");
    verify.env("SSH_ASKPASS", "./ask");
    let image = image_at_exit(verify);
    assert!(sandbox.has("asked"));
    for secret in [PASSPHRASE, &line_of(&sandbox, "age-x25519")] {
        assert_eq!(memchr::memmem::find(&image, &secret.as_bytes()[secret.len() - 16..]), None);
    }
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
        (3, &format!("encrypt {both} -f --kernel portable data")[..]),
        (50_000, &format!("encrypt {both} -f --mode cbc --remove data")),
        (50_000, "decrypt -f --passphrase-file pw data.twf"),
        (50_000, "decrypt -f -k key --offset -9 -o data data.twf"),
        (50_000, "rekey -q -k key --new-key-file key --new-passphrase-file pw data.twf"),
    ] {
        sandbox.write("data", PLAINTEXT.repeat(len));
        let image = image_at_exit(sandbox.command(args));
        let holds = |bytes: &[u8]| memchr::memmem::find(&image, bytes).is_some();
        assert!(holds(b"NO_COLOR=1"), "the image misses the stack");

        let file = sandbox.read("data.twf");
        let mut secrets = keys_of(&file, Key::from_bytes(&key));
        secrets.extend(schedule_of(&file, &secrets[0].1, len * PLAINTEXT.len() / CHUNK + 1));
        secrets.extend(passphrase_keys(&file));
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
