//! An output appears whole or not at all, whatever goes wrong with it.

use std::io::Write;

use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

use crate::support::fault::{self, Fault, RENAMES};
use crate::support::{Outcome, Sandbox, finish, pattern, skip};

/// The file systems that an output may be on, from the best to the barest.
const FILE_SYSTEMS: [&[Fault]; 5] = [
    &[],
    &[Fault::NoUnnamedFiles],
    &[Fault::NoHardLinks],
    &[Fault::NoUnnamedFiles, Fault::NoExclusiveRename],
    &[Fault::NoUnnamedFiles, Fault::NoExclusiveRename, Fault::NoHardLinks],
];

#[test]
fn a_failed_write_close_sync_or_rename_leaves_the_old_output_and_no_other() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.write("old", "precious");
    for file_system in &FILE_SYSTEMS[..2] {
        for (fault, message) in [
            (Fault::DiskFull, "old: cannot write: No space left"),
            (Fault::Close, "old: cannot write: Input/output error"),
            (Fault::Sync, "old: cannot sync: Input/output error"),
            (Fault::FailWith(RENAMES, libc::EIO), "old: cannot replace: Input/output error"),
        ] {
            for command in ["encrypt -q", "encrypt -qa", "decrypt"] {
                let mut command = sandbox.faulty(
                    &[file_system, &[fault][..]].concat(),
                    &format!("{command} -k key -f -o old data.twf"),
                );
                sandbox.unchanged_by(|| command.assert()).says(1, message);
            }
        }
    }
}

#[test]
fn an_output_that_cannot_be_named_says_why_and_leaves_nothing() {
    if fault::available() {
        let sandbox = Sandbox::new();
        let faults = [Fault::NoHardLinks, Fault::FailWith(RENAMES, libc::EIO)];
        let mut command = sandbox.faulty(&faults, "encrypt -k key --remove data");
        sandbox.unchanged_by(|| command.assert()).says(1, "data.twf: cannot create: Input/output");
    }
}

#[test]
fn every_kind_of_file_system_gets_whole_outputs_with_their_attributes() {
    if !fault::available() {
        return;
    }
    for file_system in FILE_SYSTEMS {
        let sandbox = Sandbox::new();
        sandbox.shell("chmod 640 data; touch -d 2001-01-01 data").ok();
        let (time, names) = (sandbox.stat("data").modified().unwrap(), sandbox.snapshot().len());
        for flags in ["", "-f", "-f --remove"] {
            sandbox.faulty(file_system, &format!("encrypt -k key {flags} data")).assert().ok();
            assert!(sandbox.decrypted("data.twf") == Sandbox::data(), "{file_system:?}");
            assert_eq!(sandbox.mode("data.twf"), 0o640);
        }
        assert_eq!(
            (sandbox.stat("data.twf").modified().unwrap(), sandbox.snapshot().len()),
            (time, names)
        );
    }
}

#[test]
fn an_unnamed_file_gets_its_name_without_privileges_and_without_a_copy() {
    if fault::available() {
        let sandbox = Sandbox::new();
        let faults = [Fault::NoLinksByDescriptor, Fault::FailWith(RENAMES, libc::EIO)];
        sandbox.faulty(&faults, "encrypt -k key data").assert().ok();
        assert!(sandbox.decrypted("data.twf") == Sandbox::data());
    }
}

#[test]
fn a_file_system_may_lack_permissions_but_not_fail_to_set_them() {
    if !fault::available() {
        return;
    }
    for unsupported in [libc::EPERM, libc::EOPNOTSUPP] {
        let sandbox = Sandbox::new();
        let run = |errno| {
            sandbox
                .faulty(&[Fault::FailWith(&[libc::SYS_fchmod], errno)], "encrypt -k key data")
                .assert()
        };
        sandbox.unchanged_by(|| run(libc::EIO)).says(1, "data.twf: cannot set its permissions");
        run(unsupported).ok();
        assert_eq!(sandbox.mode("data.twf"), 0o600);
    }
}

#[test]
fn of_two_runs_racing_for_one_output_the_later_loses_cleanly() {
    for file_system in if fault::available() { &FILE_SYSTEMS[..] } else { &FILE_SYSTEMS[..1] } {
        let sandbox = Sandbox::new();
        let mut slow = sandbox
            .faulty(file_system, "encrypt -k key -o out")
            .stdin(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        // More than the pipe holds, so the slow run is past its checks.
        slow.stdin.as_mut().unwrap().write_all(&pattern(2 << 20)).unwrap();
        sandbox.run("encrypt -k key -o out data").ok();
        finish(slow).says(1, "out: already exists");
        assert!(sandbox.decrypted("out") == Sandbox::data());
        assert_eq!(sandbox.shell("ls -A").text(), "data\nkey\nout\npw\n");
    }
}

#[test]
fn a_file_size_limit_is_an_error_and_not_a_death() {
    Sandbox::new().refuses(
        "ulimit -f 100; twinefish encrypt -k key data",
        1,
        "data.twf: cannot write: File too large",
    );
}

#[test]
fn a_directory_that_cannot_take_the_output_is_refused_before_any_prompt() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkdir -m 555 locked").ok();
    for (output, message) in [
        ("missing/out", "missing/out: cannot write in its folder: No such file"),
        ("locked/out", "locked/out: cannot write in its folder: Permission denied"),
        ("locked -f", "locked: is a folder"),
        ("missing/", "missing/: is not a name for a file"),
        ("pw/out", "pw/out: Not a directory"),
    ] {
        sandbox.refuses(&format!("twinefish encrypt data -o {output}"), 1, message);
    }
    sandbox.run("encrypt data -o pw/out").code(1).stderr(contains("shorter").not());
}

#[test]
fn a_name_of_255_bytes_works_and_a_longer_one_is_refused() {
    let (sandbox, name) = (Sandbox::new(), "n".repeat(251));
    sandbox
        .shell(&format!(
            "cp data {name}; twinefish -e -k key {name}; twinefish -e -k key -f {name}"
        ))
        .ok();
    assert!(sandbox.decrypted(&format!("{name}.twf")) == Sandbox::data());
    sandbox.refuses(
        &format!("twinefish -e -k key --remove {name}.twf"),
        1,
        "hint: name a shorter output",
    );
}

#[test]
fn a_copy_that_stands_in_for_an_unnamed_file_is_read_back() {
    if fault::available() {
        let sandbox = Sandbox::new();
        // The input is 3, the unnamed file 4 and its copy the next.
        let faults = [Fault::NoHardLinks, Fault::ReadsEmptyFrom(5)];
        let mut command = sandbox.faulty(&faults, "encrypt -k key --remove data");
        sandbox.unchanged_by(|| command.assert()).says(1, "its copy does not read back");
    }
}

#[test]
fn a_failure_after_the_file_was_replaced_says_so() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.shell("twinefish keygen -o new; cp data.twf old").ok();
    for limit in 5..15 {
        let script = format!(
            "cp old data.twf; ulimit -n {limit}; twinefish rekey -k key --new-key-file new data.twf"
        );
        let output = sandbox.script(&script).output().unwrap();
        let says_so = String::from_utf8_lossy(&output.stderr).contains("it has been replaced");
        let is_replaced = sandbox.read("data.twf") != sandbox.read("old");
        assert_eq!(is_replaced, output.status.success() || says_so, "{output:?}");
    }
}

#[test]
fn replacing_needs_no_way_to_the_directory_from_the_root() {
    let script = "mkdir -p locked/work; cp key data locked/work; cd locked/work
        chmod 0 ..; trap 'chmod 700 ..' EXIT
        twinefish -e -k key data; twinefish -e -k key -f --remove data
        twinefish rekey -k key --new-key-file key data.twf; twinefish -d -k key -c data.twf";
    assert!(Sandbox::new().shell(script).ok() == Sandbox::data());
}

#[test]
fn a_directory_is_judged_writable_by_the_effective_user() {
    let sandbox = Sandbox::new();
    if !sandbox.script("setpriv --ruid 1234 true").output().unwrap().status.success() {
        return skip("only root can change its real user");
    }
    sandbox.shell("setpriv --ruid 1234 twinefish encrypt -k key data").ok();
    assert!(sandbox.decrypted("data.twf") == Sandbox::data());
}

#[test]
fn a_temporary_directory_that_fails_is_named() {
    let script =
        "head -c 6M /dev/zero | twinefish -k key | TMPDIR=missing twinefish -d -k key --offset -5M";
    let stderr = Sandbox::new().shell(script).failure().get_output().stderr.clone();
    assert!(String::from_utf8_lossy(&stderr).contains("in a temporary file in missing"));
}
