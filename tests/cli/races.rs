//! Other writers, at the worst moment: the program is stopped just before a chosen system call.

use std::fs::File;
use std::io::Write;
use std::time::Duration;

use crate::support::fault::{self, Fault, RENAMES, UNLINKS};
use crate::support::trace::Traced;
use crate::support::{Outcome, Sandbox, finish};

const SYNCS: &[i64] = &[libc::SYS_fsync];
const REKEY: &str = "rekey -k key --new-key-file key data.twf";

fn stopped_before(sandbox: &Sandbox, calls: &'static [i64], args: &str) -> Traced {
    let program = Traced::start(sandbox.faulty(&[Fault::Report(calls, 0)], args));
    assert_eq!(program.next_report(), Some(0));
    program
}

fn names(sandbox: &Sandbox) -> String {
    sandbox.shell("ls -A | xargs").text()
}

#[test]
fn a_second_run_waits_for_the_one_that_is_replacing_the_file() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.write("data", "newer");
    let rekey = stopped_before(&sandbox, RENAMES, REKEY);
    let mut encrypt = sandbox.start("encrypt -k key -f --remove data");
    std::thread::sleep(Duration::from_millis(500));
    assert!(encrypt.try_wait().unwrap().is_none());
    rekey.run_to_end().ok();
    finish(encrypt).ok();
    assert_eq!(
        (sandbox.decrypted("data.twf"), names(&sandbox)),
        (b"newer".into(), "data.twf key pw\n".into())
    );
}

#[test]
fn a_lock_that_a_script_holds_round_the_run_does_not_stop_it() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.shell(&format!("flock . flock data.twf twinefish {REKEY}")).ok();
}

#[test]
fn a_file_that_is_changed_after_the_last_check_is_put_back() {
    if !fault::available() {
        return;
    }
    for args in
        [REKEY, "decrypt -k key --remove -o out data.twf", "encrypt -k key -f -o data.twf pw"]
    {
        for change in ["echo late >new; mv new data.twf", "echo late >>data.twf"] {
            let sandbox = Sandbox::encrypted("-k key");
            let program = stopped_before(&sandbox, RENAMES, args);
            sandbox.shell(change).ok();
            program.run_to_end().says(1, "data.twf: left as it is");
            assert!(sandbox.read("data.twf").ends_with(b"late\n"), "{args}: {change}");
            assert!(!names(&sandbox).contains(".twinefish"));
        }
    }
}

#[test]
fn an_append_just_before_the_deletion_is_not_lost() {
    if !fault::available() {
        return;
    }
    let (sandbox, args) = (Sandbox::new(), "encrypt -k key -f --remove data");
    let reports = [Fault::Report(RENAMES, 0), Fault::Report(UNLINKS, 1)];
    let program = Traced::start(sandbox.faulty(&reports, args));
    assert_eq!(program.next_report(), Some(0));
    let mut held_open = File::options().append(true).open(sandbox.path("data")).unwrap();
    assert_eq!(program.next_report(), Some(1));
    held_open.write_all(b"late").unwrap();
    program.run_to_end().says(1, "data: left as it is, because it changed");
    assert!(sandbox.read("data") == [&Sandbox::data()[..], b"late"].concat());
    assert_eq!(names(&sandbox), "data data.twf key pw\n");

    let sandbox = Sandbox::new();
    let program = stopped_before(&sandbox, UNLINKS, args);
    sandbox.shell("echo late >>data").ok();
    program.run_to_end().ok();
    assert!(sandbox.read("data") == b"late\n" && sandbox.decrypted("data.twf") == Sandbox::data());
}

#[test]
fn an_output_is_checked_again_before_it_is_replaced() {
    if !fault::available() {
        return;
    }
    for (flag, change, message) in [
        ("-f", "mv key data", "key file in use"),
        ("-f", "rm data; mkfifo data", "another program has just changed it"),
        ("--update", "echo edited >data; touch -d tomorrow data", "edited meanwhile"),
    ] {
        let sandbox = Sandbox::encrypted("-k key");
        let restore_then_renew = "touch -d yesterday data.twf
            twinefish decrypt -k key --update data.twf; touch data.twf";
        sandbox.shell(restore_then_renew).ok();
        let program = stopped_before(&sandbox, SYNCS, &format!("decrypt -k key {flag} data.twf"));
        sandbox.shell(change).ok();
        sandbox.unchanged_by(|| program.run_to_end()).says(1, message);
    }
}

#[test]
fn an_input_stays_if_its_output_is_gone_by_then() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::new();
    let program = stopped_before(&sandbox, SYNCS, "encrypt -k key --remove data");
    while !sandbox.has("data.twf") {
        program.next_report().unwrap();
    }
    sandbox.shell("cp pw other; mv other data.twf").ok();
    program.run_to_end().says(1, "its output has been replaced");
    assert!(sandbox.read("data") == Sandbox::data());
}

#[test]
fn a_write_during_an_update_is_taken_by_the_next() {
    if !fault::available() {
        return;
    }
    let (sandbox, args) = (Sandbox::new(), "encrypt -k key --update data");
    let program = stopped_before(&sandbox, SYNCS, args);
    sandbox.write("data", "late");
    program.run_to_end().ok();
    sandbox.run(args).ok();
    assert_eq!(sandbox.decrypted("data.twf"), b"late");
}

#[test]
fn a_listed_file_that_has_become_a_fifo_or_a_link_is_not_opened() {
    for (change, message) in
        [("mkfifo d/z", "no longer a regular file"), ("ln -s ../key d/z", "symbolic links")]
    {
        // The first input holds the run after its walk.
        let script = format!(
            "mkdir d; mkfifo first; truncate -s 2M d/z
             (exec 3>first; rm d/z; {change}) &
             timeout 60 twinefish encrypt -r -k key first d"
        );
        let sandbox = Sandbox::new();
        sandbox.shell(&script).says(1, message);
        assert!(sandbox.has("first.twf") && !sandbox.has("d/z.twf"));
    }
}

/// Runs `args` on the folder `d`, and makes a `change` once the work has been planned.
fn with_late_change(sandbox: &Sandbox, args: &str, change: &str) -> assert_cmd::assert::Assert {
    // Large files are done in order, so the FIFO holds them up.
    sandbox.shell(&format!(
        "mkdir -p d/sub away/sub; truncate -s 2M d/sub/z; echo private >away/sub/z; mkfifo first
         (exec 3>first; {change}) &
         timeout 60 twinefish encrypt -k key -r first d {args}"
    ))
}

#[test]
fn a_folder_that_is_renamed_during_a_run_takes_the_work_with_it() {
    let sandbox = Sandbox::new();
    with_late_change(&sandbox, "", "mv d moved; ln -s away d").ok();
    assert!(sandbox.decrypted("moved/sub/z.twf") == [0; 2 << 20]);
    assert!(!sandbox.has("away/sub/z.twf"));
}

#[test]
fn a_folder_that_had_to_be_closed_is_not_mistaken_for_what_has_taken_its_place() {
    for (change, message) in [
        ("mv d/sub moved; ln -s ../away/sub d/sub", "Not a directory"),
        ("mv d/sub moved; cp -r away/sub d", "another folder has taken the place"),
    ] {
        let sandbox = Sandbox::new();
        // More folders than stay open come after it.
        sandbox
            .shell("for i in {1..40}; do mkdir -p d/then$i; truncate -s 1M d/then$i/f; done")
            .ok();
        with_late_change(&sandbox, "", change).says(1, message);
        assert_eq!(sandbox.shell("find . -name z.twf").text(), "");
    }
}

#[test]
fn a_mirrors_folder_that_becomes_a_link_is_not_followed() {
    let sandbox = Sandbox::new();
    let change = "rmdir out/d/sub; ln -s ../../away/sub out/d/sub";
    with_late_change(&sandbox, "--output-dir out", change)
        .says(1, "out/d/sub/z.twf: cannot create");
    assert!(!sandbox.has("away/sub/z.twf"));
}

#[test]
fn pack_stays_in_a_folder_that_becomes_a_link_while_it_is_there() {
    let sandbox = Sandbox::new();
    // The pipe is full long before `a` has been read.
    let script = "mkdir -p d/sub away; head -c 24M /dev/urandom >d/sub/a
        echo public >d/sub/z; echo private >away/z
        twinefish pack -j 1 -k key -c d |
            { dd bs=64k count=2 status=none; mv d/sub moved; ln -s ../away d/sub; cat; } >out.twf
        twinefish unpack -k key -C back out.twf";
    sandbox.shell(script).ok();
    assert_eq!(sandbox.read("back/d/sub/z"), b"public\n");
}

#[test]
fn a_named_folder_stays_open_however_many_come_after_it() {
    let sandbox = Sandbox::new();
    sandbox.shell("for i in {1..40}; do mkdir -p d/then$i; truncate -s 1M d/then$i/f; done").ok();
    with_late_change(&sandbox, "", "mv d moved").ok();
    assert!(sandbox.has("moved/sub/z.twf") && sandbox.has("moved/then9/f.twf"));
}

#[test]
fn an_old_output_that_goes_at_the_last_moment_leaves_its_name_to_the_new() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::encrypted("-k key");
    // The first two links find the name taken, and the third makes a temporary one.
    let program = stopped_before(&sandbox, &[libc::SYS_linkat], "encrypt -k key -f -o data.twf pw");
    (0..2).for_each(|_| assert_eq!(program.next_report(), Some(0)));
    sandbox.shell("rm data.twf").ok();
    program.run_to_end().ok();
    assert_eq!(sandbox.decrypted("data.twf"), sandbox.read("pw"));
}

#[test]
fn a_changed_input_is_put_back_where_renames_cannot_be_exclusive() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::new();
    let faults = [Fault::NoExclusiveRename, Fault::NoHardLinks, Fault::Report(RENAMES, 0)];
    let program = Traced::start(sandbox.faulty(&faults, "encrypt -k key --remove data"));
    // The first rename names the output, and the next moves the input aside.
    while !sandbox.has("data.twf") {
        program.next_report().unwrap();
    }
    sandbox.write("data", "late");
    program.run_to_end().says(1, "data: left as it is");
    assert_eq!(sandbox.read("data"), b"late");
}

#[test]
fn a_folder_that_another_run_has_just_made_is_used_and_a_link_is_not() {
    if !fault::available() {
        return;
    }
    for args in ["encrypt -k key -r d --output-dir out", "unpack -k key a.twf -C out"] {
        for (change, status) in [("mkdir out/d", 0), ("ln -s ../elsewhere out/d", 1)] {
            let sandbox = Sandbox::new();
            let script = "mkdir d out elsewhere; cp pw d; tar c d/pw | twinefish -k key >a.twf";
            sandbox.shell(script).ok();
            let program = stopped_before(&sandbox, &[libc::SYS_mkdirat], args);
            sandbox.shell(change).ok();
            program.run_to_end().code(status);
            assert_eq!(sandbox.shell("ls elsewhere").text(), "", "{args}");
        }
    }
}
