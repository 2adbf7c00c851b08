//! age's plugin protocol, with a toy plugin and changes to it.

use assert_cmd::assert::Assert;

use crate::public_keys::{WITH_PLUGIN, inspected, with_keys};
use crate::support::terminal::Session;
use crate::support::{Outcome, Sandbox};

fn shell(sandbox: &Sandbox, script: &str) -> Assert {
    sandbox.shell(&format!("{WITH_PLUGIN} {script}"))
}

/// Makes the toy run these `commands` once it has had its request.
fn with_first_words(commands: &str) -> Sandbox {
    let sandbox = with_keys();
    let toy = String::from_utf8(sandbox.read("age-plugin-toy")).unwrap();
    let phase_two = "if [[ $1 == --age-plugin=recipient-v1";
    sandbox.write(
        "plugins/age-plugin-toy",
        toy.replace(phase_two, &format!("{commands}\n{phase_two}")),
    );
    sandbox
}

#[test]
fn a_plugin_is_run_once_for_all_slots() {
    let sandbox = with_keys();
    let shell = |script| shell(&sandbox, script);
    shell("twinefish encrypt -T ssh-rsa.pub -T age-x25519.pub -T plugin.pub data; rm toy.log").ok();
    assert!(shell("twinefish decrypt -i plugin -c data.twf").ok() == Sandbox::data());
    assert_eq!(sandbox.read("toy.log"), b"--age-plugin=identity-v1\n");
    assert!(shell("twinefish -i plugin <data | twinefish -d -i plugin").ok() == Sandbox::data());
    // With no terminal it gets no PIN, not even from SSH_ASKPASS.
    shell("SSH_ASKPASS=echo TOY_PIN=1234 twinefish verify -i plugin data.twf")
        .stderr(predicates::str::contains("touch \\u{1b}[31mthe token"))
        .says(1, "age-plugin-toy: wrong PIN");
}

#[test]
fn a_plugin_that_is_not_needed_is_neither_run_nor_missed() {
    let sandbox = with_keys();
    let script = "cat plugin age-x25519 >both; cat plugin.pub age-x25519.pub >team
        twinefish encrypt -f -T age-x25519.pub data; twinefish verify -i both data.twf
        VISUAL='echo more >>' twinefish edit -i both -T team data.twf";
    sandbox.shell(script).success();
    shell(&sandbox, script).success();
    assert!(!sandbox.has("toy.log"));
}

#[test]
fn each_question_reaches_the_user_and_an_unknown_command_is_unsupported() {
    let sandbox = with_first_words(
        r#"for command in "confirm $(base64_of Go) $(base64_of Stop)" request-public request-secret grease; do
            send "$command" "$(base64_of "${command%% *}")"; echo "${words[*]:1} $body" >>"${0%/*}/../heard"
        done"#,
    );
    let mut session = Session::start(
        sandbox.script(&format!("{WITH_PLUGIN} twinefish encrypt -T plugin.pub data")),
    );
    session.answer("confirm (y: Go; n: Stop) for age-plugin-toy: ", "y");
    session.answer("request-public for", "a").answer("request-secret for", "b").ends(0, "");
    shell(&sandbox, "twinefish verify -i plugin data.twf").ok();
    let heard = "ok yes \nok YQ\nok Yg\nunsupported \nfail \nfail \nfail \nunsupported \n";
    assert_eq!(sandbox.read("heard"), heard.as_bytes());
}

#[test]
fn a_plugin_may_say_more_than_a_slot_holds() {
    let sandbox = with_first_words(r#"send "grease $(printf 'x%.0s' {1..100000})""#);
    shell(&sandbox, "twinefish encrypt -T plugin.pub data").ok();
}

#[test]
fn all_slots_must_have_the_same_labels_but_for_postquantum() {
    let sandbox = with_first_words(r#"[[ $1 == *identity* ]] || send "labels $LABELS""#);
    let refuses = |script| {
        let script =
            format!("{WITH_PLUGIN} rm toy.log; trap ': >toy.log' EXIT; LABELS=ours {script}");
        sandbox.write("toy.log", "");
        sandbox.refuses(&script, 1, "every recipient to have the label ours");
    };
    shell(&sandbox, "LABELS=ours twinefish encrypt -T plugin.pub -i plugin -o same data").ok();
    sandbox.run("encrypt -k key -o old data").ok();
    refuses("twinefish encrypt -T plugin.pub -T age-x25519.pub data");
    refuses("twinefish encrypt -T plugin.pub -k key data");
    refuses("twinefish grant -k key --new-to-file plugin.pub old");

    let encrypt = "LABELS=postquantum twinefish encrypt -f -T plugin.pub data";
    shell(&sandbox, &format!("{encrypt} -T age-pq.pub")).ok();
    shell(&sandbox, &format!("{encrypt} -T age-x25519.pub")).says(0, "not be post-quantum");
}

#[test]
fn no_slot_is_added_beside_an_scrypt_stanza() {
    let sandbox = with_keys();
    shell(&sandbox, "sed -i 's/0 toy/0 scrypt/' plugins/*; twinefish encrypt -i plugin data").ok();
    let before = sandbox.read("data.twf");
    shell(&sandbox, "twinefish grant -i plugin --new-key-file key data.twf")
        .says(1, "must be its only one");
    assert!(sandbox.read("data.twf") == before);
}

#[test]
fn it_is_looked_up_as_age_does() {
    let sandbox = with_keys();
    for entry in ["", ".", "plugins"] {
        let script = format!("PATH=$PATH:{entry} twinefish encrypt -T plugin.pub data");
        sandbox.refuses(&script, 1, "age-plugin-toy is not on the PATH");
    }
    // One program under several names, after a file that cannot be run.
    sandbox.write("manager", "#!/bin/sh\nexec \"${0%/*}/../plugins/${0##*/}\" \"$@\"\n");
    let linked = "mkdir first links; touch first/age-plugin-toy; chmod +x manager
        ln -s ../manager links/age-plugin-toy
        PATH=$PWD/first:$PWD/links:$PATH TMPDIR=$PWD/missing twinefish encrypt -T plugin.pub data";
    sandbox.shell(linked).ok();
}

#[test]
fn a_tag_key_goes_to_the_plugin_tag() {
    let sandbox = with_keys();
    let tag = "age1tag1qd43050juykyy3lchnnw2caygre8wqmasyk7kvaq7jsnj3wcnrpfvt5hxye";
    let encrypt = format!("twinefish encrypt -t {tag} -T age-x25519.pub data");
    sandbox.refuses(&encrypt, 1, "age-plugin-tag is not on the PATH");
    shell(&sandbox, &format!("mv plugins/age-plugin-t{{oy,ag}}; {encrypt}")).ok();
    assert_eq!(inspected(&sandbox, "data.twf")["slots"][0]["type"], "toy");
}

#[test]
fn a_plugin_that_fails_is_reported_with_the_cause_and_is_no_wrong_key() {
    let sandbox = with_keys();
    shell(&sandbox, "twinefish encrypt -T plugin.pub -o old data").ok();
    for (program, cause) in [
        ("#!/no/such/interpreter", "the plugin cannot start: its interpreter is missing"),
        ("#!/bin/sh\nexit 7", "the plugin ended before it was done (exit status: 7)"),
        (
            "#!/bin/sh\necho usage; exec sleep 600",
            "the plugin does not speak age's plugin protocol",
        ),
        ("#!/bin/sh\nexec cat /dev/zero", "the plugin sent too much data"),
        (
            "#!/bin/sh\nprintf -- '-> file-key 0\\nAA\\n-> done\\n\\n'; exec sleep 600",
            "the plugin sent an unexpected `file-key`",
        ),
    ] {
        sandbox.write("plugins/age-plugin-toy", program);
        for args in ["verify -i plugin old", "encrypt -T plugin.pub data"] {
            sandbox.refuses(
                &format!("{WITH_PLUGIN} twinefish {args}"),
                1,
                &format!("age-plugin-toy: {cause}"),
            );
        }
    }
}

#[test]
fn each_run_of_a_plugin_is_waited_for() {
    let sandbox =
        with_first_words(r#"cat /proc/$PPID/task/*/children | wc -w >>"${0%/*}/../children""#);
    (0..8).for_each(|number| sandbox.write(format!("many/{number}"), "x"));
    shell(&sandbox, "twinefish encrypt -j 1 -T plugin.pub -r many").ok();
    assert_eq!(sandbox.read("children"), b"1\n".repeat(8));
}

#[test]
fn what_a_plugin_says_while_it_wraps_reaches_the_user_and_two_sets_of_labels_are_refused() {
    let sandbox =
        with_first_words(r#"send msg "$(base64_of hello)"; send 'labels a'; send 'labels b'"#);
    let run = shell(&sandbox, "twinefish encrypt -T plugin.pub data");
    run.stderr(predicates::str::contains("hello")).says(1, "unexpected `labels` message");
}
