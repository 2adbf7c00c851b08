//! Pipes and devices, which are written as they are.

use std::io::{Read, Write};
use std::os::unix::fs::FileTypeExt;
use std::os::unix::process::ExitStatusExt;

use rustix::fs::{CWD, FileType, Mode, makedev, mknodat};

use crate::support::{Outcome, Sandbox, finish, pattern, skip, wait_until};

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
        wait_until("the pipe has no reader", || (&writer).write(b"x").is_err());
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
    let child = sandbox.command("encrypt -j 1 -k key").stdin(stdin).stdout(stdout).spawn().unwrap();
    let mut encrypted = Vec::new();
    std::thread::scope(|scope| {
        scope.spawn(|| feed.write_all(&plaintext).map(|()| drop(feed)).unwrap());
        wait_until("the pipe is full", || rustix::io::ioctl_fionread(&drain).unwrap() > 700_000);
        wait_until("it sleeps until there is room", || {
            std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap().contains(") S ")
        });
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
