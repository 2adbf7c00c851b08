//! Encrypting and decrypting when nothing goes wrong.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use assert_cmd::assert::OutputAssertExt;
use twinefish::{Cipher, Kernel};

use crate::support::{CHEAP, Outcome, Sandbox};

#[test]
fn a_file_goes_to_its_twf_and_back_in_silence() {
    let sandbox = Sandbox::encrypted(&format!("--passphrase-file pw {CHEAP}"));
    assert_eq!(sandbox.run("decrypt --passphrase-file pw data.twf").ok(), b"");
    assert!(sandbox.read("data") == Sandbox::data());
    assert!(sandbox.has("data.twf"));
}

#[test]
fn a_pipe_goes_through_and_back() {
    let sandbox = Sandbox::new();
    for output in ["", "-", "-c", "-o -", "-o /dev/stdout /dev/stdin"] {
        let script = format!(
            "cat data | twinefish encrypt -k key {output} | twinefish decrypt -k key {output}"
        );
        assert!(sandbox.shell(&script).ok() == Sandbox::data(), "{script}");
    }
    assert_eq!(sandbox.shell("true | twinefish -e -k key | twinefish -d -k key").ok(), b"");
}

#[test]
fn every_kernel_reads_what_another_wrote_in_every_cipher_and_mode() {
    let sandbox = Sandbox::new();
    let kernels: Vec<_> = Kernel::available().map(Kernel::name).collect();
    for (i, cipher) in Cipher::ALL.iter().enumerate() {
        for mode in ["ctr", "CBC"] {
            let kernel = kernels[i % kernels.len()];
            sandbox
                .run(&format!(
                    "encrypt -qf -k key --cipher {cipher} --mode {mode} --kernel {kernel} -j 3 data"
                ))
                .ok();
            let described = sandbox.run("inspect data.twf").text();
            assert!(
                described.contains(&format!("{cipher}, {}", mode.to_lowercase())),
                "{described}"
            );
            for kernel in &kernels {
                assert!(
                    sandbox.decrypted(&format!("data.twf --kernel {kernel}")) == Sandbox::data()
                );
            }
        }
    }
}

#[test]
fn names_and_the_suffix_are_matched_in_any_case() {
    let sandbox = Sandbox::encrypted("-k key --cipher TWINE --kernel Portable");
    assert!(sandbox.run("inspect data.twf").text().contains("twine-128"));
    sandbox.shell("mv data.twf a.b.TWF; twinefish decrypt -k key a.b.TWF").ok();
    assert!(sandbox.read("a.b") == Sandbox::data());
}

#[test]
fn a_file_named_like_stdout_is_still_a_file() {
    let sandbox = Sandbox::encrypted("-k key");
    assert_eq!(sandbox.shell("mv -- data.twf -.twf; twinefish decrypt -k key -- -.twf").ok(), b"");
    assert!(sandbox.read("-") == Sandbox::data());
}

#[test]
fn redirected_stdin_is_read_from_where_it_stands_and_left_at_its_end() {
    let script = "{ dd bs=7 count=1 of=skipped status=none; twinefish -k key; cat; } <data | twinefish -d -k key";
    assert!(Sandbox::new().shell(script).ok() == Sandbox::data()[7..]);
}

#[test]
fn outputs_take_permissions_but_plaintext_stays_private() {
    let sandbox = Sandbox::new();
    sandbox.shell("chmod 4754 data; touch -d 2001-01-01 data; twinefish encrypt -k key data").ok();
    assert_eq!(sandbox.mode("data.twf"), 0o754);
    assert!(
        sandbox.stat("data.twf").modified().unwrap() > sandbox.stat("data").modified().unwrap()
    );
    sandbox
        .shell("twinefish decrypt -k key -o back data.twf; twinefish encrypt -k key -o piped <data")
        .ok();
    assert_eq!((sandbox.mode("back"), sandbox.mode("piped")), (0o700, 0o600));
}

#[test]
fn names_need_not_be_utf8_and_cannot_garble_a_message() {
    let sandbox = Sandbox::new();
    let name = OsStr::from_bytes(b"caf\xE9\n\x1B[2J\xE2\x80\xAE");
    sandbox.write(name, "x");
    sandbox.command("encrypt -k key").arg(name).assert().ok();
    let again = sandbox.command("encrypt -k key").arg(name).assert();
    again.says(1, "error: caf\\xe9\\n\\u{1b}[2J\\u{202e}.twf: already exists\nhint: --force");
}

#[test]
fn risky_choices_warn_unless_quiet() {
    let sandbox = Sandbox::new();
    sandbox
        .run("encrypt -k key --cipher twine-80 data")
        .says(0, "warning: twine-80 has an 80-bit key");
    sandbox.run("encrypt -k key data.twf").says(0, "data.twf: it is a twinefish file already");
    sandbox
        .shell("twinefish -a -k key <data | twinefish -k key >twice")
        .says(0, "stdin: it is a twinefish file");
    sandbox.run("-q encrypt -f -k key --cipher twine-80 data.twf").ok();
}

#[test]
fn it_is_a_filter_for_tar() {
    let sandbox = Sandbox::new();
    let script = "filter='twinefish -e -k key --cipher twine --mode cbc -a'
        tar -I \"$filter\" -cf archive data; rm data; tar -I \"$filter\" -xf archive";
    sandbox.shell(script).ok();
    assert!(sandbox.read("archive").starts_with(b"-----BEGIN TWINEFISH"));
    assert!(sandbox.read("data") == Sandbox::data());
}

#[test]
fn verify_authenticates_every_byte_and_writes_nothing() {
    let sandbox = Sandbox::encrypted("-k key");
    assert_eq!(sandbox.unchanged_by(|| sandbox.run("verify -k key data.twf")).ok(), b"");
    sandbox.flip("data.twf", 200_000);
    sandbox.refuses(
        "twinefish verify -k key <data.twf",
        4,
        "stdin: chunk 3 is damaged (bytes 196826 to 262393)",
    );
}
