//! What is in the program's memory as it exits.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use twinefish::internal::{Opened, Source};
use twinefish::{Key, Options, Secrets};

use crate::support::{Outcome, Sandbox, file_keys, is_emulated, skip};

/// Long enough to outlast what an allocator writes at the start of a freed block.
const PASSPHRASE: &str = "a long passphrase whose end is: zyzzyva quokka";
const PLAINTEXT: &str = "plaintext that must not linger. ";

/// Stops the program as it exits, and copies all memory that it could write.
fn image_at_exit(mut command: Command) -> Vec<u8> {
    // SAFETY: one system call, which is safe between fork and exec.
    unsafe {
        command.pre_exec(|| match libc::ptrace(libc::PTRACE_TRACEME, 0, 0, 0) {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        });
    }
    let mut child = command.spawn().unwrap();
    let pid = child.id() as libc::pid_t;
    let request = |request, data: i32| {
        // SAFETY: these requests take a traced child and a number, and no pointer.
        let result = unsafe { libc::ptrace(request, pid, 0, libc::c_long::from(data)) };
        assert_eq!(result, 0);
    };
    let next_stop = || {
        let mut status = 0;
        // SAFETY: `status` outlives the call.
        unsafe { libc::waitpid(pid, &mut status, 0) };
        assert!(libc::WIFSTOPPED(status));
        status >> 8
    };
    next_stop();
    // Opened now, as the program is about to forbid that.
    let [mut maps, memory] =
        ["maps", "mem"].map(|name| File::open(format!("/proc/{pid}/{name}")).unwrap());
    request(libc::PTRACE_SETOPTIONS, libc::PTRACE_O_TRACEEXIT);
    request(libc::PTRACE_CONT, 0);
    assert_eq!(next_stop(), libc::SIGTRAP | (libc::PTRACE_EVENT_EXIT << 8));

    let (mut regions, mut image) = (String::new(), Vec::new());
    maps.read_to_string(&mut regions).unwrap();
    for region in regions.lines().filter(|region| region.contains(" rw")) {
        let mut bounds =
            region.split(['-', ' ']).map(|address| u64::from_str_radix(address, 16).unwrap());
        let (start, end, len) = (bounds.next().unwrap(), bounds.next().unwrap(), image.len());
        image.resize(len + (end - start) as usize, 0);
        memory.read_exact_at(&mut image[len..], start).unwrap();
    }
    request(libc::PTRACE_DETACH, 0);
    assert!(child.wait().unwrap().success());
    image
}

/// Every key between `key` and the first chunk.
fn keys_of(file: &Vec<u8>, key: Key) -> Vec<(&'static str, Vec<u8>)> {
    let header = Opened::new(Source::At(file, 0)).unwrap().header;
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
