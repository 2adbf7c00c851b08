//! `edit` with real editors, set up as people have them.

use assert_cmd::assert::OutputAssertExt;
use rustix::process::Signal;

use crate::public_keys::has;
use crate::support::terminal::Session;
use crate::support::{Outcome, Sandbox, send};

/// Has `s.twf`, and a home folder with this configuration file.
fn sandbox(configuration: &str, settings: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(format!("home/{configuration}"), settings);
    sandbox.shell("mkdir home/kept; printf 'hunter2\\nB\\n' | twinefish -k key -o s.twf").ok();
    sandbox
}

fn start(sandbox: &Sandbox, editor: &str) -> Session {
    let mut command = sandbox.command("edit -k key s.twf");
    command.env("HOME", sandbox.path("home")).env_remove("XDG_DATA_HOME").env("VISUAL", editor);
    Session::start(command)
}

#[track_caller]
fn check_first_line_is_gone_without_trace(sandbox: &Sandbox) {
    assert_eq!(sandbox.decrypted("s.twf"), b"B\n");
    sandbox.shell("grep -r hunter2 home").code(1);
}

#[test]
fn vim_keeps_no_register_undo_file_or_backup_under_any_of_its_names() {
    if !has("vim") {
        return;
    }
    let settings = "set nocompatible undofile backup undodir=~/kept backupdir=~/kept backupskip=
        set viminfofile=~/kept/info
        autocmd BufWritePre * setlocal undofile";
    for name in ["vim", "LC_ALL=C env vim", "./editor", "./vi"] {
        let sandbox = sandbox(".vimrc", settings);
        sandbox.write("vi", "#!/bin/sh\nexec vim \"$@\"\n");
        sandbox.shell("ln -s $(command -v vim) editor; cp vi copy; install copy vi").ok();
        start(&sandbox, &format!("{name} -c 'normal dd' -c wq")).ends(0, "");
        check_first_line_is_gone_without_trace(&sandbox);
    }
}

#[test]
fn nano_keeps_no_search_or_backup() {
    if !has("nano") {
        return;
    }
    let sandbox = sandbox(".nanorc", "set historylog\nset backup\nset backupdir ~/kept\n");
    let mut session = start(&sandbox, "nano");
    session.expect("hunter2").type_in("\x17").expect("Search").type_in("hunter2\r");
    session.expect("occurrence").type_in("\x0b\x13").expect("Wrote").type_in("\x18").ends(0, "");
    check_first_line_is_gone_without_trace(&sandbox);
}

#[test]
fn an_editor_that_would_return_at_once_is_waited_for() {
    let sandbox = sandbox("unused", "");
    // A stand-in that hands the file to a running program, unless it is told to wait.
    sandbox.write("script", "#!/bin/bash\n[ $1 != --wait ] || sed -i 1d \"${@: -1}\"\n");
    sandbox.shell("install script code").ok();
    sandbox.command("edit -k key s.twf").env("VISUAL", "./code").assert().success();
    check_first_line_is_gone_without_trace(&sandbox);

    sandbox.write("unknown", "(until [ -e go ]; do sleep .01; done; echo late >> \"$1\") &");
    let mut session = start(&sandbox, "trap '' HUP; sh unknown");
    session.expect("waiting until it ends");
    sandbox.write("go", "");
    session.ends(0, "");
    assert_eq!(sandbox.decrypted("s.twf"), b"B\nlate\n");
}

#[test]
fn what_was_typed_into_nano_outlives_a_hangup() {
    if !has("nano") {
        return;
    }
    let sandbox = sandbox(".nanorc", "");
    let mut session = start(&sandbox, "nano");
    session.expect("hunter2").type_in("Z").expect("Z");
    send(&session.child, Signal::HUP);
    session.ends(1, "the edits are saved in s.save.rescued-1.twf");
    assert_eq!(sandbox.decrypted("s.save.rescued-1.twf"), b"Zhunter2\nB\n");
}
