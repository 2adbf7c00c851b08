//! What holds for every program that twinefish starts, and signing by way of `ssh-keygen`.

use rustix::process::Signal;

use crate::protected_keys::with_locked_keys;
use crate::public_keys::{has, with_keys};
use crate::support::terminal::Session;
use crate::support::{Outcome, send, wait_until};

/// Notes what it has inherited, and waits.
const STAND_IN: &str = r#"#!/bin/bash
{ echo "${DEPLOY_KEY-no variable}"; [ -e /dev/fd/7 ] || echo no descriptor; } >"$TOP/inherited"
echo $$ >"$TOP/pid.new"; mv "$TOP/pid.new" "$TOP/pid"; exec sleep 600"#;

#[test]
fn no_child_inherits_a_secret_or_outlives_the_program() {
    let sandbox = with_locked_keys();
    for (child, command) in [
        ("ssh-keygen", "encrypt data --sign ssh-ed25519.pub"),
        ("age-plugin-toy", "encrypt data -T plugin.pub"),
        ("askpass", "encrypt data -k key.locked"),
        ("git", "git setup"),
        ("editor", "edit new.twf"),
        ("producer", "encrypt -o out --from-command"),
    ] {
        sandbox.write(format!("{child}.d/{child}"), STAND_IN);
        // git's drivers can take no descriptor, so one is open on a file that is named.
        let script = format!(
            "chmod +x {child}.d/*; export TOP=$PWD PATH=$PWD/{child}.d:$PATH DEPLOY_KEY=$(cat key)
            export SSH_ASKPASS=askpass VISUAL=editor
            exec twinefish {command} --key-env DEPLOY_KEY -i age-x25519 {} 7<age-x25519",
            if child == "producer" { "-- producer" } else { "" },
        );
        let mut program = sandbox.script(&script).spawn().unwrap();
        wait_until(&format!("{child} runs"), || {
            assert_eq!(program.try_wait().unwrap(), None, "{child}");
            sandbox.has("pid")
        });
        assert_eq!(sandbox.read("inherited"), b"no variable\nno descriptor\n", "{child}");
        send(&program, Signal::TERM);
        assert!(!program.wait().unwrap().success());
        sandbox.shell("[ ! -e /proc/$(cat pid) ]; rm pid").ok();
    }
}

#[test]
fn ssh_keygen_asks_on_the_terminal_even_with_a_display() {
    if !has("ssh-keygen") {
        return;
    }
    let sandbox = with_keys();
    let sign = "DISPLAY=none twinefish encrypt -k key --sign ssh-locked.pub data";
    let mut session = Session::start(sandbox.script(sign));
    session.answer("nter passphrase", "open sesame").ends(0, "");
    sandbox.run("verify -k key --signer ssh-locked.pub data.twf").ok();
}

#[test]
fn an_agent_signs_for_a_public_key_from_a_pipe_or_with_a_byte_order_mark() {
    if !has("ssh-agent") {
        return;
    }
    let sandbox = with_keys();
    let script = r#"set -e; ssh-add -q ssh-ed25519; { printf '\xef\xbb\xbf'; cat ssh-ed25519.pub; } >marked
        twinefish encrypt -k key --sign <(ssh-add -L) -o 1 data; twinefish encrypt -k key --sign marked -o 2 data"#;
    sandbox.write("sign", script);
    sandbox.shell("ssh-agent -a $PWD/agent bash sign").ok();
    sandbox.run("verify -k key --signer ssh-ed25519.pub 1 2").ok();
}
