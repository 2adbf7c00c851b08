//! An output appears whole or not at all, whatever goes wrong with it.

use std::io::{Read, Write};
use std::os::unix::fs::FileTypeExt;
use std::os::unix::process::ExitStatusExt;

use assert_cmd::assert::OutputAssertExt;
use rustix::fs::{CWD, FileType, Mode, makedev, mknodat};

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
            (Fault::Deny(RENAMES), "old: cannot replace: Input/output error"),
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
        let faults = [Fault::NoHardLinks, Fault::Deny(RENAMES)];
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
        ("missing/out", "missing/out: cannot write in its directory: No such file"),
        ("locked/out", "locked/out: cannot write in its directory: Permission denied"),
        ("locked -f", "locked: is a directory"),
        ("missing/", "missing/: is not a name for a file"),
        ("pw/out", "pw/out: Not a directory"),
    ] {
        sandbox.refuses(&format!("twinefish encrypt data -o {output}"), 1, message);
    }
}

#[test]
fn a_drop_box_takes_an_output_that_must_be_synced() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("mkdir -m 300 box; twinefish encrypt -k key --remove -o box/out data; chmod 700 box")
        .ok();
    assert!(sandbox.decrypted("box/out") == Sandbox::data());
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
fn a_closed_pipe_ends_it_quietly_by_sigpipe() {
    let sandbox = Sandbox::encrypted("-k key");
    for args in [
        "encrypt -q -k key -c data.twf",
        "decrypt -k key -c data.twf",
        "inspect data.twf",
        "completions zsh",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        // Another test's child may hold the reader for an instant, between its fork and its exec.
        crate::support::wait_until("the pipe has no reader", || (&writer).write(b"x").is_err());
        let output = sandbox.command(args).stdout(writer).output().unwrap();
        assert_eq!(
            (output.status.signal(), &output.stderr[..]),
            (Some(libc::SIGPIPE), &b""[..]),
            "{args}"
        );
    }
}

#[test]
fn a_closed_stdout_or_stdin_is_an_error_and_not_an_empty_stream() {
    let sandbox = Sandbox::new();
    for command in ["encrypt -k key <data", "keygen", "completions bash"] {
        sandbox.refuses(&format!("twinefish {command} >&-"), 1, "stdout: it is closed");
    }
    sandbox.refuses("twinefish encrypt -k key -o out <&-", 1, "stdin: it is closed");
    sandbox.refuses(
        "twinefish encrypt -k key -c data 1<pw",
        1,
        "stdout: cannot write: Bad file descriptor",
    );
    sandbox.shell("twinefish encrypt -k key --cipher twine-80 data <&- >&- 2>&-").ok();
    assert!(sandbox.decrypted("data.twf") == Sandbox::data());
}

#[test]
fn non_blocking_pipes_lose_nothing() {
    let (sandbox, plaintext) = (Sandbox::new(), pattern(5 << 20));
    let ((stdin, mut feed), (mut drain, stdout)) =
        (std::io::pipe().unwrap(), std::io::pipe().unwrap());
    rustix::io::ioctl_fionbio(&stdin, true).unwrap();
    rustix::io::ioctl_fionbio(&stdout, true).unwrap();
    let child = sandbox.command("encrypt -k key").stdin(stdin).stdout(stdout).spawn().unwrap();
    let mut encrypted = Vec::new();
    std::thread::scope(|scope| {
        scope.spawn(|| feed.write_all(&plaintext).map(|()| drop(feed)).unwrap());
        crate::support::wait_until("the pipe is full", || {
            rustix::io::ioctl_fionread(&drain).unwrap() > 700_000
        });
        std::thread::sleep(std::time::Duration::from_millis(100));
        drain.read_to_end(&mut encrypted).unwrap();
    });
    finish(child).ok();
    sandbox.write("out", encrypted);
    assert!(sandbox.decrypted("out") == plaintext);
}

#[test]
fn a_fifo_is_written_as_it_is() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("mkfifo -m 644 fifo; cat fifo >out & twinefish encrypt -k key -o fifo data; wait")
        .ok();
    assert!(sandbox.stat("fifo").file_type().is_fifo() && sandbox.mode("fifo") == 0o644);
    assert!(sandbox.decrypted("out") == Sandbox::data());
}

#[test]
fn devices_are_written_as_they_are_and_a_disk_needs_force() {
    let sandbox = Sandbox::new();
    let make =
        |name, kind, device| mknodat(CWD, sandbox.path(name), kind, Mode::from(0o644), device);
    if make("full", FileType::CharacterDevice, makedev(1, 7)).is_err()
        || std::fs::File::open(sandbox.path("full")).is_err()
    {
        return skip("device nodes cannot be made here");
    }
    make("null", FileType::CharacterDevice, makedev(1, 3)).unwrap();
    // A number for local experiments, which no driver has.
    make("disk", FileType::BlockDevice, makedev(60, 0)).unwrap();
    sandbox.refuses(
        "twinefish encrypt -k key -f -o full data",
        1,
        "full: cannot write: No space left",
    );
    sandbox.refuses(
        "twinefish encrypt -k key --remove -o null data",
        2,
        "--remove needs a regular file",
    );
    sandbox.refuses("twinefish encrypt -k key -o disk data", 1, "disk: already exists");
    sandbox.refuses("twinefish encrypt -k key -f -o disk data", 1, "disk: cannot open");
    sandbox.unchanged_by(|| sandbox.run("encrypt -k key -o null data")).ok();
    assert!(sandbox.stat("null").file_type().is_char_device() && sandbox.mode("null") == 0o644);
}
