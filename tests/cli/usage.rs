//! Help, and wrong usage.

use twinefish::Kernel;

use crate::support::{Outcome, Sandbox, skip};

const COMMANDS: [&str; 17] = [
    "",
    "encrypt",
    "decrypt",
    "verify",
    "inspect",
    "pack",
    "unpack",
    "edit",
    "sync",
    "grant",
    "revoke",
    "rekey",
    "keygen",
    "raw",
    "raw decrypt",
    "bench",
    "completions",
];

#[test]
fn short_help_fits_a_screen_and_long_help_has_examples() {
    let sandbox = Sandbox::new();
    for command in COMMANDS {
        let help = sandbox.run(&format!("{command} -h")).text();
        // The list of commands alone has seventeen lines.
        let most_lines = if command.is_empty() { 29 } else { 23 };
        assert!(
            help.lines().count() <= most_lines && help.lines().all(|line| line.len() <= 80),
            "{help}"
        );
        assert!(sandbox.run(&format!("{command} --help")).text().contains("Examples:\n"));
    }
    assert_eq!(
        sandbox.run("--version").text(),
        format!("twinefish {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn wrong_usage_is_status_2_and_does_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("encrypt -k key -o a.twf data").ok();
    for (args, message) in [
        ("", "Usage:"),
        ("verfy data", "similar subcommand exists: 'verify'"),
        ("encrypt --cipher twofsh-256 data", "similar value exists: 'twofish-256'"),
        ("-k key data", "start with a command"),
        ("-k key --salvage", "for decrypting"),
        ("encrypt data", "no terminal to ask for a passphrase\nhint:"),
        ("encrypt -k key -o out data pw", "one input"),
        ("decrypt -k key -r -o out .", "one input"),
        ("encrypt -k key -c data pw", "one input"),
        ("encrypt -k key - -", "only once"),
        ("encrypt -k key -j 0 data", "--threads"),
        ("encrypt -p --passphrase-file pw data", "cannot be used with"),
        ("encrypt --passphrase=secret data", "unexpected value"),
        ("encrypt -k key --kdf-lanes 256 data", "1 to 255 lanes"),
        ("encrypt -k key --kdf-passes 0 data", "at least one pass"),
        ("encrypt -k key --kdf-memory 256B data", "whole KiB"),
        ("encrypt -k key --kdf-memory 262144 data", "give it a unit"),
        ("grant -k key --kdf-memory 262144 a.twf", "give it a unit"),
        ("encrypt -k key --kdf-memory 4T data", "less than 4 TiB"),
        ("encrypt --passphrase-file pw --kdf-memory 3G data", "--no-kdf-limit"),
        ("decrypt -k key data", "does not end in .twf\nhint:"),
        ("decrypt a.twf", "only a key opens this file"),
        ("decrypt --passphrase-file pw a.twf", "only a key opens this file"),
        ("decrypt -k key --salvage -f a.twf", "cannot be used with"),
        ("decrypt -k key --offset 1.5M a.twf", "whole number"),
        ("keygen --pair x25519", "--pair=x25519"),
        ("keygen --protect key", "to make a protected copy"),
        ("keygen key", "--public FILE"),
        ("keygen new.key", "such as -o FILE"),
        ("keygen --ed25519", "ssh-keygen -t ed25519"),
        ("keygen --x25519", "--pair=x25519"),
        ("keygen --protect=hunter2", "unexpected value '...'"),
        ("git setup -p hunter2", "unexpected argument '...'"),
        ("edit a.twf -p hunter2", "unexpected argument '...'"),
        ("keygen --pair pq", "--pair=pq"),
        ("keygen --protect hunter2", "unexpected argument '...'"),
        ("-q keygen --protect hunter2", "unexpected argument '...'"),
        ("keygen --protect --Hunter2", "unexpected argument '...'"),
        ("-v --quiet unpack -k key a.twf -o out", "unpack into with -C"),
        ("-d raw --key00010203", "unexpected argument '...'"),
        ("-e -R team.txt data", "a file of public keys with -T"),
        ("unpack -k key a.twf -o out", "unpack into with -C"),
        ("encrypt -R team.txt data", "a file of public keys with -T"),
        ("encrypt --password x data", "-p asks for a passphrase"),
    ] {
        sandbox.refuses(&format!("twinefish {args}"), 2, message);
    }
}

#[test]
fn sync_does_not_repeat_a_passphrase_that_is_given_as_a_path() {
    Sandbox::new().refuses("twinefish sync -p hunter2", 1, "not shown");
}

#[test]
fn a_kernel_can_be_named_without_its_extensions() {
    if Kernel::named("avx2").is_none() {
        return skip("this CPU lacks the avx2 kernel");
    }
    let sandbox = Sandbox::new();
    sandbox.shell("twinefish encrypt -k key --kernel avx2-base data").ok();
    assert!(sandbox.decrypted("data.twf") == Sandbox::data());
}

#[test]
fn a_kernel_that_the_cpu_lacks_is_refused() {
    let sandbox = Sandbox::new();
    for name in ["ssse3", "avx2", "avx512", "avx512-base", "neon"]
        .into_iter()
        .filter(|name| Kernel::named(name).is_none())
    {
        sandbox.refuses(
            &format!("twinefish encrypt -k key --kernel {name} data"),
            2,
            "this CPU lacks",
        );
        sandbox.refuses(
            &format!("TWINEFISH_KERNEL={name} twinefish encrypt -k key data"),
            2,
            "this CPU lacks",
        );
    }
    sandbox.refuses(
        "TWINEFISH_KERNEL=fast twinefish encrypt -k key data",
        2,
        "no kernel is named fast",
    );
    sandbox.shell("TWINEFISH_KERNEL=fast twinefish encrypt -k key --kernel portable data").ok();
    sandbox.shell("TWINEFISH_KERNEL= twinefish verify -k key data.twf").ok();
}

#[test]
fn completions_are_the_shipped_script() {
    let script = Sandbox::new().run("completions bash").text();
    assert_eq!(script, include_str!("../../completions/twinefish.bash"));
}
