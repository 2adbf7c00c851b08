//! `encrypt --from-command`: the output exists only if the producer succeeded.

use rustix::process::Signal;

use crate::support::{CHEAP, Outcome, Sandbox, finish, send, wait_until};

const ENCRYPT: &str = "twinefish encrypt -k key --from-command";

#[test]
fn the_commands_stdout_is_the_input_and_its_words_reach_it_as_they_are() {
    let sandbox = Sandbox::new();
    sandbox.shell(&format!("{ENCRYPT} -o out -- cat data")).ok();
    assert!(sandbox.decrypted("out") == Sandbox::data());
    assert_eq!(sandbox.mode("out"), 0o600);
    let script = format!("{ENCRYPT} -- printf '[%s]' '' '$HOME *' - - -f | twinefish -d -k key");
    assert_eq!(sandbox.shell(&script).text(), "[][$HOME *][-][-][-f]");
}

#[test]
fn its_stdin_and_stderr_are_ours() {
    let sandbox = Sandbox::new();
    let script = format!("echo in | {ENCRYPT} -o out -- sh -c 'cat; echo note >&2'");
    sandbox.shell(&script).success().stderr("note\n");
    assert_eq!(sandbox.decrypted("out"), b"in\n");
}

#[test]
fn a_failed_command_leaves_the_old_output_and_a_stream_that_never_verifies() {
    let sandbox = Sandbox::encrypted("-k key");
    for (command, message) in [
        ("false", "false: it failed (exit status: 1)"),
        ("sh -c 'cat data.twf; exit 3'", "exit status: 3"),
        ("sh -c 'cat data.twf; kill -9 $$'", "SIGKILL"),
        ("sh -c 'cat data.twf; exec >&-; sleep 0.1; exit 4'", "exit status: 4"),
        ("./missing", "./missing: cannot run it: No such file"),
        ("'cat data.twf'", "hint: no shell is used"),
    ] {
        sandbox.refuses(&format!("{ENCRYPT} -f -o data.twf -- {command}"), 1, message);
        for armor in ["", "-a"] {
            let streamed =
                sandbox.shell(&format!("{ENCRYPT} {armor} -- {command}")).says(1, message);
            sandbox.write("streamed", streamed);
            sandbox.run("verify -k key streamed").failure();
        }
    }
}

#[test]
fn nothing_is_run_if_the_output_or_the_flags_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses(&format!("{ENCRYPT} -o data -- touch ran"), 1, "already exists");
    sandbox.refuses(&format!("{ENCRYPT} -f -o key -- touch ran"), 1, "key file in use");
    sandbox.refuses(&format!("{ENCRYPT} -o out"), 2, "required");
    for flag in ["--remove", "--update", "-r", "--output-dir d"] {
        sandbox.refuses(&format!("{ENCRYPT} {flag} -- touch ran"), 2, "cannot be used with");
    }
    for filter in ["-k key", "-k key -d"] {
        sandbox.refuses(
            &format!("twinefish {filter} --from-command -- touch ran"),
            2,
            "only with `twinefish encrypt`",
        );
    }
}

#[test]
fn it_inherits_no_variable_or_descriptor_that_held_a_secret() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "look",
        "cat; echo $P $K $OTHER; for n in 5 6 300; do ! test -e /dev/fd/$n || echo $n; done",
    );
    for (variables, secrets, expected) in [
        ("P=$(cat pw) K=$(cat key) OTHER=kept", "--passphrase-env P --key-env K", "kept\n"),
        ("", "--passphrase-fd 5 5<pw 6<data -k /dev/fd/300 300<key", "\n6\n"),
        ("", "--passphrase-file - <pw", "\n"),
    ] {
        let script = format!(
            "{variables} twinefish encrypt {CHEAP} {secrets} -q -o out --from-command -- sh look
             twinefish decrypt --passphrase-file pw -c out; rm out"
        );
        assert_eq!(sandbox.shell(&script).text(), expected);
    }
}

#[test]
fn it_ends_when_we_do() {
    for signal in [Signal::TERM, Signal::KILL] {
        let sandbox = Sandbox::new();
        sandbox.write("dump", "echo $$ >new; mv new pid; exec sleep 600");
        let child = sandbox.start("encrypt -k key -o out --from-command -- sh dump");
        wait_until("the command runs", || sandbox.has("pid"));
        send(&child, signal);
        // The command holds our stderr, so this waits for it too.
        finish(child).interrupted();
        assert!(!sandbox.has("out"));
    }
}

#[test]
fn it_is_ended_when_the_output_fails() {
    Sandbox::new().refuses(
        &format!("ulimit -f 100; {ENCRYPT} -o out -- yes"),
        1,
        "out: cannot write",
    );
}

#[test]
fn its_status_is_known_even_if_our_parent_ignores_children() {
    let sandbox = Sandbox::new();
    sandbox.shell(&format!("trap '' CHLD; exec {ENCRYPT} -o out -- cat data")).ok();
    assert!(sandbox.decrypted("out") == Sandbox::data());
}

#[test]
fn verbose_counts_what_the_command_gave() {
    Sandbox::new().shell(&format!("{ENCRYPT} -v -o out -- echo hello")).says(0, "out (6 B)");
}
