//! What is on the disk before anything is destroyed, from the order of the system calls.

use std::os::unix::fs::MetadataExt;

use assert_cmd::assert::OutputAssertExt;
use itertools::Itertools;

use crate::support::fault::{self, Fault, RENAMES, UNLINKS};
use crate::support::trace::Traced;
use crate::support::{Outcome, Sandbox, skip};

const STEPS: [(&str, &[i64]); 7] = [
    ("sync", &[libc::SYS_fsync]),
    ("sync-file-system", &[libc::SYS_syncfs]),
    ("sync-everything", &[libc::SYS_sync]),
    ("uncache", &[libc::SYS_fadvise64]),
    ("name", &[libc::SYS_linkat]),
    ("name", RENAMES),
    ("delete", UNLINKS),
];

/// The steps of a successful command. Naming takes more tries on some systems, and counts once. So
/// does dropping a file from the cache, with the advice to read it again.
fn steps(sandbox: &Sandbox, args: &str) -> Vec<&'static str> {
    let reports: Vec<_> = (0..).zip(STEPS).map(|(i, (_, calls))| Fault::Report(calls, i)).collect();
    let program = Traced::start(sandbox.faulty(&reports, args));
    let steps = std::iter::from_fn(|| program.next_report()).map(|number| STEPS[number].0);
    let steps = steps.dedup_by(|a, b| a == b && ["name", "uncache"].contains(a)).collect();
    program.finish();
    steps
}

#[test]
fn the_file_and_its_directory_are_synced_before_and_after_they_take_anothers_place() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::new();
    for (args, expected) in [
        ("encrypt -k key data", "name"),
        ("encrypt -k key -f data", "name sync sync name delete sync sync"),
        ("rekey -k key --new-key-file key data.twf", "sync sync uncache name delete sync sync"),
        ("decrypt -k key --remove -o out data.twf", "sync sync uncache name sync sync name delete"),
        // The last is its record.
        ("encrypt -k key --update data", "sync sync name sync sync name"),
        (
            "encrypt -k key --remove --output-dir far pw",
            "sync sync sync uncache name sync sync name delete",
        ),
        ("keygen -o new", "sync sync name sync sync"),
    ] {
        assert_eq!(steps(&sandbox, args).join(" "), expected, "{args}");
    }
}

/// Long enough to be synced while it is being written.
fn write_large(sandbox: &Sandbox) -> Vec<u8> {
    let large = Sandbox::data().into_iter().cycle().take(18 << 20).collect_vec();
    sandbox.write("large", &large);
    large
}

#[test]
fn a_large_output_is_synced_early_only_if_it_is_to_be_synced_and_that_sync_counts() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::new();
    let large = write_large(&sandbox);
    // Only the main thread is traced, so its syncs succeed and those of any other fail. That is
    // how a write error looks, which the system reports once.
    let run = |args: &str| {
        let program = Traced::start(sandbox.faulty(&[Fault::Report(&[libc::SYS_fsync], 0)], args));
        program.run_to_end()
    };
    run("encrypt -k key -f large").ok();
    for args in [
        "encrypt -k key -f large",
        "encrypt -k key --remove -o new large",
        "decrypt -k key -f large.twf",
        "rekey -k key --new-key-file key large.twf",
    ] {
        sandbox.unchanged_by(|| run(args)).says(1, "a sync failed: Function not implemented");
    }
    sandbox.faulty(&[Fault::NoThreads], "encrypt -k key -f large").assert().ok();
    sandbox.run("encrypt -k key -f --remove large").ok();
    assert!(!sandbox.has("large") && sandbox.decrypted("large.twf") == large);
}

#[test]
fn many_files_share_a_sync_only_if_they_share_a_file_system() {
    const TMPFS: i64 = 0x0102_1994;
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::new();
    let is_other_tmpfs = |directory: &tempfile::TempDir| {
        rustix::fs::statfs(directory.path()).unwrap().f_type == TMPFS
            && directory.path().metadata().unwrap().dev() != sandbox.stat(".").dev()
    };
    let Some(memory) = tempfile::tempdir_in("/dev/shm").ok().filter(is_other_tmpfs) else {
        return skip("/dev/shm is not a tmpfs apart from the temporary directory");
    };
    // One thread takes its files in four groups, and syncs each twice.
    let syncs = |files: usize, directories: &[&std::path::Path]| {
        let name = |i: usize| directories[i % directories.len()].join(i.to_string());
        (0..files).for_each(|i| sandbox.write(name(i), "small"));
        let names = (0..files).map(|i| name(i).display().to_string()).join(" ");
        let steps = steps(&sandbox, &format!("encrypt -j 1 -f -k key --remove {names}"));
        let counts = steps.into_iter().counts();
        ["sync", "sync-file-system"].map(|step| counts.get(step).copied().unwrap_or(0))
    };
    assert_eq!(syncs(4 * 7, &[memory.path()]), [8 * (7 + 1), 0]);
    assert_eq!(syncs(4 * 8, &[memory.path()]), [0, 8]);
    assert_eq!(syncs(4 * 8, &[memory.path(), &sandbox.path("")]), [8 * (8 + 2), 0]);

    // Before Linux 5.8, syncing a file system hides write errors.
    // SAFETY: this only makes the kernel call itself 2.6, to this thread and its children.
    #[allow(unsafe_code)]
    unsafe {
        libc::personality(libc::UNAME26 as _)
    };
    assert_eq!(syncs(4 * 8, &[memory.path()]), [8 * (8 + 1), 0]);
}

#[test]
fn a_directory_that_fails_to_sync_keeps_the_input_unless_it_has_no_such_thing() {
    if !fault::available() {
        return;
    }
    for unsupported in [libc::EINVAL, libc::EOPNOTSUPP] {
        let sandbox = Sandbox::new();
        let run = |errno| {
            sandbox.faulty(&[Fault::DirectorySync(errno)], "encrypt -k key --remove data").assert()
        };
        sandbox.unchanged_by(|| run(libc::EIO)).says(1, "data.twf: cannot sync: Input/output");
        run(unsupported).ok();
        assert!(!sandbox.has("data") && sandbox.decrypted("data.twf") == Sandbox::data());
    }
}

#[test]
fn a_drop_box_takes_an_output_that_must_be_synced() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkdir -m 300 box").ok();
    let args = "encrypt -k key --remove -o box/out data";
    if fault::available() {
        assert!(steps(&sandbox, args).starts_with(&["sync", "sync-everything", "uncache", "name"]));
    } else {
        sandbox.run(args).ok();
    }
    sandbox.shell("chmod 700 box").ok();
    assert!(sandbox.decrypted("box/out") == Sandbox::data());
}
