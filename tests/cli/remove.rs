//! `--remove` deletes an input only when its output is safe.

use assert_cmd::assert::OutputAssertExt;

use crate::support::fault::{self, Fault};
use crate::support::{Outcome, Sandbox};

#[test]
fn the_output_takes_the_inputs_place_and_time() {
    let sandbox = Sandbox::new();
    sandbox.shell("touch -d 2001-01-01 data; : >empty").ok();
    let time = sandbox.stat("data").modified().unwrap();
    sandbox.run("encrypt -k key --remove data empty").ok();
    assert_eq!(sandbox.shell("ls").text(), "data.twf\nempty.twf\nkey\npw\n");
    sandbox.run("decrypt -k key --remove data.twf empty.twf").ok();
    assert_eq!(sandbox.shell("ls").text(), "data\nempty\nkey\npw\n");
    assert!(sandbox.read("data") == Sandbox::data());
    assert_eq!(sandbox.stat("data").modified().unwrap(), time);
}

#[test]
fn it_is_wrong_usage_where_the_output_is_not_a_whole_file() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.shell("mkfifo fifo").ok();
    for args in [
        "<data.twf",
        "-o out <data.twf",
        "-c data.twf",
        "-o - data.twf",
        "-o fifo data.twf",
        "-o out fifo",
        "--offset 1 -o out data.twf",
        "--length 1 -o out data.twf",
        "--salvage data.twf",
    ] {
        sandbox.refuses(&format!("twinefish decrypt -k key --remove {args}"), 2, "--remove");
    }
}

#[test]
fn an_output_that_does_not_sync_or_read_back_leaves_the_input() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::encrypted("-k key");
    for (fault, message) in [(Fault::Sync, "cannot sync"), (Fault::LyingDisk, "does not read back")]
    {
        for command in ["encrypt -q --remove", "decrypt --remove", "rekey --new-key-file key"] {
            let mut command = sandbox.faulty(&[fault], &format!("{command} -k key data.twf"));
            sandbox.unchanged_by(|| command.assert()).says(1, message);
        }
    }
    (0..100).for_each(|i| sandbox.write(format!("many/{i}"), "small"));
    let mut batch = sandbox.faulty(&[Fault::Sync], "encrypt -k key -r --remove many");
    sandbox.unchanged_by(|| batch.assert()).says(1, "many/99.twf: cannot sync");
}

#[test]
fn a_damaged_input_stays() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.flip("data.twf", 300_000);
    sandbox.refuses(
        "twinefish decrypt -k key --remove data.twf",
        4,
        "chunk 4 is damaged or cut short",
    );
}

#[test]
fn a_symbolic_link_stays() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("ln -s data link; twinefish encrypt -k key --remove link")
        .says(1, "it is a symbolic link");
    assert!(sandbox.read("link") == sandbox.decrypted("link.twf"));
}

#[test]
fn text_around_armor_is_not_thrown_away() {
    let sandbox = Sandbox::encrypted("-k key -a");
    sandbox.shell("(cat data.twf; echo see you) >letter.twf").ok();
    sandbox
        .run("decrypt -k key --remove letter.twf data.twf")
        .says(1, "letter.twf: left as it is, because it has other text");
    assert!(sandbox.has("letter.twf") && !sandbox.has("data.twf"));
    assert!(sandbox.read("letter") == Sandbox::data());
}

#[test]
fn other_hard_links_fail_the_run_unless_they_go_too() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("ln data twin; ln data triplet; twinefish encrypt -k key --remove data")
        .says(1, "data: done, but other hard links keep its old content");
    sandbox.run("encrypt -k key --remove twin triplet").ok();
    assert_eq!(sandbox.shell("ls").text(), "data.twf\nkey\npw\ntriplet.twf\ntwin.twf\n");
}

#[test]
fn an_input_that_a_program_has_open_for_writing_stays() {
    let sandbox = Sandbox::new();
    let logger =
        "exec 3>>data; twinefish encrypt -k key --remove data 3>&- || { echo late >&3; exit 1; }";
    sandbox.shell(logger).says(1, "another program has it open for writing");
    assert!(sandbox.read("data").ends_with(b"late\n"));
    sandbox.shell("exec 3<data; twinefish encrypt -k key -f --remove data").ok();
    assert!(sandbox.decrypted("data.twf").ends_with(b"late\n") && !sandbox.has("data"));
}

#[test]
fn an_input_that_cannot_be_deleted_is_an_error() {
    let sandbox = Sandbox::new();
    let script = "mkdir d; mv data d; chmod 555 d; trap 'chmod 755 d' EXIT; twinefish -e -k key --remove -o out d/data";
    sandbox.shell(script).says(1, "d/data: cannot remove: Permission denied");
    assert!(sandbox.read("d/data") == sandbox.decrypted("out"));
}

#[test]
fn on_a_full_disk_the_input_goes_without_a_second_name_and_on_a_failing_one_it_stays() {
    if !fault::available() {
        return;
    }
    for (errno, status) in [(libc::ENOSPC, 0), (libc::EIO, 1)] {
        let sandbox = Sandbox::new();
        let no_renames = Fault::FailWith(fault::RENAMES, errno);
        sandbox.faulty(&[no_renames], "encrypt -k key --remove data").assert().code(status);
        assert!(sandbox.has("data") == (status == 1) && sandbox.has("data.twf"));
    }
}
