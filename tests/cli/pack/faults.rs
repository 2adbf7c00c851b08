//! Disks, files and systems that misbehave.

use std::io::{Read, Write};

use assert_cmd::assert::OutputAssertExt;
use rustix::process::Signal;

use super::build::{header, tar};
use super::{ARCHIVE, FRAME, noise};
use crate::support::fault::{self, Fault};
use crate::support::trace::Traced;
use crate::support::{Outcome, Sandbox, finish, send, wait_until};

#[test]
fn an_unreadable_file_fails_the_run_and_the_old_archive_stays() {
    let sandbox = Sandbox::packed();
    for name in ["tree/sub/one", "tree/sub"] {
        let script =
            format!("chmod 0 {name}; trap 'chmod 700 {name}' EXIT; twinefish pack -f -k key tree");
        sandbox.refuses(&script, 1, &format!("{name}: cannot read: Permission denied"));
    }
}

#[test]
fn a_file_that_changes_fails_the_run_and_a_streamed_archive_is_sound() {
    let sandbox = Sandbox::new();
    sandbox.write("tree/a", noise(0, 5 * FRAME));
    sandbox.write("tree/b", "");
    let mut child = sandbox.start("pack -j1 -k key -c tree");
    // With its output blocked, it stops inside the first file.
    let mut archive = vec![0; 200_000];
    child.stdout.as_mut().unwrap().read_exact(&mut archive).unwrap();
    sandbox.shell("truncate -s 1 tree/a; rm tree/b").ok();
    let finished = finish(child).stderr(predicates::str::contains("tree/b: it was removed"));
    archive.extend(finished.says(1, "tree/a: it changed while it was being read"));
    sandbox.write(ARCHIVE, archive);
    sandbox.run(&format!("unpack -k key {ARCHIVE} -C out")).ok();
    assert_eq!(sandbox.stat("out/tree/a").len(), 5 * FRAME as u64);
}

#[test]
fn a_file_that_changes_once_is_packed_again() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("tree/00", noise(0, 3 * FRAME));
    let report = Fault::Report(&[libc::SYS_write], 0);
    let program = Traced::start(sandbox.faulty(&[report], "pack -j1 -k key tree"));
    // The header comes before the file is opened, and the first frame after.
    program.next_report().and_then(|_| program.next_report()).unwrap();
    sandbox.write("tree/00", "new");
    program.run_to_end().ok();
    sandbox.run(&format!("unpack -k key {ARCHIVE} -C out")).ok();
    assert_eq!(sandbox.read("out/tree/00"), b"new");
}

#[test]
fn it_works_on_poorer_systems() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.shell("mkdir tree; cp data tree; chmod 640 tree/data; ln -s data tree/link").ok();
    for (i, faults) in [
        &[Fault::NoUnnamedFiles][..],
        &[Fault::NoHardLinks],
        &[Fault::NoLinksByDescriptor],
        &[Fault::NoThreads],
    ]
    .into_iter()
    .enumerate()
    {
        sandbox.faulty(faults, "pack -f -k key tree").assert().ok();
        for flags in ["", "--force"] {
            sandbox
                .faulty(faults, &format!("unpack -k key {ARCHIVE} -C {i} {flags}"))
                .assert()
                .ok();
            assert_eq!(sandbox.describe(&format!("{i}/tree")), sandbox.describe("tree"));
        }
    }
}

#[test]
fn a_failing_disk_leaves_the_old_files_and_no_part_of_a_new_one() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::packed_noise(10, 2000);
    sandbox.write("tree/03", "old");
    for faults in [&[Fault::Sync][..], &[Fault::Sync, Fault::NoUnnamedFiles]] {
        for args in [format!("unpack -f -k key {ARCHIVE}"), "pack -f -k key tree".into()] {
            sandbox.unchanged_by(|| sandbox.faulty(faults, &args).assert()).says(1, "cannot sync");
        }
    }
    for (args, name) in [(format!("unpack {ARCHIVE}"), "tree/03"), ("pack tree".into(), ARCHIVE)] {
        let script = format!("ulimit -f 1; twinefish {args} -f -k key");
        sandbox.refuses(&script, 1, &format!("{name}: cannot write: File too large"));
    }
    // What destroys nothing is not synced.
    sandbox.faulty(&[Fault::Sync], "pack -k key -o new tree").assert().ok();
    sandbox.faulty(&[Fault::Sync], "unpack -k key new -C out").assert().ok();
}

#[test]
fn a_signal_leaves_no_part_of_a_file() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::new();
    let start = header(tar::EntryType::Regular, "a", "", 0o644, 1 << 30);
    sandbox.seal("a.twf", tar(&[start, noise(0, 500_000)]));
    let mut command = sandbox.faulty(&[Fault::NoUnnamedFiles], "unpack -k key -C out");
    let mut child = command.stdin(std::process::Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(&sandbox.read("a.twf")[..400_000]).unwrap();
    let count = || sandbox.path("out").read_dir().map_or(0, Iterator::count);
    wait_until("a temporary file appears", || count() == 1);
    send(&child, Signal::TERM);
    finish(child).interrupted();
    assert_eq!(count(), 0);
}

#[test]
fn where_times_cannot_be_set_the_content_is_written_and_the_status_is_1() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::packed_noise(1, FRAME);
    sandbox.shell("echo small >tree/small; twinefish pack -f -k key tree").ok();
    let unpack = format!("unpack -k key {ARCHIVE} -C out");
    let mut faulty = sandbox.faulty(&[Fault::FailWith(&[libc::SYS_utimensat], libc::EIO)], &unpack);
    faulty.assert().says(1, "their times could not be set");
    sandbox.shell("diff -r tree out/tree").ok();
}

#[test]
fn what_becomes_a_link_meanwhile_is_packed_as_one_and_not_followed() {
    let sandbox = Sandbox::new();
    sandbox.write("tree/a", noise(0, 5 * FRAME));
    sandbox.shell("mkdir tree/folder outside; touch tree/{file,z} outside/secret").ok();
    let mut child = sandbox.start("pack -j1 -k key -c tree");
    let mut archive = vec![0; 200_000];
    child.stdout.as_mut().unwrap().read_exact(&mut archive).unwrap();
    sandbox.shell("rmdir tree/folder; ln -s ../outside tree/folder; ln -sf a tree/file").ok();
    archive.extend(finish(child).ok());
    sandbox.write(ARCHIVE, archive);
    sandbox.run(&format!("unpack -k key {ARCHIVE} -C out")).ok();
    assert_eq!(sandbox.names("out/tree"), ["a", "file", "folder", "z"]);
    assert!(["file", "folder"].iter().all(|name| sandbox.path("out/tree").join(name).is_symlink()));
}

#[test]
fn an_inode_that_has_other_content_by_its_second_name_is_not_packed_as_a_link() {
    let sandbox = Sandbox::new();
    sandbox.write("tree/big", noise(0, 5 * FRAME));
    sandbox.shell("echo old > tree/a; ln tree/a tree/z").ok();
    let mut child = sandbox.start("pack -j1 -k key -c tree");
    let mut archive = vec![0; 200_000];
    child.stdout.as_mut().unwrap().read_exact(&mut archive).unwrap();
    // To `pack` this looks the same as a new file that has been given a deleted one's inode.
    sandbox.write("tree/z", "another");
    archive.extend(finish(child).ok());
    sandbox.write(ARCHIVE, archive);
    sandbox.run(&format!("unpack -k key {ARCHIVE} -C out")).ok();
    assert_eq!(sandbox.read("out/tree/z"), b"another");
}

#[test]
fn a_second_run_finishes_the_folders_that_a_killed_one_has_left() {
    let sandbox = Sandbox::new();
    sandbox.write("tree/sub/big", noise(0, 3 * FRAME));
    sandbox.run("pack -k key tree").ok();
    for (out, member) in [("all", ""), ("one", "tree/sub/big")] {
        let mut child = sandbox.start(&format!("unpack -j1 -k key -C {out}"));
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(&sandbox.read(ARCHIVE)[..5 * FRAME / 2]).unwrap();
        wait_until("the folders appear", || sandbox.has(&format!("{out}/tree/sub")));
        send(&child, Signal::KILL);
        finish(child).interrupted();
        assert_eq!(sandbox.mode(&format!("{out}/tree")) & 0o777, 0o700);
        sandbox.run(&format!("unpack -k key {ARCHIVE} -C {out} {member}")).ok();
        assert_eq!(sandbox.describe(&format!("{out}/tree")), sandbox.describe("tree"));
    }
}

#[test]
fn a_folder_that_holds_only_what_is_left_out_does_not_replace_a_good_archive() {
    for leftover in ["true", "mkfifo fifo", "touch junk"] {
        let sandbox = Sandbox::new();
        let pack = "cd dd; twinefish pack -f -k ../key --exclude junk .";
        sandbox.shell(&format!("mkdir dd; cp data dd; {pack}; rm data; {leftover}")).ok();
        sandbox.refuses(pack, 1, "it is empty, so it does not replace the data");
    }
}

#[test]
fn a_links_owner_that_cannot_be_set_is_not_lost_in_silence() {
    let sandbox = Sandbox::new();
    if crate::mounts::can(&sandbox, "mkdir d; ln -s x d/l; chown -h 1234 d/l; unshare -Ur true") {
        let script =
            "twinefish pack -k key d; unshare -Ur twinefish unpack -k key d.tar.zst.twf -C out";
        sandbox.shell(script).says(1, "their owners could not be set");
    }
}

#[test]
fn with_no_old_archive_one_is_kept_although_a_file_keeps_changing() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::new();
    let report = Fault::Report(&[libc::SYS_pread64], 0);
    let program = Traced::start(sandbox.faulty(&[report], "pack -j1 -k key -o a pw data"));
    while program.next_report().is_some() {
        sandbox.shell("echo $RANDOM 1<>data").ok();
    }
    program.detach().says(1, "data: it changed while it was being read\n");
    assert_eq!(sandbox.run("unpack -k key --list a").text(), "pw\ndata\n");
}

#[test]
fn a_file_that_gives_less_than_its_length_is_not_packed_in_silence() {
    if fault::available() {
        let sandbox = Sandbox::new();
        let mut pack = sandbox.faulty(&[Fault::ReadsEmptyFrom(4)], "pack -k key -o a data");
        pack.assert().says(1, "data: it changed while it was being read");
    }
}
