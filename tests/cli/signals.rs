//! A signal at any stage leaves nothing behind, and the terminal as it was.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::fault::{self, Fault};
use crate::support::terminal::Session;
use crate::support::{CHEAP, Outcome, Sandbox, finish, pattern, send, skip};

const SIGNALS: [Signal; 4] = [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL];

const CAUGHT: [Signal; 11] = [
    Signal::INT,
    Signal::TERM,
    Signal::HUP,
    Signal::QUIT,
    Signal::ABORT,
    Signal::USR1,
    Signal::USR2,
    Signal::ALARM,
    Signal::VTALARM,
    Signal::XCPU,
    Signal::POWER,
];

fn assert_dies_of(child: &mut Child, signal: Signal) {
    send(child, signal);
    // This closes stdin, as the death of a pipeline's producer would.
    assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
}

#[test]
fn at_the_prompt() {
    let sandbox = Sandbox::encrypted(&format!("--passphrase-file pw {CHEAP}"));
    sandbox.write("old", "precious");
    for signal in CAUGHT {
        for command in ["encrypt", "decrypt"] {
            sandbox.unchanged_by(|| {
                let mut session =
                    Session::start(sandbox.command(&format!("{command} -f -o old data.twf")));
                assert!(!session.expect("Passphrase").echoes());
                session.type_in("half a passphr");
                assert_dies_of(&mut session.child, signal);
                assert!(session.echoes() && session.unread_len() == 0);
            });
        }
    }
}

#[test]
fn during_argon2id() {
    let sandbox = Sandbox::new();
    sandbox.write("data.twf", "precious");
    for signal in SIGNALS {
        sandbox.unchanged_by(|| {
            let mut session = Session::start(
                sandbox.command("encrypt -f --kdf-memory 16M --kdf-passes 1000 data"),
            );
            session.answer("Passphrase", "x").answer("Confirm", "x").expect("deriving the key");
            assert_dies_of(&mut session.child, signal);
            assert!(session.echoes());
        });
    }
}

#[test]
fn mid_stream() {
    let sandbox = Sandbox::new();
    sandbox.write("old", "precious");
    sandbox.write("big", pattern(3 << 20));
    let encrypted = sandbox.run("encrypt -k key -c big").ok();
    let mut cases = SIGNALS.map(|signal| (signal, None)).to_vec();
    if fault::available() {
        cases.extend(CAUGHT.map(|signal| (signal, Some(Fault::NoUnnamedFiles))));
    }
    for (signal, fault) in cases {
        for command in ["encrypt", "decrypt"] {
            sandbox.unchanged_by(|| {
                let mut command =
                    sandbox.faulty(fault.as_slice(), &format!("{command} -k key -f -o old"));
                let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
                child.stdin.as_mut().unwrap().write_all(&encrypted).unwrap();
                let temporary_modes =
                    sandbox.shell("find . -name '.twinefish-*' -printf %m").text();
                assert_eq!(temporary_modes, if fault.is_some() { "600" } else { "" });
                assert_dies_of(&mut child, signal);
            });
        }
    }
}

/// Runs the rest of the line as process 1, as a container does.
const CONTAINED: &str = "unshare --user --map-root-user --pid --fork";

fn can_contain(sandbox: &Sandbox) -> bool {
    let can = sandbox.script(&format!("{CONTAINED} true")).output().unwrap().status.success();
    if !can {
        skip("unshare cannot make a PID namespace here");
    }
    can
}

#[test]
fn as_process_1_a_signal_still_ends_it_and_seals_nothing() {
    let sandbox = Sandbox::new();
    if !can_contain(&sandbox) {
        return;
    }
    for signal in [Signal::INT, Signal::TERM] {
        sandbox.unchanged_by(|| {
            let mut command = sandbox.script(&format!("exec {CONTAINED} twinefish -k key -o out"));
            let mut unshare = command.stdin(Stdio::piped()).spawn().unwrap();
            unshare.stdin.as_mut().unwrap().write_all(&pattern(3 << 20)).unwrap();
            let first = sandbox.shell(&format!("pgrep -P {}", unshare.id())).text();
            kill_process(Pid::from_raw(first.trim().parse().unwrap()).unwrap(), signal).unwrap();
            assert_eq!(unshare.wait().unwrap().code(), Some(128 + signal.as_raw()));
        });
    }
}

#[test]
fn as_process_1_a_closed_pipe_gives_the_usual_status() {
    let sandbox = Sandbox::new();
    if can_contain(&sandbox) {
        sandbox.shell(&format!("{CONTAINED} twinefish -k key </dev/zero | true")).code(141);
    }
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(
        sandbox.script(&format!("trap '' HUP; exec twinefish encrypt {CHEAP} data")),
    );
    session.answer("Passphrase", "x").expect("Confirm");
    send(&session.child, Signal::HUP);
    session.type_in("x\n").ends(0, "");
    assert!(sandbox.has("data.twf"));
}

#[test]
fn core_dumps_are_off() {
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .script("ulimit -c hard; exec twinefish encrypt -k key -o out")
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.as_mut().unwrap().write_all(&pattern(2 << 20)).unwrap();
    let limits = std::fs::read_to_string(format!("/proc/{}/limits", child.id())).unwrap();
    let core = limits.lines().find(|line| line.contains("core file")).unwrap();
    assert_eq!(core.split_whitespace().collect::<Vec<_>>()[4..6], ["0", "0"]);
    finish(child).ok();
}
