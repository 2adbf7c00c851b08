//! Inputs that fail, dawdle or change.

use std::fs::File;
use std::io::{self, Read, Write};
use std::process::Stdio;

use assert_cmd::assert::OutputAssertExt;

use crate::support::fault::{self, Fault};
use crate::support::terminal::Session;
use crate::support::trace::Traced;
use crate::support::{
    CHEAP, CHUNK, HEADER, Outcome, PASSPHRASE, STORED, Sandbox, finish, pattern, skip, wait_until,
};

#[test]
fn an_input_that_cannot_be_read_is_named() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkdir folder").ok();
    sandbox.refuses("twinefish encrypt missing", 1, "missing: No such file");
    sandbox.refuses(
        "twinefish encrypt folder",
        1,
        "folder: is a folder\nhint: use --recursive, or make it one file with `twinefish pack`",
    );
    sandbox.refuses(
        "chmod 0 data; trap 'chmod 600 data' EXIT; twinefish -e -k key data",
        1,
        "data: Permission denied",
    );
}

#[test]
fn a_read_error_is_never_taken_for_the_end() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::encrypted("-k key");
    let run = |args| sandbox.faulty(&[Fault::BadSectorsFrom(200_000)], args).assert();
    for args in
        ["encrypt -q -k key --remove data.twf", "decrypt -k key data.twf", "verify -k key data.twf"]
    {
        sandbox.unchanged_by(|| run(args)).says(1, "data.twf: cannot read: Input/output error");
    }
    for args in ["encrypt -k key -c data.twf", "encrypt -k key -ac data.twf"] {
        sandbox.write("streamed", run(args).says(1, "cannot read"));
        sandbox.refuses("twinefish verify -k key streamed", 4, "is missing");
    }
}

#[test]
fn one_byte_at_a_time_is_the_same_input() {
    let script = "drip() { dd bs=1 status=none; }
        head -c 66000 data | drip | twinefish -k <(drip <key) | drip | twinefish -d -k key";
    assert!(Sandbox::new().shell(script).ok() == pattern(66_000));
}

#[test]
fn a_slow_producers_whole_chunks_come_out_without_waiting_for_more() {
    let sandbox = Sandbox::encrypted("-k key");
    let file = sandbox.read("data.twf");
    let mut child = sandbox.start("decrypt -k key");
    let (first, rest) = file.split_at(HEADER + STORED + 10);
    child.stdin.as_mut().unwrap().write_all(first).unwrap();
    let mut plaintext = vec![0; CHUNK];
    child.stdout.as_mut().unwrap().read_exact(&mut plaintext).unwrap();
    // Longer than the reader waits at a time.
    std::thread::sleep(std::time::Duration::from_millis(300));
    child.stdin.as_mut().unwrap().write_all(rest).unwrap();
    plaintext.extend(finish(child).ok());
    assert!(plaintext == Sandbox::data());
}

#[test]
fn damage_is_reported_while_the_producer_still_has_the_pipe_open() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.flip("data.twf", HEADER + STORED);
    // A full output holds the report back until other threads are waiting for input.
    let (mut drain, mut full) = io::pipe().unwrap();
    let _ = rustix::pipe::fcntl_setpipe_size(&full, 1 << 20);
    rustix::io::ioctl_fionbio(&full, true).unwrap();
    while full.write(&[0; 4096]).is_ok() {}
    let mut child =
        sandbox.command("decrypt -k key -j 4").stdin(Stdio::piped()).stdout(full).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(&sandbox.read("data.twf")[..HEADER + 2 * STORED]).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(300));
    std::thread::spawn(move || io::copy(&mut drain, &mut io::sink()));
    wait_until("it gives up", || child.try_wait().unwrap().is_some());
    finish(child).says(4, "chunk 1 is damaged");
}

#[test]
fn a_fifo_and_a_proc_file_are_read_to_their_ends() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkfifo -m 666 fifo; cat data >fifo & twinefish encrypt -k key fifo; wait").ok();
    assert!(sandbox.decrypted("fifo.twf") == Sandbox::data());
    assert_eq!(sandbox.mode("fifo.twf"), 0o600);
    sandbox.run("encrypt -k key -o proc /proc/version").ok();
    assert_eq!(sandbox.decrypted("proc"), std::fs::read("/proc/version").unwrap());
}

#[test]
fn a_file_that_changes_once_is_read_again() {
    if !fault::available() {
        return;
    }
    for args in ["data", "--remove data", "-o data.twf"] {
        for text in ["shorter", &"longer".repeat(60_000)] {
            let sandbox = Sandbox::new();
            let report = Fault::Report(&[libc::SYS_write], 0);
            let mut command = sandbox.faulty(&[report], &format!("encrypt -j 1 -k key {args}"));
            command.stdin(File::open(sandbox.path("data")).unwrap());
            let program = Traced::start(command);
            program.next_report().unwrap();
            sandbox.write("data", text);
            program.run_to_end().ok();
            assert!(sandbox.decrypted("data.twf") == text.as_bytes(), "{args}");
        }
    }
}

#[test]
fn a_file_that_keeps_changing_or_is_emptied_replaces_nothing_and_is_never_sealed() {
    if !fault::available() {
        return;
    }
    let (rewrite, empty) = ("echo $RANDOM 1<>data", ": >data");
    for (args, change, message) in [
        ("encrypt -f data", rewrite, "so data.twf was not written"),
        ("encrypt -f --remove data", rewrite, "so data.twf was not written"),
        ("encrypt -f data", empty, "so data.twf was not written"),
        ("raw encrypt --cipher twofish --mode ecb -f -o data.twf data", rewrite, "it changed"),
        ("pack -f -o data.twf data", rewrite, "so data.twf was left unchanged"),
        ("encrypt -c data", rewrite, "so stdout is not complete"),
    ] {
        let sandbox = Sandbox::encrypted("-k key");
        let good = sandbox.read("data.twf");
        sandbox.write("data", pattern(1000));
        let calls: &[_] =
            if change == empty { &[libc::SYS_write] } else { &[libc::SYS_read, libc::SYS_pread64] };
        let mut command =
            sandbox.faulty(&[Fault::Report(calls, 0)], &format!("{args} -j 1 -k key"));
        command.stdout(File::create(sandbox.path("streamed")).unwrap());
        let program = Traced::start(command);
        while program.next_report().is_some() {
            sandbox.shell(change).ok();
        }
        program.detach().says(1, message);
        assert!(sandbox.read("data.twf") == good && sandbox.has("data"), "{args}");
        sandbox.run("verify -k key streamed").failure();
    }
}

#[test]
fn a_file_that_is_swapped_or_touched_meanwhile_is_neither_removed_nor_rekeyed() {
    for command in ["decrypt --remove", "rekey --new-key-file key"] {
        for change in [
            "cp data.twf new; mv new data.twf",
            "cp -p data.twf same; cp -p same data.twf",
            "mv data.twf linked; cp linked data.twf",
        ] {
            let sandbox = Sandbox::encrypted(&format!("--passphrase-file pw {CHEAP}"));
            if change.contains("linked") {
                sandbox.shell("ln data.twf twin").ok();
            }
            let before = sandbox.read("data.twf");
            let mut session = Session::start(sandbox.command(&format!("{command} data.twf")));
            session.expect("Passphrase");
            sandbox.shell(&format!("sleep 0.02; {change}")).ok();
            session
                .type_in(format!("{PASSPHRASE}\n"))
                .ends(1, "it changed while it was being read");
            assert!(sandbox.read("data.twf") == before);
        }
    }
}

#[test]
#[ignore = "writes 5 GiB"]
fn more_than_4_gib_survive() {
    let script = "truncate -s 5G big; echo the end >>big
        twinefish encrypt -k key big
        twinefish decrypt -k key -c big.twf | cmp - big
        cat big | twinefish -k key --mode cbc | twinefish -d -k key | cmp - big
        twinefish decrypt -k key --offset 5G big.twf";
    assert_eq!(Sandbox::new().shell(script).text(), "the end\n");
}

#[test]
fn a_file_that_a_file_server_has_a_lease_on_is_read_once_that_is_given_up() {
    let sandbox = Sandbox::new();
    // The lease is broken by SIGIO, which ends its holder.
    let holder =
        r#"perl -e 'open F, "+<d/a"; fcntl F, 1024, 1 or die $!; open G, ">held"; sleep 60'"#;
    let script = format!(
        "mkdir d; cp pw d/a; ({holder} &) >log 2>&1; until [[ -e held || -s log ]]; do sleep 0.01; done
         cat log; twinefish encrypt -k key -r d"
    );
    if !sandbox.shell(&script).text().is_empty() {
        return skip("this file system has no leases");
    }
    assert_eq!(sandbox.decrypted("d/a.twf"), PASSPHRASE.as_bytes());
}
