//! A file chooses neither which plugin is run, nor how often.

use assert_cmd::assert::Assert;

use super::{HELPERS, READERS, UNPACKERS, VIEWERS, clone_with};
use crate::git::Repository;
use crate::support::Outcome;

/// The commands that make a new slot for each recipient of `x.twf`. Even `grant` does, when it has
/// to sign the file again.
const REWRITERS: [&str; 4] = [
    "twinefish grant $OPEN $CHANGE --new-key-file ../key x.twf",
    "twinefish revoke $OPEN $CHANGE --old-to-file ../keys/ssh-ed25519.pub x.twf",
    "twinefish edit $OPEN $CHANGE x.twf",
    "twinefish git merge-driver $OPEN $CHANGE good.twf ours.twf x.twf",
];

/// The command that writes a file, and the commands that open it.
fn writers_and_readers() -> [(&'static str, Vec<&'static str>); 2] {
    [("encrypt", [&READERS[..], &VIEWERS].concat()), ("pack", UNPACKERS.into())]
}

/// Runs `command` on a copy of `good.twf`. Also returns the toy plugin's line for each of its runs.
fn run(clone: &Repository, variables: &str, command: &str) -> (Assert, String) {
    let script = format!("{HELPERS}\n{variables}; place good.twf; : >~/toy.log; {command}");
    let outcome = clone.run(&script).append_context("run", format!("{variables}; {command}"));
    (outcome, String::from_utf8(clone.0.read("toy.log")).unwrap())
}

/// A command may refuse such a file, but not for its arguments or for want of a key.
fn succeeds_or_refuses(outcome: Assert) {
    outcome.code(predicates::iter::in_iter([0, 1]));
}

#[test]
fn no_command_runs_a_plugin_that_only_the_file_names() {
    let sign = "--sign ../keys/ssh-ed25519";
    let as_alice = format!("OPEN='-i ../keys/age-x25519' CHANGE='{sign}' DROP=");
    for (writer, readers) in writers_and_readers() {
        let make =
            format!("twinefish {writer} $TO_BOTH -T ../keys/plugin.pub {sign} -o good.twf text");
        let Some(clone) = clone_with(&make) else { return };
        for drop in ["", "--drop-slots"] {
            for command in &readers {
                let (outcome, runs) = run(&clone, &format!("{as_alice}{drop}"), command);
                assert_eq!(runs, "", "{drop} {command}");
                succeeds_or_refuses(outcome);
            }
        }
        for command in REWRITERS.iter().filter(|_| writer == "encrypt") {
            let (outcome, runs) = run(&clone, &as_alice, command);
            assert_eq!(runs, "", "{command}");
            outcome.says(1, "would run a plugin");

            let listed = format!("{command} $TO_BOTH -T ../keys/plugin.pub");
            let (outcome, runs) = run(&clone, &as_alice, &listed);
            outcome.success();
            assert_ne!(runs, "", "{listed}");
        }
    }
}

#[test]
fn a_file_with_many_slots_for_a_token_cannot_make_any_command_use_it_for_each() {
    // One run opens a file, and up to four find the token's slots. `revoke` and `sync` look twice,
    // and a merge opens three files and looks at two.
    let max_runs = |command: &str| match command.split(' ').nth(1) {
        Some("revoke" | "sync") => 1 + 2 * 4,
        Some("git") => 3 + 2 * 4,
        _ => 1 + 4,
    };
    let mut most = 0;
    for (writer, readers) in writers_and_readers() {
        // The toy answers for the first stanza, and so for each slot in turn if it is asked again.
        let make = format!(
            r#"sed -i 's/^\( *\)key=$body$/\1key=${{key:-$body}}/' ~/plugins/age-plugin-toy
            for _ in {{1..30}}; do cat ../keys/plugin; done >~/many
            twinefish {writer} -i ~/many -T ../keys/ssh-ed25519.pub -o good.twf text"#
        );
        let Some(clone) = clone_with(&make) else { return };
        for command in readers {
            let variables = "OPEN='-i ../keys/plugin' CHANGE= DROP=--drop-slots";
            let (outcome, runs) = run(&clone, variables, command);
            succeeds_or_refuses(outcome);
            let runs = runs.matches("identity-v1").count();
            assert!((1..=max_runs(command)).contains(&runs), "{command}: {runs} runs");
            most = most.max(runs);
        }
    }
    assert!(most > 4, "no command looked for more than one slot");
}
