//! `rekey`

use std::os::unix::fs::MetadataExt;

use assert_cmd::assert::OutputAssertExt;

use crate::support::fault::{self, Fault, RENAMES};
use crate::support::{CHEAP, HEADER, Outcome, Sandbox, skip};

fn with_new_key(flags: &str) -> Sandbox {
    let sandbox = Sandbox::encrypted(flags);
    sandbox.run("keygen -o new").ok();
    sandbox
}

#[test]
fn the_old_secret_is_useless_afterwards_even_with_the_old_header() {
    let sandbox = with_new_key("-k key");
    let old = sandbox.read("data.twf");
    sandbox.shell("chmod 2640 data.twf; twinefish rekey -k key --new-key-file new data.twf").ok();
    assert!(sandbox.run("decrypt -k new -c data.twf").ok() == Sandbox::data());
    assert_eq!(sandbox.mode("data.twf"), 0o2640);
    sandbox.refuses("twinefish verify -k key data.twf", 3, "wrong key");
    sandbox.write("spliced", [&old[..HEADER], &sandbox.read("data.twf")[HEADER..]].concat());
    sandbox.refuses("twinefish verify -k key spliced", 4, "chunk 0");
}

#[test]
fn settings_stay_unless_a_flag_changes_them() {
    let sandbox = Sandbox::encrypted(&format!(
        "--passphrase-file pw {CHEAP} --cipher twine-80 --mode cbc -a"
    ));
    let describe = || sandbox.run("inspect data.twf").text();
    let before = describe();
    // One descriptor gives both passphrases, as each source is read once.
    let rekey = "twinefish rekey --passphrase-fd 3 --new-passphrase-fd 3 data.twf 3< <(cat pw)";
    sandbox.shell(rekey).says(0, "still uses twine-80");
    sandbox.shell(rekey).says(0, "still has an Argon2id cost below the default");
    assert_eq!(describe(), before);

    sandbox
        .shell(&format!("{rekey} --cipher twofish-192 --mode ctr --no-armor --kdf-passes 2"))
        .ok();
    for setting in ["twofish-192, ctr", "binary", "memory 32 KiB, passes 2"] {
        assert!(describe().contains(setting), "{setting}");
    }
    assert!(sandbox.run("decrypt --passphrase-file pw -c data.twf").ok() == Sandbox::data());
}

#[test]
fn the_owner_stays() {
    let sandbox = with_new_key("-k key");
    if std::os::unix::fs::chown(sandbox.path("data.twf"), Some(1234), Some(4321)).is_err() {
        return skip("only root can give a file away");
    }
    sandbox.shell("chmod 644 data.twf; twinefish rekey -k key --new-key-file new data.twf").ok();
    assert_eq!((sandbox.stat("data.twf").uid(), sandbox.stat("data.twf").gid()), (1234, 4321));
}

#[test]
fn a_recovery_key_is_not_dropped_by_accident() {
    let sandbox = with_new_key(&format!("-k key --passphrase-file pw {CHEAP}"));
    sandbox.refuses("twinefish rekey data.twf", 1, "it has 2 key slots and would be left with 1");
    sandbox.run("rekey -k key --new-key-file new --drop-slots data.twf").ok();
    sandbox.refuses("twinefish verify --passphrase-file pw data.twf", 2, "only a key");
}

#[test]
fn a_file_is_skipped_only_if_it_is_all_that_was_asked() {
    let sandbox = with_new_key(&format!("-k key --passphrase-file pw {CHEAP}"));
    sandbox.shell("echo typo >typo; echo words >words").ok();
    let rekey = |new: &str| format!("twinefish rekey --passphrase-file typo {new} data.twf");
    for new in [
        "--new-key-file key --new-passphrase-file words",
        "--new-key-file key --drop-slots",
        "--new-key-file key --new-passphrase-file pw --new-key-file new",
        "--new-key-file key --new-passphrase-file pw --cipher twine",
        "--new-key-file key --new-passphrase-file pw --kdf-passes 2",
    ] {
        sandbox.refuses(&rekey(new), 3, "wrong passphrase");
    }
    sandbox.refuses(&rekey("--new-key-file key --new-passphrase-file pw"), 0, "skipped");
}

#[test]
fn a_cost_that_the_old_passphrase_does_not_prove_can_only_be_higher_than_the_default() {
    for (old, new) in
        [(CHEAP, "256 MiB, passes 3"), ("--kdf-memory 384M --kdf-passes 1", "384 MiB, passes 2")]
    {
        let sandbox = Sandbox::encrypted(&format!("-k key --passphrase-file pw {old}"));
        sandbox.run("rekey -k key --new-key-file key --new-passphrase-file pw data.twf").ok();
        assert!(sandbox.run("inspect data.twf").text().contains(new), "{old}");
    }
}

#[test]
fn what_cannot_be_replaced_safely_is_left() {
    let sandbox = with_new_key("-k key -a");
    sandbox
        .shell(
            "ln -s data.twf link; (echo hello; cat data.twf) >letter; sed 3000d data.twf >damaged",
        )
        .ok();
    for (file, status, message) in [
        ("link", 1, "it is a symbolic link"),
        ("letter", 1, "other text around its armor"),
        ("damaged", 4, "is damaged"),
        ("new", 1, "key file in use"),
        ("- <data.twf", 2, "regular files"),
        ("", 2, "<FILE>"),
    ] {
        sandbox.refuses(
            &format!("twinefish rekey -k key --new-key-file new {file}"),
            status,
            message,
        );
    }
    sandbox.refuses("twinefish rekey -k key data.twf", 2, "no terminal");
    sandbox
        .shell("ln data.twf twin; twinefish rekey -k key --new-key-file new data.twf")
        .says(1, "other hard links");
}

#[test]
fn killed_at_any_step_the_file_opens_whole_with_the_old_secret_or_the_new() {
    if !fault::available() {
        return;
    }
    let steps: [&[i64]; 7] = [
        &[libc::SYS_write],
        &[libc::SYS_fchmod],
        &[libc::SYS_fsync],
        &[libc::SYS_fadvise64],
        &[libc::SYS_linkat],
        RENAMES,
        &[libc::SYS_exit_group],
    ];
    for (i, step) in steps.into_iter().enumerate() {
        let sandbox = with_new_key("-k key");
        sandbox
            .faulty(&[Fault::KillAt(step)], "rekey -k key --new-key-file new data.twf")
            .assert()
            .interrupted();
        let key = if i == steps.len() - 1 { "new" } else { "key" };
        assert!(
            sandbox.run(&format!("decrypt -k {key} -c data.twf")).ok() == Sandbox::data(),
            "step {i}"
        );
        assert_eq!(sandbox.shell("ls -A").text().lines().count(), 4 + usize::from(step == RENAMES));
    }
}

#[test]
fn a_kept_cost_is_pointed_out_if_it_has_the_default_memory_and_fewer_passes() {
    let sandbox = Sandbox::encrypted("--passphrase-file pw --kdf-memory 256M --kdf-passes 1");
    let rekey = "rekey --passphrase-file pw --new-passphrase-file pw data.twf";
    sandbox.run(rekey).says(0, "still has an Argon2id cost below the default");
}
