//! Several files in one command.

use crate::support::{CHEAP, Outcome, Sandbox, pattern};

#[test]
fn a_tree_goes_there_and_back_under_one_salt() {
    let sandbox = Sandbox::new();
    for (name, len) in
        [("a", 0), ("sub/b.txt", 70_000), ("sub/deep/.hidden", 5), ("large", 2 << 20)]
    {
        sandbox.write(format!("tree/{name}"), pattern(len));
    }
    sandbox.unchanged_by(|| {
        sandbox.run(&format!("encrypt -r --remove --passphrase-file pw {CHEAP} tree/")).ok();
        assert_eq!(sandbox.shell("find tree -type f ! -name '*.twf'").text(), "");
        let (a, large) = (sandbox.read("tree/a.twf"), sandbox.read("tree/large.twf"));
        assert!(
            a[30..46] == large[30..46] && a[46..110] != large[46..110],
            "one salt, and a key each"
        );
        sandbox.run("verify -r --passphrase-file pw tree").ok();
        sandbox.run("decrypt -r --remove --passphrase-file pw tree").ok();
    });
}

#[test]
fn a_walk_skips_links_special_files_secrets_and_what_is_done() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("rm pw; ln -s data link; ln -s . loop; mkfifo fifo; twinefish -k key <data >old.TWF")
        .ok();
    sandbox.run("encrypt -r -k key .").success().stderr(
        "warning: ./fifo: skipped, as it is not a regular file\n\
         warning: ./key: skipped, as it holds a secret in use\n",
    );
    assert_eq!(sandbox.shell("ls").text(), "data\ndata.twf\nfifo\nkey\nlink\nloop\nold.TWF\n");
}

#[test]
fn a_file_that_is_named_is_taken_whatever_a_walk_would_skip() {
    let sandbox = Sandbox::new();
    sandbox.shell("ln -s data link; twinefish encrypt -r -k key link").ok();
    assert!(sandbox.decrypted("link.twf") == Sandbox::data());
}

#[test]
fn a_directory_that_cannot_be_listed_is_an_error_and_the_rest_goes_on() {
    let sandbox = Sandbox::new();
    let script = "mkdir -p t/locked; cp data t/z; chmod 0 t/locked; trap 'chmod 700 t/locked' EXIT; twinefish -e -k key -r t";
    sandbox.shell(script).says(1, "t/locked: Permission denied");
    assert!(sandbox.has("t/z.twf"));
}

#[test]
fn a_failure_does_not_stop_the_rest_and_the_gravest_is_the_status() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.shell("cp pw stray.twf; twinefish -k <(twinefish keygen) <pw >wrong.twf; head -c 200 data.twf >cut.twf").ok();
    for (others, status) in [
        ("stray.twf", 5),
        ("wrong.twf stray.twf", 3),
        ("stray.twf wrong.twf no.twf", 1),
        ("cut.twf no.twf stray.twf", 4),
    ] {
        let run = sandbox.run(&format!("decrypt -k key {others} data.twf")).code(status);
        let errors = String::from_utf8_lossy(&run.get_output().stderr).matches("error: ").count();
        assert_eq!(errors, others.split(' ').count());
        sandbox.shell("rm data").ok();
    }
}

#[test]
fn stdout_gets_plaintexts_in_the_order_given() {
    let script = "for i in {1..30}; do echo $i >$i; done; twinefish -e -k key {1..30}
        twinefish -d -k key -c {30..1}.twf | cmp - <(seq 30 -1 1)";
    Sandbox::new().shell(script).ok();
}

#[test]
fn verifying_or_changing_nothing_is_not_success() {
    for command in ["verify", "rekey --new-key-file key", "grant --new-key-file key"] {
        Sandbox::new().refuses(
            &format!("twinefish {command} -r -k key ."),
            1,
            "found no .twf file",
        );
    }
}

#[test]
fn decrypting_nothing_is_told() {
    Sandbox::new().refuses("twinefish decrypt -r -k key .", 0, "warning: found no .twf file");
}

#[test]
fn a_walk_fails_for_twinefish_files_under_other_names_unless_they_are_dealt_with() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.shell("cp data.twf old.enc; twinefish -a -k key <pw >note.asc").ok();
    for command in ["rekey --new-key-file key", "verify"] {
        for (args, missed) in [("old.enc", "note.asc"), ("--exclude *.asc", "old.enc")] {
            let message = format!("./{missed}: skipped, as its name does not end in .twf");
            sandbox.run(&format!("{command} -r -k key . {args}")).says(1, &message);
        }
        sandbox.run(&format!("{command} -r -k key . old.enc --exclude *.asc")).ok();
    }
}

#[test]
fn a_walk_fails_for_plaintext_under_an_encrypted_name_and_a_link_into_what_is_excluded() {
    let sandbox = Sandbox::new();
    let make = "mkdir -p d/store; cp pw d/plain.twf; twinefish -k key <pw >d/store/a.twf
        ln -s store/a.twf d/link.twf; (echo Dear Bob,; twinefish -a -k key <pw) >d/mail.twf";
    sandbox.shell(make).ok();
    sandbox.refuses("twinefish -e -k key -r --remove d", 1, "d/plain.twf: skipped, as its name");
    sandbox.shell("rm d/plain.twf; twinefish -e -k key -r d; twinefish verify -k key -r d").ok();
    sandbox.refuses("twinefish verify -k key -r d --exclude store", 1, "d/link.twf: skipped");
}

#[test]
fn a_walk_fails_for_a_link_to_work_that_it_does_not_reach() {
    for (target, walked) in [("../outside", "outside"), ("../outside/a", "outside/a")] {
        let sandbox = Sandbox::new();
        sandbox.write("outside/a", "secret");
        sandbox.shell(&format!("mkdir d; ln -s {target} d/link; ln -s nowhere d/dangling")).ok();
        sandbox.refuses(
            "twinefish -e -k key -r --remove d",
            1,
            "d/link: skipped, as it is a symbolic",
        );
        sandbox.run("encrypt -k key -r d --exclude link").ok();
        sandbox.run(&format!("encrypt -k key -r d {walked}")).ok();
        assert_eq!(sandbox.decrypted("outside/a.twf"), b"secret");
    }
}

#[test]
fn a_file_that_is_named_twice_is_changed_once() {
    let sandbox = Sandbox::encrypted("-k key");
    let script =
        "twinefish keygen -o new; twinefish rekey -v -k key --new-key-file new data.twf ./data.twf";
    sandbox.shell(script).says(0, "total: 1 file");
}

#[test]
fn a_link_to_a_file_that_the_command_would_not_take_is_no_failure() {
    let script = "mkdir d; cp pw d; ln -s ../key d/link; twinefish encrypt -k key -r --remove d
        ln -s ../data d/plain; twinefish decrypt -k key -r d";
    Sandbox::new().shell(script).ok();
}
